"""Draining the outbox: one message at a time within a chat, side by side across chats, live replies first."""

import asyncio
import logging
from collections.abc import Awaitable
from functools import partial

from telegram.error import InvalidToken

from bot.telegram.client import Client
from bot.telegram.courier import Courier
from bot.telegram.pace import Pace
from bot.turns.app import App
from bot.turns.stopping import cancel_until_done
from store.connection import retry_while_redis_down
from store.errors import AlreadyHandled, StoreDown
from store.queues import outbox
from store.queues.signals import Bell
from store.record import TERMINAL

log = logging.getLogger(__name__)

MAX_LIVE_CHATS = 64
MAX_UNPROMPTED_CHATS = 16  # enough to fill the rate limit when a request takes half a second
LOOK_SECONDS = 5
PAUSE_AFTER_FAULT_SECONDS = 1
GRACE_SECONDS = 1


class Sender:
    """Starts a courier for each chat that has messages waiting, up to a limit at once."""

    def __init__(self, app: App, client: Client, pace: Pace) -> None:
        self._app, self._client, self._pace = app, client, pace
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._working: dict[int, bool] = {}  # the chats that are not resting, and whether each is live
        self._couriers: dict[int, Courier] = {}  # of the chats that are being served, or have had a setback
        self._refused_token: InvalidToken | None = None

    async def run(self) -> None:
        signals = self._app.signals
        with signals.bell("gateway") as bell:  # which also rings when signals may have been missed
            try:
                with signals.on("outbox", partial(self._hear, bell)):
                    while self._refused_token is None:
                        await retry_while_redis_down(partial(self._start_waiting_chats, bell))
                        await bell.wait(LOOK_SECONDS)
                raise self._refused_token
            finally:
                await self._stop()

    def _hear(self, bell: Bell, payload: str) -> None:
        """Handles the signal that a message was queued.

        The signal names the chat, so while there is room for any kind of message, Redis need not be asked first.
        """
        chat = int(payload or TERMINAL)
        if chat in self._tasks:
            self._couriers[chat].news.ring()
        elif chat != TERMINAL and len(self._working) < MAX_UNPROMPTED_CHATS:
            self._start(chat, bell, live=False)
        else:
            bell.ring()

    async def _start_waiting_chats(self, bell: Bell) -> None:
        waiting = await outbox.chats_waiting(self._app.store, len(self._tasks) + MAX_LIVE_CHATS)
        for chat, live in waiting.items():
            busy = list(self._working.values()).count(live)
            if chat not in self._tasks and busy < (MAX_LIVE_CHATS if live else MAX_UNPROMPTED_CHATS):
                self._start(chat, bell, live=live)

    def _start(self, chat: int, bell: Bell, *, live: bool) -> None:
        if chat not in self._couriers:
            self._couriers[chat] = Courier(self._app, self._client, self._pace, chat, partial(self._rest, chat, bell))
        self._working[chat] = live
        self._tasks[chat] = asyncio.create_task(self._serve(chat, bell))

    async def _serve(self, chat: int, bell: Bell) -> None:
        courier = self._couriers[chat]
        try:
            await courier.deliver_next()
        except InvalidToken as error:
            self._refused_token = error
        except (StoreDown, AlreadyHandled):
            await self._rest(chat, bell, asyncio.sleep(PAUSE_AFTER_FAULT_SECONDS))
        except Exception:
            log.exception("Sending to chat %s failed, and is tried again", chat)
            await self._rest(chat, bell, asyncio.sleep(LOOK_SECONDS))
        finally:
            del self._tasks[chat]
            self._working.pop(chat, None)
            if not courier.setbacks:
                del self._couriers[chat]
            bell.ring()

    async def _rest(self, chat: int, bell: Bell, pause: Awaitable[None]) -> None:
        """Awaits a pause, and lets another chat have this one's place meanwhile."""
        live = self._working.pop(chat)
        bell.ring()
        await pause
        self._working[chat] = live

    async def _stop(self) -> None:
        """Stops the couriers.

        A request under way gets a moment to end, since one that is cut off will be sent again.
        """
        tasks = list(self._tasks.values())
        try:
            if under_way := [task for chat, task in self._tasks.items() if chat in self._working]:
                await asyncio.wait(under_way, timeout=GRACE_SECONDS)
        finally:
            await cancel_until_done(*tasks)
