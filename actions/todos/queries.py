"""Reading lists: a page of a filter, and every list with its count. None gets slower as to-dos pile up."""

import math
from collections import Counter
from dataclasses import dataclass

from actions.context import ActionContext
from actions.todos.filters import EVERYTHING, TodoFilter
from actions.todos.tree import SubtaskCount, progress_of
from memory_schemas import MAX_TAGS
from store.connection import together
from store.kinds.lists import TodoList
from store.kinds.todos import UNDATED, Todo
from store.pages import groups_of, narrowed_to
from store.record import HOUSEHOLD
from store.todo_indexes import children_index, list_index, name_key, section_index, tags_index
from store.view import View

MAX_TAGS_LISTED = 500  # for each position in a to-do's tags: first, second and so on


@dataclass(frozen=True)
class TodoRow:
    todo: Todo
    progress: SubtaskCount | None = None
    parent: Todo | None = None


@dataclass(frozen=True)
class TodoPage:
    rows: tuple[TodoRow, ...]
    total: int
    number: int  # from 0
    size: int

    @property
    def pages(self) -> int:
        return math.ceil(self.total / self.size)


@dataclass(frozen=True)
class ListSummary:
    list: TodoList
    count: int  # of its open to-dos, without their subtasks


def _highest(context: ActionContext, which: TodoFilter) -> float:
    return context.now.timestamp() if which.state == "overdue" else math.inf


async def count_todos(context: ActionContext, which: TodoFilter) -> int:
    return await context.changes.count(Todo, which.index, high=_highest(context, which))


async def find_todos(context: ActionContext, which: TodoFilter, count: int, skip: int = 0) -> list[Todo]:
    """The to-dos that a filter finds: a list in its own order, finished ones latest first, and others soonest first.

    Without a filter, the person's own come before the household's.
    """
    changes, index = context.changes, which.index
    if which.list and which.is_outline:
        return await _in_sections(changes, which.list, count, skip)
    if which != EVERYTHING or not changes.scope.household:
        high, is_done = _highest(context, which), which.state == "done"
        return await changes.find(Todo, index, count, skip=skip, high=high, highest_first=is_done)
    own, shared = narrowed_to(changes, changes.scope.own), narrowed_to(changes, HOUSEHOLD)
    todos, (owned, others) = await together(
        own.find(Todo, index, count, skip=skip), together(own.count(Todo, index), shared.count(Todo, index))
    )
    if others and len(todos) < count:
        todos += await shared.find(Todo, index, count - len(todos), skip=max(0, skip - owned))
    return todos


async def _in_sections(view: View, home: TodoList, count: int, skip: int) -> list[Todo]:
    indexes = [section_index(home.id, section) for section in (None, *home.sections)]
    view = narrowed_to(view, home.space or view.scope.own)
    if not home.sections:
        return await view.find(Todo, indexes[0], count, skip=skip)
    pages = []
    for index, size in (await view.count_each(Todo, indexes)).items():
        if (taken := min(count, size - skip)) > 0:
            pages.append(view.find(Todo, index, taken, skip=skip))
            count -= taken
        skip = max(0, skip - size)
    return [todo for page in await together(*pages) for todo in page]


async def flat_page(
    context: ActionContext, which: TodoFilter, count: int, skip: int = 0, parent: str = ""
) -> tuple[list[Todo], int]:
    """A page for programs, with the subtasks too or only those of one `parent`, and how many there are."""
    if not which.is_outline:
        return await find_todos(context, which, count, skip), await count_todos(context, which)
    index = children_index(parent) if parent else list_index(which.list.id) if which.list else "open"
    return await context.changes.find(Todo, index, count, skip=skip), await context.changes.count(Todo, index)


async def rows_of(view: View, todos: list[Todo]) -> tuple[TodoRow, ...]:
    """Each to-do with its parent and the progress of its subtasks."""
    progress, found = await together(
        progress_of(view, todos), view.get_many(Todo, {todo.parent for todo in todos if todo.parent})
    )
    parents = {parent.id: parent for parent in found}
    return tuple(TodoRow(todo, progress.get(todo.id), parents.get(todo.parent or "")) for todo in todos)


async def page_of_todos(context: ActionContext, which: TodoFilter, number: int, size: int) -> TodoPage:
    """One page of what a filter finds. A page past the end gives the last one."""
    number = max(number, 0)
    todos = await find_todos(context, which, size, number * size)
    # Reading the page may set a damaged to-do aside, so it is counted afterwards.
    rows, total = await together(rows_of(context.changes, todos), count_todos(context, which))
    if number and not todos:
        return await page_of_todos(context, which, min(number, math.ceil(total / size)) - 1, size)
    return TodoPage(rows, total, number, size)


async def all_lists(view: View, *, archived: bool = False) -> list[ListSummary]:
    """The lists in use, or the archived ones, by name."""
    [lists] = await view.members(TodoList, ["archived" if archived else "active"])
    counts = await view.count_each(Todo, (TodoFilter(each).index for each in lists))
    return [ListSummary(each, counts[TodoFilter(each).index]) for each in by_name(lists)]


def by_name(lists: list[TodoList]) -> list[TodoList]:
    return sorted(lists, key=lambda each: (name_key(each.name), each.is_shared))


async def checklists(view: View) -> list[ListSummary]:
    """The checklists that hold something which the view of everything leaves out, each with how much."""
    [lists] = await view.members(TodoList, ["checklists"])
    counts = await view.count_each(Todo, (TodoFilter(each).index for each in lists), low=UNDATED)
    return [ListSummary(each, count) for each in by_name(lists) if (count := counts[TodoFilter(each).index])]


async def all_tags(view: View) -> list[tuple[str, int]]:
    """The tags in use, by name, each with its number of open to-dos."""
    counts, spellings = Counter[str](), dict[str, str]()
    places = await together(*(groups_of(view, Todo, tags_index(place), MAX_TAGS_LISTED) for place in range(MAX_TAGS)))
    for place, groups in enumerate(places):
        for todo, count in groups:
            counts[spellings.setdefault(todo.tags[place].casefold(), todo.tags[place])] += count
    return [(spellings[key], counts[spellings[key]]) for key in sorted(spellings)]


async def owed_by_others(context: ActionContext, limit: int, skip: int = 0) -> tuple[list[Todo], int]:
    """A page of what others owe the person, the next to chase first, and how many there are in all."""
    changes = context.changes
    return await changes.find(Todo, "waiting", limit, skip=skip), await changes.count(Todo, "waiting")
