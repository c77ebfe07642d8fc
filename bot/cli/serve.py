"""`keepword` and `keepword worker`: the long-running processes."""

import argparse
import asyncio

from bot.cli.failures import in_terminal
from bot.cli.logs import start_logging
from configuration import Settings, SettingsError, load_settings
from store.embedded import redis_address


def run_bot(_: argparse.Namespace) -> int:
    settings = load_settings()
    if settings.telegram_bot_token is None and in_terminal():
        from bot.cli.setup import ask_and_save

        settings = ask_and_save(settings)
    return _serve(settings, worker=False)


def run_worker(_: argparse.Namespace) -> int:
    return _serve(load_settings(), worker=True)


def _serve(settings: Settings, *, worker: bool) -> int:
    if settings.telegram_bot_token is None:
        raise SettingsError(
            "TELEGRAM_BOT_TOKEN is not set. Run `keepword setup`, or try `keepword chat`, which needs no token."
        )
    start_logging(settings, settings.log_level)
    with redis_address(settings) as redis_url:
        from bot.service import serve

        asyncio.run(serve(settings, redis_url, worker=worker))
    return 0
