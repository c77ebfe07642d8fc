"""Taking a job up when Docket delivers its ticket. The record decides whether there is anything to do."""

from functools import partial

from actions.jobs.operations import orphan_job, take_up_job
from bot.cards import jobs as cards
from bot.chat.jobs.runner import JobRunner
from bot.turns.app import App
from bot.turns.dispatcher import reachable
from bot.turns.turn import Turn
from store import jobs
from store.changes import Changes, retry_on_conflict
from store.connection import retry_while_redis_down
from store.kinds.jobs import Job, Ticket
from store.people import NOBODY
from store.queues.messages import Event
from store.record import TERMINAL, Scope
from wording.catalogue import speaking


async def run_ticket(app: App, ticket_id: str, *, take_over: bool) -> None:
    """Runs the job that a ticket names. After a conflict or an outage, it starts again from its last finished step."""

    async def attempt() -> None:
        nonlocal take_over
        runner = await _take_up(app, ticket_id, take_over=take_over)
        take_over = False
        if runner:
            with speaking(runner.turn.locale):
                await runner.work()
            await _take_up(app, ticket_id, take_over=False)  # clears the ticket of a job that is over

    await retry_while_redis_down(partial(retry_on_conflict, attempt))


async def _take_up(app: App, ticket_id: str, *, take_over: bool) -> JobRunner | None:
    """Claims the ticket's job for this worker, and returns its runner.

    Returns None when the ticket is void, which removes it, or when a living worker holds the job.
    """
    ticket = await Changes(app.store, NOBODY).get(Ticket, ticket_id)
    if ticket is None:
        return None
    me, now = app.signals.worker, app.now()
    # Never in a group: a job must not pass to the owner, whose tools it would get, when its author has left.
    address = await reachable(app, ticket.address) if ticket.address.chat == TERMINAL else ticket.address
    turn = await Turn.open(app, Event(kind="job", address=address, at=now))
    if turn and turn.seat.scope.own != ticket.job_space:
        turn = None
    changes = turn.changes if turn else Changes(app.store, Scope(ticket.job_space))
    job = await changes.get(Job, ticket.job)
    if job and job.ticket == ticket.id and job.status in ("pending", "running"):
        if job.holder not in ("", me) and not take_over and await app.signals.is_alive(job.holder):
            return None
        if turn:
            with speaking(turn.locale):
                note = cards.LOG_CARRYING_ON() if job.holder else None if job.logs else cards.LOG_STARTED()
                job = take_up_job(turn, job, me, *filter(None, [note]))
            runner = JobRunner(turn, job, used_before=job.used.seconds)
            await runner.commit()
            return runner
        orphan_job(changes, job, now, cards.LOG_OWNER_LEFT())
    if await changes.get(Ticket, ticket.id):
        changes.remove(ticket)
    changes.signal(jobs.TICKETS_TOPIC)
    await changes.commit()
    return None
