"""Checks on what waits for a tap."""

from collections.abc import Iterator

from store.audit.stock import Fault, Promise, Stock
from store.kinds.runs import Approval
from store.record import HOUSEHOLD, INSTALLATION


def approvals_stay_within_reach(stock: Stock) -> Iterator[Fault]:
    """Checks that no approval holds another person's records, which its card would show and a tap would change."""
    for approval in stock.all(Approval):
        if any(swap.space not in (approval.space, HOUSEHOLD, INSTALLATION) for swap in approval.swaps):
            yield Fault.of(Promise.CONSENT, approval, "would change another person's records")
