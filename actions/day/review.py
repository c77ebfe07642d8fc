"""The weekly review: what was done, what slipped and what has gone stale, and what can be done about each."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

from actions.context import ActionContext
from actions.day.agenda import midnight, overdue
from actions.day.finished import Finished, count_finished, finished
from actions.todos.occurrences.answers import drop_overdue
from actions.todos.operations import change_todo
from actions.todos.postponing import move_overdue
from actions.todos.save import save_todo
from store.connection import together
from store.kinds.todos import Todo
from when.due_dates import END_OF_DAY

STALE_AFTER = timedelta(days=30)
WEEK = timedelta(days=7)


@dataclass(frozen=True)
class Review:
    """What a week's review shows: the first few items of each part, and how many there are."""

    done: list[Finished]
    done_count: int
    slipped: list[Todo]
    slipped_count: int
    stale: list[Todo]
    stale_count: int


async def stale(context: ActionContext, count: int) -> list[Todo]:
    """Open to-dos that have no date, and were added or last kept over 30 days ago. The oldest first."""
    return await context.changes.find(Todo, "undated", count, high=(context.now - STALE_AFTER).timestamp())


async def count_stale(context: ActionContext) -> int:
    return await context.changes.count(Todo, "undated", high=(context.now - STALE_AFTER).timestamp())


async def count_overdue(context: ActionContext) -> int:
    return await context.changes.count(Todo, "overdue", high=context.now.timestamp())


async def review_week(context: ActionContext, first: date, most: int) -> Review:
    start, end = midnight(context, first), midnight(context, first + WEEK)
    return Review(
        *await together(
            finished(context, start, end, most),
            count_finished(context, start, end),
            overdue(context, most),
            count_overdue(context),
            stale(context, most),
            count_stale(context),
        )
    )


def keep_todo(context: ActionContext, todo: Todo) -> Todo:
    """Marks a to-do as still wanted, so that it is not stale for another 30 days."""
    return context.changes.put(todo.but(kept_at=context.now))


async def drop_todo(context: ActionContext, todo: Todo) -> None:
    """Archives a to-do. Of a repeat, only the occurrence that slipped is dropped."""
    if todo.repeats and todo.overdue_since:
        drop_overdue(context, todo)
    else:
        await change_todo(context, todo, status="archived")


async def move_to_day(context: ActionContext, todo: Todo, day: date) -> None:
    """Moves an overdue to-do to that day at the same hour, or makes one with no date due on that day."""
    if todo.overdue_since:
        await move_overdue(context, [todo], day)
    else:
        dated = todo.but(deadline=datetime.combine(day, END_OF_DAY, context.zone), all_day=True)
        await save_todo(context, dated)
