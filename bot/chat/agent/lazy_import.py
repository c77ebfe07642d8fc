"""Imports the agent's loop on first need.

LangChain is slow to load, so that is done in a thread, and only if a model is set.
"""

import asyncio
import importlib
from types import ModuleType

from agents.context import Run
from bot.turns.app import App
from bot.turns.routes import Routes

routes = Routes()

AFTER_START_SECONDS = 0.3  # first let the bot start polling and ring what is overdue

_loaded: list[ModuleType] = []


async def _loop() -> ModuleType:
    if not _loaded:
        _loaded.append(await asyncio.to_thread(importlib.import_module, "agents.loop"))
    return _loaded[0]


async def run_agent(run: Run) -> None:
    await (await _loop()).run_agent(run)


@routes.service()
async def warm_up(app: App) -> None:
    """Loads the agent just after the start, so that the first message need not wait for it."""
    if app.settings.has_model:
        await asyncio.sleep(AFTER_START_SECONDS)
        (await _loop()).prepare(app.models, app.settings)
