"""Deadlines that repeat, and the reminders that count back from a deadline. Pure; `now` is in the person's zone."""

import heapq
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from itertools import islice, takewhile
from zoneinfo import ZoneInfo

from store.kinds.alarms import DEADLINE, MAX_ALARMS, Alarm, DeadlineSeries, Ending, MovedDeadline, Outcome
from store.kinds.todos import Todo
from when import Schedule
from when.due_dates import END_OF_DAY, local_due
from when.notices import DAY, MORNING
from when.zones import wall_clock

MAX_MISSED_AT_ONCE = 100  # that are recorded after a long silence


def notice_at(deadline: datetime, all_day: bool, lead: timedelta, hour: time | None) -> datetime:
    """When a notice rings, in the zone of `deadline`.

    Whole days keep the clock time across a clock change; hours are elapsed time.
    """
    anchor = datetime.combine(deadline, MORNING, deadline.tzinfo) if all_day else deadline
    if lead % DAY:
        return (anchor.astimezone(UTC) - lead).astimezone(anchor.tzinfo)
    return min(datetime.combine(anchor - lead, hour, anchor.tzinfo), deadline) if hour else anchor - lead


def _due_at(series: DeadlineSeries, occurrence: datetime, now: datetime) -> datetime:
    if series.all_day:
        return datetime.combine(occurrence, END_OF_DAY, now.tzinfo)
    return occurrence.astimezone(now.tzinfo)


def later_deadlines(todo: Todo, since: datetime, now: datetime) -> Iterator[tuple[datetime, datetime]]:
    """The occurrences after the current one that are due after `since`, each with its deadline."""
    if not (todo.deadline and (series := todo.deadline_series)):
        return iter(())
    moved = sorted((each for each in series.moved if each.due > since), key=lambda each: each.due)
    return heapq.merge(
        ((each.planned, each.due.astimezone(now.tzinfo)) for each in moved),
        _by_rule(series, max(since.astimezone(UTC), todo.deadline), now),
        key=lambda pair: pair[1].timestamp(),
    )


def _by_rule(series: DeadlineSeries, since: datetime, now: datetime) -> Iterator[tuple[datetime, datetime]]:
    occurrence: datetime | None = max(series.current, since - 2 * DAY)
    while occurrence and (occurrence := series.schedule.after(occurrence)):
        if (due := _due_at(series, occurrence, now)) > since:
            yield occurrence, due


def armed(todo: Todo, alarm: Alarm, now: datetime, since: datetime | None = None) -> Alarm:
    """The notice, set to its first time after `since` or now: for this deadline or, once that is past, a later one."""
    if alarm.lead is None or todo.deadline is None:
        return alarm
    since, series = (since or now).astimezone(UTC), todo.deadline_series
    moment = notice_at(local_due(todo.deadline, now.tzinfo, todo.all_day), todo.all_day, alarm.lead, alarm.hour)
    if moment <= since and series and not series.schedule.from_completion:
        later = later_deadlines(todo, since + alarm.lead - DAY, now)
        notices = (notice_at(due, series.all_day, alarm.lead, alarm.hour) for _, due in later)
        moment = next((each for each in notices if each > since), moment)
    return alarm.but(schedule=Schedule.once(moment), next_at=moment if moment > since else None)


def all_armed(todo: Todo, now: datetime) -> Todo:
    """The to-do with each notice of its deadline set to its next time."""
    return todo.but(alarms=[armed(todo, alarm, now) for alarm in todo.alarms])


def with_series(todo: Todo, schedule: Schedule, now: datetime, *, all_day: bool, is_occasion: bool = False) -> Todo:
    """The to-do with a repeating deadline, due at the schedule's next occurrence. The caller must arm the notices."""
    current = schedule.after(now) or schedule.first
    was_moved, zone = todo.deadline_series.moved if todo.deadline_series else (), ZoneInfo(schedule.zone)
    moved = tuple(
        each for each in was_moved if each.planned < current or wall_clock(each.planned, zone) in schedule.skipped
    )
    series = DeadlineSeries(schedule=schedule, current=current, all_day=all_day, is_occasion=is_occasion, moved=moved)
    return todo.but(deadline_series=series, deadline=_due_at(series, current, now), all_day=all_day)


