"""Helpers for a receipt that is shown under a card which stays in use, such as a day's list."""

from actions.commit import edits_of
from bot.cards.buttons import button
from bot.turns.receipts import Receipt
from bot.turns.turn import Turn
from store.kinds.todos import Todo
from store.queues.messages import Button


def undo_button(receipt: Receipt | None, route: str, *place: object) -> Button | None:
    """The receipt's Undo as a button for `route`, whose handler also redraws the card at `place`."""
    return button(receipt.undo.label, route, *place, receipt.undo_id) if receipt else None


def changed_outside(turn: Turn) -> bool:
    """Whether the receipt under the card repeats words that the person did not write."""
    return any(edit.record.origin.outside for edit in edits_of(turn, Todo))
