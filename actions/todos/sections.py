"""Adding, renaming, ordering and removing the sections of a list."""

from actions.context import ActionContext
from actions.errors import Refused
from actions.todos.bulk import ToList, move_to_list
from actions.todos.list_names import tidy_name
from actions.todos.placing import checked_section
from actions.todos.subtasks import settle_subtasks
from actions.todos.whole_lists import open_on
from store.kinds.lists import TodoList
from store.kinds.todos import Todo
from store.pacing import paced
from wording.catalogue import _
from wording.text import clip


def add_section(context: ActionContext, home: TodoList, name: str) -> TodoList:
    """Adds a section at the end of a list, unless the list has it already."""
    return context.changes.put(home.but(sections=list(dict.fromkeys((*home.sections, checked_section(home, name))))))


def move_section(context: ActionContext, home: TodoList, name: str, place: int) -> TodoList:
    """Moves a section within its list. `place` counts from 0, and one past either end means that end."""
    name = _existing(home, name)
    sections = [each for each in home.sections if each != name]
    sections.insert(max(place, 0), name)
    return context.changes.put(home.but(sections=sections))


async def rename_section(context: ActionContext, home: TodoList, name: str, new_name: str) -> TodoList:
    """Renames a section. If another section has the new name, the two become one."""
    name = _existing(home, name)
    others = _without(home, name)
    new_name, todos = checked_section(others, new_name), await _in_section(context, home, name)
    if new_name in others.sections:
        await move_to_list(context, todos, ToList(home, new_name))
        home = others
    else:
        async for todo in paced(todos):
            context.changes.put(todo.but(section=new_name))
        home = home.but(sections=[new_name if each == name else each for each in home.sections])
    return await _settled(context, home)


async def remove_section(context: ActionContext, home: TodoList, name: str) -> TodoList:
    """Removes a section. Its to-dos stay on the list."""
    name = _existing(home, name)
    async for todo in paced(await _in_section(context, home, name)):
        context.changes.put(todo.but(section=None, position=None))
    return await _settled(context, _without(home, name))


def _existing(home: TodoList, name: str) -> str:
    if (found := home.section_called(tidy_name(name))) is None:
        raise Refused(_("“{name}” has no section called “{section}”.", name=home.name, section=clip(name, 80)))
    return found


def _without(home: TodoList, name: str) -> TodoList:
    return home.but(sections=[each for each in home.sections if each != name])


async def _in_section(context: ActionContext, home: TodoList, name: str) -> list[Todo]:
    return [todo for todo in await open_on(context, home) if todo.section == name and not todo.parent]


async def _settled(context: ActionContext, home: TodoList) -> TodoList:
    context.changes.put(home)
    await settle_subtasks(context)
    return home
