"""Short append-only logs within a space, such as one reminder's history. Appending never conflicts."""

from store.changes import Changes
from store.connection import Command
from store.layout import space_key
from store.record import Instant, Record, Value
from store.view import View

KEPT = 100


class Entry(Value):
    at: Instant
    what: str
    detail: str = ""


def key_of(record: Record) -> str:
    return space_key(record.space, "journal", record.kind, record.id)


def appending(key: str, entry: Entry) -> list[Command]:
    return [("RPUSH", key, entry.model_dump_json()), ("LTRIM", key, -KEPT, -1)]


def append(changes: Changes, record: Record, entry: Entry) -> None:
    changes.also(*appending(key_of(record), entry))


def clear(changes: Changes, record: Record) -> None:
    changes.also(("DEL", key_of(record)))


async def read(view: View, record: Record) -> list[Entry]:
    """Oldest first. Holding the record is the permission: it came through the view's scope."""
    return [Entry.model_validate_json(text) for text in await view.store.one("LRANGE", key_of(record), 0, -1)]
