"""iCalendar tasks and events, with their alarms, repeats and exceptions. Blocks that share a UID are one item."""

import re
from dataclasses import replace
from datetime import datetime, timedelta

from actions.calendar.invitations import has_declined
from actions.transfer.items import Found, ImportItem, Occasion, refuse_too_many
from actions.transfer.marks import (
    DETAILS_PROPERTY,
    LIST_PROPERTY,
    SECTION_PROPERTY,
    TODO_UID_ENDING,
)
from actions.transfer.readers import labels
from actions.transfer.readers.dates import YEARS, read_offset
from actions.transfer.readers.ical.alarms import add_alarm
from actions.transfer.readers.ical.blocks import Block, parse
from actions.transfer.readers.ical.changes import Change, drop_old_revisions, with_changes
from actions.transfer.readers.ical.repeats import set_repeat
from actions.transfer.readers.ical.times import Times, between
from actions.transfer.readers.nesting import link_parents
from actions.transfer.readers.read_context import ReadContext
from memory_schemas import Priority, Status
from wording.catalogue import _

_STATUSES: dict[str, Status] = {"COMPLETED": "done", "CANCELLED": "archived", "IN-PROCESS": "in progress"}
_PRIORITIES: dict[str, Priority] = {**dict.fromkeys("1234", "high"), "5": "medium", **dict.fromkeys("6789", "low")}
_BOOKKEEPING = re.compile(r"X-.*|DTSTAMP|LAST-MODIFIED|SEQUENCE|CLASS|PERCENT-COMPLETE|TRANSP|PRIORITY|COLOR")
_YEAR = re.compile(r"^[0-9]{4}")
_EVERY_YEAR = re.compile(r"(?i)(?=.*FREQ=YEARLY)(?!.*COUNT=\d)(?!.*INTERVAL=(?!1\b)).*")
_ITEM_START = re.compile(r"^BEGIN:V(?:TODO|EVENT)", re.IGNORECASE | re.MULTILINE)


def read(text: str, context: ReadContext) -> Found:
    refuse_too_many(len(_ITEM_START.findall(text)))
    parents: dict[str, str] = {}  # by UID; a task and its parent may be in different calendars
    calendars = parse(text, context)
    drop_old_revisions(calendars, context)
    items = [item for calendar in calendars for item in _read_calendar(calendar, parents, context)]
    tasks = [item for item in items if not item.occasion]
    link_parents(tasks, [(item.uid, parents.get(item.uid or item.place, "")) for item in tasks], context)
    return context.found("iCalendar", items, in_order=False)


def _read_calendar(calendar: Block, parents: dict[str, str], context: ReadContext) -> list[ImportItem]:
    times, name = Times(calendar, context), calendar.text("X-WR-CALNAME")
    owners = (name, calendar.text("X-OWNER"))
    items, changes, declined = list[ImportItem](), list[Change](), list[str]()
    calendar.blocks.reverse()
    while calendar.blocks:
        block = calendar.blocks.pop()  # and so freed once it is read
        if block.name in ("VTODO", "VEVENT"):
            replaces = block.take("RECURRENCE-ID")
            guests = ((each.value, each.parameters) for each in block.properties.get("ATTENDEE", []))
            is_declined = block.name == "VEVENT" and has_declined(owners, guests)
            if is_declined:
                declined.append(block.place)
                if not replaces:
                    continue
            relatives = _take_relatives(block)
            item = _item(block, times, context)
            for relation, uid in relatives:
                parents.update({item.uid or item.place: uid} if relation == "PARENT" else {uid: item.uid})
            item.list_name = item.list_name or name
            if replaces and (original := times.moment(item, labels.OCCURRENCE, replaces)):
                onward = replaces.parameters.get("RANGE", "").upper() == "THISANDFUTURE"
                changes.append(Change(item, original, onward, is_declined))
            else:
                items.append(item)
        elif block.name != "VTIMEZONE":
            context.problem(
                block.place, _("a {name} is neither a task nor an event, and was left out", name=block.name[:20])
            )
    context.problem_at_each(declined, _("you declined this invitation, so it was left out"))
    return with_changes(items, changes, context)


def _take_relatives(block: Block) -> list[tuple[str, str]]:
    """A task's parent and children. Any other relation stays, for the notes."""
    relatives = []
    for related in block.take_all("RELATED-TO") if block.name == "VTODO" else ():
        if (relation := related.parameters.get("RELTYPE", "PARENT").upper()) in ("PARENT", "CHILD"):
            relatives.append((relation, related.text))
        else:
            block.properties.setdefault("RELATED-TO", []).append(related)
    return relatives


