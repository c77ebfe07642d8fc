"""Messages waiting to be sent, in order within each chat. One process drains them at a time."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from store import journal
from store.changes import Changes
from store.connection import Store
from store.indexes import digest
from store.layout import PREFIX, chat_key
from store.queues.messages import Outgoing
from store.record import INSTALLATION, TERMINAL, Scope

CHATS_KEY = PREFIX + "outbox"
REMEMBERED_SECONDS = 90 * 24 * 3600
MESSAGES_PER_CARD = 5


@dataclass(frozen=True)
class Head:
    outgoing: Outgoing
    version: str


def _messages_key(chat: int) -> str:
    return chat_key(chat, "outbox")


def send(changes: Changes, outgoing: Outgoing) -> None:
    """Stage a message: it exists only if the rest of the commit does."""
    changes.also(("RPUSH", _messages_key(outgoing.chat), outgoing.model_dump_json()))
    if outgoing.chat != TERMINAL:
        # A chat where someone waits for an answer scores 0, and so comes first.
        changes.also(("ZADD", CHATS_KEY, "LT", time.time() if outgoing.unprompted else 0, outgoing.chat))
    changes.signal("outbox", str(outgoing.chat))


async def chats_waiting(store: Store, count: int) -> list[int]:
    return [int(chat) for chat in await store.one("ZRANGE", CHATS_KEY, 0, count - 1)]


async def head(store: Store, chat: int) -> Head | None:
    text = await store.one("LINDEX", _messages_key(chat), 0)
    return Head(Outgoing.model_validate_json(text), digest(text)) if text else None


async def finish(store: Store, first: Head, message_ids: Sequence[int], outcome: journal.Entry) -> None:
    """Take the first message off its queue, remembering the new messages that show it."""
    outgoing, changes = first.outgoing, Changes(store, Scope(INSTALLATION))
    changes.only_while_first(_messages_key(outgoing.chat), first.version)
    queue = _messages_key(outgoing.chat)
    changes.also(("LPOP", queue), ("UNLESS", queue, "ZREM", CHATS_KEY, outgoing.chat))
    if outgoing.card and message_ids:
        key = chat_key(outgoing.chat, "card", outgoing.card)
        changes.also(
            ("RPUSH", key, message_ids[-1]), ("LTRIM", key, -MESSAGES_PER_CARD, -1), ("EXPIRE", key, REMEMBERED_SECONDS)
        )
    for message_id in message_ids if outgoing.about else ():
        key = chat_key(outgoing.chat, "about", message_id)
        changes.also(("SET", key, " ".join(outgoing.about), "EX", REMEMBERED_SECONDS))
    if outgoing.journal:
        changes.also(*journal.appending(outgoing.journal, outcome))
    await changes.commit()


async def messages_of(store: Store, outgoing: Outgoing) -> list[int]:
    """The messages that an edit applies to."""
    known = await store.one("LRANGE", chat_key(outgoing.chat, "card", outgoing.card), 0, -1) if outgoing.card else []
    return list(dict.fromkeys(filter(None, [outgoing.message_id, *map(int, known)])))


async def about(store: Store, chat: int, message_id: int) -> list[str]:
    """The ids of the records that one of the bot's messages was about."""
    return str(await store.one("GET", chat_key(chat, "about", message_id)) or "").split()


async def depth(store: Store, chat: int | None = None) -> int:
    chats = [chat] if chat is not None else await store.one("ZRANGE", CHATS_KEY, 0, -1)
    return int(sum(await store.many([("LLEN", _messages_key(int(chat))) for chat in chats])))
