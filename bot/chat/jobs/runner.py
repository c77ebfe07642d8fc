"""Runs one job on one worker. Each step is committed with its checkpoint, and only by the job's holder."""

import asyncio
import importlib
import logging
import time
from collections.abc import Coroutine
from contextlib import aclosing
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from actions.errors import Refused
from actions.jobs.operations import log_step
from agents.context import Run
from agents.jobs.prompt import carried_text, first_progress
from agents.model.failures import ModelError
from agents.trust import has_fresh_outside_text
from bot.cards import jobs as cards
from bot.chat.agent.lazy_import import run_agent
from bot.chat.jobs import notifications
from bot.turns.stopping import cancel_until_done
from bot.turns.turn import Turn
from store import jobs
from store.changes import Changes
from store.connection import retry_while_redis_down
from store.errors import Conflict, StoreDown
from store.kinds.jobs import Budget, Job, Report
from store.kinds.runs import Pause

log = logging.getLogger(__name__)

MAX_TAKE_UPS = 10  # a step that has been cut short this often may be the cause


class _Lost(Exception):
    """The job was stopped or deleted, or another worker has it now."""


@dataclass
class JobRunner:
    turn: Turn
    job: Job
    used_before: float
    since: float = field(default_factory=time.monotonic)

    @property
    def seconds(self) -> float:
        """How long the job has run, on this worker and before."""
        return self.used_before + time.monotonic() - self.since

    async def work(self) -> None:
        """Runs the job, and reports its result or failure.

        Raises `Conflict` and `StoreDown`, after which the job must be taken up again.
        """
        try:
            why = await self._why_it_failed()
            if why is None:
                return
            self._start_afresh()  # half a step is dropped, so that Retry goes on from a whole one
            notifications.tell_failure(self.turn, await self._updated(), why)
        except _Lost:
            self._start_afresh()
            if (job := await self.turn.changes.get(Job, self.job.id)) and job.status != "cancelled":
                return
        if self.turn.run:
            await notifications.tell_late_effects(self.turn, self.turn.run, self.job)
        await self.commit()

    async def _why_it_failed(self) -> str | None:
        """Runs the job, and returns why it failed. None once a result, or a card for the person, is committed."""
        try:
            pause = await self.turn.changes.get(Pause, self.job.id)
            if pause is None and self.job.used.steps:
                return cards.TOO_OLD()
            if self.job.take_ups > MAX_TAKE_UPS:
                return cards.KEEPS_DYING()
            run = await self._new_run(pause)
            report = await self._while_held(self._run(run))
            await notifications.tell_outcome(self.turn, run, await self._updated(), report)
            await self.commit()
        except (_Lost, Conflict, StoreDown):
            raise
        except ModelError as error:
            return cards.why_failed(error.cause)
        except Refused as error:
            return str(error)
        except Exception:
            log.exception("A job failed")
            return cards.BROKE()
        return None

    async def _new_run(self, pause: Pause | None) -> Run:
        turn, job = self.turn, self.job
        turn.origin = pause.origin if pause else job.origin.but(via="api" if job.origin.via == "api" else "job")
        progress = pause.progress if pause else await first_progress(turn, job)
        return Run(
            context=turn,
            progress=progress.but(steps=job.used.steps, tokens=job.used.tokens),
            max_steps=job.limits.steps,
            max_tokens=job.limits.tokens,
            with_history=False,
            carried=carried_text(progress),
            keeps_going=True,  # a save is a step like any other: the job still owes its result
            on_step=self._finish_step,
        )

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
        """Runs `work` until it ends, the time is up or the job is lost.

        So Stop ends a model call at once, on any worker.
        """
        working, watching = asyncio.create_task(work), asyncio.create_task(self._until_lost())
        try:
            left = self.job.limits.seconds - self.seconds
            done, _ = await asyncio.wait([working, watching], timeout=left, return_when=asyncio.FIRST_COMPLETED)
        finally:
            await cancel_until_done(working, watching)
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

    async def _updated(self) -> Job:
        """The stored job with its use brought up to date.

        Raises `_Lost` unless this worker holds it. The read also makes the commit fail if anyone changes the job in
        between.
        """
        job = await self.turn.changes.get(Job, self.job.id)
        if job is None or not self._holds(job):
            raise _Lost
        if (run := self.turn.run) is None:
            return job
        progress = run.progress
        return job.but(
            used=Budget(steps=progress.steps, tokens=progress.tokens, seconds=self.seconds),
            take_ups=0 if progress.steps > job.used.steps else job.take_ups,
            outside=job.outside or has_fresh_outside_text(run),
        )

    async def _finish_step(self, run: Run, *lines: str) -> None:
        job, turn = await self._updated(), self.turn
        log_step(turn, job, *lines, *await notifications.tell_step(turn, run))
        await run.pause()
        await self.commit()

    async def commit(self) -> None:
        await self.turn.tell_watchers()
        await retry_while_redis_down(
            self.turn.changes.commit
        )  # safe to repeat: the job's version lets only one through
        self._start_afresh()

    def _start_afresh(self) -> None:
        self.turn.changes = Changes(self.turn.app.store, self.turn.seat.scope)
        self.turn.read_clock()
