"""The occurrences that a person wants to be alerted of, read from each of their calendars."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from actions.alerts.rules import leads_for
from actions.calendar.agenda import BOOKING, stored_entries
from actions.calendar.entries import AgendaEntry, occurrences
from actions.calendar.leads import BEFORE_AN_APPOINTMENT, Leads
from actions.calendar.sources import dav, feeds
from actions.calendar.sources.dav_refs import SOURCE
from actions.context import ActionContext
from actions.errors import Refused
from store.kinds.calendar import Booking, CalendarEvent, Subscription, reminder_id
from store.kinds.calendar_alerts import BUILT_IN, CALDAV, AlertRule
from store.kinds.todos import Todo

PLANNED_AHEAD = timedelta(hours=36)  # what rings within this time rings even if no calendar can be read again
CALDAV_EVERY, FEEDS_EVERY, BUILT_IN_EVERY = timedelta(minutes=5), feeds.FRESH_FOR, timedelta(hours=12)


@dataclass(frozen=True)
class Wanted:
    """An occurrence that should ring, and how long before it."""

    calendar: str
    entry: AgendaEntry
    leads: Leads


@dataclass
class Findings:
    """What one reading of a person's calendars gave."""

    wanted: list[Wanted] = field(default_factory=list)
    failures: dict[str, tuple[str, str]] = field(default_factory=dict)  # the name and the reason, by calendar
    unread: set[str] = field(default_factory=set)  # calendars of which not even an old copy is at hand
    again_in: timedelta | None = None  # None when there is nothing to watch


async def read_calendars(
    context: ActionContext, rules: Mapping[str, AlertRule], since: datetime, fresh_for: timedelta
) -> Findings:
    """Finds the occurrences to alert of, from `since` to as far ahead as alerts are planned.

    A feed is not fetched again while its copy is younger than `fresh_for`.
    """
    found = Findings()

    def until(leads: Leads) -> datetime:
        return context.now + PLANNED_AHEAD + max(leads)

    async def read_remote(calendar: str, subscription: Subscription | None) -> None:
        leads, name = leads_for(rules, calendar), subscription.name if subscription else SOURCE
        try:
            if subscription:
                copy, failure = await feeds.latest_copy(subscription, context, fresh_for)
                found.failures |= {calendar: (name, str(failure))} if failure else {}
                entries, _unread = await feeds.expand(copy, name, since, until(leads), context)
            else:
                entries, _problems = await dav.entries_of(since, until(leads), context)
        except Refused as error:
            found.failures[calendar] = name, str(error)
            found.unread.add(calendar)
        else:
            found.wanted += [Wanted(calendar, entry, leads) for entry in entries if not entry.all_day]

    remote: dict[str, Subscription | None] = {each.id: each for each in await context.changes.all(Subscription)}
    remote |= {CALDAV: None} if dav.in_use(context) else {}
    remote = {calendar: each for calendar, each in remote.items() if leads_for(rules, calendar)}
    await asyncio.gather(*(read_remote(*each) for each in remote.items()))
    stored, is_watched = await _built_in(context, leads_for(rules, BUILT_IN), since)
    found.wanted = await _without_own_reminders(context, [*stored, *found.wanted])
    if remote or is_watched:
        found.again_in = CALDAV_EVERY if CALDAV in remote else FEEDS_EVERY if remote else BUILT_IN_EVERY
    return found


async def _built_in(context: ActionContext, usual: Leads, since: datetime) -> tuple[list[Wanted], bool]:
    """The built-in calendar's occurrences to alert of, and whether anything in it may have to ring later.

    An event's own alerts take the place of the calendar's.
    """
    changes, low, me = context.changes, since.timestamp(), context.address.user
    own = await changes.find(CalendarEvent, "alerts", await changes.count(CalendarEvent, "alerts", low=low), low=low)
    mine = [event for event in own if not event.is_shared or any(each.user == me for each in event.rings_for)]
    ahead = context.now + PLANNED_AHEAD

    def expand() -> list[Wanted]:
        return [
            Wanted(BUILT_IN, entry, event.leads)
            for event in mine
            for _planned, entry in occurrences(event, since, ahead + max(event.leads), context.zone)
        ]

    wanted, settled = await asyncio.to_thread(expand), {event.id for event in own}
    has_bookings = bool(await changes.count(Booking, "starts", low=low))
    if usual or has_bookings:
        for entry in await stored_entries(context, since, ahead + max([*usual, BEFORE_AN_APPOINTMENT])):
            leads = {*usual, BEFORE_AN_APPOINTMENT} if entry.source == BOOKING else usual
            if leads and not entry.all_day and entry.ref not in settled:
                wanted.append(Wanted(BUILT_IN, entry, tuple(leads)))
    # Past ones count too: by a clock that is wrongly ahead, every event has passed.
    has_any = usual or await changes.count(CalendarEvent, "alerts") or await changes.count(Booking, "starts")
    return wanted, bool(has_any)


async def _without_own_reminders(context: ActionContext, wanted: list[Wanted]) -> list[Wanted]:
    """Leaves out the alerts that coincide with the event's own reminder, which would ring twice."""
    reminders = await context.changes.get_many(Todo, {reminder_id(each.entry.uid) for each in wanted})
    covered = {todo.id: {alarm.lead for alarm in todo.alarms} for todo in reminders if todo.is_open}
    left = (
        Wanted(each.calendar, each.entry, tuple(set(each.leads) - covered.get(reminder_id(each.entry.uid), set())))
        for each in wanted
    )
    return [each for each in left if each.leads]
