"""Events as iCalendar. Import it only when needed: icalendar is slow to load."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from icalendar import Calendar, Component, Event, vRecur
from icalendar.timezone import tzp

from actions.calendar.entries import DAY
from actions.calendar.zone_rules import zone_block
from store.kinds.calendar import CalendarEvent
from when.rules import parse_rule
from when.zones import locate, wall_clock

PRODUCT = "-//Keepword//Calendar//EN"
_END = b"END:VCALENDAR\r\n"
# iCalendar cannot spell these, and a strict app refuses the whole file over one.
_CONTROLS = bytes({*range(32), 127} - set(b"\t\r\n"))
_NO_CONTROLS = bytes.maketrans(_CONTROLS, b" " * len(_CONTROLS))


def components(event: CalendarEvent, now: datetime) -> list[Event]:
    """An event as VEVENTs: the series, then each occurrence that differs from it."""
    zone, bare = ZoneInfo(event.schedule.zone), replace(event.schedule, skipped=())

    def stamp(instant: datetime) -> date:
        return instant.astimezone(zone).date() if event.all_day else instant.astimezone(zone)

    def component(start: datetime, length: timedelta, title: str, location: str | None, notes: str | None) -> Event:
        item = Event()
        end = stamp(start) + max(length, DAY) if event.all_day else stamp(start.astimezone(UTC) + length)
        fields = {"uid": event.uid, "dtstamp": now.astimezone(UTC), "summary": title, "dtstart": stamp(start)}
        fields |= {"location": location, "description": notes, "transp": None if event.busy else "TRANSPARENT"}
        for name, value in (fields | {"dtend": end if event.all_day or length else None}).items():
            if value:
                item.add(name, value)
        return item

    # DTSTART always counts as an occurrence, so it must be the rule's first and not merely where the rule begins.
    series = component(bare.first, event.duration, event.title, event.location, event.notes)
    if bare.rule:
        series.add("rrule", recurrence(bare.rule, zone, event.all_day))
    cancelled = (each.original for each in event.deviations if each.cancelled)
    for instant in sorted({*cancelled, *(locate(wall, zone) for wall in event.schedule.skipped)}):
        series.add("exdate", stamp(instant))
    items = [series]
    for each in event.deviations:
        if each.cancelled:
            continue
        following = bare.after(each.original - timedelta(seconds=1))
        if following is None or following.astimezone(UTC) != each.original:
            series.add("rdate", stamp(each.original))
        length = event.duration if each.duration is None else each.duration
        words = each.title or event.title, each.location or event.location, each.notes or event.notes
        items.append(component(each.start or each.original, length, *words))
        items[-1].add("recurrence-id", stamp(each.original))
    return items


def recurrence(text: str, zone: ZoneInfo, all_day: bool) -> vRecur:
    """A rule as an iCalendar RRULE. UNTIL must be a date for an all-day event, and in UTC otherwise."""
    rule = parse_rule(text)
    recurrence: vRecur = vRecur.from_ical(str(replace(rule, until=None)))
    if rule.until:
        until = rule.until if rule.until.tzinfo else locate(rule.until, zone)
        recurrence["UNTIL"] = [wall_clock(until, zone).date() if all_day else until.astimezone(UTC)]
    return recurrence


class CalendarFile:
    """An .ics file, written a few components at a time, since a component takes many times the memory of its text."""

    def __init__(self) -> None:
        self._zones: set[str] = set()

    def part(self, items: Iterable[Component]) -> bytes:
        holder = Calendar()
        holder.subcomponents = list(items)
        self._zones |= holder.get_used_tzids()
        return b"".join(item.to_ical() for item in holder.subcomponents).translate(_NO_CONTROLS)

    def whole(self, parts: list[bytes]) -> bytes:
        calendar = Calendar()
        calendar.add("prodid", PRODUCT)
        calendar.add("version", "2.0")
        # A calendar must hold a component, and some apps refuse one that does not.
        names = sorted(self._zones) if any(parts) else ["UTC"]
        # From last year, so that a zone that has just been reformed keeps its recent past.
        year = datetime.now(UTC).year - 1
        zones = (zone_block(name, zone, year) for name in names if (zone := tzp.timezone(name)))
        return b"".join([calendar.to_ical().removesuffix(_END), *zones, *parts, _END])


def document(items: Iterable[Component]) -> bytes:
    file = CalendarFile()
    return file.whole([file.part(items)])


def instant_of(value: date, zone: ZoneInfo) -> datetime:
    """An iCalendar date or time as a moment in UTC. A date, or a time without a zone, is read on `zone`'s clocks."""
    if not isinstance(value, datetime):
        value = datetime.combine(value, time())
    return value.astimezone(UTC) if value.tzinfo else locate(value, zone)
