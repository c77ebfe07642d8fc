"""Tokens spent, by person, day and purpose. Counted at once, since a turn that fails has spent them too."""

from datetime import date

from store.connection import Store
from store.layout import PREFIX

KEPT_SECONDS = 40 * 24 * 3600
_CALLS = "#calls"  # beside the purposes


def _key(user: int, day: date) -> str:
    return f"{PREFIX}usage:{user}:{day}"


async def add(store: Store, user: int, day: date, purpose: str, tokens: int) -> None:
    """One model call."""
    key = _key(user, day)
    await store.many([("HINCRBY", key, purpose, tokens), ("HINCRBY", key, _CALLS, 1), ("EXPIRE", key, KEPT_SECONDS)])


async def calls(store: Store, user: int, day: date) -> int:
    return int(await store.one("HGET", _key(user, day), _CALLS) or 0)


async def by_purpose(store: Store, user: int, day: date) -> dict[str, int]:
    reply = await store.one("HGETALL", _key(user, day))
    return {name: int(count) for name, count in zip(reply[::2], reply[1::2], strict=True) if name != _CALLS}
