"""Applies a change to a to-do's reminders. A change alters what it names and keeps the rest."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from actions.context import ActionContext
from actions.todos.occurrences import changes, lifecycle, timeline
from actions.todos.times.drafts import Draft, OpenTime, add_leads, add_readings
from actions.todos.times.notice_changes import moved_notices
from actions.todos.times.setting import with_alarms
from store.kinds.alarms import Alarm
from store.kinds.todos import Todo
from when import InThePast, Reading, Unreadable
from when.causes import Cause
from when.changes import TimeChange
from when.moving import as_said, moved
from when.moving_series import earlier_today, is_about_series, moved_series, repeating
from when.notices import LeadHours

MAX_CHOICES = 4
MAX_A_DAY = 24  # occurrences of one alarm

Option = tuple[Reading, Todo]  # how a choice is shown, and what it leaves


@dataclass(frozen=True)
class NewReminders:
    """All of a to-do's reminders, said anew."""

    phrase: str = ""  # only to quote in a question
    kept: tuple[Alarm, ...] = ()  # those that were repeated word for word
    leads: tuple[timedelta, ...] = ()
    lead_hours: LeadHours = ()
    times: tuple[tuple[Reading, ...], ...] = ()  # the readings of each
    hours: tuple[TimeChange, ...] = ()  # the same times, when each names only an hour
    problem: Unreadable | None = None


def change_reminders(context: ActionContext, draft: Draft, change: TimeChange | NewReminders) -> Draft:
    """The draft with its reminders changed, or with the question that must be answered first."""
    try:
        if isinstance(change, NewReminders):
            return _replace_reminders(context, draft, change)
        if todo := moved_notices(draft.todo, change, context.now):
            return draft.but(todo=todo)
        options = _options(draft.todo, change, context.now)
    except Unreadable as error:
        return draft.asking(
            OpenTime(field="remind", phrase=change.phrase, cause=str(error), problem=error.problem, is_change=True)
        )
    if len(options) == 1:
        return draft.but(todo=options[0][1])
    readings, outcomes = zip(*((reading, todo.alarms) for reading, todo in options[:MAX_CHOICES]), strict=True)
    question = OpenTime(field="remind", phrase=change.phrase, readings=readings, outcomes=outcomes, is_change=True)
    return draft.asking(question)


def shift_fixed_reminders(context: ActionContext, draft: Draft, change: TimeChange) -> Draft:
    """Moves the reminders that do not count back from the deadline."""
    leads = [alarm for alarm in draft.todo.alarms if alarm.lead is not None]
    if not (fixed := [alarm for alarm in draft.todo.alarms if alarm.lead is None]):
        return draft
    draft = change_reminders(context, draft.but(todo=draft.todo.but(alarms=fixed)), change)
    return draft.but(todo=draft.todo.but(alarms=[*draft.todo.alarms, *leads]))


def _replace_reminders(context: ActionContext, draft: Draft, new: NewReminders) -> Draft:
    """Sets all of a to-do's reminders anew.

    A repeat stays, unless another replaces it or it is all that was left out.
    """
    if new.problem:
        raise new.problem
    todo, kept, times = draft.todo, list(new.kept), new.times
    series = [alarm for alarm in todo.alarms if alarm.schedule.repeats and alarm.next_at]
    has_repeat = any(each.schedule.repeats for each in kept) or any(choices[0].schedule.repeats for choices in times)
    if series and not has_repeat and new.hours:
        times = tuple(tuple(_moved_series(todo, series[0], hour, context.now)) for hour in new.hours)
    elif series and not has_repeat and (times or new.leads):
        kept += series
    elif new.hours and not kept and len(live := _still_to_ring(todo)) == 1:
        times = tuple(tuple(moved(_ring_of(todo, live[0]), True, hour)) for hour in new.hours)
    draft = draft.but(todo=with_alarms(todo, kept))
    for readings in times:
        draft = add_readings(draft, "remind", readings, context.said_at, new.phrase)
    return add_leads(draft, new.leads, context.said_at, new.lead_hours) if new.leads else draft


