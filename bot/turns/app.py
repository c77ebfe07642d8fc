"""What one Keepword process holds."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from agents.model_clients import ModelClients
from bot.turns.messenger import Messenger
from bot.turns.route_table import RouteTable
from configuration import Settings
from store.connection import Store
from store.queues.signals import Signals


def system_time() -> datetime:
    return datetime.now(UTC)


@dataclass(kw_only=True)
class App:
    """The settings, connections, handlers and clocks that all turns of a process share."""

    settings: Settings
    store: Store
    signals: Signals
    routes: "RouteTable[Any, App]"
    telegram: Messenger | None = None
    models: ModelClients = field(default_factory=ModelClients)
    now: Callable[[], datetime] = system_time
    uptime: Callable[[], float] = time.monotonic  # seconds that really pass, whatever `now` is set to
    paced: bool = True  # keep to Telegram's rate limits
