"""Single occurrences, whichever calendar they come from, and the free time between them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo

from actions.calendar.links import meeting_link
from actions.errors import Refused
from store.kinds.calendar import CalendarEvent
from when.zones import locate, wall_clock
from wording.catalogue import _, ngettext

DAY = timedelta(days=1)
MAX_OCCURRENCES = 10_000  # of one event in one range
MAX_TITLE = 200

Stretch = tuple[datetime, datetime]  # in UTC; the end is not part of it


@dataclass(frozen=True, slots=True)
class AgendaEntry:
    """One occurrence of an event, from any calendar."""

    title: str
    start: datetime  # in UTC, like end
    end: datetime
    all_day: bool = False
    busy: bool = True
    location: str | None = None
    repeats: bool = False
    ref: str = ""  # what a tool calls its event; empty when it cannot be changed
    source: str = ""  # empty for the built-in calendar
    outside: bool = False  # its words are not the user's
    uid: str = ""  # of its event
    link: str | None = None  # to join it by
    shared: bool = False  # with the household

    def touches(self, start: datetime, end: datetime) -> bool:
        return self.start < end and (self.end > start or self.start >= start)


def one_line(text: object) -> str:
    return " ".join(str(text).split())[:MAX_TITLE]


def stretch_of(event: CalendarEvent, start: datetime, duration: timedelta, zone: tzinfo) -> Stretch:
    """When an occurrence takes place for someone in `zone`. An all-day one runs from their midnight to midnight."""
    if not event.all_day:
        return start.astimezone(UTC), start.astimezone(UTC) + duration
    midnight = datetime.combine(wall_clock(start, ZoneInfo(event.schedule.zone)), time())
    return locate(midnight, zone), locate(midnight + max(duration, DAY), zone)


def occurrences(
    event: CalendarEvent, start: datetime, end: datetime, zone: tzinfo
) -> list[tuple[datetime, AgendaEntry]]:
    """An event's occurrences that touch a range, each with the start that the series first planned for it."""

    link = meeting_link(event.location or "", event.notes or "")

    def entry(at: datetime, duration: timedelta, title: str, location: str | None) -> AgendaEntry:
        return AgendaEntry(
            one_line(title),
            *stretch_of(event, at, duration, zone),
            all_day=event.all_day,
            busy=event.busy,
            location=location and one_line(location),
            repeats=event.schedule.repeats,
            ref=event.id,
            outside=event.origin.outside,
            uid=event.uid,
            link=link,
            shared=event.is_shared,
        )

    found = []
    for each in event.deviations:
        if not each.cancelled:
            duration = event.duration if each.duration is None else each.duration
            words = each.title or event.title, each.location or event.location
            found.append((each.original, entry(each.start or each.original, duration, *words)))
    replaced = {each.original for each in event.deviations}
    margin = 2 * DAY if event.all_day else timedelta(seconds=1)  # zones differ by up to 26 hours
    cursor: datetime | None = start.astimezone(UTC) - event.duration - margin
    while cursor and len(found) < MAX_OCCURRENCES and (cursor := event.schedule.after(cursor)):
        cursor = cursor.astimezone(UTC)
        if cursor >= end + margin:
            break
        if cursor not in replaced:
            found.append((cursor, entry(cursor, event.duration, event.title, event.location)))
    return sorted((pair for pair in found if pair[1].touches(start, end)), key=lambda pair: pair[1].start)


def gaps(stretches: Iterable[Stretch], entries: Iterable[AgendaEntry], length: timedelta) -> Iterator[Stretch]:
    """The parts of the stretches that no busy entry covers and that are at least this long."""
    busy = sorted((entry.start, entry.end) for entry in entries if entry.busy and entry.end > entry.start)
    for free_from, end in stretches:
        for taken_from, taken_until in busy:
            if taken_from >= end:
                break
            if taken_from - free_from >= length:
                yield free_from, taken_from
            free_from = max(free_from, taken_until)
        if end - free_from >= length:
            yield free_from, end


def no_such_event() -> Refused:
    return Refused(_("There is no such event."), advice="List the events for their ids.")


def unread_events(unread: int, calendar: str) -> str:
    """The warning that so many of a calendar's events could not be read."""
    return ngettext(
        "{count} of the events in {calendar} could not be read.",
        "{count} of the events in {calendar} could not be read.",
        unread,
        calendar=calendar,
    )
