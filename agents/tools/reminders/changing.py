"""One verb applied to one to-do."""

from datetime import datetime
from typing import Literal, assert_never

from agents.context import Context
from agents.memory import ringing
from agents.tools.base import ToolError
from store.kinds.todos import Todo

Verb = Literal["done", "snooze", "skip", "pause", "resume"]


def change(
    context: Context, todo: Todo, verb: Verb, until: datetime | None = None, *, rang: bool | None = None
) -> Todo:
    """Stage it, or raise `ToolError`. `rang` says whether the occurrence that rang is meant, where that is known."""
    now = context.now
    if not todo.is_open:
        raise ToolError(f"“{todo.task}” is finished already.")
    match verb:
        case "done":
            todo = ringing.completed(todo, now)
        case "snooze":
            soon = datetime.fromtimestamp(now.timestamp() + ringing.SNOOZE.total_seconds(), now.tzinfo)
            todo = ringing.snoozed(todo, until or soon, now)
        case "skip":
            if not todo.repeats:
                raise ToolError(f"“{todo.task}” does not repeat, so there is nothing to skip. /list can delete it.")
            todo = ringing.skipped(todo, now, the_one_that_rang=rang)
        case "pause":
            if not (todo.next_reminder or todo.paused):
                raise ToolError(f"“{todo.task}” has no reminder to come, so there is nothing to pause.")
            todo = ringing.paused(todo, until)
        case "resume":
            if not todo.paused:
                raise ToolError(f"“{todo.task}” is not paused.")
            todo = ringing.resumed(todo, now)
        case _:
            assert_never(verb)
    return context.changes.put(todo)
