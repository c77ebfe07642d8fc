"""What an import holds, for the terminal and for a card. Plain text; a card escapes it."""

from collections import Counter
from collections.abc import Mapping
from datetime import datetime

from memory_schemas import MAX_LINE
from store.kinds.calendar import CalendarEvent
from store.kinds.files import FileContent
from store.kinds.imports import Import
from store.kinds.lists import TodoList
from store.kinds.todos import Todo
from store.record import HOUSEHOLD, Record
from when import Schedule
from wording.catalogue import _, ngettext, pgettext
from wording.repeats import show_repeat
from wording.text import clip, dotted
from wording.times import show_due, show_time

HEADING_LENGTH = 30


def contents(records: list[Record]) -> str:
    """Counts the records by kind: "11 to-dos (2 done, 1 archived), 3 calendar events"."""
    kinds = Counter("shared_list" if isinstance(each, TodoList) and each.is_shared else each.kind for each in records)
    statuses = Counter(record.status for record in records if isinstance(record, Todo))
    done, archived = statuses["done"], statuses["archived"]
    closed = [ngettext("{count} done", "{count} done", done)] if done else []
    closed += [ngettext("{count} archived", "{count} archived", archived)] if archived else []
    return by_kind(kinds, f" ({', '.join(closed)})" if closed else "")


def by_kind(kinds: Mapping[str, int], about_todos: str = "") -> str:
    """Counts of record kinds in words, to-dos first. `about_todos` follows the count of to-dos."""
    ordered = sorted(kinds.items(), key=lambda pair: (pair[0] != Todo.kind, -pair[1], pair[0]))
    counts = [(_counted(kind, count), kind, count) for kind, count in ordered if kind != FileContent.kind]
    parts = [text + (about_todos if kind == Todo.kind else "") for text, kind, _count in counts if text]
    if others := sum(count for text, _kind, count in counts if not text):
        parts.append(ngettext("{count} other record", "{count} other records", others))
    return ", ".join(parts)


def _counted(kind: str, count: int) -> str | None:
    return {
        "todo": ngettext("{count} to-do", "{count} to-dos", count),
        "event": ngettext("{count} calendar event", "{count} calendar events", count),
        "profile": ngettext("{count} profile", "{count} profiles", count),
        "instruction": ngettext("{count} instruction", "{count} instructions", count),
        "fact": ngettext("{count} fact", "{count} facts", count),
        "file": ngettext("{count} file", "{count} files", count),
        "list": ngettext("{count} list", "{count} lists", count),
        "shared_list": ngettext("{count} shared list", "{count} shared lists", count),
        "preferences": ngettext("{count} set of preferences", "{count} sets of preferences", count),
        "exchange": ngettext("{count} past message", "{count} past messages", count),
        "job": ngettext("{count} job", "{count} jobs", count),
        "routine": ngettext("{count} scheduled job", "{count} scheduled jobs", count),
        "brief_time": ngettext("{count} daily brief", "{count} daily briefs", count),
        "homecoming": ngettext("{count} trip", "{count} trips", count),
    }.get(kind)


def structure(records: list[Record]) -> str:
    """Counts how the to-dos are organised: "4 subtasks · 2 sections · 3 tags". Empty when there are none."""
    todos = [record for record in records if isinstance(record, Todo)]
    subtasks = sum(bool(todo.parent) for todo in todos)
    sections = len({(todo.list_name, todo.section) for todo in todos if todo.section})
    tags = len({tag.casefold() for todo in todos for tag in todo.tags})
    return dotted(
        [
            ngettext("{count} subtask", "{count} subtasks", subtasks) if subtasks else None,
            ngettext("{count} section", "{count} sections", sections) if sections else None,
            ngettext("{count} tag", "{count} tags", tags) if tags else None,
        ]
    )


