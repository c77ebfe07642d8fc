"""Short-lived facts about what is going on: which turns were cancelled, and whether a terminal is open."""

from store.changes import Changes
from store.connection import Store
from store.layout import PREFIX
from store.queues.signals import Signals
from store.record import TERMINAL

CANCELLED_SECONDS = 24 * 3600
_TERMINAL_KEY = PREFIX + "terminal"


def _cancelled_key(event_id: str) -> str:
    return f"{PREFIX}cancelled:{event_id}"


def cancel(changes: Changes, event_id: str) -> None:
    """Stages stopping an event's turn: a signal for one that is running, and a mark for one that has yet to start."""
    changes.also(("SET", _cancelled_key(event_id), 1, "EX", CANCELLED_SECONDS))
    changes.signal("cancel", event_id)


async def is_cancelled(store: Store, event_id: str) -> bool:
    return bool((await store.repeatable([("EXISTS", _cancelled_key(event_id))]))[0])


async def open_terminal(signals: Signals, user: int) -> None:
    await signals.store.one("SET", _TERMINAL_KEY, f"{signals.worker} {user}")


async def terminal_user(signals: Signals) -> int | None:
    """Whose `keepword chat` is open, if anyone's."""
    worker, _, user = (await signals.store.one("GET", _TERMINAL_KEY) or "").partition(" ")
    return int(user or TERMINAL) if worker and await signals.is_alive(worker) else None
