"""Reports and earlier conversation as lines of a prompt."""

from datetime import datetime

from agents.context import Run
from agents.recall.passages import Passage, passages_of, ranked
from agents.recall.search import own_words_of, recall
from store.kinds.conversation import Exchange
from store.kinds.jobs import Report
from store.record import Record
from store.search.spelling import meant_in
from store.words import terms

IN_SHORTLIST = 2
LONGEST_IN_SHORTLIST = 200
LONGEST_EXCERPT = 400
WORDS_BEFORE = 6
TURNS_SEARCHED = 16
TALK_BYTES_FOR_A_QUESTION, TALK_BYTES = 4000, 800
WEAKEST = 0.3  # of the best passage's score


def excerpt(text: str, query: str, length: int) -> str:
    """One line, from where the text has most of the query's words."""
    parts = text.split()
    if len(whole := " ".join(parts)) <= length:
        return whole
    wanted = meant_in(text, query)
    matches = [(at, found) for at, part in enumerate(parts) if (found := wanted.intersection(terms(part)))]

    def variety(first: int) -> int:
        reach = matches[first][0] + length // 10
        return len({term for at, found in matches[first : first + length // 10] if at < reach for term in found})

    at = matches[max(range(len(matches)), key=variety)][0] if matches else 0
    start = max(at - min(WORDS_BEFORE, length // 40), 0)
    shown = "…" * bool(start) + " ".join(parts[start:])
    return shown if len(shown) <= length else shown[: length - 1].rstrip() + "…"


def exchange_line(exchange: Exchange, query: str, now: datetime, length: int) -> str:
    said, answer = (excerpt(text, query, length) for text in (exchange.said, exchange.answer))
    line = f"Said {exchange.at.astimezone(now.tzinfo):%d %b %Y}: {said}" + (f" | You: {answer}" if answer else "")
    return line.replace("<", "‹")


def report_line(report: Report, now: datetime) -> str:
    """A line that names a report by its topic, which is the user's own words."""
    topic = excerpt(report.topic, "", LONGEST_IN_SHORTLIST).replace("<", "‹")
    return f"Report {report.origin.at.astimezone(now.tzinfo):%d %b %Y} (read_report about={report.id}): {topic}"


async def background_hits(run: Run, *, with_talk: bool) -> list[Record]:
    if with_talk:
        return await recall(run.context, (Report, Exchange), run.progress.request, TURNS_SEARCHED)
    return await recall(run.context, (Report,), run.progress.request, IN_SHORTLIST)


def background(run: Run, hits: list[Record], history: str, *, asks: bool) -> list[str]:
    """Prompt lines for the reports and earlier talk that match the request.

    They hold no outside text, so that a chance match does not make the turn distrusted.
    """
    wanted = set(terms(run.progress.request))
    reports = [
        report_line(hit, run.context.now)
        for hit in hits
        if isinstance(hit, Report) and not hit.origin.outside and wanted.intersection(terms(hit.topic))
    ]
    turns = [own_words_of(hit) for hit in hits if isinstance(hit, Exchange) and hit.id != run.progress.id]
    return [*reports[:IN_SHORTLIST], *_talk_lines(run, _chosen(run, turns, history, asks))]


def _chosen(run: Run, turns: list[Exchange], history: str, asks: bool) -> list[Passage]:
    """The passages for the prompt. A question gets more, and looser matches, than a message that may need none."""
    request = run.progress.request
    wanted = set(terms(request))
    room, chosen = TALK_BYTES_FOR_A_QUESTION if asks else TALK_BYTES, []
    scored = ranked([passage for turn in turns for passage in _beyond_records(run, turn)], request)
    for score, passage in scored:
        is_close = asks or len(wanted & passage.terms) >= min(len(wanted) / 2, 3)
        size = len(passage.text.encode())
        if is_close and score >= WEAKEST * scored[0][0] and size <= room and passage.text not in history:
            room -= size
            history += passage.text
            chosen.append(passage)
    return chosen


def _beyond_records(run: Run, turn: Exchange) -> list[Passage]:
    """A turn's passages without those that a shown record was made from, since it may have been corrected."""
    passages = passages_of(turn)
    if not (records := [run.shortlist[id_] for id_ in turn.about if id_ in run.shortlist]):
        return passages
    said = [passage for passage in passages if passage.is_users]
    stored = {term for record in records for term in terms(record.searchable())}
    return [passage for passage in said if len(said) > 1 and stored and not stored & passage.terms]


def _talk_lines(run: Run, chosen: list[Passage]) -> list[str]:
    """The chosen passages as prompt lines, the best first. A short turn keeps its question with its answer."""
    lines = []
    for passage in chosen:
        turn = passage.exchange
        if len(passages_of(turn)) <= 2 and not run.shortlist.keys() & set(turn.about):
            lines.append(exchange_line(turn, "", run.context.now, LONGEST_EXCERPT))
        else:
            day = f"{turn.at.astimezone(run.context.zone):%d %b %Y}"
            lines.append(f"{'Said' if passage.is_users else 'You said'} {day}: {passage.text}".replace("<", "‹"))
    return list(dict.fromkeys(lines))
