"""Pings an outside monitor each minute while reminders can go out. The monitor raises the alarm if pings stop."""

import asyncio
import logging
from contextlib import suppress

import httpx

from bot.turns.app import App
from bot.turns.routes import Routes
from store.errors import StoreError
from store.queues.watch import can_remind, claim_minute

log = logging.getLogger(__name__)
routes = Routes()

LOOK_SECONDS = 5
ANSWER_SECONDS = 10


@routes.service()
async def ping_each_minute(app: App) -> None:
    if app.settings.watch_url is None or app.telegram is None:
        return
    url, served, last_fault = app.settings.watch_url.get_secret_value(), 0, ""
    tls = await asyncio.to_thread(httpx.create_ssl_context)
    with app.signals.bell("clock") as bell:
        async with httpx.AsyncClient(verify=tls, timeout=ANSWER_SECONDS, follow_redirects=True) as client:
            while True:
                minute = int(app.now().timestamp() // 60)
                with suppress(StoreError):
                    if minute != served and await can_remind(app.store, app.now()):
                        fault = await _ping(client, url) if await claim_minute(app.store, minute) else last_fault
                        if fault and fault != last_fault:
                            log.warning("KEEPWORD_WATCH_URL %s.", fault)
                        served, last_fault = minute, fault
                await bell.wait(LOOK_SECONDS)


async def _ping(client: httpx.AsyncClient, url: str) -> str:
    """Requests the monitor's URL. Returns "" or what went wrong, in words that do not reveal the URL."""
    try:
        async with asyncio.timeout(ANSWER_SECONDS), client.stream("GET", url) as response:
            return "" if response.is_success else f"answered with status {response.status_code}"
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError, OSError) as error:
        return f"cannot be reached ({type(error).__name__})"
