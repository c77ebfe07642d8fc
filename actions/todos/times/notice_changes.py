"""Moves the reminders that count back from a repeating deadline. Pure."""

from datetime import datetime, timedelta

from actions.todos.occurrences import lifecycle
from actions.todos.occurrences.deadlines import all_armed
from actions.todos.times.setting import with_alarms
from store.kinds.alarms import Alarm
from store.kinds.todos import Todo
from when import Unreadable
from when.causes import Cause
from when.changes import TimeChange
from when.moving import moved, times_meant
from when.notices import DAY


def moved_notices(todo: Todo, change: TimeChange, now: datetime) -> Todo | None:
    """The to-do with a change applied to its notices: an hour or a shift to all, a day to the next.

    None if the change is not about them.
    """
    notices = [alarm for alarm in todo.alarms if alarm.lead is not None]
    if not (todo.deadline_series and notices) or change.repeats or change.exact:
        return None
    if change.reach != "one" and (change.shift or change.is_time_of_day):
        new = {alarm: _moved_notice(todo, alarm, change, now) for alarm in notices}
        return all_armed(with_alarms(todo, [new.get(alarm, alarm) for alarm in todo.alarms]), now)
    coming = todo.snoozed_until or (todo.unanswered if lifecycle.is_ringing(todo, now) else todo.next_reminder)
    [reading, *others] = moved(coming or now, True, change)
    if others:
        raise Unreadable(Cause.MORNING_OR_EVENING if change.is_time_of_day else Cause.COUNTS_FROM_WHAT, change.phrase)
    return lifecycle.snoozed(todo, reading.schedule.first, now)


def _moved_notice(todo: Todo, alarm: Alarm, change: TimeChange, now: datetime) -> Alarm:
    old, lead = alarm.schedule.first.astimezone(now.tzinfo), alarm.lead or timedelta()
    if change.shift:
        new = change.shift.applied(old)
    else:
        [hour, *others] = times_meant(change, old)
        if others:
            raise Unreadable(Cause.MORNING_OR_EVENING, change.phrase)
        day = change.day_shift.applied(old) if change.day_shift else old
        new = change.speaker.at(day.date(), hour).astimezone(now.tzinfo)
    if lead % DAY or (change.shift and not (todo.all_day or alarm.hour)):
        alarm = alarm.but(lead=lead + (old - new))
    else:
        alarm = alarm.but(
            lead=lead + (old.date() - new.date()), hour=alarm.hour if new.time() == old.time() else new.time()
        )
    if alarm.lead and alarm.lead < timedelta():
        raise Unreadable(Cause.AFTER_THE_DEADLINE)
    return alarm
