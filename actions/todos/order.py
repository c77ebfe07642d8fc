"""Putting to-dos in order by hand: within a section of a list, or under one parent."""

from actions.context import ActionContext
from actions.errors import Refused
from store.kinds.todos import Todo
from store.todo_indexes import children_index, section_index
from store.view import View
from wording.catalogue import _

MAX_ORDERED = 500


async def siblings_of(view: View, todo: Todo) -> list[Todo]:
    """The open to-dos that a to-do can change places with, itself included, in their order."""
    index = (
        children_index(todo.parent, only_open=True) if todo.parent else section_index(todo.list_id or "", todo.section)
    )
    if index not in todo.indexes():
        raise Refused(_("Only open to-dos on a list, and subtasks, can be put in order."))
    if len(found := await view.find(Todo, index, MAX_ORDERED + 1)) > MAX_ORDERED:
        raise Refused(_("A list of more than {limit} to-dos cannot be put in order by hand.", limit=MAX_ORDERED))
    return found


async def put_at(context: ActionContext, todo: Todo, place: int) -> Todo:
    """Move a to-do among its siblings. `place` counts from 0, and one past either end means that end."""
    siblings = await siblings_of(context.changes, todo)
    ordered = [each for each in siblings if each.id != todo.id]
    ordered.insert(max(place, 0), todo)
    if [each.id for each in ordered] == [each.id for each in siblings]:
        return todo
    positions = sorted({each.position for each in siblings if each.position is not None})
    if len(positions) < len(siblings):  # the first time, every one gets a number
        positions = [*range(1, len(ordered) + 1)]
    for each, position in zip(ordered, positions, strict=True):
        if each.position != position:
            context.changes.put(each.but(position=position))
    return await context.changes.get(Todo, todo.id) or todo
