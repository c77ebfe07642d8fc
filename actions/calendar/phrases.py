"""Reads words for when to look and when an event is, counted from the time of the user's message."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime, time, timedelta

from actions.calendar.entries import DAY, Stretch
from actions.context import ActionContext
from actions.errors import Refused
from when import (
    InThePast,
    Reading,
    Schedule,
    Unreadable,
    read,
    read_duration,
    read_leads,
    read_span,
)
from when.changes import TimeChange, read_change
from when.reading import MAX_PHRASE_LENGTH
from when.zones import locate, wall_clock
from wording.catalogue import _
from wording.repeats import show_repeat
from wording.text import listed
from wording.times import show_time
from wording.unreadable import show_unreadable

MAX_RANGE = timedelta(days=732)
MAX_LENGTH = timedelta(days=3660)
HOUR = timedelta(hours=1)

_CLOCK = r"(\d\d?(?:[:.]\d\d)? ?(?:[ap]\.?m\.?)?|noon|midday)"
_HOURS = (
    re.compile(rf",? (?:between|from) {_CLOCK} ?(?:and|to|-|–) ?{_CLOCK}$", re.I),
    re.compile(rf",? (?:after|from) {_CLOCK}(?:,? (?:and |but )?(?:before|until) {_CLOCK})?$", re.I),
    re.compile(rf",? ()(?:before|until) {_CLOCK}$", re.I),
)
_SAYS_REPEAT = re.compile(r"\b(?:every|each|\w+days|\w+ly)\b", re.I)
_DAY_PART = re.compile(r",? (?:in the )?(morning|afternoon|evening)s?$", re.I)


@dataclass(frozen=True)
class Window:
    """A range of time, and the hours of each of its days that count."""

    start: datetime  # in UTC, like end
    end: datetime
    opens: timedelta | None = None  # from midnight, on the wall clock
    closes: timedelta | None = None

    def stretches(self, now: datetime) -> list[Stretch]:
        """A stretch for each day in now's zone, leaving out what has passed."""
        zone, found = now.tzinfo or UTC, []
        earliest = max(self.start, now.astimezone(UTC))
        midnight = datetime.combine(wall_clock(earliest, zone), time())
        while locate(midnight, zone) < self.end:
            start = max(earliest, locate(midnight + (self.opens or timedelta()), zone))
            end = min(self.end, locate(midnight + (self.closes or DAY), zone))
            if start < end:
                found.append((start, end))
            midnight += DAY
        return found


@dataclass(frozen=True)
class Timing:
    """When an event is, as read from a phrase."""

    schedule: Schedule
    all_day: bool = False
    duration: timedelta | None = None  # when the phrase gave the end too
    leeway: Stretch | None = None  # for "Tuesday afternoon": any time in this will do


def read_window(phrase: str, context: ActionContext) -> Window:
    """Reads a range to search, such as "next week", "Tuesday afternoon" or "next week after 5pm"."""
    phrase = " ".join(phrase.split())
    try:
        return _window(phrase, context)
    except Unreadable as error:
        raise Refused(show_unreadable(error), advice="Give days, then any hours: “next week after 5pm”.") from None


def _window(phrase: str, context: ActionContext) -> Window:
    text = f" {phrase}" if len(phrase) <= MAX_PHRASE_LENGTH else ""
    if hours := next(filter(None, (pattern.search(text) for pattern in _HOURS)), None):
        opens, closes = (_hours(f"at {each}", context)[0] if each else None for each in hours.groups())
        if opens and closes and closes <= opens:
            closes = closes + 12 * HOUR if opens < closes + 12 * HOUR <= DAY else None
        with suppress(Unreadable):  # otherwise they were days: "May from 3 to 5"
            days = _window(text[: hours.start()].strip() or "today", context)
            return replace(days, opens=opens or days.opens, closes=closes or days.closes)
    try:
        return Window(*_span(phrase, context))
    except Unreadable:
        if not (part := _DAY_PART.search(text)):
            raise
        return Window(*_span(text[: part.start()], context), *_hours(part[1], context))


def _span(phrase: str, context: ActionContext) -> Stretch:
    start, end = (each.astimezone(UTC) for each in read_span(phrase, context.said_at, context.preferences.day_first))
    if end - start > MAX_RANGE:
        raise Refused(_("The calendar can be searched {most} days at a time.", most=MAX_RANGE.days))
    return start, end


def _hours(words: str, context: ActionContext) -> tuple[timedelta, timedelta]:
    start, end = (each.replace(tzinfo=None) for each in read_span(f"tomorrow {words}", context.said_at))
    midnight = datetime.combine(start, time())
    return start - midnight, end - midnight


