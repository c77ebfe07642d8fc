"""The routes of this folder."""

import asyncio

from bot.app import App
from bot.transfer import exporting, importing
from bot.transfer.backups import back_up_daily
from bot.turns.routes import Routes

FIRST_BACKUP_SECONDS = 60  # not while the bot is catching up
LOOK_SECONDS = 3600

routes = Routes(exporting.routes, importing.routes)


@routes.service(main_only=True)
async def keep_daily_backups(app: App) -> None:
    await asyncio.sleep(FIRST_BACKUP_SECONDS)
    while True:
        await back_up_daily(app.store, app.settings, app.now())
        await asyncio.sleep(LOOK_SECONDS)
