"""Making the deadlines of earlier releases ring."""

from datetime import UTC, datetime

from store.kinds.deadline_rings import DeadlineRing
from store.kinds.todos import Todo
from store.migrations.run import Migration

AT_ONCE = datetime(1970, 1, 1, tzinfo=UTC)


async def ring_deadlines(migration: Migration) -> None:
    """Gives a default ring to each deadline that lacks one, due at once.

    The running bot knows the time and the zone, so it chooses when each rings, and drops those that have passed.
    """
    for space in migration.spaces:
        todos = await migration.read(space, Todo)
        await migration.replace(
            (None, DeadlineRing(id=todo.id, space=space, address=todo.address, at=AT_ONCE))
            for todo in todos
            if todo.rings_by_default and not todo.rang_at
        )
