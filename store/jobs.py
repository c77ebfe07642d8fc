"""Saving, listing and following jobs, and the tickets that hand them to Docket."""

from collections.abc import AsyncGenerator
from datetime import datetime

from store.changes import Changes
from store.connection import Store, retry_while_redis_down
from store.kinds.jobs import Job, Ticket
from store.people import NOBODY
from store.queues.signals import Signals
from store.record import Scope
from store.view import View

TICKETS_TOPIC = "tickets"
LOOK_SECONDS = 5


def _topic(job_id: str) -> str:
    return f"job:{job_id}"


def save(changes: Changes, job: Job) -> Job:
    changes.signal(_topic(job.id))
    return changes.put(job)


def remove(changes: Changes, job: Job) -> None:
    changes.signal(_topic(job.id))
    changes.remove(job)


def queue(changes: Changes, job: Job, now: datetime) -> Job:
    """Stage the job as pending. Any earlier ticket of its is void from here on."""
    ticket = changes.put(Ticket(address=job.address, job=job.id, job_space=changes.scope.own, at=now))
    changes.signal(TICKETS_TOPIC)
    return save(changes, job.but(status="pending", ticket=ticket.id, holder="", take_ups=0, updated_at=now))


async def newest(view: View, count: int, skip: int = 0) -> list[Job]:
    return await view.find(Job, "all", count, skip=skip, highest_first=True)


async def tickets(store: Store, count: int) -> list[Ticket]:
    """The tickets of pending and running jobs, oldest first."""
    return await View(store, NOBODY).find(Ticket, "all", count)


async def depth(store: Store) -> int:
    """How many jobs are pending or running, in the whole installation."""
    return await View(store, NOBODY).count(Ticket, "all")


async def follow(signals: Signals, scope: Scope, job_id: str) -> AsyncGenerator[Job, None]:
    """Yields the job now and after each change, until it is over or deleted. Close it with `aclosing`."""
    seen = None
    with signals.bell(_topic(job_id)) as bell:
        while job := await retry_while_redis_down(lambda: View(signals.store, scope).get(Job, job_id)):
            if job != seen:
                yield (seen := job)
            if job.is_over:
                return
            await bell.wait(LOOK_SECONDS)