def _item(block: Block, times: Times, context: ReadContext) -> ImportItem:
    item = ImportItem(block.place, block.text("SUMMARY"), uid=block.text("UID"), list_name=block.text(LIST_PROPERTY))
    if item.uid.endswith(TODO_UID_ENDING):
        item.record_id = item.uid.removesuffix(TODO_UID_ENDING)
    item.note("", block.text("DESCRIPTION"))
    if block.name == "VTODO":
        item.tags = tuple(tag for each in block.take_all("CATEGORIES") for tag in each.texts)
        item.trace("Categories", list(item.tags))
        item.section, order = block.text(SECTION_PROPERTY), block.text("X-APPLE-SORT-ORDER")
        item.order = float(order) if re.fullmatch(r"-?[0-9]{1,30}", order) else None
        context.set_exact(item, block.text(DETAILS_PROPERTY))
    item.created = context.stamp(item, labels.CREATED, block.text("CREATED"))
    item.done_at = context.stamp(item, labels.COMPLETED, block.text("COMPLETED"))
    status = block.text("STATUS").upper() or ("COMPLETED" if item.done_at else "")
    item.status, item.priority = _STATUSES.get(status, "not started"), _PRIORITIES.get(block.text("PRIORITY"))
    if (estimate := read_offset(said := block.text("ESTIMATED-DURATION"))) and estimate > timedelta():
        item.minutes = estimate // timedelta(minutes=1)
    else:
        item.note(labels.MINUTES.english, said)
    _bring_year_near(block, context.now.year)
    is_dated = bool(block.properties.keys() & {"DTSTART", "DUE"})
    start = times.moment(item, labels.START, block.take("DTSTART"))
    end = times.moment(item, labels.DATE, block.take("DUE") or block.take("DTEND"))
    if start and not end and (length := read_offset(block.text("DURATION"))) is not None:
        end = start + length
    if block.name == "VEVENT" and start:
        item.due = start
        duration = between(start, end, context) if end else timedelta()
        shortest = timedelta(days=not isinstance(start, datetime))
        item.occasion = Occasion(
            max(duration, shortest), block.text("TRANSP").upper() != "TRANSPARENT", block.text("LOCATION")
        )
        if duration < timedelta():
            context.unread(item, labels.END, end)
    else:
        item.only_reminds = end is None
        item.due = end or (start if block.properties.keys() & {"RRULE", "RDATE"} else None)
        context.keep(item, labels.STARTS, start if start != item.due and not item.exact else None)
        if block.name == "VEVENT":
            context.problem(item.place, _("this event has no start, so it comes in as a to-do"))
    alarms = block.blocks
    if item.exact and item.exact.deadline_series:  # its rule and its notices are there for other apps
        alarms = [alarm for alarm in alarms if not alarm.take(DETAILS_PROPERTY)]
        for name in ("RRULE", "RDATE", "EXDATE"):
            block.take_all(name)
    if item.due or not is_dated:  # or else it would count from today
        set_repeat(item, block, times, context)
    for alarm in alarms:
        add_alarm(item, alarm, start or end, end or start, times, context)
    for name, properties in block.properties.items():
        if not _BOOKKEEPING.fullmatch(name):
            context.keep(
                item, name.capitalize(), [each.text for each in properties if "ENCODING" not in each.parameters]
            )
            if any("ENCODING" in each.parameters for each in properties):
                context.problem(item.place, _("an attached file was left out"))
    return item


def _bring_year_near(block: Block, this_year: int) -> None:
    """Moves a yearly repeat that starts centuries ago to a recent year.

    A birthday whose year is not known is written in one such as 1604. Whole leap cycles keep 29 February.
    """
    rules, starts = block.properties.get("RRULE"), block.properties.get("DTSTART")
    if not (rules and starts and _EVERY_YEAR.fullmatch(rules[0].value.strip())):
        return
    if (year := _YEAR.match(starts[0].value)) and int(year[0]) < YEARS.start:
        years = (this_year - int(year[0])) // 4 * 4
        for name in block.properties.keys() & {"DTSTART", "DTEND", "DUE"}:
            block.properties[name] = [
                replace(each, value=_YEAR.sub(lambda found: str(int(found[0]) + years), each.value))
                for each in block.properties[name]
            ]