def columns(pairs: list[tuple[str, str]]) -> list[str]:
    """Says which columns became which field, a line for each field: "Due Date → Deadline"."""
    headings: dict[str, list[str]] = {}
    for heading, field in pairs:
        headings.setdefault(field, []).append(clip(heading, HEADING_LENGTH))
    return [f"{clip(', '.join(names), 3 * HEADING_LENGTH)} → {field}" for field, names in headings.items()]


def ringing(records: list[Record], now: datetime) -> str:
    """Says how many of the to-dos will ring and how many will not. Empty when nothing has a reminder or a date."""
    todos = [record for record in records if isinstance(record, Todo) and record.is_open]
    rings = [todo.next_reminder for todo in todos if todo.next_reminder]
    quiet = [todo for todo in todos if not todo.next_reminder and (todo.alarms or todo.deadline)]
    ahead = [todo for todo in quiet if todo.deadline and todo.deadline >= now]
    lines = []
    if rings:
        first = show_time(min(rings), now)
        lines.append(
            ngettext(
                "{count} will ring, the first {time}.", "{count} will ring, the first {time}.", len(rings), time=first
            )
        )
    if past := len(quiet) - len(ahead):
        lines.append(
            ngettext("{count} with a past date will not ring.", "{count} with a past date will not ring.", past)
        )
    if coming := sum(todo.rings_by_default for todo in ahead):
        lines.append(
            ngettext(
                "{count} deadline will ring on its day.",
                "{count} deadlines will ring on their days, in one message a day.",
                coming,
            )
        )
    return " ".join(lines)


def sharing(records: list[Record]) -> str:
    """Says what the household will see of the import. Empty when all of it is private."""
    shared = Counter(record.kind for record in records if record.space == HOUSEHOLD)
    return _("Everyone in the household will see {records}.", records=by_kind(shared)) if shared else ""


def one_line(record: Record, now: datetime, title_length: int = MAX_LINE) -> str:
    """A to-do or an event in one line, with its times. Empty for any other record."""
    if isinstance(record, CalendarEvent):
        first = record.schedule.first
        first = first.replace(tzinfo=now.tzinfo) if record.all_day else first
        repeat = [show_repeat(record.schedule, has_time=not record.all_day)] if record.schedule.repeats else []
        return dotted([clip(record.title, title_length), show_time(first, now, not record.all_day), *repeat])
    if not isinstance(record, Todo):
        return ""
    parts = ["↳ " * bool(record.parent) + clip(record.task, title_length), _status(record)]
    if record.deadline:
        parts.append(
            _(
                "due {time}",
                time=show_due(record.deadline, now, record.all_day),
            )
        )
    if series := record.deadline_series:
        parts.append(show_repeat(series.schedule, has_time=False) if series.all_day else _repeat(series.schedule, now))
    for schedule in (alarm.schedule for alarm in record.alarms):
        parts.append(_repeat(schedule, now) if schedule.repeats else f"⏰ {show_time(schedule.first, now)}")
    return dotted(parts)


def _repeat(schedule: Schedule, now: datetime) -> str:
    return show_repeat(schedule) + ("" if schedule.zone == str(now.tzinfo) else f" ({schedule.zone})")


def _status(todo: Todo) -> str | None:
    return {
        "not started": pgettext("status", "waiting") if todo.waiting else None,
        "in progress": pgettext("status", "in progress"),
        "done": pgettext("status", "done"),
        "archived": pgettext("status", "archived"),
    }[todo.status]


def kept(count: int) -> str:
    """Says how many imported items an Undo left, because they had been changed since."""
    if not count:
        return ""
    return ngettext(
        "{count} imported item had been changed since, and stayed.",
        "{count} imported items had been changed since, and stayed.",
        count,
    )


def added(ledger: Import) -> str:
    """Counts what an import added or filled in, by kind."""
    return by_kind(
        Counter({kind: len(ids) for kind, ids in ledger.added.items()}) + Counter(swap.kind for swap in ledger.filled)
    )
