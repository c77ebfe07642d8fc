"""Which list a to-do is on, and so who can see it.

Every staged to-do passes through `filed` before it is committed. It comes to be shared only where the person has just
chosen a shared list for it. Reopening it, an Undo or an import may take it out of the household, but never in.
"""

from actions.context import ActionContext
from actions.errors import Refused
from actions.todos.list_names import (
    MAX_LISTS,
    OURS,
    list_called,
    list_nearly_called,
    lists_called,
    name_for_new_list,
    tidy_name,
)
from store.changes import Changes
from store.kinds.lists import TodoList, sounds_like_a_checklist
from store.kinds.todos import Todo
from store.record import HOUSEHOLD
from wording.catalogue import _, show_number


def new_list(context: ActionContext, name: str) -> TodoList:
    """A private list that is not staged yet."""
    return TodoList(
        space=context.changes.scope.own,
        name=tidy_name(name),
        owner=context.seat.member.user,
        is_checklist=sounds_like_a_checklist(name),
    )


async def start_list(context: ActionContext, name: str) -> TodoList:
    """Stage a new private list."""
    if await context.changes.count(TodoList, "active") >= MAX_LISTS:
        raise Refused(_("There can be {limit} lists. Archive or delete one first.", limit=show_number(MAX_LISTS)))
    return context.changes.put(new_list(context, name))


async def chosen_list(context: ActionContext, name: str) -> TodoList:
    """The list that a person means by a name, made if there is none. Notes another that they may have meant."""
    changes = context.changes
    if found := await lists_called(changes, name):
        home, other = found[0], next((each for each in found[1:] if each.is_called(name) and each.is_shared), None)
    else:
        other = await list_nearly_called(changes, name)
        home = await start_list(context, await name_for_new_list(changes, name))
    if other and not other.archived_at:
        context.other_lists[home.id] = other
    elif name.startswith(OURS) and not (home.is_shared or context.seat.in_group):
        context.thought_shared = home
    return home


async def filed(context: ActionContext, todo: Todo, stored: Todo | None) -> Todo:
    """The to-do as it must be stored: on a list that exists and has its section, and in that list's space."""
    changes = context.changes
    home = await changes.get(TodoList, todo.list_id) if todo.list_id else None
    if home is None or home.space != todo.space:
        if _may_stay(todo, stored):
            return todo
        home = await _list_within_reach(context, todo, home)
    if home is None:
        return in_space(context, todo.on(None).but(section=None), changes.scope.own)
    section = todo.section and (home.section_called(todo.section) or todo.section)
    if todo.is_open:
        _open_for(changes, home, section)
    todo = todo.on(home) if section == todo.section else todo.on(home).but(section=section)
    return in_space(context, todo, home.space)


def _may_stay(todo: Todo, stored: Todo | None) -> bool:
    """Whether a to-do can be left as it is, though its list is elsewhere or gone."""
    if not todo.list_id:
        return todo.space != HOUSEHOLD and not (todo.list_name or todo.section)
    if todo.space != HOUSEHOLD:  # sharing a list leaves what was finished on it private
        return not todo.is_open
    # The sharing has just ended, and the member whose reminder it is will take it in a turn of their own.
    was_there = stored is not None and (stored.space, stored.list_id) == (HOUSEHOLD, todo.list_id)
    return was_there and bool(stored and stored.is_open and todo.is_open)


async def _list_within_reach(context: ActionContext, todo: Todo, home: TodoList | None) -> TodoList | None:
    """A list that the to-do can be on without being seen by anyone new."""
    changes = context.changes
    if home and home.space != HOUSEHOLD:
        return home
    if not todo.list_name:
        return None
    for space in dict.fromkeys((todo.space, changes.scope.own)):
        if found := await list_called(changes, todo.list_name, space=space):
            return found
    # A private twin of a shared list would catch everything that the person adds under that name from then on.
    return None if todo.list_id else changes.put(new_list(context, todo.list_name))


def _open_for(changes: Changes, home: TodoList, section: str | None) -> None:
    """Readies a list for an open to-do: it is not archived, and has that to-do's section."""
    sections = home.sections if not section or section in home.sections else (*home.sections, section)
    if home.archived_at or sections != home.sections:
        changes.put(home.but(archived_at=None, sections=sections))


def in_space(context: ActionContext, todo: Todo, space: str) -> Todo:
    """The to-do, made fit for that space.

    The household gets no private message, and a private to-do rings for its one reader.
    """
    if space == HOUSEHOLD and (todo.origin.quote or todo.origin.source):
        todo = todo.but(origin=todo.origin.but(quote="", source=None))
    if todo.space == HOUSEHOLD != space:
        todo = todo.but(turns=(), address=context.address)
    return todo if todo.space == space else todo.but(space=space)
