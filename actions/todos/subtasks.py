"""What a change to a to-do means for its list, its subtasks and its parent.

Every commit calls `settle_subtasks`, and so do the reads that a door shows its outcome from. No door calls it.
"""

from actions.context import ActionContext, Agency
from actions.todos.filing import filed
from actions.todos.list_names import keep_names_apart
from actions.todos.occurrences import lifecycle
from actions.todos.occurrences.goals import skipping_met_weeks
from actions.todos.placing import beside
from actions.todos.times.next_round import for_next_round
from actions.todos.tree import Branch, ancestors_of, branches_of
from store.changes import Changes, Edit
from store.kinds.lists import TodoList
from store.kinds.todos import Todo
from store.pacing import paced
from store.record import Record
from store.view import R


def todo_edits(changes: Changes) -> list[Edit[Todo]]:
    return changes.joined_edits(Todo)


async def settle_subtasks(context: ActionContext) -> None:
    """File each staged to-do, and bring its tree into line. Calling it again changes nothing more."""
    changes, settled = context.changes, context.changes.settled
    if any(_is_unsettled(edit, settled) for edit in changes.joined_edits(TodoList)):
        settled.clear()
    with changes.deciding():
        while edits := _unsettled(changes, settled):
            await file_todos(context, edits)
            edits = _unsettled(changes, settled)
            settled |= {edit.record.id: edit.after for edit in edits}
            await _settle(context, edits)
        await keep_names_apart(changes)
    settled |= {edit.record.id: edit.after for edit in changes.joined_edits(TodoList)}


async def as_it_stands(context: ActionContext, todo: Todo) -> Todo | None:
    """Returns the to-do as the changes so far leave it: it may have been finished or deleted along with its parent."""
    await settle_subtasks(context)
    return await context.changes.get(Todo, todo.id)


async def file_todos(context: ActionContext, edits: list[Edit[Todo]]) -> None:
    with context.changes.deciding():
        async for edit in paced(edits):
            if (
                edit.after
                and (todo := await filed(context, skipping_met_weeks(edit.after), edit.before)) is not edit.after
            ):
                context.changes.replace(edit.after, todo)


def _unsettled(changes: Changes, settled: dict[str, Record | None]) -> list[Edit[Todo]]:
    return [edit for edit in todo_edits(changes) if _is_unsettled(edit, settled)]


def _is_unsettled(edit: Edit[R], settled: dict[str, Record | None]) -> bool:
    known = settled.get(edit.record.id, edit)
    return known is not edit.after and known != edit.after


async def _settle(context: ActionContext, edits: list[Edit[Todo]]) -> None:
    reaching = [edit for edit in edits if _reaches_down(edit)]
    # What a subtask was told itself counts for more than what its parent passes on.
    ticked = {
        edit.record.id
        for edit in todo_edits(context.changes)
        if not edit.before or _finishing(edit.before) != _finishing(edit.after)
    }
    branches = await branches_of(context.changes, [edit.record for edit in reaching])
    async for edit, branch in paced(zip(reaching, branches, strict=True)):
        await _pass_down(context, edit, branch, ticked)
    for edit in edits:
        if (todo := edit.after) and todo.parent and _reaches_up(edit.before, todo):
            await _hold_on(context, todo)


def concerns_tree(edit: Edit[Todo]) -> bool:
    """Whether an edit can affect the to-do's subtasks or its parent."""
    return _reaches_down(edit) or bool(edit.before and edit.after and _reaches_up(edit.before, edit.after))


def _finishing(todo: Todo | None) -> object:
    return todo and (todo.is_open, todo.done_at, todo.deadline_series and todo.deadline_series.current)


def _place(todo: Todo) -> tuple[str | None, ...]:
    return todo.space, todo.list_id, todo.section


def _reaches_down(edit: Edit[Todo]) -> bool:
    before, after = edit.before, edit.after
    if before is None or after is None:
        return before is not None
    return _finishing(before) != _finishing(after) or _place(before) != _place(after)


def _reaches_up(before: Todo | None, after: Todo) -> bool:
    if before is None or before.parent != after.parent:
        return True
    return (after.is_open and not before.is_open) or bool(after.parent and _place(before) != _place(after))


async def _pass_down(context: ActionContext, edit: Edit[Todo], branch: Branch, ticked: set[str]) -> None:
    changes, before, parent = context.changes, edit.before, edit.after
    is_undo = context.agency is Agency.UNDO  # it holds the images of all that it should touch
    for found in branch.descendants():
        if before is None or (todo := await changes.get(Todo, found.id)) is None:
            continue
        if parent is None and not is_undo:
            changes.remove(todo)
        elif parent is None or (is_undo and not parent.is_open and todo.is_open):
            changes.put(todo.but(parent=None, position=None) if todo.parent == before.id else todo)
        else:
            followed = todo if is_undo or todo.id in ticked else _following(context, todo, before, parent)
            changes.replace(todo, beside(context, followed, parent))


def _following(context: ActionContext, todo: Todo, before: Todo, parent: Todo) -> Todo:
    if not parent.is_open:
        if not (before.is_open and todo.is_open):
            return todo
        closed = lifecycle.completed(todo, context.now, "all") if parent.status == "done" else todo
        return closed.but(status=parent.status, done_at=parent.done_at)
    if not before.is_open:  # those come back that were closed along with it
        comes_back = todo.done_at == before.done_at
    else:  # a series has moved on to its next time
        has_passed = context.agency is Agency.CLOCK and before.deadline_series != parent.deadline_series
        is_ticked = parent.repeats and parent.done_at not in (None, before.done_at)
        if comes_back := todo.status == "done" and (has_passed or is_ticked):
            todo = for_next_round(todo, before, parent, context.now)
    return lifecycle.reopened(todo, context.now) if comes_back and not todo.is_open else todo


async def _hold_on(context: ActionContext, changed: Todo) -> None:
    """Reopens a subtask's parents, moves it beside them, or detaches it, so that lists can show it.

    A subtask must have a parent that is there, and open if the subtask is.
    """
    changes = context.changes
    if (todo := await changes.get(Todo, changed.id)) is None or not todo.parent:
        return
    above = await ancestors_of(changes, todo)
    # Following a parent into another space would share it, or take it from those who share it.
    if not above or above[0].space != todo.space or any(each.parent == todo.id for each in above):
        changes.put(todo.but(parent=None, position=None))
    elif todo.is_open and not above[0].is_open:
        for each in above:
            changes.put(each if each.is_open else lifecycle.reopened(each, context.now))
    elif _place(todo) != _place(above[0]):
        changes.put(beside(context, todo, above[0]))
