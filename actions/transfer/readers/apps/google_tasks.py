"""Google Takeout's Tasks.json. Older files give `due`; newer ones add `scheduled_time` and `recurrences`."""

import re
from datetime import UTC, datetime, time, timedelta
from typing import Any

from actions.transfer.items import Found, ImportItem, Moment, as_text, day_of, refuse_too_many
from actions.transfer.readers import labels
from actions.transfer.readers.dates import read_clock
from actions.transfer.readers.json_values import objects
from actions.transfer.readers.nesting import link_parents
from actions.transfer.readers.read_context import ReadContext
from actions.transfer.readers.rows import is_yes, keyword
from wording.catalogue import _

_BOOKKEEPING = ("kind", "etag", "selfLink", "webViewLink", "parent", "position", "hidden", "task_type", "updated")


def fits(document: Any) -> bool:
    if not isinstance(document, dict) or not isinstance(document.get("items"), list):
        return False
    return as_text(document.get("kind")).startswith("tasks#") or any(
        isinstance(each, dict) and "title" in each and "items" in each for each in document["items"]
    )


def read(document: dict[str, Any], context: ReadContext) -> Found:
    entries = objects(document["items"])
    # One list by itself, as the API gives it, has its tasks at the top.
    lists = [document] if any(entry.get("kind") == "tasks#task" for entry in entries) else entries
    refuse_too_many(sum(len(objects(each.get("items"))) for each in lists))
    return context.found("Google Tasks", [item for each in lists for item in _read_list(each, context)])


def _read_list(task_list: dict[str, Any], context: ReadContext) -> list[ImportItem]:
    name, tasks = as_text(task_list.get("title")), objects(task_list.get("items"))
    items, shown = [], name or labels.LIST()
    for number, task in enumerate(tasks, 1):
        items.append(_task(dict(task), _("{list}, task {number}", list=shown, number=number), context))
        items[-1].list_name = name
    link_parents(items, [(as_text(task.get("id")), as_text(task.get("parent"))) for task in tasks], context)
    for number, series in enumerate(objects(task_list.get("recurrences")), 1):
        items.append(_series(series, _("{list}, repeat {number}", list=shown, number=number), context))
        items[-1].list_name = name
    return items


def _task(task: dict[str, Any], place: str, context: ReadContext) -> ImportItem:
    item = ImportItem(place, as_text(task.pop("title", "")), uid=as_text(task.pop("id", "")))
    item.note("", task.pop("notes", ""))
    item.order = float(order) if re.fullmatch(r"[0-9]{1,30}", order := as_text(task.get("position"))) else None
    status = keyword(as_text(task.pop("status", "")))
    if status not in ("", "needsaction", "completed"):
        context.unread(item, labels.STATUS, status)
    if is_yes(as_text(task.pop("deleted", ""))):
        item.status = "archived"
    elif status == "completed":
        item.status = "done"
    item.priority = "high" if is_yes(as_text(task.pop("starred", ""))) else None
    item.created = context.stamp(item, labels.CREATED, task.pop("created", ""))
    item.done_at = context.stamp(item, labels.COMPLETED, task.pop("completed", ""))
    times = sorted(objects(task.pop("scheduled_time", [])), key=lambda each: bool(each.get("current")))
    due = task.pop("due", "")
    item.due = _day_or_time(context.moment(item, labels.DATE, (times and times[-1].get("start")) or due), context)
    # A repeating task's reminders come from its series.
    if not task.pop("task_recurrence_id", "") and isinstance(item.due, datetime):
        item.leads.append(timedelta())
    for name, value in task.items():
        if name not in _BOOKKEEPING:
            context.keep(item, name.capitalize(), value)
    return item


def _day_or_time(moment: Moment | None, context: ReadContext) -> Moment | None:
    """The moment, or its date if it is midnight in UTC or in the user's zone, which is how Google writes a day."""
    if isinstance(moment, datetime):
        for local in (moment, moment.astimezone(UTC), moment.astimezone(context.zone)):
            if local.time() == time():
                return local.date()
    return moment


def _series(series: dict[str, Any], place: str, context: ReadContext) -> ImportItem:
    item = ImportItem(place, as_text(series.get("title")), uid=as_text(series.get("id")))
    item.note("", series.get("notes"))
    if is_yes(as_text(series.get("stopped"))):
        item.status = "archived"
    schedule = next(iter(objects(series.get("schedule"))), {})
    zone = context.zone_named(item, as_text(schedule.get("time_zone")))
    first = _day_or_time(context.moment(item, labels.DATE, schedule.get("first_instance_date"), zone), context)
    clock = read_clock(as_text(schedule.get("time_of_day")), zone)
    item.due = datetime.combine(day_of(first, zone), clock) if first and clock else first
    if rule := _rule(schedule):
        context.set_repeat(item, rule, zone)
    else:
        context.unread(item, labels.REPEAT, schedule)
    return item


def _rule(schedule: dict[str, Any]) -> str | None:
    """Google's schedule as an RRULE.

    None when the schedule says anything that this does not know, so that no repeat is half read.
    """
    interval = dict(next(iter(objects(schedule.get("interval"))), {}))
    every = as_text(interval.pop("interval_multiplier", 1))
    if len(interval) != 1 or schedule.keys() - {"interval", "first_instance_date", "time_zone", "time_of_day"}:
        return None
    frequency, details = interval.popitem()
    rule = f"FREQ={frequency.upper()};INTERVAL={every}"
    match details:
        case {"day_of_week": list(days)} if frequency == "weekly" and len(details) == 1:
            return f"{rule};BYDAY={','.join(as_text(day)[:2].upper() for day in days)}"
        case {"day_of_month": day} if frequency == "monthly" and len(details) == 1:
            return f"{rule};BYMONTHDAY={as_text(day).replace(' ', '')}"
    return None if details else rule
