"""Someone's own table of tasks, and Keepword's CSV export."""

import csv
import re
from collections.abc import Iterable
from datetime import datetime, time
from zoneinfo import ZoneInfo

from pydantic import ValidationError

import when
from actions.transfer.incoming.alarms import usual_lead
from actions.transfer.items import KEEPWORD, Found, ImportItem, day_of, quoted
from actions.transfer.marks import SCHEDULES
from actions.transfer.readers import labels
from actions.transfer.readers.dates import read_clock, read_date, read_minutes
from actions.transfer.readers.read_context import NO_VALUE, PLACEHOLDERS, ReadContext
from actions.transfer.readers.row_status import finish_done_columns, set_status
from actions.transfer.readers.row_trees import Entry, arrange
from actions.transfer.readers.rows import (
    Cell,
    Row,
    column_name,
    is_yes,
    keyword,
    name_in,
    plain_number,
    tags_in,
    unguarded,
)
from memory_schemas import Priority
from wording.catalogue import _, pgettext

_PRIORITY_WORDS: dict[Priority, str] = {
    "high": "high h highest urgent critical important p1 a hoch haute alta",
    "medium": "medium m med normal p2 b mittel moyenne media",
    "low": "low l lowest p3 p4 c niedrig basse baja",
}
_FIELD_NAMES = {
    **{
        "title": labels.TASK,
        "due": labels.DEADLINE,
        "other_due": labels.DEADLINE,
        "time": labels.TIME,
        "repeat": labels.REPEAT,
    },
    **dict.fromkeys(("remind", "remind_time", "remind_switch"), labels.REMINDER),
    **dict.fromkeys(("status", "done", "archived", "cancelled_at", "resolution"), labels.STATUS),
    **{"done_at": labels.COMPLETED, "created": labels.CREATED, "list": labels.LIST, "section": labels.SECTION},
    **{"tags": labels.TAGS, "parent": labels.PART_OF, "priority": labels.PRIORITY, "minutes": labels.MINUTES},
    **{"more_tags": labels.TAGS, "other_parent": labels.PART_OF, "heading": labels.SECTION, "content": labels.NOTES},
    **{"flag": labels.PRIORITY, "other_list": labels.LIST, "other_remind": labels.REMINDER},
    **dict.fromkeys(("due_zone", "remind_zone"), labels.TIME_ZONE),
    **{"zone": labels.TIME_ZONE, "notes": labels.NOTES, "": labels.NOTES},
}
STAMPED_DAY = time(4)  # where dates are counts of milliseconds, as in ClickUp, this hour stands for no time of day
_NO = ("no", "n", "false", "off", "0", "nein", "falsch", "aus", "non", "faux")
_TOTALS = ("total", "totals", "grandtotal", "sum", "summe", "gesamt")
_PRIORITIES = {word: priority for priority, words in _PRIORITY_WORDS.items() for word in words.split()}


def read(rows: Iterable[Row], context: ReadContext) -> Found:
    table, entries, filled = list(rows), list[Entry](), dict[tuple[str, str], None]()
    only_days = all(_is_a_day(cell.text, row, context) for row in table for cell in row.peek("due"))
    has_status = any(row.has("status") for row in table[:1])
    ranked = [row.place for row in table if any(map(_is_own_priority, row.peek("priority")))]
    table.reverse()
    while table:
        row = table.pop()  # and so freed once it is read
        filled |= dict.fromkeys(row.filled())
        title = row.take("title")
        if not table and column_name(title) in _TOTALS:
            context.problem(row.place, _("is a total, and was left out"))
        elif title or (entries and row.peek("steps")):
            item = ImportItem(row.place, title, record_id=row.take("id"))
            entries.append(Entry.of(item, row))
            _fill(item, row, only_days, context)
        else:
            context.problem(row.place, row.without_title())
    days = (entry.item for entry in entries if not isinstance(entry.item.due, datetime))
    midnights = [item.place for item in days if item.written_due]
    context.problem_at_each(midnights, _("a deadline at the start of a day was read as that whole day"))
    context.problem_at_each(ranked, _("a priority that is not high, medium or low is in the notes"))
    if not has_status:
        finish_done_columns([entry.item for entry in entries if not entry.item.record_id], context)
    items = arrange(entries, context)
    if any(item.record_id for item in items):
        return context.found(KEEPWORD, items)
    found = context.found(pgettext("imported from", "a spreadsheet"), items, maybe_document=True)
    found.columns = [(heading, _FIELD_NAMES[field]()) for heading, field in filled if field in _FIELD_NAMES]
    return found


