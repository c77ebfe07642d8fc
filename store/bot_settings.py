"""The bot's settings that say who is who and what time it is, for a command that is started without them."""

import json

from configuration import Settings
from store.connection import Store
from store.layout import PREFIX

SETTINGS_KEY = PREFIX + "bot-settings"
_SHARED = {"telegram_allowed_users", "timezone", "language"}  # none is a secret


async def publish(store: Store, settings: Settings) -> None:
    """Stores the running bot's members, zone and language, for commands to use."""
    await store.repeatable([("SET", SETTINGS_KEY, settings.model_dump_json(include=_SHARED))])


async def with_published_settings(store: Store, settings: Settings) -> Settings:
    """`settings` with the members, zone and language that the bot last started with.

    With its own values, a command could take another person for the owner, or read 5pm in UTC.
    """
    stored = await store.one("GET", SETTINGS_KEY)
    theirs = Settings.model_validate(json.loads(stored)) if stored else settings
    return settings.model_copy(update={name: getattr(theirs, name) for name in _SHARED})
