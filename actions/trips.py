"""Setting a trip: at once, or from a first day that is still to come."""

import re
from dataclasses import replace
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from actions.context import ActionContext
from actions.errors import Refused
from actions.preferences import set_preferences
from store.kinds.preferences import Departure, Trip
from when import InThePast, Reading, Schedule, Unreadable, read, read_duration
from when.due_dates import END_OF_DAY
from wording.catalogue import _

LONGEST_TRIP = timedelta(days=366)
LONGEST_PLACE = 60
DAY = timedelta(days=1)
# A first day that lies this far after the last was meant for the year before.
SURELY_PAST = timedelta(days=60)

_DAY_NUMBER = re.compile(r"(?:on )?(?:the )?(0?[1-9]|[12]\d|3[01])(?:st|nd|rd|th|\.)?")


def trip_to(context: ActionContext, place: str, zone: str, until: str, since: str = "") -> Trip:
    """Reads a trip's days, and raises `Unreadable`. The whole of its last day counts, on the clock of the place."""
    there = context.said_at.astimezone(ZoneInfo(zone))
    first = _first_day(context, since.strip().lower(), until.strip().lower()) if since else None
    start = first and _departure(context, first, ZoneInfo(zone))
    start = start if start and start > context.now else None
    if start and first:
        there = start.astimezone(there.tzinfo) if first.has_time else _midnight(first.schedule.first, ZoneInfo(zone))
    try:
        last = _one_day(context, until, there)
    except InThePast:
        if start:
            raise Unreadable(_("The last day comes before the first.")) from None
        raise
    end = last.schedule.first
    if end - there > LONGEST_TRIP:
        raise Unreadable(_("A trip can last up to a year. For a move, use /timezone."))
    is_next_year_unsaid = end.year > there.year and not (str(end.year) in until or read_duration(until))
    if start and is_next_year_unsaid and end - there > LONGEST_TRIP - SURELY_PAST:  # "from 25 to 22 January"
        raise Unreadable(_("The last day comes before the first."))
    end = end if last.has_time else datetime.combine(end, END_OF_DAY, end.tzinfo)
    if start and end <= start:
        raise Unreadable(_("A trip needs a last day, such as “Friday”."))
    return Trip(place=place[:LONGEST_PLACE], zone=zone, since=start, until=end)


def _one_day(context: ActionContext, phrase: str, now: datetime) -> Reading:
    if number := _DAY_NUMBER.fullmatch(phrase):
        phrase = f"the {int(number[1])}th"
    elif read_duration(phrase) and not phrase.startswith("in "):
        phrase = f"in {phrase}"
    reading = read(phrase, now, context.preferences.day_first)[0]
    if reading.schedule.repeats:
        raise Unreadable(_("A trip needs a last day, such as “Friday”."))
    return reading


def _first_day(context: ActionContext, since: str, until: str) -> Reading | None:
    """Reads a trip's first day, or gives None if that has passed. In "from 18 to 22 March", the 18th is in March."""
    today = _midnight(context.said_at, context.zone)
    first = _one_day(context, since, today)
    if read_duration(until):
        return first
    last, number = _one_day(context, until, today).schedule.first, _DAY_NUMBER.fullmatch(since)
    names_a_date = any(map(str.isdigit, until)) and not (
        _DAY_NUMBER.fullmatch(until) and last.day < first.schedule.first.day
    )
    if number and names_a_date:
        day = next(each for back in range(64) if (each := last - back * DAY).day == int(number[1]))
        return replace(first, schedule=Schedule.once(day))
    return None if first.schedule.first - last > SURELY_PAST else first


def _departure(context: ActionContext, first: Reading, there: ZoneInfo) -> datetime | None:
    """When a trip begins.

    A first day begins once it has begun both here and there, so that the day before keeps the clock of home.
    """
    day = first.schedule.first
    if first.has_time:
        return day
    return max(_midnight(day, context.zone), _midnight(day, there)) if day.date() > context.now.date() else None


def _midnight(day: datetime, zone: ZoneInfo) -> datetime:
    return datetime.combine(day, time(), zone)


async def set_trip(context: ActionContext, trip: Trip) -> bool:
    """Starts a trip, or plans it if its first day is still to come.

    False when it is set already. One trip can be under way, and one more planned.
    """
    if not context.knows_home_zone:
        raise Refused(_("I need to know your home time zone first: send /timezone."))
    if trip.until <= context.now:
        raise Refused(_("That trip is over."))
    if trip.since and trip.since > context.now:
        return await set_preferences(context, next_trip=trip)
    return await set_preferences(context, trip=trip)


async def end_trip(context: ActionContext) -> bool:
    """Ends the trip that is under way, or else calls off the one that is planned. False if there is neither."""
    return await (
        set_preferences(context, trip=None) if context.preferences.trip else set_preferences(context, next_trip=None)
    )


async def depart(context: ActionContext, departure: Departure) -> None:
    """Starts the planned trip when its timer falls due."""
    context.changes.remove(departure)
    if (trip := context.preferences.next_trip) and trip.since and trip.since > context.now:
        context.changes.put(departure.but(at=trip.since))
    elif trip:
        await set_preferences(
            context, trip=trip if trip.until > context.now else context.preferences.trip, next_trip=None
        )