def read_length(phrase: str) -> timedelta:
    length = read_duration(f"{phrase} minutes" if phrase.strip().isdecimal() else phrase)
    if not length or length > MAX_LENGTH:
        raise Refused(
            _("“{phrase}” is not a length of time such as “45 minutes”, up to ten years.", phrase=phrase[:80])
        )
    return length


def read_timing(phrase: str, context: ActionContext) -> Timing:
    """Reads when an event is. A day without an hour means all day."""
    try:
        reading = only_reading(read(phrase, context.said_at, context.preferences.day_first), context)
    except Unreadable as error:
        if timing := _whole_stretch(phrase, context, isinstance(error, InThePast)):
            return timing
        raise Refused(show_unreadable(error)) from None
    schedule = reading.schedule
    is_bare_run = schedule.repeats and not reading.has_time and not _SAYS_REPEAT.search(phrase)
    if is_bare_run and (timing := _whole_stretch(phrase, context, False)):
        return timing  # "Monday to Wednesday" is a repeat for a reminder, but one trip for an event
    if not reading.has_time:
        schedule = replace(schedule, start=datetime.combine(schedule.start, time()), fold=0)
    if not schedule.repeats:
        with suppress(Unreadable):
            start, end = _span(phrase, context)
            if reading.has_time and HOUR < end - start < 20 * HOUR:
                return Timing(schedule, leeway=(start, end))
            if not reading.has_time and (days := round((end - start) / DAY)) > 1:
                return Timing(Schedule.once(start.astimezone(context.zone)), True, days * DAY)
    return Timing(schedule, all_day=not reading.has_time)


def _whole_stretch(phrase: str, context: ActionContext, has_begun: bool) -> Timing | None:
    """Reads a phrase that gives both ends, such as "2 to 4pm tomorrow" or "3 to 5 May". None for any other."""
    try:
        start, end = _both_ends(re.sub(r"(?i),? (?:from|between) (?=\d)", " at ", phrase), context)
    except Unreadable:
        return None
    first, last = wall_clock(start, context.zone), wall_clock(end, context.zone)
    all_day = first.time() == last.time() == time()
    if end <= context.said_at or (has_begun and not all_day):
        return None
    return Timing(Schedule.once(start.astimezone(context.zone)), all_day, last - first if all_day else end - start)


def _both_ends(phrase: str, context: ActionContext) -> Stretch:
    try:
        return _span(phrase, context)
    except Unreadable:
        if not (overnight := re.fullmatch(rf"(?i)(.{{1,100}}) (?:to|until|till) {_CLOCK}", phrase)):
            raise
    start = read(overnight[1], context.said_at, context.preferences.day_first)[0].schedule.first
    return start.astimezone(UTC), read(f"at {overnight[2]}", start)[0].schedule.first.astimezone(UTC)


def only_reading(readings: list[Reading], context: ActionContext) -> Reading:
    """A phrase's one reading. Refuses with the choices when it has several."""
    if len(readings) > 1:
        options = (
            show_repeat(each.schedule)
            if each.schedule.repeats
            else show_time(each.schedule.first, context.said_at, each.has_time)
            for each in readings
        )
        raise Refused(_("That time may mean {times}.", times=listed(options, "or")), advice="Ask the user which.")
    return readings[0]


@dataclass(frozen=True)
class EventMove:
    to: TimeChange
    stretch: Timing | None = None  # when the phrase gives both ends
    on: Window | None = None  # the one occurrence that is meant
    length: timedelta | None = None


def read_move(context: ActionContext, to: str, on: str | None = None, duration: str | None = None) -> EventMove:
    change, stretch = read_change(to, context.said_at, context.preferences.day_first), None
    if not (change.shift or change.day_shift or change.maybe_shift):
        with suppress(Refused):
            stretch = timing if (timing := read_timing(to, context)).duration else None
    return EventMove(
        change, stretch, read_window(on, context) if on else None, read_length(duration) if duration else None
    )


MAX_LEADS = 5


def leads_in(phrase: str) -> list[timedelta]:
    """Reads lead times such as "30 minutes before" or "at the start"."""
    words = phrase.strip().lower()
    if words in ("0", "at the time", "on time", "when it starts", "at the start"):
        return [timedelta()]
    lead = read_duration(f"{words} minutes" if words.isdecimal() else words)
    leads = read_leads(words) or ([lead] if lead else [])
    if not leads or len(leads) > MAX_LEADS:
        raise Refused(
            _("An event's reminder takes up to {most} lead times, such as “30 minutes before”.", most=MAX_LEADS)
        )
    return leads
