"""Taking a change back."""

from dataclasses import dataclass
from datetime import timedelta
from typing import cast

from actions.context import ActionContext, Agency
from actions.errors import Refused
from actions.todos.list_undo import take_back_lists
from actions.todos.subtasks import settle_subtasks
from actions.transfer.incoming.operations import remove_import
from actions.zone_moves import move_back
from store import undo
from store.changes import Edit, with_moves_joined
from store.kinds.imports import Import
from store.kinds.lists import TodoList
from store.kinds.todos import Todo
from store.kinds.undo import Swap, Undo
from store.kinds.zone_moves import ZoneMove
from store.record import HOUSEHOLD, Record
from wording.catalogue import _

UNDO_EVENT = "undo-asked"  # takes a change back in a turn of its own

DOUBLE_TAP = timedelta(seconds=2)


@dataclass(frozen=True)
class Undone:
    edits: list[Edit[Record]]
    kept: int = 0  # records of an import that stay, because they have changed since
    unmoved: int = 0  # to-dos that stay in the new zone, for the same reason


async def latest_undo(context: ActionContext) -> Undo | None:
    return next(iter(await context.changes.find(Undo, f"by:{context.address.user}", 1, highest_first=True)), None)


async def is_double_tap(context: ActionContext) -> bool:
    """Whether this very button made the person's latest change a moment ago, so that they do not mean it twice."""
    latest = await latest_undo(context) if context.tap else None
    made_at = latest.expires_at - undo.UNDO_LASTS if latest and latest.tap == context.tap else None
    return made_at is not None and context.origin.at - made_at < DOUBLE_TAP


async def _swap_back(context: ActionContext, swaps: tuple[Swap, ...]) -> list[Edit[Record]] | None:
    of_lists = with_moves_joined(undo.edit_of(swap) for swap in swaps if swap.kind == TodoList.kind)
    others = tuple(swap for swap in swaps if swap.kind != TodoList.kind)
    if any(edit.before and edit.after and edit.before.space != edit.after.space == HOUSEHOLD for edit in of_lists):
        others = await _without_what_others_took(context, others)
    if (edits := await undo.apply(context.changes, others)) is None:
        return None
    with context.changes.deciding():
        lists = await take_back_lists(context, cast(list[Edit[TodoList]], of_lists), alone=not others)
    return None if lists is None else [*cast(list[Edit[Record]], lists), *edits]


async def _without_what_others_took(context: ActionContext, swaps: tuple[Swap, ...]) -> tuple[Swap, ...]:
    """The swaps, without the reminders that other members have taken since a list's sharing ended.

    Those stay theirs.
    """
    left = {swap.id for swap in swaps if swap.kind == Todo.kind and swap.space == HOUSEHOLD and swap.expected}
    taken = left - {todo.id for todo in await context.changes.get_many(Todo, left)}
    return tuple(swap for swap in swaps if swap.id not in taken)


async def _as_filed(context: ActionContext, edits: list[Edit[Record]]) -> list[Edit[Record]]:
    """The edits as they will be stored. A to-do cannot go back to a shared list that has gone, and stays private."""
    shared = {edit.after.id for edit in edits if isinstance(edit.after, Todo) and edit.after.space == HOUSEHOLD}
    if not shared:
        return edits
    await settle_subtasks(context)
    private = {todo.id for todo in await context.changes.get_many(Todo, shared) if todo.space != HOUSEHOLD}
    if not private:
        return edits
    filed = [edit for edit in context.changes.edits(Todo) if edit.record.id in private and edit.before != edit.after]
    edits = [*(edit for edit in edits if edit.record.id not in private), *filed]
    if not any(edit.record.undoable for edit in edits):
        raise _changed_since()
    return edits


def _changed_since() -> Refused:
    return Refused(_("That has changed since, so I left it as it is. /list and /memory show how things stand."))


async def take_back(context: ActionContext, kept: Undo) -> Undone:
    """Applies an Undo. Refuses another person's, and one whose records have changed since."""
    if kept.user != context.address.user:
        raise Refused(_("Only the person who made this change can undo it."))
    if await undo.set_aside_if_damaged(context.changes, kept):
        raise Refused(_("I cannot undo that, so I left it as it is."))
    with context.changes.trial():
        if (edits := await _swap_back(context, kept.swaps)) is None:
            raise _changed_since()
        context.agency = Agency.UNDO
        edits = await _as_filed(context, edits)
    context.changes.remove(kept)
    changed_since = 0
    for place, edit in enumerate(edits):
        if isinstance(edit.record, Import):
            went, count = await remove_import(context, edit.record)
            edits[place], changed_since = Edit(went, None), changed_since + count
    moves = [edit.record for edit in edits if isinstance(edit.record, ZoneMove)]
    return Undone(edits, changed_since, sum([await move_back(context, move) for move in moves]))
