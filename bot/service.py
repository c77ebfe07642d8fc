"""Starting and stopping a process: the loops that every one of them runs."""

import asyncio
import logging
import signal
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import Any

from actions.transfer.backups import upgrade_data
from agents.tools.system.mcp_sessions import close_sessions
from bot.features import ROUTES
from bot.turns.app import App
from bot.turns.dispatcher import run_dispatcher
from bot.turns.stopping import cancel_until_done
from bot.turns.worker import run_turns
from configuration import Settings
from store import bot_settings
from store.connection import Store, retry_while_redis_down
from store.errors import StoreDown
from store.queues.inbox import TELEGRAM_INBOX
from store.queues.signals import Signals
from store.server import embedded

log = logging.getLogger(__name__)

REDIS_START_SECONDS = 20


@asynccontextmanager
async def side_by_side(*loops: Coroutine[Any, Any, None]) -> AsyncIterator[None]:
    """Run the loops for as long as the block lasts. One that fails ends the block with its own error."""
    try:
        async with asyncio.TaskGroup() as group:
            tasks = {group.create_task(loop) for loop in loops}
            try:
                yield
            finally:
                await cancel_until_done(*tasks)
    except BaseExceptionGroup as failures:
        raise failures.exceptions[0] from failures.exceptions[0].__cause__


@asynccontextmanager
async def open_app(settings: Settings, redis_url: str, **options: Any) -> AsyncIterator[App]:
    """The app for as long as the block lasts: connected, migrated and hearing signals, but handling nothing yet."""
    store = Store(redis_url)
    app = App(settings=settings, store=store, signals=Signals(store), routes=ROUTES, **options)

    last_complaint = ""

    def revive_redis() -> None:
        nonlocal last_complaint
        try:
            embedded.revive(settings)
            last_complaint = ""
        except embedded.RedisUnavailable as error:
            if str(error) != last_complaint:
                log.error("%s", last_complaint := str(error))

    try:
        await _upgrade_when_up(store, settings)
        async with side_by_side(app.signals.run(revive_redis)):
            await app.signals.connected.wait()
            yield app
    finally:
        await close_sessions()
        await app.models.close()
        await store.close()


async def _upgrade_when_up(store: Store, settings: Settings) -> None:
    try:
        await upgrade_data(store, settings)
    except StoreDown as error:
        log.warning("%s Waiting %d seconds for it.", error, REDIS_START_SECONDS)
        with suppress(TimeoutError):
            async with asyncio.timeout(REDIS_START_SECONDS):
                await retry_while_redis_down(lambda: store.one("PING"))
        await upgrade_data(store, settings)


@asynccontextmanager
async def serving(settings: Settings, redis_url: str, *, worker: bool = False, **options: Any) -> AsyncIterator[App]:
    """The Telegram bot, running for as long as the block lasts."""
    from bot.telegram.client import Client
    from bot.telegram.gateway import refuse_another_bots_data, run_gateway
    from bot.telegram.owner_link import print_owner_link

    async with Client(settings) as telegram, open_app(settings, redis_url, telegram=telegram, **options) as app:
        await refuse_another_bots_data(app)
        if not worker:
            with suppress(StoreDown):  # the loops wait for Redis, and the start need not
                await bot_settings.publish(app.store, settings)
        services = app.routes.services + ([] if worker else [*app.routes.main_services, print_owner_link])
        loops = [run_gateway(app), run_turns(app, TELEGRAM_INBOX), run_dispatcher(app)]
        async with side_by_side(*loops, *(service(app) for service in services)):
            yield app


async def serve(settings: Settings, redis_url: str, *, worker: bool) -> None:
    """Runs the bot until SIGTERM or SIGINT. Stopping needs no grace: what was not committed is taken up again."""
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with serving(settings, redis_url, worker=worker):
        log.info("Keepword is running%s.", " as a worker" if worker else "")
        await stop.wait()
