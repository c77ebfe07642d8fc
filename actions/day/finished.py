"""What was finished, and when. A series stays open, so each occurrence that is done leaves a record."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

from actions.context import ActionContext, Agency
from store.changes import Edit
from store.connection import together
from store.kinds.completions import Completion
from store.kinds.todos import Todo
from wording.catalogue import current_locale

OCCURRENCES_KEPT = timedelta(days=400)
MAX_TAKEN_BACK = 500  # occurrences that were done in the same instant, as a bulk change does them


@dataclass(frozen=True)
class Finished:
    at: datetime  # in the person's zone
    task: str
    todo_id: str
    list_name: str | None
    repeats: bool
    outside: bool  # its words are not the person's


def week_of(day: date) -> date:
    """The first day of the week that holds `day`, as the reader counts weeks."""
    return day - timedelta(days=(day.weekday() - current_locale().first_weekday) % 7)


async def finished(
    context: ActionContext, start: datetime | None, end: datetime, count: int, *, skip: int = 0
) -> list[Finished]:
    """What was done from `start` until before `end`, the latest first. Archived to-dos do not count."""
    low, high, view = start.timestamp() if start else 0, end.timestamp() - 0.001, context.changes
    todos, occurrences = await together(
        view.find(Todo, "finished", skip + count, low=low, high=high, highest_first=True),
        view.find(Completion, "at", skip + count, low=low, high=high, highest_first=True),
    )
    zone = context.zone
    found = [
        Finished(todo.done_at.astimezone(zone), todo.task, todo.id, todo.list_name, todo.repeats, todo.origin.outside)
        for todo in todos
        if todo.done_at
    ]
    found += [
        Finished(each.at.astimezone(zone), each.task, each.todo, each.list_name, True, each.outside)
        for each in occurrences
    ]
    found.sort(key=lambda each: -each.at.timestamp())
    return found[skip : skip + count]


async def count_finished(context: ActionContext, start: datetime, end: datetime) -> int:
    low, high, view = start.timestamp(), end.timestamp() - 0.001, context.changes
    return sum(
        await together(
            view.count(Todo, "finished", low=low, high=high), view.count(Completion, "at", low=low, high=high)
        )
    )


async def note_occurrences(context: ActionContext, edits: list[Edit[Todo]]) -> None:
    """Records a `Completion` for each repeat that was just ticked.

    Undo sets `done_at` back, which removes the record.
    """
    for edit in edits:
        before, after = edit.before, edit.after
        if not (before and after and before.is_open and after.is_open) or before.done_at == after.done_at:
            continue
        if after.done_at and not (before.done_at and before.done_at > after.done_at):
            if not _is_said_again(context, before, after):
                context.changes.put(_completion(after, after.done_at))
        elif context.agency is Agency.UNDO and before.done_at:
            stamp = before.done_at.timestamp()
            for each in await context.changes.find(Completion, "at", MAX_TAKEN_BACK, low=stamp, high=stamp):
                if each.todo == before.id:
                    context.changes.remove(each)


def _is_said_again(context: ActionContext, before: Todo, after: Todo) -> bool:
    """Whether this is a second "done" on one day that uses up no occurrence."""
    was_done_today = before.done_at and before.done_at.astimezone(context.zone).date() == context.now.date()
    return bool(was_done_today) and (before.alarms, before.deadline) == (after.alarms, after.deadline)


def _completion(todo: Todo, at: datetime) -> Completion:
    return Completion(
        space=todo.space,
        todo=todo.id,
        task=todo.task,
        list_name=todo.list_name,
        outside=todo.origin.outside,
        at=at,
        expires_at=at + OCCURRENCES_KEPT,
    )
