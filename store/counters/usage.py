"""Tokens spent, by person, day and purpose. Those of a turn that fails count too."""

from datetime import date

from store import lifetimes
from store.changes import Changes
from store.connection import Command, Store
from store.layout import PREFIX

KEPT_SECONDS = 40 * 24 * 3600
_CALLS = "#calls"  # beside the purposes


def _key(user: int, day: date) -> str:
    return f"{PREFIX}usage:{user}:{day}"


async def add(store: Store, user: int, day: date, purpose: str, tokens: int) -> None:
    """Counts one model call and its tokens at once."""
    await store.many(_adding(_key(user, day), purpose, tokens))


async def add_with_commit(changes: Changes, user: int, day: date, purpose: str, tokens: int) -> None:
    """Counts one model call with the turn's commit if `changes.counts` allows, or else at once.

    A kill before the commit loses the count.
    """
    if changes.counts is None:
        await add(changes.store, user, day, purpose, tokens)
    else:
        changes.counts += _adding(_key(user, day), purpose, tokens)


def _adding(key: str, purpose: str, tokens: int) -> list[Command]:
    return [("HINCRBY", key, purpose, tokens), ("HINCRBY", key, _CALLS, 1), lifetimes.ends_in(key, KEPT_SECONDS)]


async def calls(store: Store, user: int, day: date) -> int:
    return int(await store.one("HGET", _key(user, day), _CALLS) or 0)


async def by_purpose(store: Store, user: int, day: date) -> dict[str, int]:
    reply = await store.one("HGETALL", _key(user, day))
    return {name: int(count) for name, count in zip(reply[::2], reply[1::2], strict=True) if name != _CALLS}
