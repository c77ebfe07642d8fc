"""The gateway polls Telegram and sends to it. One process holds it, and every other stands by to take over."""

import asyncio
import hashlib
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from telegram.error import BadRequest, Conflict, InvalidToken, RetryAfter, TelegramError

from bot.telegram.client import UPDATE_KINDS, Client, backoff, client_of, seconds_asked
from bot.telegram.intake import accept
from bot.telegram.live import LiveDisplay
from bot.telegram.menus import follow_chats_languages, set_description, set_menu_button, set_usual_menu
from bot.telegram.pace import Pace
from bot.telegram.sender import Sender
from bot.turns.app import App
from bot.turns.stopping import cancel_until_done
from configuration import Settings, SettingsError
from store.connection import retry_while_redis_down
from store.errors import StoreDown
from store.queues import bot_identity, gateway
from store.queues.signals import Bell

log = logging.getLogger(__name__)

T = TypeVar("T")

POLL_SECONDS = 50
STANDBY_SECONDS = 0.5
RENEW_SECONDS = 5
POLL_PAUSE_SECONDS = 0.03  # lets the turns for what has come go first, and gathers a burst into one request
OUTAGE_PAUSE_SECONDS = 0.5
REFUSED_TOKEN = (
    "Telegram refused TELEGRAM_BOT_TOKEN. Get the token from @BotFather, and check TELEGRAM_API_URL if it is set."
)
ANOTHER_BOTS_DATA = (
    "This data belongs to the Telegram bot {recorded}, and TELEGRAM_BOT_TOKEN is for the bot {given}. "
    "To change bots on purpose, run `keepword switch-bot`. "
    "To run both, give each its own KEEPWORD_DATA_DIR or REDIS_URL."
)


async def run_gateway(app: App) -> None:
    client = client_of(app)
    pace = Pace(enabled=app.paced)
    stood_by = False
    if await retry_while_redis_down(lambda: bot_identity.recorded(app.store)) is None:
        await _confirm_token(client)  # or a mistyped one would claim the data, and shut the right one out
    with app.signals.bell("gateway") as bell:
        while True:
            if await _holds(app):
                if stood_by and app.paced:  # what the last holder sent in its last second still counts
                    await asyncio.sleep(1)
                await _serve_while_held(app, client, pace, bell)
            stood_by = True
            await bell.wait(STANDBY_SECONDS)


async def refuse_another_bots_data(app: App) -> None:
    """Stops a process that is starting, before it handles anything, if the data belongs to another bot."""
    _refuse_unless_ours(app, await bot_identity.recorded(app.store))


def _refuse_unless_ours(app: App, recorded: int | None) -> None:
    if recorded not in (None, given := client_of(app).id):
        raise SettingsError(ANOTHER_BOTS_DATA.format(recorded=recorded, given=given))


async def _confirm_token(client: Client) -> None:
    try:
        await _persistently(client.bot.get_me)
    except InvalidToken:
        raise SettingsError(REFUSED_TOKEN) from None


def webhook_secret(settings: Settings) -> str:
    """What Telegram puts in X-Telegram-Bot-Api-Secret-Token. Unless one is set, it is derived from the token."""
    if settings.webhook_secret:
        return settings.webhook_secret.get_secret_value()
    assert settings.telegram_bot_token is not None
    return hashlib.sha256(f"webhook {settings.telegram_bot_token.get_secret_value()}".encode()).hexdigest()


async def _holds(app: App) -> bool:
    """Takes or renews the gateway's lease. Returns whether this process has it."""
    await app.signals.connected.wait()  # until then, the others would take this process for dead
    # Asked each time, since a restore can bring another bot's data, or data that names none.
    _refuse_unless_ours(app, await retry_while_redis_down(lambda: bot_identity.adopt(app.store, client_of(app).id)))
    return await retry_while_redis_down(lambda: gateway.hold(app.store, app.signals.worker))


