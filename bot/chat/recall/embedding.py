"""Embedding records in the background. A commit signals which spaces have new text."""

import asyncio
import logging
import time
from collections.abc import AsyncGenerator
from contextlib import aclosing

from agents.recall.embedders import Embedder, EmbeddingFailed, TextRefused, open_embedder
from agents.recall.search import EVERYTHING, is_conversation
from agents.recall.semantic import searching_with
from bot.turns.app import App
from bot.turns.routes import Routes
from store.errors import StoreError
from store.kinds.conversation import Exchange
from store.kinds.people import Group, Member
from store.people import NOBODY
from store.record import HOUSEHOLD, Record
from store.search import vectors
from store.search.vectors import EMBEDDING_TOPIC
from store.view import View

log = logging.getLogger(__name__)
routes = Routes()

GATHER_SECONDS = 0.2  # the reply goes out first, and a burst of changes makes one request
LOOK_SECONDS = 600
STANDBY_SECONDS = 2
FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 2, 600


@routes.service()
async def keep_embedded(app: App) -> None:
    pause = FIRST_PAUSE_SECONDS
    while app.settings.has_embeddings:
        try:
            async with open_embedder(app.settings) as embedder, aclosing(_changed_spaces(app)) as changed:
                with searching_with(app.store, embedder):
                    async for spaces in changed:
                        await _embed_stale(app, embedder, spaces)
                        pause = FIRST_PAUSE_SECONDS
        except (EmbeddingFailed, StoreError, OSError) as error:
            log.warning("Search by meaning is off for %d seconds. %s", pause, error)
        except Exception:
            log.exception("Search by meaning broke, and is off for %d seconds", pause)
        await asyncio.sleep(pause)
        pause = min(2 * pause, LONGEST_PAUSE_SECONDS)


async def _changed_spaces(app: App) -> AsyncGenerator[set[str], None]:
    """Yields the spaces that have new text. It yields all at first and now and then, since a signal can be lost."""
    announced, next_look = set[str](), 0.0
    with app.signals.on(EMBEDDING_TOPIC, announced.add), app.signals.bell(EMBEDDING_TOPIC) as bell:
        while True:
            if time.monotonic() >= next_look:
                everyone, next_look = View(app.store, NOBODY), time.monotonic() + LOOK_SECONDS
                announced.update([member.space_of_own for member in await everyone.all(Member)])
                announced.update([group.space_of_own for group in await everyone.all(Group)], [HOUSEHOLD])
            spaces = announced.copy()
            announced.clear()
            yield spaces
            await bell.wait(next_look - time.monotonic())
            await asyncio.sleep(GATHER_SECONDS)


async def _embed_stale(app: App, embedder: Embedder, spaces: set[str]) -> None:
    store = app.store
    for space in spaces:
        await _own_turn(app)
        for kind in EVERYTHING:
            while stale := await vectors.unembedded(store, space, kind, embedder.model, embedder.batch):
                texts = [_text_of(each.record) for each in stale]
                by_text = await _vectors(embedder, list(dict.fromkeys(filter(None, texts))))
                embedded = [(each, by_text.get(text, ())) for each, text in zip(stale, texts, strict=True)]
                await vectors.keep(store, embedder.model, embedded)
                await _own_turn(app)


async def _own_turn(app: App) -> None:
    """Waits until this worker holds the lease on embedding. Waiting covers a holder that dies before it is done."""
    while not await vectors.lease(app.store, app.signals.worker):  # noqa: ASYNC110
        await asyncio.sleep(STANDBY_SECONDS)


def _text_of(record: Record) -> str:
    """The text to embed for a record. "" for a receipt, which says no more than the record that it is about."""
    if isinstance(record, Exchange) and (not is_conversation(record) or record.answer.startswith(("[", "⟦"))):
        return ""
    return record.searchable().strip()


async def _vectors(embedder: Embedder, texts: list[str]) -> dict[str, vectors.Vector]:
    """Embeds the texts. One that the model refuses is left out, so that it cannot hold up the rest."""
    try:
        return dict(zip(texts, await embedder.embed(texts), strict=True)) if texts else {}
    except TextRefused:
        await embedder.embed(["test"])  # raises, if the fault is not the text's
    if len(texts) == 1:
        return {}
    half = len(texts) // 2
    return await _vectors(embedder, texts[:half]) | await _vectors(embedder, texts[half:])
