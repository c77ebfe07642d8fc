"""Finding the events that may touch a range, without reading the others.

A series stands in two indexes: "standing" by its start and "ends" by its end.
"""

from collections.abc import AsyncIterator

from store.batches import in_batches
from store.changes import Changes
from store.connection import together
from store.indexes import index_key
from store.kinds.calendar import SHORT_EVENT, CalendarEvent
from store.view import View

# ARGV: the three indexes, the range, and how much earlier a short event may start.
_TOUCHING = """
local high = tonumber(ARGV[5]) or math.huge
local found = redis.call('ZRANGEBYSCORE', ARGV[1], ARGV[6], ARGV[5])
for _, id in ipairs(redis.call('ZRANGEBYSCORE', ARGV[3], ARGV[4], '+inf')) do
  if tonumber(redis.call('ZSCORE', ARGV[2], id) or 0) <= high then found[#found + 1] = id end
end
return found
"""


async def _touching(changes: Changes, space: str, low: float, high: float) -> list[str]:
    indexes = (index_key(space, CalendarEvent.kind, name) for name in ("starts", "standing", "ends"))
    return list(await changes.store.script(_TOUCHING, *indexes, low, high, low - SHORT_EVENT.total_seconds()))


async def events_near(changes: Changes, low: float, high: float) -> AsyncIterator[list[CalendarEvent]]:
    """Yields in batches the stored and staged events near a range of timestamps.

    Some may lie outside the range, but none inside it is missing.
    """
    found: list[str] = []
    for each in await together(
        *(_touching(changes, space, low, high) for space in changes.scope.spaces(CalendarEvent))
    ):
        found += each
    staged = {edit.record.id: edit.after for edit in changes.joined_edits(CalendarEvent)}
    async for events in in_batches(View(changes.store, changes.scope), CalendarEvent, ids=found):
        yield [event for event in events if event.id not in staged]
    yield [event for event in staged.values() if isinstance(event, CalendarEvent)]
