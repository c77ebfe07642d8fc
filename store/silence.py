"""Telling a connection that has gone silent, as after a sleep or behind a NAT, from a Redis that is only busy."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from enum import Enum, auto
from typing import Any

import hiredis
from redis.asyncio.connection import AbstractConnection

log = logging.getLogger(__name__)

QUIET_SECONDS = 2.0  # without a byte, before a second connection is tried
GRACE_SECONDS = 1.5  # for the reply, once that one has been answered
PROBE_SECONDS = 4.0
MUTE_PROBES = 15  # about a minute and a half in which Redis answers nobody
SLICE_BYTES = 256 * 1024
# What the network has taken from us cannot be watched any further, so it gets time to arrive.
MOST_BYTES_UNDER_WAY = 4 * 2**20
SLOWEST_BYTES_A_SECOND = 128 * 1024

_pack: Callable[[Any], bytes] = hiredis.pack_command  # its stub allows only commands of one word


class ProbeResult(Enum):
    FREE = auto()  # Redis runs one command at a time, so it is not at work on ours
    BUSY = auto()
    MUTE = auto()


def _packed(command: tuple[str | int | float, ...]) -> bytes:
    """A command in Redis's wire format. hiredis packs it, since redis-py's Python costs a turn a millisecond."""
    try:
        return _pack(command)
    except UnicodeEncodeError:  # half a surrogate pair
        return _pack(tuple(p.encode(errors="replace") if isinstance(p, str) else p for p in command))


class Line:
    """A connection, and how many bytes have crossed it."""

    def __init__(self, connection: AbstractConnection, probe: Callable[[], Awaitable[ProbeResult]]) -> None:
        self.connection = connection
        self._probe = probe
        self._moved = 0
        self._under_way = 0

    async def connect(self) -> None:
        await self.connection.disconnect(nowait=True)
        async with self.watched():
            await self.connection.connect()  # type: ignore[no-untyped-call]
        reader = self.connection._reader  # redis-py shows nothing of a long reply until all of it is there
        assert reader is not None
        feed = reader.feed_data

        def count_and_feed(data: bytes) -> None:
            self._moved += len(data)
            feed(data)

        reader.feed_data = count_and_feed  # type: ignore[method-assign,assignment]

    async def send(self, commands: Sequence[tuple[str | int | float, ...]]) -> None:
        packed = b"".join(map(_packed, commands))
        for start in range(0, len(packed), SLICE_BYTES):
            part = packed[start : start + SLICE_BYTES]
            await self.connection.send_packed_command([part])
            self._moved += len(part)
            self._under_way += len(part)

    @asynccontextmanager
    async def watched(self) -> AsyncIterator[None]:
        """Ends the block with `TimeoutError` once the line is known to be silent. A quick block costs only a timer."""
        self._under_way, inquiries = 0, list[asyncio.Task[None]]()
        async with asyncio.timeout(None) as limit:
            timer = asyncio.get_running_loop().call_later(
                QUIET_SECONDS, lambda: inquiries.append(asyncio.create_task(self._end_when_silent(limit)))
            )
            try:
                yield
            finally:
                timer.cancel()
                for inquiry in inquiries:
                    inquiry.cancel()

    async def _end_when_silent(self, limit: asyncio.Timeout) -> None:
        mute = 0
        while mute < MUTE_PROBES:
            moved, found = self._moved, await self._probe()
            await asyncio.sleep(GRACE_SECONDS)
            if found is ProbeResult.FREE and self._moved == moved:
                await asyncio.sleep(min(self._under_way, MOST_BYTES_UNDER_WAY) / SLOWEST_BYTES_A_SECOND)
                if self._moved == moved:
                    break
            mute = mute + 1 if found is ProbeResult.MUTE and self._moved == moved else 0
            if mute == 1:
                log.warning("Redis does not answer. It is busy, or the network is down.")
        limit.reschedule(0)
