"""How each tool has fared, by space and day. Counted at once, since a turn that fails has run its tools too."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from store import lifetimes
from store.layout import space_key
from store.view import View

KEPT_SECONDS = 40 * 24 * 3600
STREAK_SECONDS = 3600  # older failures say little about now


@dataclass
class Tally:
    done: int = 0
    failed: int = 0
    milliseconds: int = 0


def _key(view: View, *parts: object) -> str:
    return space_key(view.scope.own, "tools", *map(str, parts))


async def add(view: View, day: date, tool: str, *, worked: bool, seconds: float) -> int:
    """Counts one call of a tool, and returns how many times in a row the tool has now failed."""
    key, streak = _key(view, day), _key(view, "failing", tool)
    replies = await view.store.many(
        [
            ("DEL", streak) if worked else ("INCR", streak),
            ("EXPIRE", streak, STREAK_SECONDS),
            ("HINCRBY", key, f"{tool}:{'done' if worked else 'failed'}", 1),
            ("HINCRBY", key, f"{tool}:milliseconds", round(seconds * 1000)),
            lifetimes.ends_in(key, KEPT_SECONDS),
        ]
    )
    return 0 if worked else int(replies[0])


async def by_tool(view: View, days: Iterable[date]) -> dict[str, Tally]:
    counts: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    for reply in await view.store.many([("HGETALL", _key(view, day)) for day in days]):
        for field, count in zip(reply[::2], reply[1::2], strict=True):
            tool, _, what = field.rpartition(":")
            counts[tool][what] += int(count)
    return {tool: Tally(**counted) for tool, counted in counts.items()}
