"""A bot on one store, and the processor time that a row of the table takes there."""

import asyncio
import resource
import shutil
import subprocess
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from benchmarks.sweep.stores import Shape, fill
from tests.changes import doors as steps
from tests.changes.doors import Doors, Row
from tests.doubles.model import Model
from tests.doubles.telegram import Telegram
from tests.harness import Bot

BEAT_SECONDS = 0.005
UNDO = "Undo"  # stands for a door: taking back what the row's first door did


@dataclass(frozen=True)
class Timing:
    seconds: float
    hold: float  # the longest time in which the event loop ran nothing else

    def or_less(self, other: "Timing") -> "Timing":
        return Timing(min(self.seconds, other.seconds), min(self.hold, other.hold))


@dataclass
class Bench:
    shape: Shape
    doors: Doors
    redis_pid: int

    async def time(self, row: Row, door: str) -> Timing:
        """The row must have been prepared."""
        doors, bot = self.doors, self.doors.bot
        doors.checkpoints.back_to_mark()
        del bot.model.requests[:], bot.telegram.requests[:]
        earlier = await doors.latest_undo()
        way = row.steps(next(iter(row.ways)) if door == UNDO else door)
        timing = await self._timed(doors.take(way))
        is_done = row.shows in doors.answer if row.shows is not None else await doors.latest_undo() != earlier
        assert is_done or not row.has_undo, f"It did not do its job: {doors.answer[:300]}"
        return await self._timed(doors.take([steps.say("/undo")])) if door == UNDO else timing

    def _used(self) -> float:
        """By this process, the children that it has waited for, and Redis."""
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        of_redis = time.clock_gettime((~self.redis_pid << 3) | 2)  # what clock_getcpuclockid(3) gives on Linux
        return time.process_time() + children.ru_utime + children.ru_stime + of_redis

    async def _timed(self, work: Awaitable[object]) -> Timing:
        loop, longest = asyncio.get_running_loop(), 0.0
        timer: asyncio.TimerHandle

        def beat(wall: float, used: float) -> None:
            nonlocal longest, timer
            now = time.monotonic(), time.process_time()
            longest = max(longest, min(now[0] - wall, now[1] - used))
            timer = loop.call_later(BEAT_SECONDS, beat, *now)

        timer, began = loop.call_later(BEAT_SECONDS, beat, time.monotonic(), time.process_time()), self._used()
        try:
            await work
            seconds = self._used() - began
            await asyncio.sleep(BEAT_SECONDS)  # for the beat that ends the last hold
        finally:
            timer.cancel()
        return Timing(seconds, longest)


@asynccontextmanager
async def bench_for(shape: Shape) -> AsyncIterator[Bench]:
    """With a Redis and doubles of its own."""
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="kw")))
        program, socket = shutil.which("redis-server") or "valkey-server", folder / "redis.sock"
        options = ["--port", "0", "--unixsocket", str(socket), "--save", "", "--dir", str(folder)]
        redis = stack.enter_context(subprocess.Popen([program, *options], stdout=subprocess.DEVNULL))  # noqa: ASYNC220
        stack.callback(redis.kill)
        telegram, model = stack.enter_context(Telegram()), stack.enter_context(Model())
        bot = Bot(telegram, model, f"unix://{socket}", folder / "data", steps.api_settings() | {"backups_kept": 0})
        await bot.until(socket.exists)
        await bot.start()
        stack.push_async_callback(bot.stop)
        await bot.say("/lists", user=steps.USER)
        await fill(bot, shape)
        yield Bench(shape, await stack.enter_async_context(steps.opened(bot)), redis.pid)
