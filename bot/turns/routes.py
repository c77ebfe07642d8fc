"""How a feature says what it handles. Each module has a `Routes`; `bot/features.py` joins them."""

from collections.abc import Awaitable, Callable

from bot.turns.app import App
from bot.turns.route_table import RouteTable
from bot.turns.stages import Stage
from bot.turns.turn import Turn

__all__ = ["Handler", "Routes", "Stage"]

Handler = Callable[[Turn], Awaitable[None]]


class Routes(RouteTable[Turn, App]):
    """The route table with its types filled in, which is the one that features use."""
