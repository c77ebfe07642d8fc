"""`keepword` and `keepword worker`: the long-running processes."""

import argparse
import asyncio
import gc
import importlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from bot.cli.failures import in_terminal
from bot.cli.logs import start_logging
from configuration import Settings, SettingsError, load_settings
from store.server.embedded import redis_address

HEARTBEAT_SECONDS = 15
SLOWEST_OF_THE_AGENT = ("openai",)


def run_bot(_: argparse.Namespace) -> int:
    settings = load_settings()
    if settings.telegram_bot_token is None and in_terminal():
        from bot.cli.setup import ask_and_save

        print("Welcome to Keepword. Two questions, and it is ready.\n")
        settings = ask_and_save()
    return _serve(settings, worker=False)


def run_worker(_: argparse.Namespace) -> int:
    return _serve(load_settings(), worker=True)


def _serve(settings: Settings, *, worker: bool) -> int:
    if settings.telegram_bot_token is None:
        raise SettingsError(
            "TELEGRAM_BOT_TOKEN is not set. Run `keepword setup`, or try `keepword chat`, which needs no token."
        )
    start_logging(settings, settings.log_level)
    with ExitStack() as stack:
        with ThreadPoolExecutor(1) as beside:  # Redis loads its data while Python loads the bot
            redis_url = beside.submit(stack.enter_context, redis_address(settings))
            _load(settings)
        asyncio.run(_serve_with_heartbeat(settings, redis_url.result(), worker=worker))
    return 0


def _load(settings: Settings) -> None:
    """Imports the bot and the slowest part of the agent.

    The rest of the agent loads beside the running bot, so neither reminders nor answers wait long.
    """
    gc.disable()  # modules live as long as the process, so the collector need look at them neither now nor later
    try:
        for name in ("bot.service", *(SLOWEST_OF_THE_AGENT if settings.has_model else ())):
            importlib.import_module(name)
    finally:
        gc.freeze()
        gc.enable()


async def _serve_with_heartbeat(settings: Settings, redis_url: str, *, worker: bool) -> None:
    from bot.service import serve

    if settings.heartbeat_file:
        _beat(settings.heartbeat_file)
    await serve(settings, redis_url, worker=worker)


def _beat(file: Path) -> None:
    """Touch the file from the event loop, so that a health check notices a loop that is stuck."""
    asyncio.get_running_loop().call_later(HEARTBEAT_SECONDS, _beat, file)
    try:
        file.touch()
    except OSError as error:
        raise SettingsError(f"KEEPWORD_HEARTBEAT_FILE cannot be written: {error.strerror}.") from None