def _is_own_priority(cell: Cell) -> bool:
    return keyword(cell.text) not in (*_PRIORITIES, "no priority")


def _zone_of(row: Row, field: str) -> ZoneInfo | None:
    """The zone of one date, from a column beside it."""
    return next((ZoneInfo(name) for cell in row.peek(field) if (name := when.find_zone(cell.text))), None)


def _is_a_day(text: str, row: Row, context: ReadContext) -> bool:
    """Whether a due date names no time but midnight, on its own clock or on the person's."""
    spelled = read_date(text, context.now, _zone_of(row, "due_zone") or context.zone)
    due = spelled and (spelled.day_first or spelled.month_first)
    return not isinstance(due, datetime) or time() in (due.time(), due.astimezone(context.zone).time())


def _midnight_as_day(item: ImportItem, zone: ZoneInfo, only_days: bool) -> None:
    """Turns a deadline at midnight into that whole day, where that is what it means.

    Programs write a day as its midnight. In UTC and among other times, that may well be someone's five o'clock.
    """
    if isinstance(due := item.due, datetime) and not (item.repeat or item.record_id):
        clocks = (due, due.astimezone(zone)) if only_days or due.tzinfo is zone else ()
        if midnight := next((each for each in clocks if each.time() == time()), None):
            item.due, item.written_due = midnight.date(), item.written_due or due


def _fill(item: ImportItem, row: Row, only_days: bool, context: ReadContext) -> None:
    list_title, section_title = _title_of_id(row, "list", "other_list"), _title_of_id(row, "section", "heading")
    item.list_name, item.section, tags = row.take("list"), row.read("section"), row.read("tags")
    item.note("", notes := row.take("notes"))
    if item.record_id:
        item.title, item.list_name = unguarded(item.title), unguarded(item.list_name)
        item.section, item.notes = unguarded(item.section), [unguarded(note) for note in item.notes]
        item.tags = tuple(next(csv.reader([" ".join(unguarded(tags).split())])))
        context.set_exact(item, row.take("exact"))
    else:
        item.list_name = name_in(item.list_name or row.read("other_list"))
        item.section = name_in(item.section or row.read("heading"))
        item.list_name = list_title.text if list_title else item.list_name
        item.section = section_title.text if section_title else item.section
        item.tags = tags_in(tags)
        if notes.lower() in PLACEHOLDERS:
            item.hide_notes(notes)
    zone = context.zone_named(item, row.take("zone"))
    due_zone = _zone_beside(item, row, "due_zone", context) or zone
    context.set_due(item, due := row.take("due") or row.take("other_due"), due_zone)
    if due.isdecimal() and isinstance(item.due, datetime) and item.due.astimezone(zone).time() == STAMPED_DAY:
        item.due, item.written_due = item.due.astimezone(zone).date(), item.due
    if isinstance(item.due, datetime) and item.due.tzinfo is due_zone is not zone:
        item.written_due = item.due.replace(tzinfo=zone)  # as earlier releases read it, and so know it
    _midnight_as_day(item, zone, only_days)
    _add_time(item, row.take("time"), due_zone, context)
    _add_reminders(item, row, zone, due_zone, context)
    item.created = context.stamp(item, labels.CREATED, row.take("created"))
    item.done_at = context.stamp(item, labels.COMPLETED, row.take("done_at"))
    set_status(item, row, context)
    # Some count priorities upwards and some downwards, so a number stays a number.
    priority = row.take("priority")
    item.priority = _PRIORITIES.get(keyword(priority))
    _note_or_trace(item, "Priority", "" if item.priority else priority)
    minutes = plain_number(row.take("minutes"))
    if re.fullmatch(r"\d{1,6}", minutes):
        item.minutes = int(minutes)
    else:
        _note_or_trace(item, "Minutes", minutes)
    used = _read_further(item, row)
    row.keep_rest(item, context)
    item.hide_notes(*(cell.note for cell in (*used, list_title, section_title) if cell))


