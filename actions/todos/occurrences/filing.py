"""Stores how occurrences ended. Every commit calls it, so no door can end one without leaving the record."""

from collections.abc import Iterable

from actions.context import ActionContext
from store.changes import Changes, Edit
from store.kinds.alarms import occurrence_id
from store.kinds.completions import Completion
from store.kinds.occurrences import MAX_KEPT, EndedOccurrence, outcomes_index, record_id
from store.kinds.todos import Todo

MAX_DONE_AT_ONCE = 500  # as a bulk change does them


async def file_outcomes(context: ActionContext, edits: Iterable[Edit[Todo]]) -> None:
    """Turns the outcomes that staged to-dos carry into records, which go wherever their to-do goes."""
    changes, left = context.changes, dict[str, str | None]()
    # An Undo brings them back where they were, while their to-do may come back on a list that is private by now.
    brought_back = {edit.after.todo for edit in changes.joined_edits(EndedOccurrence) if edit.after}
    left |= {todo.id: todo.space for todo in await changes.get_many(Todo, brought_back)}
    for edit in edits:
        before, after = edit.before, edit.after
        space = after.space if after else None
        if before and before.space != space:
            left[edit.record.id] = space
        if after and after.outcomes:
            await _file(changes, after)
    for records in await changes.members(EndedOccurrence, list(map(outcomes_index, left))) if left else ():
        for record in records:
            if (space := left[record.todo]) != record.space:
                changes.remove(record)
                if space:
                    changes.put(record.but(space=space))


async def _file(changes: Changes, todo: Todo) -> None:
    outcomes = {record_id(todo.id, occurrence_id(each.reminder, each.planned)): each for each in todo.outcomes}
    todo = todo.but(outcomes=())
    for old in await changes.get_many(EndedOccurrence, outcomes):
        changes.remove(old)
        if old.outcome.state == "done" and outcomes[old.id].state != "done":
            await _take_back_completion(changes, old)
    for id_, outcome in outcomes.items():
        if outcome.state:
            changes.put(EndedOccurrence(id=id_, space=todo.space, todo=todo.id, outcome=outcome))
    changes.put(todo)
    if (excess := await changes.count(EndedOccurrence, outcomes_index(todo.id)) - MAX_KEPT) > 0:
        for old in await changes.find(EndedOccurrence, outcomes_index(todo.id), excess):
            changes.remove(old)


async def _take_back_completion(changes: Changes, old: EndedOccurrence) -> None:
    """Takes an occurrence that is no longer done off the list of what was ticked off."""
    stamp = old.outcome.at.timestamp()
    ticked = await changes.find(Completion, "at", MAX_DONE_AT_ONCE, low=stamp, high=stamp)
    if completion := next((each for each in ticked if each.todo == old.todo), None):
        changes.remove(completion)