def _at(todo: Todo, planned: datetime, due: datetime) -> Todo:
    """The to-do with that later occurrence as the one to be done next."""
    if not (series := todo.deadline_series):
        return todo
    others = tuple(each for each in series.moved if each.planned != planned)
    if others == series.moved:
        series = series.but(current=planned, instead_of=None)
    else:
        series = series.but(moved=others, instead_of=planned)
    return todo.but(deadline_series=series, deadline=due, all_day=series.all_day)


def with_outcome(todo: Todo, planned: datetime, due: datetime, state: Ending | None, now: datetime) -> Todo:
    """The to-do with a note of how an occurrence of its repeating deadline ended, for the commit to file."""
    wall = wall_clock(planned, ZoneInfo(todo.deadline_series.schedule.zone)) if todo.deadline_series else None
    outcome = Outcome(reminder=DEADLINE, planned=planned, due=due, wall=wall, state=state, at=now)
    return todo.but(outcomes=(*todo.outcomes, outcome))


def _passed(todo: Todo, state: Ending, now: datetime) -> Todo:
    """Notes how the current occurrence ended. An occasion just passes, and cannot be missed."""
    if not (todo.deadline and (series := todo.deadline_series)) or (series.is_occasion and state == "missed"):
        return todo
    if series.schedule.from_completion and todo.deadline > now:  # the next one may well fall on the same day
        return with_outcome(todo, now, now, state, now)
    return with_outcome(todo, series.planned, todo.deadline, state, now)


def without_later(todo: Todo, planned: datetime, now: datetime) -> Todo:
    """Takes an occurrence after the current one out of the series."""
    if not (series := todo.deadline_series):
        return todo
    schedule, wall = series.schedule, wall_clock(planned, ZoneInfo(series.schedule.zone))
    if planned > series.current and wall not in schedule.skipped:
        schedule = replace(schedule, skipped=(*schedule.skipped, wall))
    moved = tuple(each for each in series.moved if each.planned != planned)
    return all_armed(todo.but(deadline_series=series.but(schedule=schedule, moved=moved)), now)


def due_at(todo: Todo, planned: datetime, due: datetime, now: datetime) -> Todo:
    """The to-do with one occurrence of its deadline due at another time. Whichever is then first is to be done next."""
    if not (todo.deadline and (series := todo.deadline_series)):
        return todo
    if planned != series.planned:
        todo = without_later(todo, planned, now)
    series, old = todo.deadline_series or series, todo.deadline or due
    dates = {each.planned: each.due for each in series.moved} | {series.planned: old, planned: due}
    waiting = tuple(MovedDeadline(planned=each, due=at) for each, at in dates.items())
    first = min(waiting, key=lambda each: each.due)
    # What has passed since an overdue one does not get ahead of it.
    by_rule = (
        None if series.schedule.from_completion else next(_by_rule(series, max(old, now.astimezone(UTC)), now), None)
    )
    coming = by_rule if by_rule and by_rule[1] < first.due else (first.planned, first.due)
    todo = _at(todo.but(deadline_series=series.but(moved=waiting)), *coming)
    return all_armed(todo, now)


def has_room_for_a_move(todo: Todo) -> bool:
    return len(todo.deadline_series.moved if todo.deadline_series else todo.alarms) < MAX_ALARMS


