"""The one search over everything remembered, for the prompt's shortlist, for the agent and for /find."""

from collections.abc import Sequence

from agents.context import Context
from store.record import Record
from store.search import search


async def recall(context: Context, kinds: Sequence[type[Record]], query: str, count: int) -> list[Record]:
    return await search(context.changes, kinds, query, count)
