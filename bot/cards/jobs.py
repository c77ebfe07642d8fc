"""Wording for jobs, their schedules and their reports."""

import re
from datetime import datetime, timedelta

from markupsafe import Markup

from agents.model.failures import Cause
from agents.research.citations import check
from bot.cards.agent import reason
from bot.cards.buttons import bold, button, italic, lines
from bot.cards.markdown import from_markdown, plain
from bot.cards.receipts import ReceiptLine
from bot.cards.tool_titles import tool_title
from store.changes import Edit
from store.kinds.jobs import Job, JobRequest, JobStatus, Report, Routine
from store.kinds.runs import Call
from store.queues.messages import Button
from wording.catalogue import N_, _, ngettext, show_number
from wording.repeats import show_repeat
from wording.text import clip, dotted
from wording.times import show_duration, show_time

STEPS_SHOWN, STEPS_REOPENED = 3, 12
TITLE_LENGTH, LINE_LENGTH = 120, 90
PROMPT_LENGTH, ANSWER_LENGTH = 1000, 80

UNVERIFIED_MARK = N_("[unverified]")  # a report stores it in English
LOG_DONE = N_("Done")
STATES: dict[JobStatus, tuple[str, N_]] = {
    "pending": ("⏳", N_("Starting")),
    "running": ("⚙️", N_("Working")),
    "waiting": ("✋", N_("Waiting for you")),
    "done": ("✅", LOG_DONE),
    "failed": ("⚠️", N_("Failed")),
    "cancelled": ("⏹", N_("Stopped")),
}

_OUTCOMES = {
    "waiting": N_("waiting for you"),
    "failed": N_("failed"),
    "denied": N_("denied"),
    "unknown": N_("outcome unknown"),
}

STOP, RUN_AGAIN, RUN_NOW = N_("⏹ Stop"), N_("🔁 Run again"), N_("▶️ Run now")
REPORT, DELETE, CLEAR_ALL = N_("📄 Report"), N_("🗑 Delete"), N_("🗑 Clear all")
APPROVE, DENY = N_("✅ Approve"), N_("🚫 Deny")
BACK, MORE = N_("‹ Back"), N_("More ›")
HEADINGS = {"jobs": N_("Jobs"), "reports": N_("Reports")}

LOG_STARTED = N_("Started")
LOG_CARRYING_ON = N_("Carrying on after an interruption")
LOG_OWNER_LEFT = N_("Stopped: its owner is no longer admitted")

STOPPED = N_("Stopped.")
OVER = N_("That job is over already.")
NOT_YOURS = N_("Only the person who started this job can do that.")
DELETED = N_("🗑 Deleted.")
NOT_SCHEDULED = N_("Nothing was scheduled.")
NO_JOBS = N_(
    "No jobs yet. Try “Research heat pumps”, or “every Monday at 8am, check the weather in Porto and tell me”."
)
NO_REPORTS = N_("No reports yet. Try “Research heat pumps”.")
JOB_USAGE = N_("Say what the job should do, as in /job compare three phone plans for me.")
RESEARCH_USAGE = N_("Say what to research, as in /research heat pumps for old houses.")
REPORTS_KEPT = N_("Nothing was deleted.")
NEVER_ANSWERED = N_("It waited a week for your answer.")
AUTHOR_LEFT = N_("The person who scheduled it no longer uses Keepword, so it is deleted.")
TOO_OLD = N_("It was interrupted over a week ago, and is too old to carry on.")
KEEPS_DYING = N_("The same step was interrupted again and again.")
BROKE = N_("Something went wrong. The log has the details.")


def name(errand: JobRequest) -> str:
    """The title of a job or a schedule: its prompt, shortened."""
    return clip(
        _("Research: {topic}", topic=errand.prompt) if errand.purpose == "research" else errand.prompt, TITLE_LENGTH
    )


def step(call: Call) -> str:
    """One tool call as a line of the job's log."""
    ending = f" ({_OUTCOMES[call.outcome]()})" if call.outcome in _OUTCOMES else ""
    return tool_title(call.tool) + (f": {call.subject}" if call.subject else "") + ending


def why_failed(cause: Cause) -> str:
    if cause == "steps":
        return _("I stopped at this job's limit on steps or tokens, before finishing.")
    return reason(cause)


def log_failed(why: str) -> str:
    return _("Failed: {why}", why=why)


def too_late(job: Job, calls: list[Call]) -> Markup:
    """Lists the calls that had already gone out when the job was stopped."""
    heading = _("⚠️ This had gone out before {job} stopped:", job=bold(name(job)))
    return lines(heading, *(f"• {step(call)}" for call in calls))


def progress(job: Job) -> Markup:
    icon, state = STATES[job.status]
    heading = Markup("{} {}").format(icon, bold(name(job)))
    if not job.is_over:
        return lines(heading, state() + "…", *(f"• {clip(each.text, LINE_LENGTH)}" for each in job.logs[-STEPS_SHOWN:]))
    took = show_duration(timedelta(seconds=max(job.used.seconds, 1))) if job.used.seconds else None
    return lines(heading, dotted([_("Nothing new") if job.no_news else state(), took]))


def buttons(job: Job) -> list[list[Button]]:
    return [] if job.is_over else [[button(STOP(), "job-stop", job.id)]]


