"""Everything that takes place in a range, from every calendar that this person can see here."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

from actions.calendar.entries import DAY, AgendaEntry, occurrences
from actions.calendar.sources import dav, feeds
from actions.calendar.sources.dav_refs import SOURCE
from actions.context import ActionContext
from actions.errors import Refused
from store.event_spans import events_near
from store.kinds.calendar import SHORT_EVENT, Booking, CalendarEvent, Subscription
from wording.catalogue import N_, _

BOOKING = "booking"  # the source of a booked appointment
MAX_BOOKINGS = 1000  # read for one range
_BOOKING_TITLES: dict[str, Callable[..., str]] = {
    "accepted": "{provider}".format,
    "pending": N_("{provider} (not confirmed yet)"),
    "unknown": N_("{provider} (may not be booked)"),
}


@dataclass(frozen=True)
class Agenda:
    entries: list[AgendaEntry]  # by start
    problems: list[str]  # calendars that are missing or stale, which must be said with any answer


async def stored_entries(context: ActionContext, start: datetime, end: datetime) -> list[AgendaEntry]:
    """The built-in calendar's occurrences and the booked appointments that touch a range."""
    view, margin = context.changes, 2 * DAY
    low, high = (start - margin).timestamp(), (end + margin).timestamp()
    entries: list[AgendaEntry] = []

    def expand(events: list[CalendarEvent]) -> None:
        for event in events:
            entries.extend(entry for _, entry in occurrences(event, start, end, context.zone))

    async for events in events_near(view, low, high):
        if events:
            await asyncio.to_thread(expand, events)
    low -= SHORT_EVENT.total_seconds()
    for booking in await view.find(Booking, "starts", MAX_BOOKINGS, low=low, high=high):
        if title := _BOOKING_TITLES.get(booking.status):
            entry = AgendaEntry(
                title(provider=booking.provider),
                booking.start,
                booking.end,
                source=BOOKING,
                outside=True,
                uid=booking.id,
            )
            entries += [entry] if entry.touches(start, end) else []
    return entries


async def has_other_calendars(context: ActionContext) -> bool:
    return dav.in_use(context) or bool(await context.changes.all(Subscription))


async def agenda(context: ActionContext, start: datetime, end: datetime) -> Agenda:
    """What takes place in a range, in all of the person's calendars. One that cannot be read becomes a problem."""

    async def reading(
        name: str, read: Awaitable[tuple[list[AgendaEntry], list[str]]]
    ) -> tuple[list[AgendaEntry], list[str]]:
        try:
            return await read
        except Refused as error:
            return [], [
                _("{calendar} could not be read, so its events are missing: {reason}", calendar=name, reason=error)
            ]

    entries, problems = await stored_entries(context, start, end), []
    subscriptions = await context.changes.all(Subscription)
    others = [reading(each.name, feeds.entries_of(each, start, end, context)) for each in subscriptions]
    if dav.in_use(context):
        others.append(reading(SOURCE, dav.entries_of(start, end, context)))
    for more, said in await asyncio.gather(*others):
        entries += more
        problems += said
    return Agenda(await asyncio.to_thread(_in_order, entries) if entries else [], problems)


def _in_order(entries: list[AgendaEntry]) -> list[AgendaEntry]:
    """The entries by start, sorted in small groups: one large sort is a single C call, which stalls other threads."""
    by_start: dict[datetime, list[AgendaEntry]] = {}
    for entry in entries:
        by_start.setdefault(entry.start, []).append(entry)
    return [
        entry
        for start in sorted(by_start)
        for entry in sorted(by_start[start], key=lambda entry: (not entry.all_day, entry.title))
    ]


def clashes(entries: list[AgendaEntry], start: datetime, length: timedelta) -> list[AgendaEntry]:
    """The busy entries that overlap a stretch of time."""
    return [entry for entry in entries if entry.busy and entry.start < start + length and entry.end > start]
