"""Puts a time that is settled on a to-do: a reminder, a deadline, or notices of that deadline. Pure."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from actions.todos.occurrences import deadlines
from actions.todos.occurrences.occasions import names_an_occasion
from store.kinds.alarms import MAX_ALARMS, Alarm
from store.kinds.todos import Todo
from when import Reading, Schedule
from when.due_dates import END_OF_DAY
from when.notices import MORNING, LeadHours
from when.rules import parse_rule


def with_alarms(todo: Todo, alarms: Sequence[Alarm]) -> Todo:
    """The to-do with these reminders in place of its own.

    A new time is meant to ring, so it ends a snooze and a pause.
    """
    distinct: dict[Alarm, Alarm] = {}
    for alarm in alarms:
        distinct.setdefault(alarm.but(id=0), alarm)
    alarms = list(distinct.values())[:MAX_ALARMS]
    if todo.goal and not any(alarm.schedule.rule == "FREQ=DAILY" for alarm in alarms):  # it has fixed days now
        todo = todo.but(goal=None)
    return todo.but(alarms=alarms, snoozed_until=None, paused=False, paused_until=None, hushed_until=None)


def with_reminder(todo: Todo, reading: Reading, said_at: datetime) -> Todo:
    """The to-do with one more reminder, unless it has that one already."""
    schedule = reading.schedule
    next_at = schedule.after(said_at) if schedule.repeats else schedule.first
    alarm = Alarm(schedule=schedule, next_at=next_at, fixed_zone=reading.fixed_zone)
    is_there = any(each.but(id=0) == alarm for each in todo.alarms)
    return todo if is_there else todo.but(alarms=(*todo.alarms, alarm)[:MAX_ALARMS])


def leads_of(todo: Todo) -> tuple[timedelta, ...]:
    """How long before a to-do's deadline each of its notices rings."""
    return tuple(dict.fromkeys(alarm.lead for alarm in todo.alarms if alarm.lead is not None))


def with_leads(todo: Todo, leads: tuple[timedelta, ...], said_at: datetime, hours: LeadHours = ()) -> Todo:
    """Replace the reminders that count back from the deadline. One that is past already will not ring for it."""
    alarms = [alarm for alarm in todo.alarms if alarm.lead is None]
    of_event = any(alarm.fixed_zone for alarm in todo.alarms if alarm.lead is not None)
    hour_of = {alarm.lead: alarm.hour for alarm in todo.alarms} | dict(hours)
    id_of = {alarm.lead: alarm.id for alarm in todo.alarms}
    for lead in dict.fromkeys(leads) if todo.deadline else ():
        notice = Alarm(schedule=Schedule.once(said_at), next_at=None, lead=lead, hour=hour_of.get(lead))
        alarms.append(deadlines.armed(todo, notice.but(id=id_of.get(lead, 0), fixed_zone=of_event), said_at))
    return todo.but(alarms=alarms[:MAX_ALARMS])


def with_deadline(todo: Todo, reading: Reading | None, said_at: datetime) -> Todo:
    """Sets or clears the deadline, and its notices follow. Of a repeat, a single time moves one occurrence."""
    leads = leads_of(todo)
    if reading is None:
        todo = todo.but(deadline=None, all_day=False, deadline_series=None)
    elif not (rule := reading.schedule.rule):
        first = reading.schedule.first
        deadline = first if reading.has_time else datetime.combine(first, END_OF_DAY, first.tzinfo)
        series, passed = todo.deadline_series, next(deadlines.later_deadlines(todo, said_at, said_at), None)
        if (
            series
            and todo.deadline
            and passed
            and said_at < todo.deadline
            and passed[1].timestamp() < deadline.timestamp()
        ):
            todo = deadlines.due_at(todo, series.planned, deadline, said_at)  # those that it passes keep their dates
        else:
            todo = todo.but(deadline=deadline, all_day=not reading.has_time)
    elif parse_rule(rule).step:  # "due every two hours" can only mean a reminder
        return with_reminder(todo, reading, said_at)
    else:
        if not (todo.deadline_series or any(alarm.schedule.repeats for alarm in todo.alarms)):
            leads = leads or (timedelta(),)  # nobody would look for each new date in a list
        is_occasion = todo.is_occasion or (parse_rule(rule).frequency == "YEARLY" and names_an_occasion(todo.task))
        todo = deadlines.with_series(
            todo, reading.schedule, said_at, all_day=not reading.has_time, is_occasion=is_occasion
        )
    return with_leads(todo, leads, said_at)


def due_when_it_rings(todo: Todo, said_at: datetime) -> Todo:
    """Makes a to-do's only reminder its deadline, so that a notice can count back from it. It still rings then."""
    match [alarm for alarm in todo.alarms if alarm.next_at]:
        case [alarm] if alarm.lead is None and alarm.next_at and not (todo.deadline or alarm.is_frequent):
            reading = Reading(alarm.schedule, has_time=alarm.schedule.start.time() != MORNING)
            since = max(said_at, alarm.next_at.astimezone(said_at.tzinfo) - timedelta(seconds=1))
            return with_leads(with_deadline(todo.but(alarms=()), reading, since), (timedelta(),), said_at)
    return todo
