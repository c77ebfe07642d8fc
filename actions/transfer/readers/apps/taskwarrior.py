"""Taskwarrior's JSON, as `task export` writes it."""

import re
from datetime import datetime, time
from typing import Any

from actions.transfer.items import Found, ImportItem, as_text, quoted
from actions.transfer.readers import labels
from actions.transfer.readers.read_context import ReadContext
from actions.transfer.readers.rows import keyword, tags_in
from memory_schemas import Priority, Status
from wording.catalogue import _

_STATUSES: dict[str, Status] = {
    **dict.fromkeys(("", "pending", "waiting", "recurring"), "not started"),
    "completed": "done",
    "deleted": "archived",
}
_PRIORITIES: dict[str, Priority] = {"H": "high", "M": "medium", "L": "low"}
_BOOKKEEPING = ("id", "urgency", "modified", "mask", "imask", "rtype")
_WHOLE_DAY = (time(), time(23, 59, 59))  # a day is stored as its local midnight, and "eod" as its last second
_NAMED_PERIODS = {
    **{"daily": "1d", "weekly": "1w", "sennight": "1w", "biweekly": "2w", "fortnight": "2w", "monthly": "1mo"},
    **{"bimonthly": "2mo", "quarterly": "1q", "semiannual": "6mo", "annual": "1y", "yearly": "1y", "biannual": "2y"},
}
_UNITS = {
    "min|mins|minutes?": ("MINUTELY", 1),
    "h|hrs?|hours?": ("HOURLY", 1),
    "d|days?": ("DAILY", 1),
    "w|wks?|weeks?": ("WEEKLY", 1),
    "m|mos?|mths?|months?": ("MONTHLY", 1),
    "q|qtrs?|quarters?": ("MONTHLY", 3),
    "y|yrs?|years?": ("YEARLY", 1),
}


def fits(tasks: list[Any]) -> bool:
    return any(
        isinstance(task, dict) and "description" in task and task.keys() & {"uuid", "entry", "urgency"}
        for task in tasks
    )


def read(tasks: list[Any], context: ReadContext) -> Found:
    titles = {as_text(task.get("uuid")): as_text(task.get("description")) for task in tasks if isinstance(task, dict)}
    items = []
    for number, task in enumerate(tasks, 1):
        place = _("Task {number}", number=number)
        if isinstance(task, dict):
            items.append(_task(dict(task), place, titles, context))
        else:
            context.problem(place, _("is not a task, and was left out: {text}", text=quoted(as_text(task))))
    return context.found("Taskwarrior", items, in_order=False)


def _task(task: dict[str, Any], place: str, titles: dict[str, str], context: ReadContext) -> ImportItem:
    def take(name: str) -> str:
        return as_text(task.pop(name, ""))

    item = ImportItem(place, take("description"), uid=take("uuid"), list_name=take("project"))
    status, priority = keyword(take("status")), take("priority")
    item.status, item.priority = _STATUSES.get(status, "not started"), _PRIORITIES.get(priority.upper())
    if status not in _STATUSES:
        context.unread(item, labels.STATUS, status)
    if take("start") and item.status == "not started":
        item.status = "in progress"
    item.note("Priority", "" if item.priority else priority)
    item.created, item.done_at = (
        context.stamp(item, labels.CREATED, take("entry")),
        context.stamp(item, labels.END, take("end")),
    )
    item.due = context.moment(item, labels.DATE, take("due"))
    if isinstance(item.due, datetime) and (local := item.due.astimezone(context.zone)).time() in _WHOLE_DAY:
        item.due = local.date()
    item.tags, parent = tags_in(take("tags")), take("parent")
    # The tasks that a template has spawned carry its period too, but only the template repeats.
    if (period := take("recur")) and not (parent and parent in titles):
        until = context.stamp(item, labels.UNTIL, take("until"))
        ending = f";UNTIL={until.astimezone(context.zone):%Y%m%dT%H%M%S}" if until else ""
        context.set_repeat(item, rule + ending if (rule := rule_of(period)) else period, context.zone)
    annotations = task.pop("annotations", [])
    for annotation in annotations if isinstance(annotations, list) else [annotations]:
        item.note("", annotation.get("description", annotation) if isinstance(annotation, dict) else annotation)
    item.note("Depends on", [titles.get(uuid, uuid) for uuid in re.findall(r"[\w-]+", take("depends"))])
    for name, value in task.items():
        if name not in _BOOKKEEPING:
            context.keep(item, name.capitalize(), value)
    return item


def rule_of(period: str) -> str | None:
    """The RRULE for "weekly", "2w" or "P3D". Several workdays have no rule, and are given in words."""
    period = period.lower()
    if period in ("weekdays", "b", "1b"):
        return "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR"
    if workdays := re.fullmatch(r"(\d{1,3})b", period):
        return f"every {workdays[1]} workdays"
    for spelling, (frequency, times) in _UNITS.items():
        if match := re.fullmatch(rf"p?(\d{{0,4}}) ?(?:{spelling})", _NAMED_PERIODS.get(period, period)):
            return f"FREQ={frequency};INTERVAL={int(match[1] or 1) * times}"
    return None
