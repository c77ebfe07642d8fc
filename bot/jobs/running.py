"""One worker's hold on one job. Each step is committed with its checkpoint, and only by the job's holder."""

import asyncio
import importlib
import logging
import time
from collections.abc import Coroutine
from contextlib import aclosing, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from agents.jobs.briefing import first_progress, new_steps, repeats_outside_text
from agents.model.failures import ModelError
from agents.run import Run
from agents.tools.base import ToolError
from bot.agent.loading import run_agent
from bot.app import App
from bot.cards import jobs as cards
from bot.cards.agent import failure
from bot.jobs import telling
from bot.turns.dispatcher import _reachable
from bot.turns.turn import Turn
from store import jobs
from store.changes import Changes, until_settled
from store.connection import patiently
from store.errors import Conflict, StoreDown
from store.kinds.jobs import Budget, Job, Report, Ticket
from store.kinds.runs import Pause
from store.people import NOBODY
from store.queues.messages import Event
from store.record import Scope

log = logging.getLogger(__name__)

MAX_TAKE_UPS = 10  # a step that has outlived this many processes may be what kills them


class _Lost(Exception):
    """The job was stopped or deleted, or another worker has it now."""


async def run_ticket(app: App, ticket_id: str, *, take_over: bool) -> None:
    """After a conflict or an outage, the job starts again from its last finished step."""

    async def attempt() -> None:
        nonlocal take_over
        hold = await _take_up(app, ticket_id, take_over=take_over)
        take_over = False
        if hold:
            with suppress(_Lost):
                await hold.work()
            await _take_up(app, ticket_id, take_over=False)  # clears the ticket of a job that is over

    await patiently(partial(until_settled, attempt))


async def _take_up(app: App, ticket_id: str, *, take_over: bool) -> "_Hold | None":
    """None when the ticket is void, which removes it, or when a living worker holds the job."""
    ticket = await Changes(app.store, NOBODY).get(Ticket, ticket_id)
    if ticket is None:
        return None
    me, now = app.signals.worker, app.now()
    turn = await Turn.open(app, Event(kind="job", address=await _reachable(app, ticket.address), at=now))
    if turn and turn.seat.scope.own != ticket.job_space:
        turn = None
    changes = turn.changes if turn else Changes(app.store, Scope(ticket.job_space))
    job = await changes.get(Job, ticket.job)
    if job and job.ticket == ticket.id and job.status in ("pending", "running"):
        if job.holder not in ("", me) and not take_over and await app.signals.is_alive(job.holder):
            return None
        if turn:
            if job.holder != me:
                note = "Carrying on after an interruption" if job.holder else None if job.logs else "Started"
                job = job.but(status="running", holder=me, address=turn.address, take_ups=job.take_ups + 1)
                job = jobs.save(changes, job.logged(now, *filter(None, [note])))
            hold = _Hold(turn, job, used_before=job.used.seconds)
            await hold.commit()
            return hold
        jobs.save(changes, job.but(status="cancelled").logged(now, "Stopped: its owner is no longer admitted"))
    if await changes.get(Ticket, ticket.id):
        changes.remove(ticket)
    changes.signal(jobs.TICKETS_TOPIC)
    await changes.commit()
    return None


@dataclass
class _Hold:
    turn: Turn
    job: Job
    used_before: float
    since: float = field(default_factory=time.monotonic)

    @property
    def seconds(self) -> float:
        return self.used_before + time.monotonic() - self.since

    async def work(self) -> None:
        turn, job = self.turn, self.job
        pause = await turn.changes.get(Pause, job.id)
        turn.origin = pause.origin if pause else job.origin.but(via="api" if job.origin.via == "api" else "job")
        run = Run(
            context=turn,
            progress=pause.progress if pause else await first_progress(turn, job),
            max_steps=job.limits.steps,
            max_tokens=job.limits.tokens,
            with_history=False,
            keeps_going=True,  # a save is a step like any other: the job still owes its result
            on_step=self._finish_step,
        )
        run.carries_outside = repeats_outside_text(run.progress)
        if pause is None and job.used.steps:
            return await self._fail(run, cards.TOO_OLD)
        if job.take_ups > MAX_TAKE_UPS:
            return await self._fail(run, cards.KEEPS_DYING)
        try:
            report = await self._while_held(self._run(run))
            await telling.tell_outcome(turn, run, await self._updated(run), report)
        except (_Lost, Conflict, StoreDown):
            raise
        except ModelError as error:
            return await self._fail(run, failure(error.cause).partition("\n")[0].removeprefix("⚠️ "))
        except ToolError as error:
            return await self._fail(run, str(error))
        except Exception:
            log.exception("A job failed")
            return await self._fail(run, cards.BROKE)
        return await self.commit()

    async def _run(self, run: Run) -> Report | None:
        if self.job.purpose == "job":
            await run_agent(run)
            return None
        research = importlib.import_module("agents.research.rounds").research  # loaded with Docket
        report: Report = await research(run, self.job, partial(self._finish_step, run), partial(self._half_spent, run))
        return report

    def _half_spent(self, run: Run) -> bool:
        limits = self.job.limits
        return self.seconds > limits.seconds / 2 or run.progress.tokens > limits.tokens / 2

    async def _while_held(self, work: Coroutine[Any, Any, Report | None]) -> Report | None:
        """Stop ends a model call at once, on whichever worker it is."""
        working, watching = asyncio.create_task(work), asyncio.create_task(self._until_lost())
        try:
            left = self.job.limits.seconds - self.seconds
            done, _ = await asyncio.wait([working, watching], timeout=left, return_when=asyncio.FIRST_COMPLETED)
        finally:
            working.cancel()
            watching.cancel()
            await asyncio.gather(working, watching, return_exceptions=True)
        if working in done:
            return working.result()
        raise (watching.exception() or _Lost()) if done else ModelError("time")

    async def _until_lost(self) -> None:
        async with aclosing(jobs.follow(self.turn.app.signals, self.turn.seat.scope, self.job.id)) as states:
            async for job in states:
                if not self._holds(job):
                    return

    def _holds(self, job: Job) -> bool:
        return (job.status, job.ticket, job.holder) == ("running", self.job.ticket, self.job.holder)

    async def _updated(self, run: Run) -> Job:
        """Reading the job is the fence: the commit fails if anyone changes it in between."""
        job = await self.turn.changes.get(Job, self.job.id)
        if job is None or not self._holds(job):
            raise _Lost
        progress = run.progress
        return job.but(
            used=Budget(steps=progress.steps, tokens=progress.tokens, seconds=self.seconds),
            take_ups=0 if progress.steps > job.used.steps else job.take_ups,
            outside=job.outside or progress.read_outside or run.carries_outside,
        )

    async def _finish_step(self, run: Run, *lines: str) -> None:
        job, turn = await self._updated(run), self.turn
        jobs.save(turn.changes, job.logged(turn.now, *lines, *new_steps(run), *await telling.tell_changes(turn, run)))
        await run.pause()
        await self.commit()

    async def _fail(self, run: Run, why: str) -> None:
        """Half a step is dropped, so that Retry goes on from a whole one."""
        self._start_afresh()
        telling.tell_failure(self.turn, await self._updated(run), why)
        await self.commit()

    async def commit(self) -> None:
        await self.turn.tell_watchers()
        await patiently(self.turn.changes.commit)  # safe to repeat: the job's version lets only one through
        self._start_afresh()

    def _start_afresh(self) -> None:
        self.turn.changes = Changes(self.turn.app.store, self.turn.seat.scope)
