"""The part of a change to a to-do that concerns its status, its deadline and its reminders."""

from datetime import timedelta
from typing import TypedDict

from actions.context import ActionContext
from actions.todos.occurrences import lifecycle
from actions.todos.occurrences.lifecycle import WhichDone
from actions.todos.times.deadline_changes import change_deadline
from actions.todos.times.drafts import Draft
from actions.todos.times.reminder_changes import NewReminders, change_reminders, shift_fixed_reminders
from actions.todos.times.setting import with_alarms, with_deadline
from memory_schemas import Status
from store.kinds.todos import Todo
from when.changes import TimeChange


class TimesChange(TypedDict, total=False):
    """A change to a to-do's status and times. What is absent stays as it is, and None clears a field."""

    nag_every: timedelta | None
    escalate: bool
    status: Status
    done: WhichDone | None
    deadline: TimeChange | None
    remind: TimeChange | NewReminders | None


def with_status_and_times(context: ActionContext, todo: Todo, change: TimesChange) -> Draft:
    """The to-do after the change, not yet staged, with any question that its times leave open."""
    return _with_times(context, Draft(todo=_with_status(context, todo, change)), change)


def _with_status(context: ActionContext, todo: Todo, change: TimesChange) -> Todo:
    status = "done" if change.get("done") else change.get("status", todo.status)
    if status == todo.status:
        return todo
    if status == "done":
        return lifecycle.completed(todo, context.now, change.get("done"))
    if status == "archived":
        return todo.but(status=status, done_at=context.now)
    return todo.but(status=status) if todo.is_open else lifecycle.reopened(todo, context.now, status)


def _with_times(context: ActionContext, draft: Draft, change: TimesChange) -> Draft:
    todo, deadline, remind = draft.todo, change.get("deadline"), change.get("remind")
    if "remind" in change and not todo.whose_turn:
        todo = todo.but(address=context.address)
    if "remind" in change or ("deadline" in change and deadline is None):
        keeps_its_deadline = todo.deadline is not None and change.get("deadline", todo.deadline) is not None
        todo = todo.but(silent=keeps_its_deadline and remind is None)
    if "remind" in change and remind is None:
        todo = with_alarms(todo, ()).but(nag_every=change.get("nag_every"), escalate=change.get("escalate", False))
    if "deadline" in change and deadline is None:
        todo = with_deadline(todo, None, context.said_at)
    draft = draft.but(todo=todo)
    # Moved by the same amount as the deadline, the reminders that count back from it must not move twice.
    if deadline and deadline.shift and isinstance(remind, TimeChange) and remind.shift == deadline.shift:
        return shift_fixed_reminders(context, change_deadline(context, draft, deadline), remind)
    draft = change_deadline(context, draft, deadline) if deadline else draft
    if isinstance(remind, TimeChange) and not todo.alarms:  # in place of the one that a repeating deadline brings
        draft = draft.but(todo=draft.todo.but(alarms=[each for each in draft.todo.alarms if each.lead is None]))
    draft = change_reminders(context, draft, remind) if remind else draft
    if remind and todo.space and not draft.todo.is_open and not change.keys() & {"status", "done"}:
        return draft.but(todo=lifecycle.reopened(draft.todo, context.now))  # or the new time would never ring
    return draft
