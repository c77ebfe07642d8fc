"""Figures for the whole installation. They are kept in Redis, so any process can report what all of them did."""

import math
from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate

from store.connection import Command, Store
from store.layout import DUE_KEY, PREFIX, chat_key

LATENESS_BOUNDS = (0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 15.0, 60.0, 300.0, 3600.0, math.inf)
_KEY = PREFIX + "metrics"


@dataclass(frozen=True)
class Reminders:
    """How late reminders were sent, and how many Telegram refused."""

    within: dict[float, int]  # how many were sent at most this many seconds late
    seconds_late: float
    refused: int


def _key(chat: int | None) -> str:
    return _KEY if chat is None else chat_key(chat, "lateness")


def counting_reminder(chat: int, due: datetime, at: datetime, *, sent: bool) -> list[Command]:
    """The commands that count a sent or refused reminder. They go in the commit that takes it out of the outbox."""
    late = max((at - due).total_seconds(), 0)
    bound = next(bound for bound in LATENESS_BOUNDS if late <= bound)
    counts = {f"late:{bound}": 1, "late:ms": round(late * 1000)} if sent else {"refused": 1}
    return [("HINCRBY", _key(whose), field, count) for whose in (None, chat) for field, count in counts.items()]


async def reminders(store: Store, chat: int | None = None) -> Reminders:
    """The figures for the reminders of one chat, or of all."""
    fields = ("refused", "late:ms", *(f"late:{bound}" for bound in LATENESS_BOUNDS))
    refused, milliseconds, *counts = (int(value or 0) for value in await store.one("HMGET", _key(chat), *fields))
    return Reminders(dict(zip(LATENESS_BOUNDS, accumulate(counts), strict=True)), milliseconds / 1000, refused)


async def overdue(store: Store, now: datetime) -> int:
    """How many records are due and have not been woken yet."""
    return int(await store.one("ZCOUNT", DUE_KEY, "-inf", now.timestamp()))


async def processes(store: Store) -> int:
    return len(await store.one("PUBSUB", "CHANNELS", store.worker_channel("*")))
