"""Puts a reminder or a deadline on another zone's clock, so that no occurrence is dropped or doubled. Pure.

The next occurrence stays the next. If its hour has passed on the new clock it rings at once, and one that has rung
does not ring again when its hour comes round there.
"""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from actions.todos.occurrences.deadlines import armed
from store.kinds.alarms import Alarm
from store.kinds.todos import Todo
from when.moving_series import starting_at
from when.notices import DAY
from when.zones import locate, wall_clock

SECOND = timedelta(seconds=1)
CLOCK_CHANGE = timedelta(hours=1)  # by which a lead of hours can differ on the clocks of two zones


def same_wall(moment: datetime, old: str, new: str) -> datetime:
    """When the new zone's clocks show what the old zone's showed at that moment."""
    return locate(wall_clock(moment, ZoneInfo(old)), ZoneInfo(new))


def alarm_in_zone(alarm: Alarm, new: str, now: datetime) -> Alarm:
    old, schedule = alarm.schedule.zone, alarm.schedule.in_zone(new)
    if alarm.next_at is None:
        return alarm
    next_at = same_wall(alarm.next_at, old, new)
    if schedule.repeats and (again := schedule.after(now)) and again.astimezone(UTC) < next_at:
        schedule = starting_at(schedule, next_at)
    return alarm.but(schedule=schedule, next_at=next_at)


def with_moved_alarms(todo: Todo, alarms: list[Alarm]) -> Todo:
    """The to-do with these alarms, which are its own on a new clock.

    Each moved occurrence goes on naming the one that its repeat leaves out.
    """
    pairs = zip(todo.alarms, alarms, strict=True)
    zones = {old.id: (old.schedule.zone, new.schedule.zone) for old, new in pairs if old.schedule.repeats}
    return todo.but(
        alarms=[
            each.but(instead_of=same_wall(each.instead_of, *zones[each.id]))
            if each.instead_of and each.id in zones
            else each
            for each in alarms
        ]
    )


def deadline_in_zone(todo: Todo, old: str, new: str, now: datetime) -> Todo:
    """The to-do with its deadline, and the notices that have yet to ring, at the same times on the new clock."""
    if todo.deadline is None:
        return todo
    if series := todo.deadline_series:
        moved = [each.but(due=same_wall(each.due, old, new)) for each in series.moved]
        todo = todo.but(deadline_series=series.but(moved=moved))
    todo = todo.but(deadline=same_wall(todo.deadline or now, old, new))

    def follow(alarm: Alarm) -> Alarm:
        if alarm.lead is None or alarm.next_at is None:
            return alarm
        since = same_wall(alarm.next_at, old, new) - SECOND - (CLOCK_CHANGE if alarm.lead % DAY else timedelta())
        return armed(todo, alarm, now.astimezone(ZoneInfo(new)), since)

    return todo.but(alarms=list(map(follow, todo.alarms)))


def series_in_zone(todo: Todo, new: str) -> Todo:
    """The to-do with the rule of its repeating deadline on the new clock. `deadline_in_zone` moves the dates."""
    if not (series := todo.deadline_series):
        return todo
    old = series.schedule.zone
    series = series.but(
        schedule=series.schedule.in_zone(new),
        current=same_wall(series.current, old, new),
        instead_of=series.instead_of and same_wall(series.instead_of, old, new),
        moved=[each.but(planned=same_wall(each.planned, old, new)) for each in series.moved],
    )
    return todo.but(deadline_series=series)
