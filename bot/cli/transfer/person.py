"""Whose data a command works on: the owner's, or that of the member named by `--user`."""

import argparse
import asyncio
from collections.abc import Awaitable, Callable
from datetime import datetime
from zoneinfo import ZoneInfo

from actions.commit import CommandContext
from actions.transfer.backups import upgrade_data
from configuration import Settings
from store.bot_settings import with_published_settings
from store.changes import Changes
from store.connection import Store
from store.kinds.memory import Origin
from store.kinds.preferences import PREFERENCES_ID, Preferences
from store.people import access_at, address_of
from store.server.embedded import redis_address
from when import find_zone


def add_user_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--user", type=int, metavar="ID", help="a member's Telegram id (default: the owner)")


def add_person_arguments(parser: argparse.ArgumentParser) -> None:
    add_user_argument(parser)
    parser.add_argument("--zone", type=_zone, help="for times that have none (default: the person's own)")


def _zone(name: str) -> str:
    if zone := find_zone(name):
        return zone
    raise argparse.ArgumentTypeError("must be a time zone name such as Europe/Paris")


def run_as_person(
    settings: Settings,
    arguments: argparse.Namespace,
    act: Callable[[CommandContext], Awaitable[None]],
    *,
    with_bot_settings: bool = False,
) -> None:
    """Runs `act` with the context of the person whom the arguments name.

    With `with_bot_settings`, it uses the members, zone and language that the bot last started with.
    """

    async def run(url: str) -> None:
        store = Store(url)
        try:
            await upgrade_data(store, settings)
            used = await with_published_settings(store, settings) if with_bot_settings else settings
            await act(await _person(store, used, arguments.user, arguments.zone))
        finally:
            await store.close()

    with redis_address(settings) as url:
        asyncio.run(run(url))


async def _person(store: Store, settings: Settings, user: int | None, zone: str | None) -> CommandContext:
    address = await address_of(store, settings, user or None)
    seat = await access_at(store, settings, address)
    assert seat is not None
    changes = Changes(store, seat.scope)
    preferences = await changes.get(Preferences, PREFERENCES_ID) or Preferences()
    now = datetime.now(ZoneInfo(zone or preferences.current_zone or settings.default_zone))
    origin = Origin(at=now, via="import")
    return CommandContext(
        settings=settings,
        changes=changes,
        seat=seat,
        address=address,
        preferences=preferences,
        origin=origin,
        clock=now,
    )