async def _serve_while_held(app: App, client: Client, pace: Pace, bell: Bell) -> None:
    keeping = asyncio.create_task(_keep(app, bell))
    duties = {
        keeping,
        asyncio.create_task(LiveDisplay(app, client, pace).run()),
        asyncio.create_task(Sender(app, client, pace).run()),
        asyncio.create_task(_register_webhook(app, client) if app.settings.webhook_url else _poll(app, client)),
        asyncio.create_task(_set_menu(app, client)),
        asyncio.create_task(follow_chats_languages(app, client)),
        asyncio.create_task(client.contact.keep_reporting(app, client.bot.get_me)),
        asyncio.create_task(client.outage.announce(app, client.bot)),
    }
    try:
        while keeping in duties:
            done, _ = await asyncio.wait(duties, return_when=asyncio.FIRST_COMPLETED)
            for duty in done:
                duties.remove(duty)
                duty.result()
    except InvalidToken:
        raise SettingsError(REFUSED_TOKEN) from None
    finally:
        await cancel_until_done(*duties)


async def _keep(app: App, bell: Bell) -> None:
    while await _holds(app):
        await bell.wait(RENEW_SECONDS)
    log.info("Another process has taken over Telegram.")


async def _poll(app: App, client: Client) -> None:
    offset: int | None = None
    while True:
        try:
            updates = await _persistently(partial(_receive, app, client, offset))
        except StoreDown:  # Telegram keeps them. Asking again shows who else has written meanwhile.
            await asyncio.sleep(OUTAGE_PAUSE_SECONDS)
            continue
        # An empty answer has confirmed everything. The offset is dropped, since ids start afresh after an idle week.
        offset = max(updates) + 1 if updates else None
        if updates:
            await asyncio.sleep(POLL_PAUSE_SECONDS)


async def _receive(app: App, client: Client, offset: int | None) -> list[int]:
    try:
        updates = await client.bot.get_raw_updates(offset, POLL_SECONDS)
    except Conflict as error:
        if "webhook" not in error.message:
            raise Conflict("another program is polling with this bot's token") from None
        await client.bot.delete_webhook()
        return []
    await accept(app, updates)
    return [update["update_id"] for update in updates]


async def _register_webhook(app: App, client: Client) -> None:
    # One connection at a time keeps a chat's messages in order.
    register = partial(
        client.bot.set_webhook,
        str(app.settings.webhook_url),
        max_connections=1,
        allowed_updates=UPDATE_KINDS,
        secret_token=webhook_secret(app.settings),
    )
    try:
        await _persistently(register, unless=BadRequest)
    except BadRequest as error:
        raise SettingsError(f"Telegram refused KEEPWORD_WEBHOOK_URL: {error.message}") from None


async def _set_menu(app: App, client: Client) -> None:
    try:
        await _persistently(partial(set_usual_menu, app, client), unless=BadRequest)
    except BadRequest as error:
        log.warning("Telegram refused the command menu: %s", error.message)
    try:
        await _persistently(partial(set_menu_button, app, client), unless=BadRequest)
    except BadRequest as error:
        log.warning("Telegram refused KEEPWORD_PUBLIC_URL for the menu button: %s", error.message)
    try:
        await set_description(app, client)
    except TelegramError as error:  # the next start tries again
        log.info("The bot's description was not set: %s", error.message)


async def _persistently(request: Callable[[], Awaitable[T]], unless: type[Exception] = InvalidToken) -> T:
    """Repeats a request until Telegram answers it. A refused token, or an `unless` error, is raised."""
    failures = 0
    while True:
        try:
            result = await request()
        except RetryAfter as error:
            await asyncio.sleep(seconds_asked(error))
        except TelegramError as error:
            if isinstance(error, (InvalidToken, unless)):
                raise
            log.log(logging.DEBUG if failures else logging.WARNING, "Waiting for Telegram: %s", error)
            await asyncio.sleep(backoff(failures))
            failures += 1
        else:
            if failures:
                log.info("Telegram answers again.")
            return result
