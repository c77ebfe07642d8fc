"""What the chat hears of a job: one progress card that follows its record, receipts, and then the result."""

from actions.commit import undoable_edits
from actions.jobs.operations import fail_job, finish_job, hold_job, save_report
from agents.claims.guard import withheld_note
from agents.context import Run
from agents.jobs.prompt import read_answer, unlogged_calls
from bot.cards import agent as agent_cards
from bot.cards import failures
from bot.cards import jobs as cards
from bot.cards.agent_plans import summary
from bot.cards.buttons import button
from bot.cards.markdown import plain
from bot.cards.report_page import report_article, report_file
from bot.chat.todos.time_questions import ask_about_time
from bot.turns.app_links import open_button, route
from bot.turns.receipts import receipt_of
from bot.turns.routes import Routes
from bot.turns.turn import Rows, Turn
from store.changes import Edit
from store.kinds.jobs import Job, Report
from store.kinds.runs import ToolAttempt
from store.model_notes import for_model
from wording.text import clip

routes = Routes()

LONGEST_LOGGED = 300


def card_name(job: Job) -> str:
    return f"job:{job.id}"


@routes.changed(Job)
async def keep_cards_current(turn: Turn, edits: list[Edit[Job]]) -> None:
    for edit in edits:
        before, job = edit.before, edit.after or edit.record.but(status="cancelled")
        if before and (cards.progress(before) == cards.progress(job) or (before.is_over and not edit.after)):
            continue
        turn.say(
            cards.progress(job),
            cards.buttons(job),
            chat=job.address.chat,
            thread=job.address.thread,
            card=card_name(job),
            mode="edit" if before else "send",
            unprompted=bool(before or job.routine),
        )


async def tell_step(turn: Turn, run: Run) -> list[str]:
    """Sends the receipt for what one step has staged, and its questions about times.

    Returns lines for the job's log.
    """
    lines = [cards.step(call) for call in unlogged_calls(run)]
    if receipt := await receipt_of(turn):
        receipt.send(turn.say)
        turn.remember(f"[{plain(receipt.text)}]", receipt.about)
        lines.append(clip(plain(receipt.text), LONGEST_LOGGED))
        # The gate counts a whole run's changes, and these are about to leave the staged ones.
        edits = undoable_edits(turn)
        changed, removed = run.progress.notes.committed
        counts = [changed + len(edits), removed + sum(edit.after is None for edit in edits)]
        run.update(notes=run.progress.notes.but(committed=counts, receipt=lines[-1]))
    while run.ambiguous:  # unreadable times wait for the end: the model may yet mend them
        await ask_about_time(turn, run.ambiguous.pop(0))
    return lines


async def tell_outcome(turn: Turn, run: Run, job: Job, report: Report | None) -> None:
    """Ends the job with its report or answer, or holds it while a card waits for the person."""
    job = job.logged(turn.now, *await tell_step(turn, run))
    if run.is_waiting:
        await run.pause()
        hold_job(turn, job)
    elif report:
        show_report(turn, save_report(turn, report))
        await finish_job(turn, job, report.summary, cards.LOG_DONE())
    else:
        await _finish_with_answer(turn, job, run)
    if run.unsaved:
        turn.say(agent_cards.not_saved(run.unsaved))
    for draft in run.drafts:
        await ask_about_time(turn, draft)


async def _finish_with_answer(turn: Turn, job: Job, run: Run) -> None:
    answer, no_news = read_answer(run)
    result = "\n\n".join(filter(None, [answer, withheld_note(run) if run.withheld_claim else ""]))
    receipt, account = run.progress.notes.receipt, summary(run.progress)
    no_news = no_news and not account  # a check that could not look must not pass for one that found nothing
    job = await finish_job(turn, job, result or receipt or agent_cards.NO_ANSWER(), cards.LOG_DONE(), no_news=no_news)
    if not no_news and (result or account or not receipt):
        turn.say(cards.result(job, account))
        turn.remember(f"[Result of the job “{cards.name(job)}”]\n{job.result}", outside=job.outside)


def show_report(turn: Turn, report: Report, buttons: Rows = ()) -> None:
    turn.say(cards.summary(report), [*buttons, open_button(turn, route("/jobs/one", id=report.id))], about=(report.id,))
    turn.say("", upload=report_file(report, turn.zone), article=report_article(report, turn.zone), about=(report.id,))
    turn.remember(f"[Report “{report.title}”] {for_model('read_report has all of it')}\n{report.summary}", outside=True)


async def tell_late_effects(turn: Turn, run: Run, job: Job) -> None:
    """Tells what a step that was cut short had done outside, which cannot be dropped with the rest of the step."""
    calls = unlogged_calls(run)
    started = {attempt.id for attempt in await turn.changes.get_many(ToolAttempt, [call.action for call in calls])}
    if went_out := [call for call in calls if call.action in started and call.outcome != "failed"]:
        turn.say(cards.too_late(job, went_out))


def tell_failure(turn: Turn, job: Job, why: str) -> None:
    """Marks the job as failed, and says why, with Retry."""
    job = fail_job(turn, job, why, cards.log_failed(why))
    turn.say(cards.result(job), [[button(failures.RETRY(), "job-retry", job.id)]])
    turn.remember(f"[The job “{cards.name(job)}” failed: {why}]", outside=job.origin.outside)
