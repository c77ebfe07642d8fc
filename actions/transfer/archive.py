"""Keepword's own JSON document: every lasting record of one person, whatever its kind and fields."""

import asyncio
import base64
import json
import logging
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

import store.kinds  # noqa: F401  (registers every kind)
from actions.transfer.written import joined, write_all
from store import workspace
from store.batches import in_batches
from store.kinds.conversation import Exchange
from store.kinds.files import FileContent
from store.kinds.jobs import Job
from store.kinds.lists import TodoList
from store.kinds.memory import ProfileRecord
from store.kinds.todos import Todo
from store.record import HOUSEHOLD, KINDS, Expiring, Record, Visibility
from store.view import View

log = logging.getLogger(__name__)

FORMAT = 2
INDENTED_UP_TO = 1_000_000  # bytes; indenting is several times slower
# Besides the kinds that expire, the conversation apart: ties to other members, attempts to reach someone,
# approval rules, which no file may switch off, and rings that an import works out afresh.
TRANSIENT = frozenset(
    {"errand", "favour", "rules", "delivery_check", "channel_copy", "ladder", "alert"}
    | {"trigger_watch", "whereabouts", "mail_cursor", "deadline_ring", "calendar_watch", "event_alert"}
)
# The fixed names. Every other kind is a list under "records", by the kind's name.
SECTIONS = {"instruction": "instructions", "fact": "facts", "todo": "todos"}


def lasting_kinds() -> dict[str, type[Record]]:
    """The kinds of record that an export holds, by name."""
    return {
        name: kind
        for name, kind in sorted(KINDS.items())
        if name not in TRANSIENT and kind.place is not Visibility.INSTALLATION
        if kind is Exchange or not issubclass(kind, Expiring)
    }


def can_move(record: Record) -> bool:
    """Whether a record can be exported and imported. A job under way belongs to this installation's workers."""
    return not isinstance(record, Job) or record.is_over


async def write_json(view: View, zone: ZoneInfo) -> bytes:
    """Keepword's own export of all that the view sees. The same records always give the same bytes."""

    def write(record: Record) -> bytes:
        return _encoded(_entry(record, zone)) if can_move(record) else b""

    lists: dict[str, list[bytes]] = {}
    for name, kind in lasting_kinds().items():
        if kind is FileContent:
            lists[name] = await _contents(view)
        else:
            entries = await write_all(view, kind, write)
            if kind is TodoList:  # they have no age
                entries.sort()
            lists[name] = [part for entry in entries for part in (b", ", entry)][1:]
    profile = lists.pop(ProfileRecord.kind) or [write(ProfileRecord())]
    parts = [b'{"format": %d, "profile": ' % FORMAT, profile[0]]
    for name, section in SECTIONS.items():
        parts += [f', "{section}": ['.encode(), *lists.pop(name), b"]"]
    parts.append(b', "records": {')
    for number, name in enumerate(filter(lists.get, lists)):
        parts += [b", " if number else b"", f'"{name}": ['.encode(), *lists[name], b"]"]
    content = await joined([*parts, b"}}"])
    if len(content) > INDENTED_UP_TO:
        return content
    return await asyncio.to_thread(lambda: _encoded(json.loads(content), indent=1))


async def _contents(view: View) -> list[bytes]:
    """The parts of the list of files' contents, each of which is in base64."""
    parts: list[bytes] = []
    async for batch in in_batches(view, FileContent, size=1):
        for stored in batch:
            try:
                content = await workspace.content_of(view, stored)
            except workspace.WorkspaceError as error:
                log.warning("%s", error)  # the rest must still be exported, and an import names the file
                continue
            parts += [b", ", b'{"id": %s, "content": "' % _encoded(stored.id)]
            parts += [*await asyncio.to_thread(_base64_parts, content), b'"}']
    return parts[1:]


def _base64_parts(content: bytes) -> list[bytes]:
    step = 3 * 2**16  # a multiple of three needs no padding
    return [base64.urlsafe_b64encode(content[start : start + step]) for start in range(0, len(content), step)]


def _encoded(value: object, indent: int | None = None) -> bytes:
    text = json.dumps(value, ensure_ascii=False, indent=indent)
    for invisible in "\x7f\u200b\ufeff":  # spelled out, since an import drops them as stray marks
        text = text.replace(invisible, f"\\u{ord(invisible):04x}")
    return text.encode(errors="replace")


def _entry(record: Record, zone: ZoneInfo) -> dict[str, Any]:
    # The space and the chat belong to this installation; whoever imports the file gets their own.
    # So do a list's id and owner: in a file, a to-do names its list.
    local = {"id", "owner"} if isinstance(record, TodoList) else {"list_id", "on_checklist"}
    entry = record.known_only().model_dump(mode="json", exclude={"space", "address", *local})
    if record.space == HOUSEHOLD:
        entry["shared"] = True
    if isinstance(record, Todo):
        entry |= {"deadline": _local(record.deadline, zone), "next_reminder": _local(record.next_reminder, zone)}
    return entry


def _local(moment: datetime | None, zone: ZoneInfo) -> str | None:
    return moment.astimezone(zone).isoformat() if moment else None
