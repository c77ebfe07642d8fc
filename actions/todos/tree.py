"""Reading the tree of subtasks."""

from collections.abc import Sequence
from dataclasses import dataclass

from store.kinds.lists import TodoList
from store.kinds.todos import Todo
from store.todo_indexes import children_index
from store.view import View

MAX_DEPTH = 3  # a to-do, its subtasks, and theirs
MAX_SUBTASKS = 100  # directly under one to-do


@dataclass(frozen=True)
class SubtaskCount:
    done: int
    total: int


@dataclass(frozen=True)
class Branch:
    """A to-do with all of its subtasks, as a tree."""

    todo: Todo
    children: tuple["Branch", ...]

    @property
    def progress(self) -> SubtaskCount:
        return SubtaskCount(sum(not child.todo.is_open for child in self.children), len(self.children))

    @property
    def height(self) -> int:
        return 1 + max((child.height for child in self.children), default=0)

    def descendants(self) -> list[Todo]:
        """The subtasks at every level, each before its own."""
        return [todo for child in self.children for todo in (child.todo, *child.descendants())]


async def children_of(view: View, ids: Sequence[str]) -> dict[str, list[Todo]]:
    """Each to-do's direct subtasks in their order, finished ones too, by the parent's id."""
    members = await view.members(Todo, [children_index(id_) for id_ in ids])
    return dict(zip(ids, members, strict=True))


async def branches_of(view: View, todos: Sequence[Todo]) -> list[Branch]:
    children: dict[str, list[Todo]] = {}
    level = list(todos)
    while unread := [todo.id for todo in level if todo.id not in children]:
        children |= await children_of(view, unread)
        level = [child for id_ in unread for child in children[id_]]

    def grown(todo: Todo, above: frozenset[str]) -> Branch:
        above |= {todo.id}  # damaged data may hold a circle
        return Branch(todo, tuple(grown(child, above) for child in children[todo.id] if child.id not in above))

    return [grown(todo, frozenset()) for todo in todos]


async def branch_of(view: View, todo: Todo) -> Branch:
    return (await branches_of(view, [todo]))[0]


async def ancestors_of(view: View, todo: Todo) -> list[Todo]:
    """The to-do's parent, grandparent and so on, nearest first."""
    found: dict[str, Todo] = {}
    while todo.parent and todo.parent not in found and (parent := await view.get(Todo, todo.parent)):
        found[parent.id] = todo = parent
    return list(found.values())


async def progress_of(view: View, todos: Sequence[Todo]) -> dict[str, SubtaskCount]:
    """How many subtasks are done, by id, for the to-dos that have any. No subtask is read."""
    names = {todo.id: (children_index(todo.id), children_index(todo.id, only_open=True)) for todo in todos}
    counts = await view.count_each(Todo, (name for pair in names.values() for name in pair))
    pairs = ((id_, counts[every], counts[only_open]) for id_, (every, only_open) in names.items())
    return {id_: SubtaskCount(total - still_open, total) for id_, total, still_open in pairs if total}


def in_list_order(home: TodoList, todos: Sequence[Todo]) -> list[Todo]:
    """The to-dos in the order of the list's page, and then the subtasks."""
    places: dict[str | None, int] = {section: place for place, section in enumerate(home.sections)}
    return sorted(todos, key=lambda todo: (bool(todo.parent), places.get(todo.section, -1), todo.place_in_list))


def as_outline(todos: Sequence[Todo], sections: Sequence[str]) -> list[Todo]:
    """The to-dos by section and as put or added, each subtask under its parent.

    Dates play no part, so numbers stay put.
    """
    by_id = {todo.id: todo for todo in todos}
    places: dict[str | None, int] = {section: place for place, section in enumerate(sections)}

    def path(todo: Todo) -> list[tuple[int, float, str, str]]:
        chain = [todo]
        while len(chain) < MAX_DEPTH and (parent := by_id.get(chain[0].parent or "")):
            chain.insert(0, parent)
        return [
            (places.get(each.section, -1), each.place_among_subtasks, each.task.casefold(), each.id) for each in chain
        ]

    return sorted(todos, key=path)
