"""An event's reminder: a to-do whose alarms are worked out afresh whenever the event changes."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from actions.calendar.entries import DAY
from actions.context import ActionContext
from actions.errors import Refused
from store.event_spans import events_near
from store.kinds.alarms import Alarm
from store.kinds.calendar import CalendarEvent, reminder_id
from store.kinds.todos import Todo
from when import Schedule
from when.moving_series import earlier_by
from when.zones import locate, wall_clock
from wording.catalogue import _

ALL_DAY_BEGINS = timedelta(hours=9)  # "a day before" a birthday should not ring at midnight


async def set_reminder(event: CalendarEvent, leads: Sequence[timedelta], context: ActionContext) -> Todo:
    """Replaces the reminders that count back from the event."""
    todo = await context.changes.get(Todo, reminder_id(event.uid)) or Todo(
        id=reminder_id(event.uid), address=context.address, task=event.title, origin=context.origin
    )
    fixed = [alarm for alarm in todo.alarms if alarm.lead is None and alarm.next_at]
    alarms = [*(alarm for lead in leads for alarm in alarms_before(event, lead, context.now)), *fixed]
    deadline = None if event.schedule.repeats else event.schedule.first
    if deadline and event.all_day:
        deadline += timedelta(hours=23, minutes=59)
    todo = todo.but(alarms=alarms, deadline=deadline, all_day=bool(deadline and event.all_day), snoozed_until=None)
    return context.changes.put(todo if todo.is_open else todo.but(status="not started", done_at=None))


async def update_reminder(before: CalendarEvent, after: CalendarEvent | None, context: ActionContext) -> Todo | None:
    """Brings the event's reminder, if it has one that the user has not deleted, into line with it."""
    todo = await context.changes.get(Todo, reminder_id(before.uid))
    if todo is None or todo.status == "archived":
        return None
    if after is None:
        return context.changes.put(todo.but(status="archived", done_at=context.now))
    if todo.task == before.title:
        todo = context.changes.put(todo.but(task=after.title))
    if (before.schedule, before.deviations) == (after.schedule, after.deviations):
        return todo
    leads = sorted({alarm.lead for alarm in todo.alarms if alarm.lead is not None}, reverse=True)
    return await set_reminder(after, leads, context)


async def event_of(context: ActionContext, todo: Todo) -> CalendarEvent | None:
    """The event that a to-do reminds of. None for one on the CalDAV server."""
    if not todo.is_of_an_event:
        return None
    around = (todo.deadline or context.now).timestamp()
    margin = 2 * DAY.total_seconds()
    for low, high in ((around - margin, around + margin), (-math.inf, math.inf)):
        async for events in events_near(context.changes, low, high):
            for event in events:
                if reminder_id(event.uid) == todo.id:  # read again, since whoever asks may change it
                    return await context.changes.get(CalendarEvent, event.id)
    return None


def alarms_before(event: CalendarEvent, lead: timedelta, now: datetime) -> Iterator[Alarm]:
    """The alarms that ring `lead` before an event: one for its schedule, and one for each moved occurrence."""
    zone, series = ZoneInfo(event.schedule.zone), event.schedule
    ahead = lead - ALL_DAY_BEGINS if event.all_day else lead

    def before(start: datetime) -> Schedule:
        by_wall_clock = event.all_day or ahead >= timedelta(days=1)
        ring = locate(wall_clock(start, zone) - ahead, zone) if by_wall_clock else start.astimezone(UTC) - ahead
        return Schedule.once(ring.astimezone(zone))

    if series.repeats:
        skipped = (*series.skipped, *(wall_clock(each.original, zone) for each in event.deviations))
        schedules = [series_before(replace(series, skipped=skipped), ahead, now)]
    else:
        schedules = [before(series.first)]
    starts = (each.start or each.original for each in event.deviations if not each.cancelled)
    schedules += [before(start) for start in starts if start > now]
    for schedule in schedules:
        yield Alarm(schedule=schedule, next_at=schedule.after(now), lead=lead, fixed_zone=True)


def series_before(series: Schedule, ahead: timedelta, now: datetime) -> Schedule:
    """The repeat that rings `ahead` of each occurrence of a series. Refuses when no rule can say that."""
    if earlier := earlier_by(series, ahead, now):
        return earlier
    raise Refused(_("A reminder cannot follow this repeat from that far ahead. Use a lead within the same day."))
