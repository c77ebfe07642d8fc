"""Stopping, retrying and resuming a job, and what becomes of one that is left alone."""

from typing import TypeVar

from actions.jobs.operations import cancel_job, delete_job, drop_unfinished, resume_job, retry_job, start_request
from bot.cards import failures
from bot.cards import jobs as cards
from bot.chat.jobs.notifications import card_name, tell_failure
from bot.turns.routes import Routes
from bot.turns.turn import Turn
from store.kinds.jobs import Job, Routine

routes = Routes()

J = TypeVar("J", Job, Routine)


async def tapped_job(turn: Turn, kind: type[J], record_id: str, *, to_start: bool = False) -> J | None:
    """The job or routine behind a button, or None after telling the person why they cannot have it.

    In a group, the owner may stop or delete someone else's, but not start it: it would get the owner's tools.
    """
    record = await turn.changes.get(kind, record_id)
    if record is None:
        turn.show(failures.GONE())
    elif turn.seat.in_group and record.address.user != turn.address.user and (to_start or not turn.seat.is_owner):
        turn.toast = cards.NOT_YOURS()
        return None
    return record


@routes.button("job-stop")
async def stop(turn: Turn, job_id: str) -> None:
    if job := await tapped_job(turn, Job, job_id):
        turn.toast = cards.OVER() if job.is_over else cards.STOPPED()
        turn.show(cards.progress(await cancel_job(turn, job)))


@routes.button("job-retry")
async def retry(turn: Turn, job_id: str) -> None:
    job = await tapped_job(turn, Job, job_id)
    if job and job.status == "failed" and await retry_job(turn, job):
        turn.show(failures.RETRYING())
    elif job and job.status == "failed":
        await run_again(turn, job_id)
    elif job:
        turn.show(cards.progress(job), cards.buttons(job), card=card_name(job))


@routes.button("job-again")
async def run_again(turn: Turn, job_id: str) -> None:
    if job := await tapped_job(turn, Job, job_id, to_start=True):
        await start_request(turn, job.request.but(origin=job.origin.but(at=turn.now)))
        turn.show(cards.reopened(job, turn.now))


@routes.button("job-delete")
async def delete(turn: Turn, job_id: str) -> None:
    if job := await tapped_job(turn, Job, job_id):
        await delete_job(turn, job)
        turn.show(cards.DELETED())


@routes.event("resume-job")
async def resume(turn: Turn) -> None:
    await resume_job(turn, turn.event.data["run"])


@routes.due(Job)
async def expire(turn: Turn, job: Job) -> None:
    """Deletes an old job that is over, or fails one whose card was never answered."""
    if job.is_over:
        await delete_job(turn, job)
    else:
        await drop_unfinished(turn, job)
        tell_failure(turn, job, cards.NEVER_ANSWERED())
