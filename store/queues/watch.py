"""Whether reminders can go out just now, for a watch from outside."""

from datetime import datetime, timedelta

from store.connection import Store
from store.due import next_due
from store.layout import PREFIX
from store.queues.telegram_health import can_deliver

BEHIND_AFTER = timedelta(seconds=30)
CLAIM_SECONDS = 120


async def can_remind(store: Store, now: datetime) -> bool:
    oldest = await next_due(store)
    return not (oldest and now - oldest > BEHIND_AFTER) and await can_deliver(store, now)


async def claim_minute(store: Store, minute: int) -> bool:
    """Claims this minute's ping for one process. Being a write, it raises `StoreDown` if Redis is full or read-only."""
    return bool(await store.one("SET", f"{PREFIX}watch:{minute}", 1, "NX", "EX", CLAIM_SECONDS))
