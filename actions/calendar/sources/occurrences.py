"""Occurrences out of other programs' iCalendar text. Slow to import and to run: call it in a thread."""

import logging
import re
import traceback
from collections.abc import Callable, Iterator
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

import recurring_ical_events
from icalendar import Calendar

from actions.calendar.entries import DAY, AgendaEntry, one_line
from actions.calendar.ics import instant_of
from actions.calendar.invitations import has_declined
from actions.calendar.links import meeting_link
from actions.errors import Refused
from actions.isolated_work import OUR_FAILURE
from wording.catalogue import _

log = logging.getLogger(__name__)

# The library counts every occurrence since the series began, which at these rates could take minutes.
_TOO_OFTEN = {"SECONDLY", "MINUTELY", "HOURLY"}
_REPEATS = re.compile(r"^(?:RRULE|RDATE|RECURRENCE-ID)", re.I | re.M)
_DAYS = re.compile(r"^DT(START|END)[^:\n]*:(\d{8})", re.M)
_UID = re.compile(r"^UID[^:\n]*:(.*)", re.I | re.M)
_ALARM = re.compile(r"BEGIN:VALARM.*?(END:VALARM|\Z)", re.I | re.S)  # which may have a UID of its own
_WITHIN_A_DAY = re.compile(r"^DURATION:PT(1?\dH)?(\d{1,3}M)?(0S)?\r?$(?!\n[ \t])", re.M)
_FOLD = re.compile(r"\r?\n[ \t]")
_LINKED_IN = ("CONFERENCE", "X-GOOGLE-CONFERENCE", "X-MICROSOFT-SKYPETEAMSMEETINGURL", "LOCATION", "URL", "DESCRIPTION")
_PARSED_AT_ONCE = 200  # series
# What icalendar and dateutil raise for text that they cannot make sense of.
FAULTS = (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError, IndexError)


def log_fault(error: Exception) -> None:
    """Logs where reading a calendar failed, since odd text and a change in a library look alike.

    The error's words are left out, because they could quote an event.
    """
    place = traceback.extract_tb(error.__traceback__)[-1]
    log.warning("Reading a calendar failed with %s at %s:%s", type(error).__name__, place.filename, place.lineno)


def parse(text: str) -> Calendar:
    try:
        # As bytes, because a str of one line would be taken for a file's path.
        calendar = Calendar.from_ical(text.encode(errors="replace"))
    except (ValueError, RecursionError):
        calendar = None
    except FAULTS as error:
        log_fault(error)
        raise Refused(OUR_FAILURE()) from None
    if not isinstance(calendar, Calendar):
        raise Refused(_("That is not an iCalendar (.ics) file."))
    return calendar


def _near(text: str, start: datetime, end: datetime) -> Iterator[str]:
    """Splits a feed into small calendars, without the single events that plainly lie outside the range.

    A feed holds years of them, and parsing is slow and takes many times the text's memory.
    """
    first, last = f"{start - 3 * DAY:%Y%m%d}", f"{end + 3 * DAY:%Y%m%d}"
    head, *pieces = text.split("\nBEGIN:VEVENT")
    tail, by_uid = list[str](), dict[str | int, list[str]]()
    while pieces:
        event, closing, rest = pieces.pop().partition("\nEND:VEVENT")
        tail.append(rest.rstrip("\r"))
        days = dict(_DAYS.findall(event)) if closing and not _REPEATS.search(event) else {}
        if "START" in days and "DTEND" not in event.upper() and _WITHIN_A_DAY.search(_ALARM.sub("", event)):
            days["END"] = days["START"]
        if days.get("START", "") <= last and days.get("END", first) >= first:
            uid = _UID.search(_FOLD.sub("", _ALARM.sub("", event)))
            by_uid.setdefault(uid[1].strip() if uid else len(pieces), []).append(f"\nBEGIN:VEVENT{event}{closing}")
    ending, series = "".join(reversed(tail)), list(reversed(by_uid.values()))
    for at in range(0, len(series) or 1, _PARSED_AT_ONCE):
        yield "".join(
            [head, *(event for each in series[at : at + _PARSED_AT_ONCE] for event in reversed(each)), ending]
        )


def _series(text: str, start: datetime, end: datetime) -> Iterator[tuple[Calendar, str, list[Any]]]:
    for calendar in map(parse, _near(text, start, end)):
        by_uid: dict[str, list[Any]] = {}
        for number, item in enumerate(calendar.walk("VEVENT")):
            by_uid.setdefault(str(item.get("UID", number)), []).append(item)
        yield from ((calendar, uid, items) for uid, items in by_uid.items())


def entries_in(
    text: str,
    start: datetime,
    end: datetime,
    zone: ZoneInfo,
    source: str,
    ref_of: Callable[[str], str] | None = None,
    owner: str = "",
) -> tuple[list[AgendaEntry], int]:
    """The entries that touch a range, and how many events could not be read. What the owner declined is left out."""
    entries, unread = [], 0
    for calendar, uid, items in _series(text, start, end):
        one = Calendar(calendar)  # the calendar's own properties, X-WR-TIMEZONE among them
        one.subcomponents = items
        owners = (owner, str(calendar.get("X-WR-CALNAME", "")), str(calendar.get("X-OWNER", "")))
        try:
            if any(_TOO_OFTEN & set(rule.get("FREQ", ())) for item in items for rule in item.rrules):
                unread += 1
                continue
            repeats = any("RRULE" in item or "RDATE" in item for item in items)
            for item in recurring_ical_events.of(one).between(start - 2 * DAY, end + 2 * DAY):
                guests = ((str(guest), guest.params) for guest in item.attendees)
                if str(item.get("STATUS", "")).upper() != "CANCELLED" and not has_declined(owners, guests):
                    entries.append(_entry(item, zone, source, ref_of(uid) if ref_of else "", repeats))
        except FAULTS as error:
            if not unread:  # once for a feed
                log_fault(error)
            unread += 1
    return [entry for entry in entries if entry.touches(start, end)], unread


def _texts(value: Any) -> list[str]:
    """A property's values as texts. A property that is there several times comes as a list."""
    return [str(each) for each in (value if isinstance(value, list) else [value]) if each]


def _entry(item: Any, zone: ZoneInfo, source: str, ref: str, repeats: bool) -> AgendaEntry:
    first, last = item["DTSTART"].dt, item["DTEND"].dt
    all_day = not isinstance(first, datetime)
    start = instant_of(first, zone)
    return AgendaEntry(
        one_line(item.get("SUMMARY", "")) or "Busy",
        start,
        max(instant_of(last, zone), instant_of(first + DAY, zone) if all_day else start),
        all_day=all_day,
        busy=str(item.get("TRANSP", "")).upper() != "TRANSPARENT",
        location=one_line(item.get("LOCATION", "")) or None,
        repeats=repeats,
        ref=ref,
        source=source,
        outside=True,
        uid=str(item.get("UID", "")),
        link=meeting_link(*(text for name in _LINKED_IN for text in _texts(item.get(name)))),
    )
