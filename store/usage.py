"""Tokens spent, by person, day and purpose. Counted at once, since a turn that fails has spent them too."""

from datetime import date

from store.connection import Store
from store.layout import PREFIX

KEPT_SECONDS = 40 * 24 * 3600


def _key(user: int, day: date) -> str:
    return f"{PREFIX}usage:{user}:{day}"


async def add(store: Store, user: int, day: date, purpose: str, tokens: int) -> None:
    await store.many([("HINCRBY", _key(user, day), purpose, tokens), ("EXPIRE", _key(user, day), KEPT_SECONDS)])


async def by_purpose(store: Store, user: int, day: date) -> dict[str, int]:
    reply = await store.one("HGETALL", _key(user, day))
    return dict(zip(reply[::2], map(int, reply[1::2]), strict=True))
