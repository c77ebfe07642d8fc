"""Reads the iCalendar part of a mail: an invitation, an update, a cancellation, or a guest's answer."""

import html
import re
from dataclasses import replace
from datetime import date, datetime

from actions.mail.found import LONGEST_NOTES, MAX_EVENTS, Findings, MailedEvent
from actions.transfer.incoming.records import Arrival, id_of, identity, records_of
from actions.transfer.items import MEGABYTE, ImportItem, ImportRefused, start_of
from actions.transfer.readers.ical import blocks, reader
from actions.transfer.readers.read_context import ReadContext
from store.kinds.calendar import CalendarEvent
from when import Reading, Schedule
from wording.catalogue import N_, _
from wording.text import clip
from wording.times import show_time

MAX_CHARACTERS = MEGABYTE
MAX_PROBLEMS = 2

_ANSWERS = {
    "ACCEPTED": N_("A guest has accepted “{title}”. That changes nothing in your calendar."),
    "DECLINED": N_("A guest has declined “{title}”. That changes nothing in your calendar."),
}
_OTHER_ANSWER = N_("This is an answer about “{title}”, not an invitation. It changes nothing in your calendar.")
_TAG = re.compile(r"(?i)</?(a|b|i|u|p|br|li|ul|ol|div|span|em|strong)(?:\s[^<>]*)?/?>")
_BOOKKEEPING = ("Attendee: ", "Organizer: ", "Request-status: ")


def read_invitation(text: str, arrival: Arrival, found: Findings) -> None:
    """Adds the events, task and remarks in a mail's iCalendar text to `found`. Raises `Refused`."""
    if len(text) > MAX_CHARACTERS:
        raise ImportRefused(_("It is larger than {size} MB.", size=MAX_CHARACTERS // MEGABYTE))
    calendars = blocks.parse(text, ReadContext("", arrival.now, None))
    method = next(filter(None, (_text(calendar, "METHOD").upper() for calendar in calendars)), "")
    parts = [block for calendar in calendars for block in calendar.blocks if block.name in ("VEVENT", "VTODO")]
    if not parts:
        raise ImportRefused(_("It holds no event."))
    if len({_text(block, "UID") or block.place for block in parts}) > MAX_EVENTS:
        raise ImportRefused(_("It holds more than {most} events. Send me the file to import it.", most=MAX_EVENTS))
    read = reader.read(text, ReadContext("", arrival.now, None))
    if method in ("REPLY", "COUNTER", "DECLINECOUNTER", "REFRESH"):
        found.remarks += [_answer(method, parts[0], item, arrival) for item in read.items[:1]]
        found.is_settled = True
        return
    # Warnings about the whole file are for imports, and a cancellation needs no more than its UID.
    problems = [each.text for each in read.problems if each.place and not each.is_minor and method != "CANCEL"]
    found.remarks += [_("Its invitation has a fault: {fault}", fault=each) for each in problems[:MAX_PROBLEMS]]
    for item in read.items:
        own = [block for block in parts if _text(block, "UID") == item.uid]
        series = [] if own else [block for block in parts if _text(block, "UID") == item.uid.rpartition("/")[0]]
        is_off = method == "CANCEL" or item.status == "archived"
        if item.occasion or (is_off and any(block.name == "VEVENT" for block in own or series)):
            found.events.append(_mailed(item, own, series, arrival, is_off=is_off))
        elif is_off:
            found.remarks.append(_("The task “{title}” was withdrawn.", title=clip(item.title, 80)))
            found.is_settled = True
        elif not found.task:
            found.task = item.title
            if item.due:
                due = Schedule.once(start_of(item.due, arrival.zone).astimezone(arrival.zone))
                found.due = (Reading(due, has_time=isinstance(item.due, datetime)),)


def _text(block: blocks.Block, name: str) -> str:
    return next((each.text for each in block.properties.get(name, [])), "")


def _answer(method: str, block: blocks.Block, item: ImportItem, arrival: Arrival) -> str:
    title = clip(item.title, 80)
    if method == "COUNTER" and item.due:
        time = show_time(start_of(item.due, arrival.zone), arrival.now, isinstance(item.due, datetime))
        return _(
            "A guest proposes {time} for “{title}”. That changes nothing in your calendar.", time=time, title=title
        )
    states = (each.parameters.get("PARTSTAT", "").upper() for each in block.properties.get("ATTENDEE", []))
    return _ANSWERS.get(next(states, "") if method == "REPLY" else "", _OTHER_ANSWER)(title=title)


def _mailed(
    item: ImportItem, own: list[blocks.Block], series: list[blocks.Block], arrival: Arrival, *, is_off: bool
) -> MailedEvent:
    """An invitation's item as a mailed event.

    The importer's reader names one occurrence "UID/START". `series` holds the blocks with that UID.
    """
    notes = [_without_html(note) for note in item.notes if not note.startswith(_BOOKKEEPING)]
    event = None if is_off else records_of(replace(item, notes=notes), id_of(identity(item), 0), None, arrival, [])[0]
    assert event is None or isinstance(event, CalendarEvent)
    parts = own or series
    revisions = ((_number(_text(block, "SEQUENCE")), _text(block, "DTSTAMP")[:20]) for block in parts)
    organiser = next(filter(None, (_text(block, "ORGANIZER") for block in parts)), "")
    mailed = MailedEvent(
        uid=event.uid if event else item.uid,
        title=item.title,
        event=event and event.but(notes=event.notes and event.notes[:LONGEST_NOTES]),
        organiser=organiser.lower().removeprefix("mailto:"),
        revision=max(revisions, default=(0, "")),
    )
    # Where the series itself came along, the reader has split it already, and this is its later part.
    if not series or not all("RECURRENCE-ID" in block.properties for block in series):
        return mailed
    uid, _slash, start = item.uid.rpartition("/")
    ranges = (each.parameters.get("RANGE", "") for block in series for each in block.properties["RECURRENCE-ID"])
    occurrence = datetime.fromisoformat(start) if "T" in start else date.fromisoformat(start)
    return replace(mailed, uid=uid, occurrence=occurrence, is_onward="THISANDFUTURE" in map(str.upper, ranges))


def _without_html(text: str) -> str:
    """A description as plain text, since some calendars write it in HTML."""
    if not _TAG.search(text):
        return text
    return html.unescape(_TAG.sub(lambda tag: "\n" * (tag[1].lower() in ("br", "p", "li", "div")), text)).strip()


def _number(text: str) -> int:
    return int(text) if re.fullmatch(r"[0-9]{1,9}", text) else 0
