"""Where a to-do may stand: under which parent, in which list and section, and with which tags."""

from collections.abc import Iterable

from actions.context import ActionContext
from actions.errors import Refused
from actions.todos.filing import chosen_list, in_space
from actions.todos.list_names import same_name, tidy_name
from actions.todos.tree import MAX_DEPTH, MAX_SUBTASKS, ancestors_of, branch_of
from store.kinds.lists import TodoList
from store.kinds.todos import Todo
from store.todo_indexes import children_index, section_index
from wording.catalogue import _
from wording.text import clip

MAX_SECTION = 120
MAX_SECTIONS = 200


def tidy_tags(tags: Iterable[str]) -> tuple[str, ...]:
    """The tags without a leading # or @, and each once, whatever its letter case."""
    kept: dict[str, str] = {}
    for tag in filter(None, (" ".join(tag.strip().lstrip("@#").split()) for tag in tags)):
        kept.setdefault(tag.casefold(), tag)
    return tuple(kept.values())


async def placed(context: ActionContext, todo: Todo, stored: Todo | None, *, whole_place: bool) -> Todo:
    """The to-do on its chosen list, in that list's space, and at the end of its section or of its siblings.

    Only what changed is checked, so that an import beyond the limits can still be edited.
    """
    is_given_a_parent = bool(todo.parent) and not (stored and stored.parent == todo.parent)
    todo = todo.but(space=stored.space if stored else context.changes.scope.own)
    todo = todo if is_given_a_parent else await _on_chosen_list(context, todo, stored)
    if stored and (todo.parent, todo.list_id, todo.section) == (stored.parent, stored.list_id, stored.section):
        return todo.but(position=stored.position) if whole_place else todo
    if stored and not whole_place:
        todo = _leaving(todo, stored)
    if todo.parent:
        return await _under_parent(context, todo, todo.parent, is_new=stored is None)
    return await _in_section(context, todo, todo.section) if todo.section else todo


async def _on_chosen_list(context: ActionContext, todo: Todo, stored: Todo | None) -> Todo:
    if stored and stored.list_id:  # the name of its own list, sent back, moves nothing
        stays = todo.list_id == stored.list_id if todo.list_id else same_name(todo.list_name, stored.list_name)
        if stays:
            return todo.but(list_id=stored.list_id, list_name=stored.list_name, on_checklist=stored.on_checklist)
    home = await context.changes.get(TodoList, todo.list_id) if todo.list_id else None
    if home is None and todo.list_name and todo.list_name.strip():
        home = await chosen_list(context, todo.list_name)
    return in_space(context, todo.on(home), home.space if home else context.changes.scope.own)


def _leaving(todo: Todo, stored: Todo) -> Todo:
    """The to-do without what belonged to its old place: the section of its old list, its parent and its position."""
    keeps_section = stored.list_id == todo.list_id or todo.section != stored.section
    return todo.but(
        section=todo.section if keeps_section else None,
        parent=None if todo.parent == stored.parent else todo.parent,
        position=None if todo.position == stored.position else todo.position,
    )


def beside(context: ActionContext, todo: Todo, parent: Todo) -> Todo:
    """The subtask on its parent's list, in its parent's section and in its parent's space."""
    place = {name: getattr(parent, name) for name in ("list_id", "list_name", "on_checklist", "section")}
    return in_space(context, todo.model_copy(update=place), parent.space)


async def _under_parent(context: ActionContext, todo: Todo, parent_id: str, *, is_new: bool) -> Todo:
    changes = context.changes
    above = await ancestors_of(changes, todo)
    if todo.id in (parent_id, *(each.parent for each in above)):
        raise Refused(_("“{task}” cannot be a subtask of itself or of its own subtask.", task=clip(todo.task, 80)))
    if not above:
        raise Refused(_("The to-do that this should go under is not there."))
    parent, name = above[0], clip(above[0].task, 80)
    if todo.is_open and not parent.is_open:
        raise Refused(_("“{task}” is finished already.", task=name))
    if len(above) + (1 if is_new else (await branch_of(changes, todo)).height) > MAX_DEPTH:
        raise Refused(
            _("To-dos go {limit} levels deep, so that does not fit under “{task}”.", limit=MAX_DEPTH, task=name)
        )
    if await changes.count(Todo, children_index(parent_id)) >= MAX_SUBTASKS:
        raise Refused(_("“{task}” can have at most {limit} subtasks.", task=name, limit=MAX_SUBTASKS))
    if todo.position is None:
        last = await changes.find(Todo, children_index(parent_id), 1, highest_first=True)
        todo = todo.but(position=last[0].place_among_subtasks + 1 if last else 1)
    return beside(context, todo, parent)


def checked_section(home: TodoList, name: str) -> str:
    """The section as the list spells it, or a new name that it has room for."""
    if known := home.section_called(name := tidy_name(name)):
        return known
    if not 0 < len(name) <= MAX_SECTION:
        raise Refused(_("A section needs a name of up to {limit} characters.", limit=MAX_SECTION))
    if len(home.sections) >= MAX_SECTIONS:
        raise Refused(_("A list can have at most {limit} sections.", limit=MAX_SECTIONS))
    return name


async def _in_section(context: ActionContext, todo: Todo, name: str) -> Todo:
    """The to-do at the end of that section."""
    if not (home := await context.changes.get(TodoList, todo.list_id or "")):
        raise Refused(_("A section is part of a list. Say which list “{section}” is in.", section=clip(name, 80)))
    todo = todo.but(section=checked_section(home, name))
    if todo.position is not None:
        return todo
    last = await context.changes.find(Todo, section_index(home.id, todo.section), 1, highest_first=True)
    return todo.but(position=last[0].place_in_list + 1 if last else 1)
