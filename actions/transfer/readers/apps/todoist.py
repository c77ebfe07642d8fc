"""Todoist's CSV: one project, named by the file."""

import re
from collections.abc import Iterable
from datetime import datetime, timedelta
from pathlib import PurePath

from actions.transfer.items import Found, ImportItem, quoted
from actions.transfer.readers import labels
from actions.transfer.readers.read_context import ReadContext
from actions.transfer.readers.rows import Row, keyword, plain_number
from memory_schemas import Priority
from wording.catalogue import _

COLUMNS = {"type", "content", "priority", "indent"}
_PRIORITIES: dict[str, Priority | None] = {"1": "high", "2": "medium", "3": "low", "4": None, "": None}
_MINUTES_IN = {"": 1, "minute": 1, "hour": 60, "day": 1440}
_LANGUAGES = ("datelang", "deadlinelang", "reminderdatelang")


def read(rows: Iterable[Row], context: ReadContext) -> Found:
    # A backup's files are called "Errands [6Jf8VQXxpwv56VQ7].csv", and a second download "Errands (1).csv".
    project = re.sub(r"( \[\w+\]| ?\(\d+\))+$", "", PurePath(context.file_name).stem)
    items, section, parents = list[ImportItem](), "", dict[int, ImportItem]()
    for row in rows:
        kind, content = keyword(row.take("type")), row.take("content")
        if kind == "task" and content:
            item = _task(row, content, context)
            indent = plain_number(row.take("indent"))
            level = int(indent) if indent.isdecimal() else 1
            parents = {depth: above for depth, above in parents.items() if depth < level}
            item.parent = parents[max(parents)] if parents else None
            parents[level], item.list_name, item.section = item, project, section
            item.trace("Part of", item.parent and item.parent.title)
            item.trace("Section", section)
            row.discard("author", "iscollapsed", "icon", *_LANGUAGES)
            row.keep_rest(item, context)
            items.append(item)
        elif kind == "section":
            section, parents = content, {}
        elif kind == "note" and items:
            items[-1].note("Comment", content)
        elif kind == "reminder" and items:
            _add_reminder(items[-1], row, context)
        elif kind != "meta":
            context.problem(
                row.place, _("is not a task with a title, and was left out: {text}", text=quoted(f"{kind} {content}"))
            )
    return context.found("Todoist", items)


def _task(row: Row, content: str, context: ReadContext) -> ImportItem:
    label = re.compile(r"(?:^|\s)@([\w/-]+)(?!\S)")
    item = ImportItem(row.place, label.sub("", content).removeprefix("* ").strip() or content)
    item.note("", row.take("description"))
    item.tags = tuple(label.findall(content))
    item.trace("Labels", list(item.tags))
    priority = plain_number(row.take("priority")).lower().removeprefix("p")
    item.priority = _PRIORITIES.get(priority)
    if priority not in _PRIORITIES:
        context.unread(item, labels.PRIORITY, priority)
    zone = context.zone_named(item, row.take("timezone"))
    context.set_due(item, row.take("date"), zone)
    if isinstance(item.due, datetime):  # Todoist reminds of a task that has a time
        item.leads.append(timedelta())
    if item.due:
        item.trace("Deadline", deadline := row.take("deadline"))
        item.deadline = context.moment(item, labels.DEADLINE, deadline, zone)
    else:
        context.set_due(item, row.take("deadline"), zone)
    amount, unit = plain_number(row.take("duration")), keyword(row.take("durationunit"))
    if re.fullmatch(r"\d{1,3}", amount) and unit in _MINUTES_IN:
        item.minutes = int(amount) * _MINUTES_IN[unit]
    elif amount:
        item.note("Duration", f"{amount} {unit}")
    _add_reminder(item, row, context)
    return item


def _add_reminder(item: ImportItem, row: Row, context: ReadContext) -> None:
    row.discard("remindertype")
    context.add_reminder(item, row.take("reminderdate"), context.zone_named(item, row.take("timezone")))
    offset = plain_number(row.take("reminderoffset"))
    if item.due and re.fullmatch(r"\d{1,6}", offset):
        item.leads.append(timedelta(minutes=int(offset)))
    elif offset:
        context.unread(item, labels.REMINDER, offset)
