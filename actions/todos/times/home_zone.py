"""A new home zone, and what it does to the times that a person has set already."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

from actions.todos.occurrences.deadlines import armed
from actions.todos.times.new_clock import alarm_in_zone, deadline_in_zone, series_in_zone, with_moved_alarms
from store.kinds.alarms import Alarm
from store.kinds.todos import Todo
from store.record import TERMINAL
from when.due_dates import END_OF_DAY

# "In 20 minutes" was right in any zone.
_COUNTED_FROM_NOW = re.compile(
    r"\b(in|after)\b[\w .]{1,25}?(?<![a-z])(s|m|h|secs?|seconds?|mins?|minutes?|hours?|hrs?)\b", re.IGNORECASE
)


def rezoned(todo: Todo, old: ZoneInfo, now: datetime, *, was_guessed: bool) -> Todo:
    """The to-do after a change of home zone.

    `now` is in the new zone. Repeats and whole days keep their place on the clock, and single moments stay put. When
    the old zone was only a guess, single moments were meant as local time all along, so they move too.
    """
    new, moments_move = str(now.tzinfo), was_guessed and not _COUNTED_FROM_NOW.search(todo.origin.quote)
    is_untried = was_guessed and not (todo.rang_at or todo.done_at)
    alarms = [
        _moved(todo, alarm, now, is_untried=is_untried)
        if alarm.schedule.zone == old.key and (alarm.schedule.repeats or moments_move)
        else alarm
        for alarm in todo.alarms
    ]
    todo = with_moved_alarms(todo, alarms)
    if (deadline := todo.deadline) is None:
        return todo
    # The terminal knew the machine's zone, so its deadlines were no guess.
    moments_move = moments_move and todo.address.chat != TERMINAL
    if (series := todo.deadline_series) and series.schedule.zone == old.key:
        todo, moments_move = series_in_zone(todo, new), True
    if not (deadline.astimezone(old).time() == END_OF_DAY if todo.all_day else moments_move):
        return todo
    todo = deadline_in_zone(todo, old.key, new, now)
    if not is_untried:
        return todo
    # A notice that only the guess had put in the past is to ring after all.
    return todo.but(alarms=[each if each.next_at else armed(todo, each, now) for each in todo.alarms])


def _moved(todo: Todo, alarm: Alarm, now: datetime, *, is_untried: bool) -> Alarm:
    """The alarm on the new zone's clock, if it should move.

    `is_untried` says that it was set under a guessed zone, and has neither rung nor been done.
    """
    if alarm.fixed_zone or alarm.is_frequent or alarm.lead is not None:
        return alarm
    moved = alarm_in_zone(alarm, str(now.tzinfo), now)
    if not (moved.next_at and moved.next_at <= now):
        return moved
    if not alarm.schedule.repeats:
        return alarm  # it rings at its old time, since late is better than never
    was_over_when_set = is_untried and moved.next_at <= todo.origin.at
    return moved.but(next_at=moved.schedule.after(now) or alarm.next_at) if was_over_when_set else moved