def moved_on(todo: Todo, now: datetime, state: Ending = "missed") -> Todo:
    """The to-do with its current deadline ended, and due at the next one to come. After the last, it is closed."""
    if not ((series := todo.deadline_series) and (old := todo.deadline)):
        return todo
    todo = _passed(todo, state, now)
    closed = todo.but(status="archived" if state == "skipped" else "done", done_at=now)
    if series.schedule.from_completion:
        schedule = series.schedule.restarted(now)
        if schedule.after(now) is None:
            return closed
        todo = with_series(todo, schedule, now, all_day=series.all_day, is_occasion=series.is_occasion)
    else:
        overtaken = takewhile(lambda pair: pair[1].timestamp() <= now.timestamp(), later_deadlines(todo, old, now))
        for planned, due in () if series.is_occasion else list(islice(overtaken, MAX_MISSED_AT_ONCE)):
            todo = with_outcome(todo, planned, due, "missed", now)
        todo = todo.but(deadline_series=series.but(moved=[each for each in series.moved if each.due > now]))
        if not (following := next(later_deadlines(todo, now, now), None)):
            return closed.but(outcomes=todo.outcomes)
        todo = _at(todo, *following)
    alarms = [
        alarm.but(next_at=alarm.schedule.after(old)) if alarm.next_at and alarm.next_at <= old else alarm
        for alarm in todo.alarms
    ]
    return all_armed(todo.but(alarms=[each for each in alarms if each.next_at or each.lead is not None]), now)


def caught_up(todo: Todo, now: datetime) -> Todo:
    """Moves an overdue deadline on when a ring is about a later one. Those that were never ticked off are missed."""
    series = todo.deadline_series
    if not (series and todo.deadline and todo.deadline < now) or series.schedule.from_completion:
        return todo
    ringing = [alarm for alarm in todo.alarms if alarm.next_at and alarm.next_at <= now]
    for occurrence, due in later_deadlines(todo, todo.deadline, now):
        halfway = due - (due - (todo.deadline or due)) / 2
        notices = (
            halfway if alarm.lead is None else notice_at(due, series.all_day, alarm.lead, alarm.hour)
            for alarm in ringing
            if alarm.lead is not None or alarm.schedule.repeats
        )
        if not any(each.timestamp() <= now.timestamp() for each in notices):
            break
        todo = _at(_passed(todo, "missed", now), occurrence, due)
        if due.timestamp() >= now.timestamp():
            break
    return todo.but(outcomes=todo.outcomes[-MAX_MISSED_AT_ONCE:])


def is_silent(todo: Todo, now: datetime) -> bool:
    """Whether a to-do's deadline would pass without a ring."""
    if not (todo.is_open and todo.deadline and todo.deadline > now) or todo.paused or todo.unanswered:
        return False
    return not todo.rings_by_default and (todo.next_reminder is None or todo.next_reminder > todo.deadline)


def with_ring_before_deadline(todo: Todo, now: datetime) -> Todo:
    """The to-do with a ring before its deadline: on the day, or within the hour when that morning is over."""
    if todo.deadline is None:
        return todo
    hour = None if todo.all_day else MORNING
    notice = Alarm(schedule=Schedule.once(now), next_at=None, lead=timedelta(), hour=hour)
    notice = armed(todo, notice, now)
    others = [alarm for alarm in todo.alarms if alarm.lead != timedelta()]
    if notice.next_at and notice.next_at <= todo.deadline:
        return todo.but(alarms=[*others, notice])
    # To the half hour for a date, so that those typed one after another ring in one message.
    minute = now.minute - now.minute % 30 if todo.all_day else now.minute
    began = now.replace(minute=minute, second=0, microsecond=0).astimezone(UTC)
    soon = min(began + timedelta(hours=1), todo.deadline)
    kept = [alarm for alarm in todo.alarms if alarm.next_at or alarm.lead is None]
    ring = Alarm(schedule=Schedule.once(soon.astimezone(now.tzinfo)), next_at=soon)
    if todo.deadline_series or soon <= now:
        return todo.but(alarms=[*kept, ring])
    # As a notice, since nobody chose that hour: a reminder's time counts as an appointment in a plan.
    return todo.but(alarms=[*others, ring.but(lead=timedelta(), hour=ring.schedule.start.time())])
