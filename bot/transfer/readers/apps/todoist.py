"""Todoist's CSV: one project, named by the file."""

import re
from datetime import datetime, timedelta
from pathlib import PurePath

from bot.transfer.items import Found, Item, quoted
from bot.transfer.readers.rows import Row, keyword, whole
from bot.transfer.readers.sitting import Sitting
from memory_schemas import Priority

COLUMNS = {"type", "content", "priority", "indent"}
_PRIORITIES: dict[str, Priority | None] = {"1": "high", "2": "medium", "3": "low", "4": None, "": None}
_MINUTES_IN = {"": 1, "minute": 1, "hour": 60, "day": 1440}
_LANGUAGES = ("datelang", "deadlinelang", "reminderdatelang")


def read(rows: list[Row], sitting: Sitting) -> Found:
    # A backup's files are called "Errands [6Jf8VQXxpwv56VQ7].csv", and a second download "Errands (1).csv".
    project = re.sub(r"( \[\w+\]| ?\(\d+\))+$", "", PurePath(sitting.file_name).stem)
    items, section, parents = list[Item](), "", dict[int, str]()
    for row in rows:
        kind, content = keyword(row.take("type")), row.take("content")
        if kind == "task" and content:
            item = _task(row, content, sitting)
            indent = whole(row.take("indent"))
            level = int(indent) if indent.isdecimal() else 1
            parents[level], item.list_name = item.title, project
            item.note("Part of", parents.get(level - 1))
            item.note("Section", section)
            row.discard("author", "iscollapsed", "icon", *_LANGUAGES)
            row.keep_rest(item)
            items.append(item)
        elif kind == "section":
            section, parents = content, {}
        elif kind == "note" and items:
            items[-1].note("Comment", content)
        elif kind == "reminder" and items:
            _add_reminder(items[-1], row, sitting)
        elif kind != "meta":
            sitting.problem(row.place, f"is not a task with a title, and was left out: {quoted(f'{kind} {content}')}")
    return sitting.found("Todoist", items)


def _task(row: Row, content: str, sitting: Sitting) -> Item:
    label = re.compile(r"\s@([\w-]+)(?!\S)")
    item = Item(row.place, label.sub("", content).removeprefix("* ").strip() or content)
    item.note("", row.take("description"))
    item.note("Labels", label.findall(content))
    priority = whole(row.take("priority")).lower().removeprefix("p")
    item.priority = _PRIORITIES.get(priority)
    if priority not in _PRIORITIES:
        sitting.unread(item, "Priority", priority)
    zone = sitting.zone_named(item, row.take("timezone"))
    sitting.set_due(item, row.take("date"), zone)
    if isinstance(item.due, datetime):  # Todoist reminds of a task that has a time
        item.leads.append(timedelta())
    if item.due:
        item.note("Deadline", row.take("deadline"))
    else:
        sitting.set_due(item, row.take("deadline"), zone)
    amount, unit = whole(row.take("duration")), keyword(row.take("durationunit"))
    if re.fullmatch(r"\d{1,3}", amount) and unit in _MINUTES_IN:
        item.minutes = int(amount) * _MINUTES_IN[unit]
    elif amount:
        item.note("Duration", f"{amount} {unit}")
    _add_reminder(item, row, sitting)
    return item


def _add_reminder(item: Item, row: Row, sitting: Sitting) -> None:
    row.discard("remindertype")
    sitting.add_reminder(item, row.take("reminderdate"), sitting.zone_named(item, row.take("timezone")))
    offset = whole(row.take("reminderoffset"))
    if item.due and re.fullmatch(r"\d{1,6}", offset):
        item.leads.append(timedelta(minutes=int(offset)))
    elif offset:
        sitting.unread(item, "Reminder", offset)
