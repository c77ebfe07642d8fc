"""Finds the times in a change that only repeat what is stored, as when a program sends back what it has read."""

from datetime import timedelta

from actions.context import ActionContext
from actions.todos.occurrences.named import occurrences_between
from actions.todos.times.change import TimesChange
from actions.todos.times.deadline_changes import change_deadline
from actions.todos.times.drafts import Draft
from actions.todos.times.reminder_changes import NewReminders, change_reminders
from store.kinds.todos import Todo
from when import Schedule
from when.changes import TimeChange
from when.due_dates import local_due

TIMES_COMPARED = 8
SECOND = timedelta(seconds=1)


async def unchanged_times(context: ActionContext, todo: Todo, change: TimesChange) -> set[str]:
    """The fields of a change that only repeat what is stored.

    Applied anew, they would take back a tick, shift a notice or end a repeat.
    """
    if await _ticks_again(context, todo, change):
        return {"status", "done", "deadline", "remind"}
    same = set[str]()
    if todo.space and "deadline" in change and _is_its_deadline(context, todo, change["deadline"]):
        same.add("deadline")
    if todo.space and "remind" in change and _are_its_reminders(context, todo, change["remind"]):
        same.add("remind")
    return same


async def _ticks_again(context: ActionContext, todo: Todo, change: TimesChange) -> bool:
    """Whether a change ticks a series and sends the time of an occurrence that is done, as a repeated request does."""
    to = change.get("deadline" if todo.deadline_series else "remind")
    is_a_tick = change.get("status") == "done" or change.get("done") in ("past", "next")
    if not (is_a_tick and todo.repeats and isinstance(to, TimeChange) and to.exact and len(to.readings) == 1):
        return False
    named = to.readings[0].schedule.first.astimezone(context.zone)
    return any(
        each.state == "done" and (abs(each.due - named) < SECOND or not to.readings[0].has_time)
        for each in await occurrences_between(context, todo, named.date(), named.date())
    )


def _exact_time(to: TimeChange | NewReminders) -> float | None:
    is_exact = isinstance(to, TimeChange) and to.exact and len(to.readings) == 1 and to.readings[0].has_time
    return to.readings[0].schedule.first.timestamp() if isinstance(to, TimeChange) and is_exact else None


def _rhythm(context: ActionContext, schedule: Schedule) -> object:
    """A key that is equal for schedules that differ only in when they were set."""
    return schedule.rule, schedule.zone, schedule.from_completion, schedule.upcoming(context.now, TIMES_COMPARED)


def _is_its_deadline(context: ActionContext, todo: Todo, to: TimeChange | None) -> bool:
    if to is None or todo.deadline is None:
        return to is None and todo.deadline is None
    if (moment := _exact_time(to)) and abs(moment - todo.deadline.timestamp()) < 1:
        return True
    if to.exact and todo.all_day and len(to.readings) == 1 and not to.readings[0].has_time:
        return to.readings[0].schedule.start.date() == local_due(todo.deadline, context.zone, all_day=True).date()
    draft = change_deadline(context, Draft(todo=todo), to)
    old, new = todo.deadline_series, draft.todo.deadline_series
    if draft.open or len(draft.todo.alarms) > len(todo.alarms):
        return False
    if old and new and to.repeats:
        return old.all_day == new.all_day and _rhythm(context, old.schedule) == _rhythm(context, new.schedule)
    return (todo.deadline, todo.all_day, old) == (draft.todo.deadline, draft.todo.all_day, new)


def _are_its_reminders(context: ActionContext, todo: Todo, to: TimeChange | NewReminders | None) -> bool:
    if to is None:
        rings_somehow = todo.alarms or todo.snoozed_until or todo.rings_by_default
        return not (rings_somehow or todo.paused or todo.nag_every or todo.escalate)
    if not todo.next_reminder:  # naming its time again is the way to wake one that is paused or finished
        return False
    if (moment := _exact_time(to)) and abs(moment - todo.next_reminder.timestamp()) < 1:
        return True
    if todo.address != context.address:  # whoever sets a reminder gets it, even at the same time
        return False

    def rings(each: Todo) -> list[object]:
        return [
            (alarm.lead, alarm.hour, alarm.next_at, alarm.fixed_zone, _rhythm(context, alarm.schedule))
            for alarm in sorted(each.alarms, key=lambda alarm: alarm.id)
        ]

    draft = change_reminders(context, Draft(todo=todo), to)
    is_same_snooze = draft.todo.snoozed_until in (None, todo.snoozed_until)
    return (
        not draft.open and is_same_snooze and draft.todo.deadline == todo.deadline and rings(draft.todo) == rings(todo)
    )
