"""Finishing a to-do, and answering its reminder."""

from datetime import datetime, timedelta
from typing import Literal, assert_never

from actions.context import ActionContext
from actions.errors import Refused
from actions.todos.occurrences import lifecycle, quiet
from actions.todos.occurrences.lifecycle import WhichDone
from store.kinds.todos import Todo
from wording.catalogue import _

Verb = Literal["done", "snooze", "skip", "pause", "resume"]


def complete_todo(context: ActionContext, todo: Todo, which: WhichDone | None = None) -> Todo:
    refuse_unless_open(todo)
    return context.changes.put(lifecycle.completed(todo, context.now, which))


def drop_overdue(context: ActionContext, todo: Todo) -> Todo:
    """Drops the overdue occurrence or deadline of a repeating to-do. The repeat goes on."""
    if todo.deadline_series:
        return context.changes.put(lifecycle.skipped(todo, context.now, the_one_that_rang=True))
    alarms = [alarm for alarm in todo.alarms if alarm.lead is None]
    return context.changes.put(todo.but(deadline=None, all_day=False, alarms=alarms))


def reopen_todo(context: ActionContext, todo: Todo) -> Todo:
    return todo if todo.is_open else context.changes.put(lifecycle.reopened(todo, context.now))


def set_quiet_override(context: ActionContext, todo: Todo, *, ignore: bool) -> Todo:
    refuse_unless_open(todo)
    return context.changes.put(quiet.overriding(todo, context.now, ignore=ignore))


def answer_reminder(
    context: ActionContext,
    todo: Todo,
    verb: Verb,
    until: datetime | timedelta | None = None,
    *,
    rang: bool | None = None,
) -> Todo:
    """Ticks, snoozes, skips, pauses or resumes a reminder.

    `rang` says whether the occurrence that rang is meant, where that is known.
    """
    refuse_unless_open(todo)
    now = context.now
    if until and verb not in ("snooze", "pause"):
        raise Refused(_("Only a snooze or a pause lasts until a time, so nothing was changed."))
    match verb:
        case "done":
            is_one_of_several = not todo.repeats and rang is None and lifecycle.is_ringing(todo, now)
            return complete_todo(context, todo, "past" if rang or is_one_of_several else None)
        case "snooze":
            todo = lifecycle.snoozed(todo, until or lifecycle.SNOOZE, now, rang=rang)
        case "skip":
            if not todo.is_done_in_parts:
                raise Refused(
                    _("“{task}” does not repeat, so there is nothing to skip. /list can delete it.", task=todo.task)
                )
            todo = lifecycle.skipped(todo, now, the_one_that_rang=rang)
        case "pause":
            if not (todo.next_reminder or todo.paused):
                raise Refused(_("“{task}” has no reminder to come, so there is nothing to pause.", task=todo.task))
            todo = lifecycle.paused(todo, now + until if isinstance(until, timedelta) else until, now)
        case "resume":
            if not todo.paused:
                raise Refused(_("“{task}” is not paused.", task=todo.task))
            todo = lifecycle.resumed(todo, now)
        case _:
            assert_never(verb)
    return context.changes.put(todo)


def refuse_unless_open(todo: Todo) -> None:
    if not todo.is_open:
        raise Refused(_("“{task}” is finished already.", task=todo.task))
