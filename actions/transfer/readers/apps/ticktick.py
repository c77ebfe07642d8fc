"""TickTick's backup CSV."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from actions.transfer.items import Found, ImportItem, Moment, day_of, refuse_too_many
from actions.transfer.readers import labels
from actions.transfer.readers.dates import read_offset
from actions.transfer.readers.nesting import link_parents
from actions.transfer.readers.read_context import ReadContext
from actions.transfer.readers.rows import Row, is_yes, plain_number, tags_in
from memory_schemas import Priority, Status
from wording.catalogue import N_

COLUMNS = {"listname", "title", "isallday"}
# Its "2 Archived" is a completed task that has left the list; -1 is "won't do".
_STATUSES: dict[str, Status] = {"": "not started", "0": "not started", "1": "done", "2": "done", "-1": "archived"}
_TICK = re.compile(r"^([▫▪])\ufe0f? *(\S.*)\n?", re.MULTILINE)
_PRIORITIES: dict[str, Priority | None] = {"": None, "0": None, "1": "low", "3": "medium", "5": "high"}


def read(rows: Iterable[Row], context: ReadContext) -> Found:
    items, names, ticks = list[ImportItem](), list[tuple[str, str]](), list[ImportItem]()
    for row in rows:
        item = ImportItem(row.place, row.take("title"), list_name=row.take("listname"))
        if not item.title and not item.list_name:
            context.problem(row.place, row.without_title())
            continue
        # Its ids are row numbers, which differ in the next backup.
        names.append((plain_number(row.take("taskid")), plain_number(row.take("parentid"))))
        item.tags, item.section = tags_in(row.read("tags")), row.read("columnname")
        item.order = float(order) if re.fullmatch(r"-?\d{1,30}", order := plain_number(row.take("order"))) else None
        checklist = _set_content(item, row.take("content"))
        _set_dates(item, row, context)
        _set_status_and_priority(item, row, context)
        row.discard("kind", "ischecklist", "columnorder", "viewmode", "projectkind")
        row.keep_rest(item, context)
        items.append(item)
        for mark, title in checklist:
            ticks.append(tick := ImportItem(item.place, title, list_name=item.list_name, parent=item))
            tick.status, tick.section = "done" if mark == "▪" else item.status, item.section
            tick.trace("Part of", item.title)
    link_parents(items, names, context)
    for item in items:
        item.trace("Part of", item.parent and item.parent.title)
    refuse_too_many(len(items) + len(ticks))
    return context.found("TickTick", items + ticks)


def _set_content(item: ImportItem, content: str) -> list[tuple[str, str]]:
    """Keeps a task's content as a note, and returns the checklist in it: each entry's mark and title."""
    if not (checklist := _TICK.findall(content)):
        item.note("", content)
        return []
    item.trace("", content)
    item.late_note("", _TICK.sub("", content).strip())
    return checklist


def _set_dates(item: ImportItem, row: Row, context: ReadContext) -> None:
    zone, all_day = context.zone_named(item, row.take("timezone")), is_yes(row.take("isallday"))
    floating = is_yes(row.take("isfloating"))

    def moment(label: N_, column: str) -> Moment | None:
        found = context.moment(item, label, row.take(column), ZoneInfo("UTC"))
        if not isinstance(found, datetime):
            return found
        if all_day:
            return day_of(found, zone) if zone is not context.zone else _nearest_midnight(found, zone)
        return found.astimezone(zone).replace(tzinfo=context.zone if floating else zone)

    start, due = moment(labels.START, "startdate"), moment(labels.DATE, "duedate")
    item.due = due or start
    if start != item.due:
        context.keep(item, labels.STARTS, start)
    item.created = context.stamp(item, labels.CREATED, row.take("createdtime"))
    item.done_at = context.stamp(item, labels.COMPLETED, row.take("completedtime"))
    _set_repeat(item, row.take("repeat"), context.zone if floating else zone, context)
    for trigger in re.findall(r"[^\s,;]+", row.take("reminder")):
        offset = read_offset(trigger.upper().removeprefix("TRIGGER:"))
        if item.due and offset is not None:
            # Reminders count from the start of a task that has a span.
            span = item.due - start if start and type(start) is type(item.due) else timedelta()
            item.leads.append(span - offset)
        else:
            context.unread(item, labels.REMINDER, trigger)


def _set_repeat(item: ImportItem, repeat: str, zone: ZoneInfo, context: ReadContext) -> None:
    """Sets an item's repeat from TickTick's rule.

    TT_ parts are TickTick's own. A daily repeat can skip weekends here, but nothing knows public holidays.
    """
    rule, options = re.sub(r"(?i);TT_\w+=[^;]*", "", repeat), re.findall(r"(?i)TT_\w+=[^;]*", repeat)
    skip = next((each for each in options if re.match(r"(?i)TT_SKIP=.*WEEKEND", each)), None)
    if skip and re.search(r"(?i)FREQ=DAILY", rule) and not re.search(r"(?i)INTERVAL=(?!1\b)|BYDAY", rule):
        rule = re.sub("(?i)FREQ=DAILY", "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR", rule)
        if skip.upper() == "TT_SKIP=WEEKEND":
            options.remove(skip)
            item.trace(labels.REPEAT_OPTION.english, skip)
    for place in ("1", "-1"):  # the month's first or last workday
        day = re.compile(rf"(?i)BYMONTHDAY={place}(?=;|$)")
        if (option := f"TT_WORKDAY={place}") in options and day.search(rule):
            rule = day.sub(f"BYDAY=MO,TU,WE,TH,FR;BYSETPOS={place}", rule)
            options.remove(option)
            item.trace(labels.REPEAT_OPTION.english, option)
    context.set_repeat(item, rule, zone)
    if options:
        context.unread(item, labels.REPEAT_OPTION, ";".join(options))


def _nearest_midnight(moment: datetime, zone: ZoneInfo) -> Moment:
    """The date that an all-day task's timestamp stands for.

    A whole day is midnight in some zone that the row does not name. That zone is within 12 hours of UTC.
    """
    local = moment.astimezone(zone)
    if (local.hour, local.minute) == (0, 0):
        return local.date()
    return (moment.astimezone(UTC) + timedelta(hours=12)).date()


def _set_status_and_priority(item: ImportItem, row: Row, context: ReadContext) -> None:
    status, priority = plain_number(row.take("status")), plain_number(row.take("priority"))
    item.status, item.priority = _STATUSES.get(status, "not started"), _PRIORITIES.get(priority)
    if status not in _STATUSES:
        context.unread(item, labels.STATUS, status)
    if priority not in _PRIORITIES:
        context.unread(item, labels.PRIORITY, priority)