def _options(todo: Todo, change: TimeChange, now: datetime) -> list[Option]:
    """Each thing that the change may mean, with the to-do that it would leave."""
    live = _still_to_ring(todo)
    series = [alarm for alarm in live if alarm.schedule.repeats]
    if change.exact or not (live or todo.alarms):
        if (change.shift or change.day_shift) and todo.space and not todo.snoozed_until:
            raise Unreadable(Cause.NO_REMINDER, change.phrase)
        readings = moved(todo.snoozed_until, True, change) if todo.snoozed_until else as_said(change)
        return [_option(todo, todo.alarms, reading, change) for reading in readings]
    if series:
        return _series_options(todo, series, change, now)
    targets = live or [max(todo.alarms, key=lambda alarm: _ring_of(todo, alarm))]
    if change.shift:
        return [_all_shifted(todo, targets, change, now)]
    if change.repeats:
        fixed = [alarm for alarm in todo.alarms if alarm.lead is None] or todo.alarms
        return [_option(todo, fixed, each, change) for each in repeating(_ring_of(todo, targets[0]), change)]
    if len(targets) == 1 or not (change.is_day or change.is_time_of_day):
        return [_option(todo, todo.alarms, each, change) for each in moved(_ring_of(todo, targets[0]), True, change)]
    return _one_of(todo, targets, change, now)


def _series_options(todo: Todo, series: list[Alarm], change: TimeChange, now: datetime) -> list[Option]:
    singles = [
        alarm
        for alarm in _still_to_ring(todo)
        if not (alarm.schedule.repeats or alarm.instead_of) and alarm.lead is None
    ]
    if change.reach == "once" and not change.repeats:
        gone = [alarm for alarm in todo.alarms if alarm.schedule.repeats or alarm.instead_of]
        coming = lifecycle.next_alarm(todo.but(alarms=gone)) or series[0]
        return [_option(todo, gone, each, change) for each in moved(_ring_of(todo, coming), True, change)]
    if change.repeats:
        gone = [alarm for alarm in todo.alarms if alarm.lead is None and not alarm.instead_of] or series
        return [_option(todo, gone, each, change) for each in _moved_series(todo, series[0], change, now)]
    if about := [alarm for alarm in series if is_about_series(alarm.schedule, change)]:
        if change.shift or change.is_ending:
            return [_all_shifted(todo, [*about, *(singles if change.shift else ())], change, now)]
        return _one_of(todo, about, change, now)
    if singles and change.reach is None:
        return _one_of(todo, singles, change, now)
    return _one_occurrence(todo, change, now)


def _one_of(todo: Todo, alarms: list[Alarm], change: TimeChange, now: datetime) -> list[Option]:
    """A choice for each alarm that the change could be about."""
    options: dict[Reading, Todo] = {}
    problems = []
    for alarm in alarms:
        try:
            found = [_option(todo, [alarm], each, change) for each in _moved_alarm(todo, alarm, change, now)]
        except Unreadable as error:
            problems.append(error)
            continue
        if options.keys() & dict(found).keys():
            raise Unreadable(Cause.FITS_SEVERAL, change.phrase, len(alarms))
        options |= found
    if not options:
        raise problems[0]
    return list(options.items())


def _all_shifted(todo: Todo, alarms: list[Alarm], change: TimeChange, now: datetime) -> Option:
    readings = [_moved_alarm(todo, alarm, change, now)[0] for alarm in alarms]
    new = {alarm: _alarm(reading, change, alarm) for alarm, reading in zip(alarms, readings, strict=True)}
    for alarm, single in new.items():  # "an hour before", made earlier, still follows its deadline
        if alarm.lead is not None and single.next_at and not alarm.schedule.repeats:
            lead = alarm.lead + (alarm.schedule.first.astimezone(UTC) - single.next_at)
            new[alarm] = single.but(lead=lead if lead >= timedelta() and not alarm.hour else None)
    return readings[0], with_alarms(todo, [new.get(alarm, alarm) for alarm in todo.alarms])


