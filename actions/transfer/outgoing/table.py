"""To-dos as a CSV file for a spreadsheet."""

import codecs
import csv
import io
import unicodedata
from collections.abc import Iterable
from datetime import datetime
from zoneinfo import ZoneInfo

from actions.transfer.marks import SCHEDULES, details_of, own_schedules
from actions.transfer.written import joined, write_all
from store.kinds.todos import Todo
from store.view import View
from when import say_repeat

HEADINGS = (
    *("Task", "Status", "Deadline", "Reminder", "Repeat", "List", "Priority", "Minutes", "Notes"),
    *("Created", "Completed at", "Time zone", "Keepword ID", "Keepword schedules"),
    *("Section", "Tags", "Parent ID", "Keepword details"),
)


async def write_csv(view: View, zone: ZoneInfo) -> bytes:
    rows = await write_all(view, Todo, lambda todo: _row(map(_guarded, _cells(todo, zone))))
    return await joined([codecs.BOM_UTF8, _row(HEADINGS), *rows])  # Excel needs the mark to know UTF-8


def _row(cells: Iterable[str]) -> bytes:
    text = io.StringIO()
    # With every cell quoted, a spreadsheet that splits at semicolons cannot find a formula inside one.
    csv.writer(text, quoting=csv.QUOTE_ALL).writerow(cells)
    return text.getvalue().encode(errors="replace")


def _guarded(cell: str) -> str:
    """The cell, after an apostrophe if a spreadsheet might run it as a formula.

    A cell that starts with its own apostrophe gets another.
    """
    first = unicodedata.normalize("NFKC", cell[:1])[:1]
    return f"'{cell}" if first and (first in "=+-@'" or first.isspace() or not first.isprintable()) else cell


def _tags(tags: tuple[str, ...]) -> str:
    """The tags with commas between them. A tag that holds a comma is quoted, as in a row."""
    text = io.StringIO()
    csv.writer(text, lineterminator="").writerow(tags)
    return text.getvalue()


def _cells(todo: Todo, zone: ZoneInfo) -> list[str]:
    def local(moment: datetime | None, *, whole_day: bool = False) -> str:
        return f"{moment.astimezone(zone):{'%Y-%m-%d' if whole_day else '%Y-%m-%d %H:%M'}}" if moment else ""

    schedules, series = own_schedules(todo), todo.deadline_series
    repeats = [say_repeat(series.schedule, has_time=not series.all_day)] if series else []
    return [
        todo.task,
        todo.status,
        local(todo.deadline, whole_day=todo.all_day),
        local(todo.next_reminder),
        "; ".join([*repeats, *(say_repeat(schedule) for schedule in schedules if schedule.repeats)]),
        todo.list_name or "",
        todo.priority or "",
        "" if todo.time_to_complete is None else str(todo.time_to_complete),
        "\n".join(filter(None, [todo.notes, *todo.solutions])),
        local(todo.origin.at),
        local(todo.done_at),
        zone.key,
        todo.id,
        SCHEDULES.dump_json(schedules, exclude_defaults=True).decode() if schedules else "",
        todo.section or "",
        _tags(todo.tags),
        todo.parent or "",
        details_of(todo),
    ]