def _title_of_id(row: Row, *fields: str) -> Cell | None:
    """The cell that names a list or a section whose own column holds only an id: "project_title" for "project"."""
    cells = {column_name(cell.heading): cell for field in fields for cell in row.peek(field)}
    return next((cells[name + end] for name in cells for end in ("title", "name") if name + end in cells), None)


def _zone_beside(item: ImportItem, row: Row, field: str, context: ReadContext) -> ZoneInfo | None:
    if zone := _zone_of(row, field):
        row.read(field)
    for cell in () if zone else row.peek(field):
        text = _("{field} {value} was not understood; it is in the notes", field=cell.heading, value=quoted(cell.text))
        context.problem(item.place, text)
    return zone


def _note_or_trace(item: ImportItem, label: str, text: str) -> None:
    (item.trace if text.lower() in PLACEHOLDERS else item.note)(label, text)


def _read_further(item: ImportItem, row: Row) -> list[Cell]:
    """Reads the columns that add to a field, and gives the cells that need no note."""
    tags, contents, flags = row.peek("more_tags"), row.peek("content"), row.peek("flag")
    item.tags += tuple(tag for cell in tags for tag in tags_in(cell.text))
    for cell in contents:
        item.late_note("", cell.text)
    used = [*tags, *contents, *(cell for cell in flags if column_name(plain_number(cell.text)) in _NO)]
    for cell in flags:
        if is_yes(plain_number(cell.text)) and not item.priority:
            item.priority = "high"
            used.append(cell)
    for cell in row.peek("length"):
        if not item.minutes and (minutes := read_minutes(cell.text)):
            item.minutes = minutes
            used.append(cell)
    return used


def _add_time(item: ImportItem, text: str, zone: ZoneInfo, context: ReadContext) -> None:
    if item.due and not item.repeat and (clock := read_clock(text, zone)):
        item.due, item.written_due = datetime.combine(day_of(item.due, zone), clock), None
    elif text.lower() not in NO_VALUE:
        context.unread(item, labels.TIME, text)


def _add_reminders(item: ImportItem, row: Row, zone: ZoneInfo, due_zone: ZoneInfo, context: ReadContext) -> None:
    remind, repeat = row.take("remind") or row.read("other_remind"), row.take("repeat")
    if schedules := row.take("schedules"):
        try:
            item.reminders = SCHEDULES.validate_json(schedules)
            return
        except ValidationError:
            context.unread(item, labels.SCHEDULE, schedules)
    if item.exact and item.exact.deadline_series:  # there, the words are for people
        return
    context.set_repeat(item, repeat, zone)
    zone = _zone_of(row, "remind_zone") or due_zone
    clock, switch = row.read("remind_time"), row.read("remind_switch")
    if not remind.isdigit() and ((is_yes(remind) and item.due) or column_name(remind) in _NO):
        remind, switch = "", remind
    remind, clock = ("" if text.lower() in NO_VALUE else text for text in (remind, clock))
    if not clock and read_clock(remind, zone):
        remind, clock = "", remind
    if clock and not remind and item.due and not item.repeat:
        remind = str(day_of(item.due, zone))
    if clock and re.fullmatch(r"\d+", remind) and (day := read_date(remind, context.now, zone)) and day.day_first:
        remind = str(day_of(day.day_first, zone))  # a spreadsheet's day number
    remind = f"{remind} {clock}".strip()
    if switch and column_name(switch) in _NO:
        context.keep(item, labels.REMINDER_OFF, remind)
    elif remind:
        context.add_reminder(item, remind, _zone_beside(item, row, "remind_zone", context) or zone)
    elif is_yes(switch) and item.due:
        item.leads.append(usual_lead(item.due))
