"""Whether something needs a tap first. Code decides this, never the model."""

from agents.run import Run
from agents.tools.base import Risk, Tool
from store.changes import Edit
from store.record import Record

LARGE_BATCH = 10
MANY_REMOVALS = 3


async def reason_to_ask(run: Run, tool: Tool) -> str | None:
    """None when the call may run at once; otherwise a line for the card, which may be empty."""
    return "" if tool.risk() is Risk.CRITICAL else None


def reason_to_hold(run: Run, edits: list[Edit[Record]]) -> str | None:
    """Counts the whole turn, so that a large batch cannot slip through a few changes at a time."""
    staged = [edit for edit in run.context.changes.edits() if edit.record.undoable]
    removals = sum(edit.after is None for edit in staged)
    if edits and (len(staged) > LARGE_BATCH or removals > MANY_REMOVALS):
        return "That is a lot to change at once."
    return None
