"""Moving a to-do to another day or time, whichever of its times that takes."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime

from actions.context import ActionContext
from actions.errors import Refused
from actions.todos.occurrences import changes, lifecycle
from actions.todos.occurrences.answers import refuse_unless_open
from actions.todos.occurrences.named import refuse_if_full
from actions.todos.occurrences.timeline import Occurrence
from actions.todos.operations import TodoChange, change_todo
from actions.todos.stranded_reminders import bring_along, left_behind
from actions.todos.times.drafts import Draft
from actions.todos.times.setting import leads_of
from store.kinds.alarms import DEADLINE
from store.kinds.todos import Todo
from when import Reading, Schedule, Unreadable
from when.changes import Shift, TimeChange
from when.due_dates import END_OF_DAY, local_due
from when.grammar.parts import Parts
from when.moments import Speaker
from when.moving import moved as times_after
from when.notices import MORNING
from wording.catalogue import _
from wording.repeats import show_reading
from wording.text import listed
from wording.unreadable import show_unreadable


def to_day(context: ActionContext, day: date) -> TimeChange:
    """The change that moves a to-do to a day, at the same time of day.

    Where that time has passed, a deadline gets the whole day and a reminder the next hour.
    """
    now = context.now
    if day < now.date():
        raise Refused(_("That day has passed already."))
    next_hour = Shift(seconds=3600).applied(now.replace(minute=0, second=0, microsecond=0))
    fallback = next_hour if day == now.date() else datetime.combine(day, MORNING, now.tzinfo)
    readings = (Reading(Schedule.once(fallback), has_time=False),)
    return TimeChange(Speaker(now, day_first=True), readings=readings, parts=Parts(dates=(day,)))


def to_moment(context: ActionContext, moment: datetime) -> TimeChange:
    """The change that sets exactly that time."""
    reading = Reading(Schedule.once(moment.astimezone(context.zone)))
    return TimeChange(Speaker(context.now, day_first=True), readings=(reading,), exact=True)


async def move_occurrence(context: ActionContext, todo: Todo, occurrence: Occurrence, to: TimeChange) -> Todo:
    """Gives one occurrence another time. What `to` does not name stays: "Friday" keeps the hour."""
    refuse_unless_open(todo)
    if to.repeats or to.is_ending or to.reach == "all":
        raise Refused(_("One occurrence moves to one time. To change how it repeats, change the to-do."))
    try:
        due = local_due(occurrence.due, context.zone, occurrence.all_day)
        readings = times_after(due, not occurrence.all_day, to, is_of_a_repeat=bool(occurrence.planned))
    except Unreadable as error:
        raise Refused(show_unreadable(error)) from None
    if len(readings) > 1:
        choices = listed((show_reading(each, context.now) for each in readings), "or")
        raise Refused(_("Nothing was moved: that could mean {readings}. Say it again with one.", readings=choices))
    [reading], now = readings, context.now
    at = reading.schedule.first
    if occurrence.reminder == DEADLINE and not occurrence.planned:
        outcome = await move_todo(context, todo, TimeChange(to.speaker, readings=(reading,), exact=True))
        if isinstance(outcome, Draft):
            raise Refused(outcome.open[0].show_cause())
        return outcome
    if not reading.has_time:
        usual = END_OF_DAY if occurrence.all_day else occurrence.due.astimezone(context.zone).time()
        kept = datetime.combine(at, usual, context.zone)
        at = kept if kept > now else at
    elif occurrence.all_day and at.astimezone(context.zone).time() != END_OF_DAY:
        raise Refused(_("“{task}” is due on whole days. Name a day, without a time.", task=todo.task))
    if at.timestamp() <= now.timestamp() and at.timestamp() != occurrence.due.timestamp():
        raise Refused(_("That time has passed. Pick another."))
    refuse_if_full(todo, occurrence)
    after = changes.moved(todo, occurrence, at.astimezone(context.zone), now)
    # A reminder's new time is meant to ring.
    return context.changes.put(
        after if after == todo or occurrence.reminder == DEADLINE else lifecycle.resumed(after, now)
    )


async def move_todo(context: ActionContext, todo: Todo, to: TimeChange) -> Todo | Draft:
    """Moves a to-do's deadline, with the reminders that it would leave behind, or else its reminder.

    Of a series, it moves one occurrence. A to-do with neither gets a deadline.
    """
    if to.is_day and len(to.readings) == 1 and not (to.all_day or to.reach or to.maybe_shift):
        to = to_day(context, to.readings[0].schedule.first.date())
    if todo.repeats and not (to.repeats or to.reach or to.is_ending):
        to = replace(to, reach="one")
    change: TodoChange = {"remind": to} if todo.alarms and not todo.deadline else {"deadline": to}
    has_rung_by_itself = any(alarm.unanswered and alarm.lead is None for alarm in todo.alarms)
    if has_rung_by_itself and not (todo.repeats or todo.next_set_time or to.shift):
        change["remind"] = to
    moved = await change_todo(context, todo, **change)
    if isinstance(moved, Todo) and moved.deadline and (left := left_behind(todo, moved, context.now)) and left.to:
        return await bring_along(context, moved, left.at, left.to, moved.deadline)
    return moved


async def replace_deadline(context: ActionContext, todo: Todo, to: TimeChange) -> Todo | Draft:
    """Sets a to-do's deadline.

    An exact change takes the place of a repeat too. Reminders that count back from the deadline follow it.
    """
    if to.exact and (to.repeats or todo.deadline_series):
        todo = todo.but(deadline=None, deadline_series=None)
    return await change_todo(context, todo, deadline=to)


async def move_overdue(context: ActionContext, todos: Sequence[Todo], day: date) -> None:
    """Moves overdue to-dos to a day: their deadlines, and single reminders that rang unanswered."""
    to = to_day(context, day)
    for todo in todos:
        change: TodoChange = {"deadline": to} if todo.deadline else {}
        if todo.unanswered and not (todo.repeats or todo.next_set_time) and len(leads_of(todo)) < len(todo.alarms):
            change["remind"] = to
        await change_todo(context, todo, **change)
