"""/jobs and /reports: numbered lists, and what a number opens."""

from collections.abc import Sequence

from actions import listings
from actions.jobs.operations import delete_report
from actions.jobs.routines import MAX_ROUTINES, delete_routine
from bot.cards import failures
from bot.cards import jobs as cards
from bot.cards.buttons import button
from bot.cards.report_page import report_file
from bot.chat.jobs.buttons import tapped_job
from bot.chat.jobs.notifications import card_name, show_report
from bot.chat.jobs.routines import start_now
from bot.turns.receipts import confirm
from bot.turns.routes import Routes
from bot.turns.turn import Turn
from store import jobs
from store.kinds.jobs import Job, Report, Routine
from store.queues.messages import Button
from wording.catalogue import N_

routes = Routes()

PAGE = 6
MAX_DIGITS = 8


def _show_page(
    turn: Turn, route: str, records: Sequence[Job | Routine | Report], first: int, total: int, *more: Button
) -> None:
    numbers = [button(str(n), f"{record.kind}-open", record.id) for n, record in enumerate(records, start=first + 1)]
    back = [button(cards.BACK(), route, max(first - PAGE, 0))] if first else []
    onward = [button(cards.MORE(), route, first + PAGE)] if first + PAGE < total else []
    entries = [cards.entry(record, turn.now) for record in records]
    turn.show(cards.listing(cards.HEADINGS[route](), entries, first, total), [numbers, [*back, *onward, *more]])


def _first(argument: str, total: int) -> int:
    return int(argument) if argument.isdecimal() and len(argument) <= MAX_DIGITS and int(argument) < total else 0


@routes.command("jobs", N_("Background and scheduled jobs"))
@routes.button("jobs")
async def list_jobs(turn: Turn, argument: str) -> None:
    """Lists routines first, then jobs from the newest."""
    routines = await listings.ROUTINES.page(turn.changes, MAX_ROUTINES)
    if not (total := len(routines) + await listings.JOBS.count(turn.changes)):
        return turn.show(cards.NO_JOBS())
    first = _first(argument, total)
    scheduled = routines[first : first + PAGE]
    started = await jobs.newest(turn.changes, PAGE, max(first - len(routines), 0))
    records: list[Job | Routine] = [*scheduled, *started]
    return _show_page(turn, "jobs", records[:PAGE], first, total)


@routes.button("job-open")
async def open_job(turn: Turn, job_id: str) -> None:
    job = await turn.changes.get(Job, job_id)
    if job is None:
        turn.toast = failures.GONE()
    elif not job.is_over:
        turn.say(cards.progress(job), cards.buttons(job), card=card_name(job))
    else:
        report = [button(cards.REPORT(), "report-open", job.id)] if await turn.changes.get(Report, job.id) else []
        again = (failures.RETRY(), "job-retry") if job.status == "failed" else (cards.RUN_AGAIN(), "job-again")
        buttons = [report, [button(*again, job.id), button(cards.DELETE(), "job-delete", job.id)]]
        turn.say(cards.reopened(job, turn.now), buttons)
        turn.remember(f"[The job “{cards.name(job)}”: {job.status}]\n{job.result or ''}", outside=job.outside)


@routes.button("routine-open")
async def open_routine(turn: Turn, routine_id: str) -> None:
    if routine := await turn.changes.get(Routine, routine_id):
        buttons = [
            button(cards.RUN_NOW(), "routine-run", routine.id),
            button(cards.DELETE(), "routine-delete", routine.id),
        ]
        turn.say(cards.routine_card(routine, turn.now), [buttons])
    else:
        turn.toast = failures.GONE()


@routes.button("routine-run")
async def run_routine(turn: Turn, routine_id: str) -> None:
    if routine := await tapped_job(turn, Routine, routine_id, to_start=True):
        await start_now(turn, routine)


@routes.button("routine-delete")
async def tap_delete(turn: Turn, routine_id: str) -> None:
    if routine := await tapped_job(turn, Routine, routine_id):
        delete_routine(turn, routine)
        await confirm(turn)


@routes.command("reports", N_("Research reports"))
@routes.button("reports")
async def list_reports(turn: Turn, argument: str) -> None:
    if not (total := await listings.REPORTS.count(turn.changes)):
        return turn.show(cards.NO_REPORTS())
    if argument.strip().lower() == "clear":
        return await ask_to_clear(turn, "")
    first = _first(argument, total)
    reports = await listings.REPORTS.page(turn.changes, PAGE, skip=first)
    return _show_page(turn, "reports", reports, first, total, button(cards.CLEAR_ALL(), "reports-clear"))


@routes.button("report-file")
async def send_report_file(turn: Turn, report_id: str) -> None:
    if report := await turn.changes.get(Report, report_id):
        turn.say("", upload=report_file(report, turn.zone), about=(report.id,))
    else:
        turn.toast = failures.GONE()


@routes.button("report-open")
async def open_report(turn: Turn, report_id: str) -> None:
    if report := await turn.changes.get(Report, report_id):
        show_report(turn, report, [[button(cards.DELETE(), "reports-clear", report.id)]])
    else:
        turn.toast = failures.GONE()


@routes.button("reports-clear")
async def ask_to_clear(turn: Turn, report_id: str) -> None:
    """Asks before deleting one report or all. The offer names them, so a report written before the tap is kept."""
    reports = await turn.changes.get_many(Report, [report_id]) if report_id else await turn.changes.all(Report)
    if not reports:
        return turn.show(failures.GONE())
    offer = turn.offer({"reports": [report.id for report in reports]})
    answers = [
        button(cards.APPROVE(), "reports-delete", offer, style="danger"),
        button(cards.DENY(), "reports-keep", offer),
    ]
    return turn.show(cards.clear_question(reports), [answers])


@routes.button("reports-delete")
async def clear(turn: Turn, offer: str) -> None:
    if data := await turn.take_offer(offer):
        reports = await turn.changes.get_many(Report, data["reports"])
        for report in reports:
            await delete_report(turn, report)
        turn.show(cards.cleared(len(reports)))


@routes.button("reports-keep")
async def keep(turn: Turn, offer: str) -> None:
    if await turn.take_offer(offer):
        turn.show(cards.REPORTS_KEPT())
