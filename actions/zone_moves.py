"""Setting the home zone. Many to-dos move in batches, so that no commit holds up other people."""

import asyncio
from functools import partial
from zoneinfo import ZoneInfo

from actions.commit import commit_in_batches
from actions.context import ActionContext
from actions.preferences import set_preferences
from actions.todos.times.home_zone import rezoned
from store import undo
from store.batches import in_batches
from store.changes import Edit
from store.indexes import digest
from store.kinds.todos import Todo
from store.kinds.zone_moves import ZoneMove, ZoneMovePart
from store.view import View

STAGED_AT_MOST = 40
PART_RECORDS = 25


async def set_home_zone(context: ActionContext, zone: str) -> ZoneMove | None:
    """Sets the home zone, and stages the to-dos that move with it.

    Any past `STAGED_AT_MOST` are committed here, and counted in the result.
    """
    old, was_guessed = context.home_zone, not context.knows_home_zone
    await set_preferences(context, zone=zone)
    changes, now = context.changes, context.now.astimezone(ZoneInfo(zone))

    def moved(todo: Todo) -> Todo:
        is_theirs = context.seat.in_group or todo.address.user == context.address.user
        return rezoned(todo, old, now, was_guessed=was_guessed) if todo.is_open and is_theirs else todo

    def moving(todos: list[Todo]) -> list[str]:
        return [todo.id for todo in todos if moved(todo) != todo]

    # The same on every try, so that one which follows a crash moves nothing twice.
    move_id = digest(f"{context.address.user} {context.origin.at.timestamp()} {old.key} {zone}")[:12]
    parts, done = await _progress(context, move_id)
    ids: list[str] = []
    async for todos in in_batches(changes, Todo):
        ids += await asyncio.to_thread(moving, [todo for todo in todos if todo.id not in done])

    async def move_part(number: int, some: list[str], batch: ActionContext) -> None:
        for todo in await batch.changes.get_many(Todo, some):
            batch.changes.put(moved(todo))
        swaps = undo.swaps_for([Edit(edit.after, edit.before) for edit in batch.changes.edits()])
        batch.changes.put(ZoneMovePart(id=f"{move_id}:{number}", swaps=swaps, expires_at=now + undo.UNDO_LASTS))

    batches = [ids[start : start + PART_RECORDS] for start in range(STAGED_AT_MOST, len(ids), PART_RECORDS)]
    if batches:
        await commit_in_batches(context, (partial(move_part, *each) for each in enumerate(batches, parts)))
    for todo in await changes.get_many(Todo, ids[:STAGED_AT_MOST]):
        changes.put(moved(todo))
    if not (count := len(done) + len(ids[STAGED_AT_MOST:])):
        return None
    await changes.get(ZoneMove, move_id)
    return changes.put(ZoneMove(id=move_id, parts=parts + len(batches), moved=count, expires_at=now + undo.UNDO_LASTS))


async def _progress(context: ActionContext, move_id: str) -> tuple[int, set[str]]:
    """How many parts an earlier try committed, and the to-dos in them."""
    parts, done = 0, set[str]()
    while part := await View(context.changes.store, context.seat.scope).get(ZoneMovePart, f"{move_id}:{parts}"):
        parts += 1
        done.update(swap.id for swap in part.swaps)
    return parts, done


async def move_back(context: ActionContext, move: ZoneMove) -> int:
    """Undoes the batches of a change of zone.

    Returns how many to-dos stay in the new zone, because they have changed since.
    """
    stay = set[str]()

    async def restore(number: int, batch: ActionContext) -> None:
        if part := await batch.changes.get(ZoneMovePart, f"{move.id}:{number}"):
            batch.changes.remove(part)
            await batch.changes.get_many(Todo, [swap.id for swap in part.swaps])  # in one round trip
            stay.update([swap.id for swap in part.swaps if await undo.apply(batch.changes, (swap,)) is None])

    await commit_in_batches(context, (partial(restore, number) for number in range(move.parts)))
    return len(stay)
