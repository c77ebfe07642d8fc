"""The one search over everything remembered, for the prompt's shortlist, for the agent and for /find."""

from collections.abc import Sequence

from agents.context import Context
from agents.recall.semantic import similar
from store.connection import together
from store.kinds.conversation import Exchange
from store.kinds.jobs import Report
from store.kinds.memory import FactRecord, InstructionRecord, Note, ProfileRecord
from store.kinds.todos import Todo
from store.model_notes import for_people
from store.record import Record
from store.search import search
from store.view import Key, key_of
from store.words import terms

EVERYTHING: tuple[type[Record], ...] = (Todo, FactRecord, Report, Exchange)
SPARE_EXCHANGES = 20  # many are left out as echoes of records
RANK_DAMPING = 3
SENTENCE_TERMS = 3


async def recall(context: Context, kinds: Sequence[type[Record]], query: str, count: int) -> list[Record]:
    """The records that match a query, the best first: by words, and with embeddings by meaning too."""
    wanted = count + SPARE_EXCHANGES * (Exchange in kinds)
    by_words = await search(context.changes, kinds, query, wanted)
    by_meaning = await similar(context.changes, kinds, query)
    if by_meaning and len(typed := set(terms(query))) >= SENTENCE_TERMS:
        # In a sentence, a word that is stored nowhere is seldom a typo: "food" does not mean "fold".
        sure = [hit for hit in by_words if typed.intersection(terms(hit.searchable()))]
        by_words, by_meaning = sure, [*by_meaning, *(hit for hit in by_words if hit not in sure)]
    kept = await _without_echoes(context, [*by_words, *by_meaning])
    scores: dict[Key, float] = {}
    for ranking in (by_words, by_meaning):  # reciprocal rank fusion, since their scores cannot be compared
        for rank, key in enumerate(key for key in dict.fromkeys(map(key_of, ranking)) if key in kept):
            scores[key] = scores.get(key, 0) + 1 / (RANK_DAMPING + rank)
    return [kept[key] for key in sorted(scores, key=lambda key: -scores[key])[:count]]


def is_conversation(exchange: Exchange) -> bool:
    """Whether a turn is talk worth finding: no command, and no turn that only asked back or deleted something."""
    only_cards = exchange.answer.startswith(("[", "⟦")) and not exchange.about
    return bool(exchange.said) and not exchange.said.startswith("/") and not only_cards


def stems_from_outside(record: Record) -> bool:
    if isinstance(record, Todo | Note):
        return record.origin.outside
    return record.outside if isinstance(record, Exchange) else True


def own_words_of(exchange: Exchange) -> Exchange:
    """A turn that held outside text, cut down to what the person typed in it."""
    # Only the agent's turns mark what was passed on. One that code answered with a card may hold a forward unmarked.
    typed = "" if exchange.answer.startswith("[") else for_people(exchange.said.partition("<outside>")[0])
    return exchange.but(said=typed, answer="", outside=False) if exchange.outside else exchange


async def _without_echoes(context: Context, hits: list[Record]) -> dict[Key, Record]:
    """The hits without turns that only repeat a record, or that would bring a deleted one back."""
    about = {id_ for hit in hits if isinstance(hit, Exchange) for id_ in hit.about}
    kinds = (Todo, FactRecord, InstructionRecord, ProfileRecord, Report) if about else ()
    found = await together(*(context.changes.get_many(kind, about) for kind in kinds))
    stored = {record.id for records in found for record in records}
    unshown = stored - {hit.id for hit in hits if not isinstance(hit, Exchange)}
    return {
        key_of(hit): hit
        for hit in hits
        if not isinstance(hit, Exchange) or (is_conversation(hit) and unshown.issuperset(hit.about))
    }