def result(job: Job, account: Markup | None = None) -> Markup:
    """A finished job's answer, or why it failed. `account` names the calls that went wrong."""
    heading = Markup("{} {}").format("⚠️" if job.status == "failed" else "📬", bold(name(job)))
    return lines(heading, "", from_markdown(job.result or ""), *(["", account] if account else []))


def reopened(job: Job, now: datetime) -> Markup:
    """A job as it is shown when opened from a list: its state, cost, answer and last steps."""
    steps = [f"• {clip(each.text, LINE_LENGTH)}" for each in job.logs[-STEPS_REOPENED:]]
    if earlier := len(job.logs) - len(steps):
        steps.insert(0, "• " + ngettext("{count} earlier step", "{count} earlier steps", earlier))
    facts = dotted(
        [
            show_time(job.created_at, now),
            ngettext("{count} token", "{count} tokens", job.used.tokens) if job.used.tokens else None,
        ]
    )
    answer = ["", from_markdown(job.result)] if job.result else []
    return lines(progress(job), facts, *answer, *(["", *steps] if steps else []))


def skipped(routine: Routine, why: str) -> Markup:
    return lines(_("⚠️ Not run this time: {job}", job=bold(name(routine))), why)


def times(routine: Routine, now: datetime) -> list[str]:
    first = show_time(routine.next_at, now)
    return (
        [f"🔁 {show_repeat(routine.schedule)}", _("⏰ Next: {time}", time=first)]
        if routine.schedule.repeats
        else [f"⏰ {first}"]
    )


def _cost(routine: Routine) -> str:
    if routine.schedule.repeats:
        return _("🤖 Each run will use the model, which costs tokens.")
    return _("🤖 It will use the model, which costs tokens.")


def routine_line(edit: Edit[Routine], now: datetime) -> ReceiptLine:
    routine = edit.record
    subject = _("scheduled job “{job}”", job=name(routine))
    return (
        ReceiptLine("add", subject, [*times(routine, now), _cost(routine)])
        if edit.after
        else ReceiptLine("delete", subject)
    )


def routine_card(routine: Routine, now: datetime) -> Markup:
    return lines(Markup("🗓 {}").format(bold(clip(routine.prompt, PROMPT_LENGTH))), *times(routine, now), _cost(routine))


def time_question(errand: JobRequest) -> Markup:
    return lines(Markup("🗓 {}").format(bold(name(errand))), _("When should this job run? It will use the model."))


def time_answered(errand: JobRequest, answer: str) -> Markup:
    return lines(
        Markup("🗓 {}").format(bold(name(errand))), _("You answered: {answer}", answer=clip(answer, ANSWER_LENGTH))
    )


def entry(record: Job | Routine | Report, now: datetime) -> Markup:
    """A job, schedule or report as an entry of a numbered list."""
    if isinstance(record, Report):
        icon, title, facts = "📄", record.title, [show_time(record.origin.at, now, has_time=False)]
    elif isinstance(record, Routine):
        repeat = show_repeat(record.schedule) if record.schedule.repeats else None
        icon, title, facts = "🗓", name(record), [repeat or show_time(record.next_at, now)]
    else:
        icon, state = STATES[record.status]
        title, facts = name(record), [state(), show_time(record.created_at, now)]
    return lines(f"{icon} {clip(title, LINE_LENGTH)}", italic(dotted(facts)))


def listing(heading: str, entries: list[Markup], first: int, total: int) -> Markup:
    part = (
        " " + _("{first}–{last} of {total}", first=first + 1, last=first + len(entries), total=show_number(total))
        if total > len(entries)
        else ""
    )
    numbered = (Markup("{}. {}").format(number, text) for number, text in enumerate(entries, start=first + 1))
    return lines(bold(heading) + part, *numbered, "", _("Tap a number to open it."))


def clear_question(reports: list[Report]) -> str:
    if len(reports) == 1:
        return _("Delete “{title}” for good?", title=reports[0].title)
    return ngettext("Delete {count} report for good?", "Delete {count} reports for good?", len(reports))


def cleared(count: int) -> str:
    return ngettext("🗑 Deleted {count} report.", "🗑 Deleted {count} reports.", count)


def caveat(report: Report) -> str | None:
    """The warning for a report whose citations are unverified or missing."""
    if report.unverified:
        return ngettext(
            "Marked {mark}: {count} citation that pointed to nothing I read.",
            "Marked {mark}: {count} citations that pointed to nothing I read.",
            report.unverified,
            mark=UNVERIFIED_MARK(),
        )
    return (
        None
        if re.search(r"\[\d+\]", report.text)
        else _("The text cites none of its sources, so check it against them.")
    )


def summary(report: Report) -> Markup:
    """A report's summary card. The model's words go as plain text, so that its only links are the sources."""
    words = check(plain(from_markdown(report.summary)), report.sources).text
    pieces = re.split(r"\[(\d{1,3})\]", words)
    links = {str(n): Markup('<a href="{}">[{}]</a>').format(s.url, n) for n, s in enumerate(report.sources, start=1)}
    text = Markup().join(links.get(piece, f"[{piece}]") if at % 2 else piece for at, piece in enumerate(pieces))
    warning = caveat(report)
    read = italic(
        ngettext(
            "From {count} source. The full report follows.",
            "From {count} sources. The full report follows.",
            len(report.sources),
        )
    )
    return lines(Markup("📄 {}").format(bold(report.title)), "", text, "", warning and f"⚠️ {warning}", read)
