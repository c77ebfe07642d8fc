"""Which list a to-do of format 2 is on."""

from collections.abc import Iterable

from store.kinds.lists import TodoList
from store.kinds.todos import Todo
from store.record import HOUSEHOLD
from store.todo_indexes import name_key


class Shelf:
    """Every space's lists, by name."""

    def __init__(self) -> None:
        self._lists: dict[tuple[str, str], TodoList] = {}
        self._personal: set[str] = set()  # the spaces from which the household can be seen

    def add(self, lists: Iterable[TodoList], *, space: str, is_personal: bool) -> None:
        self._lists |= {(each.space, name_key(each.name)): each for each in lists}
        self._personal |= {space} if is_personal else set()

    def called(self, name: str, space: str) -> TodoList | None:
        return self._lists.get((space, name_key(name)))

    def shared_within_reach(self, name: str, space: str) -> TodoList | None:
        return self.called(name, HOUSEHOLD) if space in self._personal else None

    def filed(self, todo: Todo) -> Todo:
        """The to-do with its list's id. One finished before its list was shared names that list, and stays private."""
        if todo.list_id or not todo.list_name:
            return todo
        home = self.called(todo.list_name, todo.space)
        if home is None and not todo.is_open:
            home = self.shared_within_reach(todo.list_name, todo.space)
        if home is None:
            return todo
        return todo.on(home).but(section=todo.section and (home.section_called(todo.section) or todo.section))
