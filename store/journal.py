"""Short append-only logs within a space, such as one reminder's history. Appending never conflicts."""

from datetime import timedelta
from typing import Literal

from store import lifetimes, set_aside
from store.changes import Changes
from store.connection import Command
from store.layout import space_key
from store.record import Instant, Record, Value
from store.view import View

KEPT = 100


class JournalEntry(Value):
    at: Instant
    what: str
    moment: Instant | None = None  # the time that it is about: the next ring, or the end of a snooze
    why: Literal["paused", "passed", "stopped"] | None = None  # it rang late
    zones: tuple[str, ...] = ()  # it moved to these
    was: Instant | None = None  # what `moment` had been
    # Of an edit. Their values are not kept, since the history goes along when a private to-do is shared.
    fields: tuple[str, ...] = ()
    detail: str = ""  # Telegram's words for a failure, or an entry that format 1 kept in English


def key_of(record: Record) -> str:
    return space_key(record.space, "journal", record.kind, record.id)


def appending(key: str, entry: JournalEntry) -> list[Command]:
    """The commands that add an entry to a journal and drop its oldest ones."""
    return [("RPUSH", key, entry.model_dump_json()), ("LTRIM", key, -KEPT, -1)]


def append(changes: Changes, record: Record, entry: JournalEntry) -> None:
    changes.also(*appending(key_of(record), entry))


def clear(changes: Changes, record: Record) -> None:
    changes.also(("DEL", key_of(record)))


def expire(changes: Changes, record: Record, after: timedelta) -> None:
    """Stages that a record's journal is deleted after a while."""
    key = key_of(record)
    changes.also(lifetimes.ends_in(key, after.total_seconds()), ("UNLESS", key, "ZREM", lifetimes.LIFETIMES_KEY, key))


def keep(changes: Changes, record: Record) -> None:
    """Stages that a record's journal no longer expires."""
    changes.also(*lifetimes.never_ends(key_of(record)))


def move(changes: Changes, old: Record, new: Record) -> None:
    changes.also(("COPY", key_of(old), key_of(new), "REPLACE"))
    clear(changes, old)


async def read(view: View, record: Record) -> list[JournalEntry]:
    """A record's journal, oldest first. No scope is checked, since the record came through the view's."""
    entries = []
    for text in await view.store.one("LRANGE", key_of(record), 0, -1):
        if entry := set_aside.parsed(JournalEntry, text):
            entries.append(entry)
        else:
            await set_aside.list_entry(view.store, record.space, set_aside.JOURNAL, key_of(record), text)
    return entries
