"""Repairs subtasks that no list showed, which two changes at once could leave up to format 2."""

from store.kinds.todos import Todo
from store.migrations.run import Migration


async def mend_trees(migration: Migration) -> None:
    """Let a subtask stand alone if its parent is gone, is finished while it is open, or lies under it."""
    for space in migration.spaces:
        stored = await migration.read(space, Todo)
        todos = {todo.id: todo for todo in stored}
        for todo in stored:
            if todo.parent and _is_hidden(todo, todos):
                todos[todo.id] = todo.but(parent=None, position=None)
        await migration.replace((todo, todos[todo.id]) for todo in stored)


def _is_hidden(todo: Todo, todos: dict[str, Todo]) -> bool:
    parent, passed = todos.get(todo.parent or ""), set[str]()
    if parent is None or (todo.is_open and not parent.is_open):
        return True
    while parent and parent.id not in passed:
        passed.add(parent.id)
        parent = todos.get(parent.parent or "")
    return todo.id in passed
