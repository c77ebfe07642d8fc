"""What others owe the person. It is kept apart from what they must do, and its reminder is when to chase."""

from actions.context import ActionContext
from store.kinds.todos import Todo


async def waiting_for(context: ActionContext, limit: int, skip: int = 0) -> tuple[list[Todo], int]:
    """A page of what others owe the person, the next to chase first, and how many there are in all."""
    changes = context.changes
    return await changes.find(Todo, "waiting", limit, skip=skip), await changes.count(Todo, "waiting")
