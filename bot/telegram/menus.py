"""Telegram's command menu: one for everybody, and one for each chat that reads another language."""

import asyncio
import logging

from telegram import BotCommandScopeChat, MenuButtonDefault, MenuButtonWebApp, WebAppInfo
from telegram.error import TelegramError

from actions.language import loaded_locale, newcomers_locale
from bot.cards.onboarding import DESCRIPTION, SHORT_DESCRIPTION
from bot.telegram.client import Client
from bot.turns.app import App
from bot.turns.speaker import MENU_TOPIC
from store.connection import retry_while_redis_down
from store.queues import menu_button
from wording.catalogue import Locale, speaking

log = logging.getLogger(__name__)


async def set_usual_menu(app: App, client: Client) -> None:
    """Sets the command menu of every chat that has none of its own."""
    with speaking(await newcomers_locale(app.settings, "")):
        await client.bot.set_my_commands(app.routes.short_menu())


async def set_description(app: App, client: Client) -> None:
    """Sets what a person reads before they tap Start, and in the bot's profile. An owner's own words stay."""
    with speaking(await newcomers_locale(app.settings, "")):
        if not (await client.bot.get_my_description()).description:
            await client.bot.set_my_description(DESCRIPTION())
        if not (await client.bot.get_my_short_description()).short_description:
            await client.bot.set_my_short_description(SHORT_DESCRIPTION())


async def set_menu_button(app: App, client: Client) -> None:
    """Makes the menu button open the Mini App for as long as there is a public address."""
    url = app.settings.public_url
    was_set = await retry_while_redis_down(lambda: menu_button.is_ours(app.store))
    if url or was_set:
        button = MenuButtonWebApp("Keepword", WebAppInfo(f"{url}/app")) if url else MenuButtonDefault()
        await client.bot.set_chat_menu_button(menu_button=button)
        await retry_while_redis_down(lambda: menu_button.note(app.store, ours=bool(url)))


async def follow_chats_languages(app: App, client: Client) -> None:
    """Keeps each chat's command menu in that chat's language.

    Each process sets a chat's menu anew, so the menu also gains the commands of an upgrade.
    """
    wanted, shown = asyncio.Queue[str](), dict[str, str]()
    with app.signals.on(MENU_TOPIC, wanted.put_nowait):
        while True:
            chat, _, language = (await wanted.get()).partition(":")
            if chat and shown.get(chat) != language:
                try:
                    await _set_for_chat(app, client, int(chat), language)
                    shown[chat] = language
                except TelegramError as error:  # the chat's next message asks again
                    log.debug("A chat's command menu was not set: %s", error)


async def _set_for_chat(app: App, client: Client, chat: int, language: str) -> None:
    if language == (await newcomers_locale(app.settings, "")).language:
        await client.bot.delete_my_commands(BotCommandScopeChat(chat))
    else:
        with speaking(await loaded_locale(Locale(language))):
            await client.bot.set_my_commands(app.routes.short_menu(), BotCommandScopeChat(chat))