def _one_occurrence(todo: Todo, change: TimeChange, now: datetime) -> list[Option]:
    """The choices for moving one occurrence: that on the named day, or else the one ringing, or else the next."""
    todo = lifecycle.resumed(todo, now)
    found = _on_named_day(todo, change)
    if not found and (rang := todo.snoozed_until or todo.unanswered) and lifecycle.is_ringing(todo, now):
        readings = moved(rang, True, change)
        if len(readings) > 1:
            raise Unreadable(Cause.MORNING_OR_EVENING, change.phrase)
        return [(readings[0], todo.but(snoozed_until=readings[0].schedule.first))]
    if (coming := lifecycle.next_alarm(todo)) is None:
        raise InThePast(Cause.HAS_ENDED)
    alarm, at = found or (coming, _ring_of(todo, coming))
    return [
        (reading, changes.moved(todo, timeline.of_alarm(alarm, at, "upcoming"), reading.schedule.first, now))
        for reading in moved(at, True, change)
    ]


def _on_named_day(todo: Todo, change: TimeChange) -> tuple[Alarm, datetime] | None:
    if change.reach == "one" or change.is_day or not (change.parts and change.parts.names_day and change.readings):
        return None
    said = change.readings[0].schedule.first
    midnight = said.replace(hour=0, minute=0, second=0) - timedelta(seconds=1)
    that_day = [
        (alarm, at)
        for alarm in _still_to_ring(todo)
        for at in alarm.schedule.upcoming(max(midnight, _ring_of(todo, alarm) - timedelta(seconds=1)), MAX_A_DAY)
        if at.astimezone(said.tzinfo).date() == said.date()
    ]
    return min(that_day, key=lambda pair: abs(pair[1].timestamp() - said.timestamp()), default=None)


def _moved_alarm(todo: Todo, alarm: Alarm, change: TimeChange, now: datetime) -> list[Reading]:
    if alarm.schedule.repeats and alarm.next_at:
        return _moved_series(todo, alarm, change, now)
    return moved(_ring_of(todo, alarm), True, change)


def _moved_series(todo: Todo, alarm: Alarm, change: TimeChange, now: datetime) -> list[Reading]:
    today = earlier_today(alarm.schedule, now)
    was_done = todo.done_at and todo.done_at.astimezone(now.tzinfo).date() == now.date()
    coming = alarm.next_at if alarm.next_at and alarm.next_at > now else alarm.schedule.after(now)
    if coming is None:
        raise InThePast(Cause.HAS_ENDED)
    return moved_series(alarm.schedule, coming, change, None if was_done else today)


def _still_to_ring(todo: Todo) -> list[Alarm]:
    return [alarm for alarm in todo.alarms if alarm.next_at]


def _ring_of(todo: Todo, alarm: Alarm) -> datetime:
    """When an alarm rings next, or else when it rang last or is snoozed until."""
    return alarm.next_at or todo.snoozed_until or alarm.unanswered or alarm.schedule.first


def _alarm(reading: Reading, change: TimeChange, old: Alarm | None) -> Alarm:
    schedule = reading.schedule
    next_at = schedule.after(change.speaker.now) if schedule.repeats else schedule.first
    keeps_zone = old is not None and old.fixed_zone and old.schedule.zone == schedule.zone and not change.exact
    return Alarm(
        id=old.id if old else 0, schedule=schedule, next_at=next_at, fixed_zone=reading.fixed_zone or keeps_zone
    )


def _option(todo: Todo, gone: Sequence[Alarm], reading: Reading, change: TimeChange) -> Option:
    others = [alarm for alarm in todo.alarms if alarm not in gone]
    return reading, with_alarms(todo, [_alarm(reading, change, next(iter(gone), None)), *others])
