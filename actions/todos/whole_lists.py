"""Making, renaming, merging, archiving and deleting lists."""

from collections.abc import Sequence
from itertools import groupby

from actions.context import ActionContext
from actions.errors import Refused
from actions.todos.bulk import ToList, move_to_list
from actions.todos.filing import start_list
from actions.todos.filters import TodoFilter, is_unused
from actions.todos.list_names import MAX_NAME, checked_name, lists_called, namesake_of
from actions.todos.occurrences import lifecycle
from actions.todos.subtasks import settle_subtasks
from actions.todos.tree import in_list_order
from store.kinds.lists import TodoList
from store.kinds.todos import Todo
from store.pacing import paced
from store.pages import narrowed_to
from store.people import members
from store.record import HOUSEHOLD
from store.todo_indexes import list_index, name_key
from wording.catalogue import _, show_number
from wording.text import clip

MAX_ITEMS = 2000  # to-dos that one change to a whole list may reach
MAX_OTHER_NAMES = 10


async def open_on(context: ActionContext, home: TodoList) -> list[Todo]:
    """Every open to-do on a list, in its order, for a change that must reach them all."""
    view = narrowed_to(context.changes, home.space)
    with view.deciding():
        if await view.count(Todo, list_index(home.id)) > MAX_ITEMS:
            limit = show_number(MAX_ITEMS)
            raise Refused(_("A list of more than {limit} open to-dos cannot be changed in one go.", limit=limit))
        [todos] = await view.members(Todo, [list_index(home.id)])
    return in_list_order(home, todos)


async def finished_on(context: ActionContext, home: TodoList, count: int) -> list[Todo]:
    """A list's finished to-dos, the latest first."""
    return await context.changes.find(Todo, TodoFilter(home, state="done").index, count, highest_first=True)


async def may_end(context: ActionContext, home: TodoList) -> bool:
    """Whether this person may unshare or delete a list. The installation's owner stands in for one who has left."""
    if home.space != HOUSEHOLD or home.owner == context.seat.member.user:
        return True
    return context.seat.is_owner and all(
        each.user != home.owner for each in await members(context.changes, context.settings)
    )


async def refuse_unless_owner(context: ActionContext, home: TodoList) -> None:
    if not await may_end(context, home):
        raise Refused(_("Only the member who shared “{name}” can stop sharing it or remove it.", name=home.name))


def answering_to(home: TodoList, *names: str) -> TodoList:
    """The list with further names that it answers to."""
    others = {name_key(name): name for name in (*home.other_names, *names) if not home.is_called(name)}
    return home.but(other_names=list(others.values())[-MAX_OTHER_NAMES:])


async def create_list(context: ActionContext, name: str) -> TodoList:
    """An empty private list, or the person's own list of that name if there is one."""
    name, changes = checked_name(name), context.changes
    with changes.deciding():
        for each in await lists_called(changes, name):
            if each.is_called(name) and each.space == changes.scope.own:
                return changes.put(each.but(archived_at=None))
        return await start_list(context, name)


async def rename_list(context: ActionContext, home: TodoList, name: str) -> TodoList:
    """Renames a list. A shared list still answers to its old name, which the others go on using."""
    renamed = home.but(name=checked_name(name))
    with context.changes.deciding():
        if await namesake_of(context.changes, renamed):
            raise Refused(_("There is a list called “{name}” already. The two can be merged.", name=renamed.name))
    return context.changes.put(answering_to(renamed, *([home.name] if home.is_shared else [])))


async def merge_lists(context: ActionContext, home: TodoList, into: TodoList) -> TodoList:
    """Move everything from one list to another, and remove the first. Sections of the same name become one."""
    changes = context.changes
    if home.id == into.id:
        raise Refused(_("Those are the same list."))
    if home.is_shared and not into.is_shared:
        raise Refused(_("“{name}” is shared and “{into}” is not. /unshare it first.", name=home.name, into=into.name))
    await refuse_unless_owner(context, home)
    todos = await open_on(context, home)
    with changes.trial():
        async for todo in paced(await finished_on(context, home, MAX_ITEMS - len(todos))):
            if not todo.parent:  # each stays in its space, so nothing that was finished in private is shared
                changes.put(todo.on(into))
        for section, group in groupby((todo for todo in todos if not todo.parent), key=lambda todo: todo.section):
            await move_to_list(context, list(group), ToList(into, section))
        into = await changes.get(TodoList, into.id) or into
        if home.space == into.space:  # a private list's name must not lead to a shared one
            empty = [each for each in home.sections if not into.section_called(each)]
            into = answering_to(into, *home.other_names, home.name).but(sections=[*into.sections, *empty])
        changes.remove(home)
        changes.put(into)
        await settle_subtasks(context)
    return into


async def take_other_list(context: ActionContext, todos: Sequence[Todo], taken: TodoList, meant: TodoList) -> None:
    """Moves to-dos to the list that was meant.

    A list that the mistake made is removed, and its name leads to the other.
    """
    changes = context.changes
    for section, group in groupby((todo for todo in todos if not todo.parent), key=lambda todo: todo.section):
        await move_to_list(context, list(group), ToList(meant, section))
    await settle_subtasks(context)
    if await is_unused(changes, taken) and not meant.is_called(taken.name):
        changes.remove(taken)
        changes.put(answering_to(await changes.get(TodoList, meant.id) or meant, taken.name))


async def archive_list(context: ActionContext, home: TodoList) -> None:
    """Put a list away. Its open to-dos leave every view and stop ringing, until `restore_list`."""
    if home.archived_at:
        raise Refused(_("“{name}” is archived already.", name=home.name))
    async for todo in paced(await open_on(context, home)):
        if not todo.parent:
            context.changes.put(todo.but(status="archived", done_at=context.now))
    context.changes.put(home.but(archived_at=context.now))
    await settle_subtasks(context)


async def restore_list(context: ActionContext, home: TodoList) -> None:
    """Bring a list back, with the to-dos that were archived along with it."""
    archived = [todo for todo in await finished_on(context, home, MAX_ITEMS) if todo.status == "archived"]
    if not (archived or home.archived_at):
        raise Refused(_("Nothing is archived on a list called “{name}”.", name=clip(home.name, MAX_NAME)))
    context.changes.put(home.but(archived_at=None))
    async for todo in paced(archived):
        if todo.done_at == (home.archived_at or archived[0].done_at) and todo.space == home.space:
            context.changes.put(lifecycle.reopened(todo, context.now))
    await settle_subtasks(context)


async def delete_list(context: ActionContext, home: TodoList) -> None:
    """Remove a list that has nothing open. What was finished on it stays in the history."""
    await refuse_unless_owner(context, home)
    if await open_on(context, home):
        raise Refused(_("“{name}” still has open to-dos. Archive it, or move or delete them first.", name=home.name))
    context.changes.remove(home)


async def set_checklist(context: ActionContext, home: TodoList, *, is_checklist: bool) -> None:
    """Keep a list's undated items out of the view of everything, or show them there."""
    home = context.changes.put(home.but(is_checklist=is_checklist))
    async for todo in paced(await open_on(context, home)):
        context.changes.put(todo.on(home))
