"""The language, clock and week that each chat is shown things in."""

import asyncio
from datetime import datetime
from zoneinfo import ZoneInfo

from actions.context import ActionContext
from configuration import Settings
from store.connection import Store
from store.kinds.preferences import PREFERENCES_ID, Preferences
from store.people import access_at, locale_of
from store.record import Address
from store.view import View
from wording.catalogue import ENGLISH, Locale, known_language, translations

_loaded = {ENGLISH}


async def loaded_locale(locale: Locale) -> Locale:
    """Returns the locale once its catalogue is loaded. The first time, that is read off the event loop."""
    if locale.language not in _loaded:
        await asyncio.to_thread(translations, locale.language)
        _loaded.add(locale.language)
    return locale


async def locale_at(context: ActionContext, address: Address) -> Locale:
    """The locale of the chat at `address`, for a message to another chat than the one that is acting."""
    if address.chat == context.address.chat:
        return await loaded_locale(context.locale)
    return await stored_locale(context.changes.store, context.settings, address)


async def now_at(context: ActionContext, address: Address) -> datetime:
    """The present in the zone of whoever reads there, for a message to another chat than the one that is acting."""
    store, settings = context.changes.store, context.settings
    if address.chat == context.address.chat or (seat := await access_at(store, settings, address)) is None:
        return context.now
    theirs = await View(store, seat.scope).get(Preferences, PREFERENCES_ID) or Preferences()
    return context.now.astimezone(ZoneInfo(theirs.current_zone or settings.default_zone))


async def stored_locale(store: Store, settings: Settings, address: Address) -> Locale:
    """The locale of the chat at `address`, read without a context."""
    if (seat := await access_at(store, settings, address)) is None:
        return await newcomers_locale(settings, "")
    preferences = await View(store, seat.scope).get(Preferences, PREFERENCES_ID)
    return await loaded_locale(locale_of(settings, seat, preferences or Preferences()))


async def newcomers_locale(settings: Settings, telegram_language: str) -> Locale:
    """The locale for someone who has no settings or cannot be looked up: the installation's, or else Telegram's."""
    return await loaded_locale(Locale(known_language(settings.language, telegram_language)))
