"""Research from topic to report. Its state is saved after each stage, so another worker can carry it on."""

import re
from collections.abc import Awaitable, Callable
from urllib.parse import urlsplit

from actions.errors import Refused
from actions.http.links import addresses_in
from agents.context import Run
from agents.model.failures import ModelError
from agents.recall.search import recall
from agents.research import prompts
from agents.research.citations import check, page_key
from agents.research.sources import Gathering
from agents.trust import note_links
from store.kinds.jobs import Citation, Finding, Job, Report, ResearchState
from wording.catalogue import _

MAX_ROUNDS = 3
MAX_SOURCES = 16
PAST_REPORTS = 3
LONGEST_SUMMARY = 700
LONGEST_TITLE = 120
LONGEST_REPORT = 60_000


async def research(
    run: Run, job: Job, checkpoint: Callable[..., Awaitable[None]], is_half_spent: Callable[[], bool]
) -> Report:
    """Researches a job's topic and writes the report.

    Raises `ModelError`, and `Refused` when there is nothing to write from. `checkpoint` takes log lines.
    """
    state = run.progress.notes.research

    async def save(new: ResearchState, *lines: str) -> ResearchState:
        run.update(notes=run.progress.notes.but(research=new))
        await checkpoint(*lines)
        return new

    past = [
        report for report in await recall(run.context, [Report], job.prompt, PAST_REPORTS) if isinstance(report, Report)
    ]
    run.saw_outside_text()
    failure = ""
    while state.waiting != ():
        if state.waiting is None:
            questions = await _next_questions(run, state, past, is_half_spent)
            recalled = (
                [] if state.rounds else [_("Recalled the report “{title}”", title=report.title) for report in past]
            )
            searching = questions if run.context.settings.has_search else []
            state = await save(
                state.but(waiting=questions), *recalled, *(_("Searching: {query}", query=each) for each in searching)
            )
        else:
            known = len(state.findings)
            gathered, failure = await _gather(run, job, state)
            lines = [
                _("Read {site}: {title}", site=urlsplit(found.url).hostname, title=found.title)
                for found in gathered.findings[known:]
            ]
            state = await save(gathered, *lines, *filter(None, [failure]))
    if not state.findings:
        await save(ResearchState())  # so that Retry searches again
        raise Refused(
            _("I found no usable sources, so I wrote no report. {failure}", failure=failure or _why_none(state))
        )
    await note_links(run.context, "\n".join(finding.url for finding in state.findings))  # for "open the second source"
    await checkpoint(_("Writing the report"))
    return _report(run, job, await prompts.write(run, past, state.findings), state.findings)


async def _next_questions(
    run: Run, state: ResearchState, past: list[Report], is_half_spent: Callable[[], bool]
) -> list[str]:
    """The next round's searches. The topic itself is always one, and enough is kept back to write the report."""
    can_ask = run.max_steps - run.progress.steps > 1 and run.context.settings.has_search
    if not state.rounds:
        topic = " ".join(word for word in run.progress.request.split() if not addresses_in(word))
        if len(topic) > prompts.LONGEST_QUESTION:
            topic = topic[: prompts.LONGEST_QUESTION].rsplit(" ", 1)[0]
        questions = [topic or run.progress.request[: prompts.LONGEST_QUESTION]]
        questions += await prompts.plan(run, past) if can_ask else []
    elif can_ask and state.rounds < MAX_ROUNDS and len(state.findings) < MAX_SOURCES and not is_half_spent():
        questions = await prompts.reflect(run, state.asked, state.findings)
    else:
        questions = []
    asked = {question.casefold() for question in state.asked}
    return list({each.casefold(): each for each in questions if each.casefold() not in asked}.values())


async def _gather(run: Run, job: Job, state: ResearchState) -> tuple[ResearchState, str]:
    """The state after one round, and why searching failed, if it did altogether."""
    questions, gathering = state.waiting or (), Gathering(run.context.settings, job.prompt, set(state.tried))
    found = await gathering.gather(questions, () if state.rounds else job.links)
    findings: dict[str, Finding] = {}
    for finding in (*state.findings, *found):
        findings.setdefault(page_key(finding.url), finding)  # two addresses may lead to one page
    failed = gathering.search_failures[0] if len(gathering.search_failures) == len(questions) else ""
    state = ResearchState(
        waiting=() if failed else None,
        asked=(*state.asked, *questions),
        tried=tuple(sorted(gathering.tried)),
        findings=tuple(findings.values())[:MAX_SOURCES],
        rounds=state.rounds + 1,
        unreadable=state.unreadable + gathering.unreadable,
    )
    return state, failed


def _why_none(state: ResearchState) -> str:
    return _("None of the pages could be read.") if state.unreadable else _("The searches found nothing.")


def _report(run: Run, job: Job, written: str, findings: tuple[Finding, ...]) -> Report:
    sources = tuple(Citation(url=finding.url, title=finding.title) for finding in findings)
    checked = check(written[:LONGEST_REPORT], sources)
    heading = re.match(r"# +(.*)", checked.text)
    text = checked.text[heading.end() :].strip() if heading else checked.text
    blocks = (re.sub(r"(?m)^#+ .*$", "", block).strip() for block in re.split(r"\n\s*\n", text))
    summary = next((block for block in blocks if re.search(r"\w", block)), "")
    if not summary:
        raise ModelError("malformed")
    if len(summary) > LONGEST_SUMMARY:
        summary = summary[:LONGEST_SUMMARY].rsplit(" ", 1)[0] + "…"
    title = re.sub(r"\[\w+\]|[*`]", "", heading[1]) if heading else ""
    return Report(
        id=job.id,
        topic=job.prompt,
        title=" ".join((title.strip() or job.prompt).split())[:LONGEST_TITLE],
        summary=summary,
        text=text,
        sources=sources,
        unverified=checked.unverified,
        origin=run.context.origin.but(at=run.context.now),
    )
