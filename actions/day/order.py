"""The order of today's rows: by priority and then by time, until the person puts them in order by hand."""

from collections.abc import Mapping, Sequence
from datetime import timedelta

from actions.context import ActionContext
from store.kinds.day_orders import DayOrder
from store.kinds.todos import Todo

MAX_ORDERED = 2000
KEPT_FOR = timedelta(days=2)
_RANKS = {"high": 0, "medium": 1, "low": 2, None: 3}


async def order_of(context: ActionContext) -> Sequence[str]:
    """The keys of today's rows in the order that the person gave them. Empty if they gave none."""
    stored = await context.changes.get(DayOrder, context.now.date().isoformat())
    return stored.rows if stored else ()


async def order_day(context: ActionContext, rows: Sequence[str]) -> None:
    """Stores the person's order of today's rows. With no rows, it goes back to the order of priority."""
    if list(rows) != list(await order_of(context)):
        context.changes.put(
            DayOrder(id=context.now.date().isoformat(), rows=tuple(rows), expires_at=context.now + KEPT_FOR)
        )


def in_day_order(rows: Mapping[str, Todo], order: Sequence[str]) -> list[str]:
    """The rows' keys in the person's order, and then by priority.

    `rows` come in the order of time. Those that `order` does not know come last.
    """
    places = {key: place for place, key in enumerate(order)}
    return sorted(rows, key=lambda key: (places.get(key, len(order)), _RANKS[rows[key].priority]))
