"""One run of `keepword app`. It prints a link, and serves the pages itself unless a running Keepword does."""

import asyncio

import httpx

from actions.sessions import LINK_LASTS, new_link_code
from actions.tokens import local_address
from bot.port import listen, serve_on
from bot.service import open_app, side_by_side
from bot.terminal.screen import Screen
from bot.terminal.session import print_outbox, with_local_zone
from bot.turns.dispatcher import run_dispatcher
from bot.turns.worker import run_turns
from configuration import Settings, SettingsError
from store.people import address_of
from store.queues.inbox import TERMINAL_INBOX
from store.record import TERMINAL

LOOPBACK = "127.0.0.1"
ANSWER_SECONDS = 5


async def offer_app(settings: Settings, redis_url: str, user: int | None, port: int) -> None:
    async with open_app(with_local_zone(settings), redis_url) as app:
        address = await address_of(app.store, settings, user)

        async def print_link(base: str) -> None:
            code, minutes = await new_link_code(app.store, address.user, app.now()), LINK_LASTS.seconds // 60
            print(f"Open this link. It works once, within {minutes} minutes:\n\n{base}/app#code={code}\n", flush=True)

        if settings.api_port and await _serves_the_app(local := local_address(settings)):
            await print_link(settings.public_url or local)
            return
        if await _serves_the_app(own := f"http://{LOOPBACK}:{port}"):
            await print_link(own)
            return
        try:
            listener = listen(LOOPBACK, port)
        except SettingsError:
            raise SettingsError(f"Port {port} cannot be used. Choose another with --port.") from None
        screen = Screen(settings.data_dir / "downloads")
        loops = [run_turns(app, TERMINAL_INBOX), run_dispatcher(app), print_outbox(app, screen, is_chat=False)]
        with listener:
            async with side_by_side(serve_on(app, listener), *loops, *(each(app) for each in app.routes.services)):
                await print_link(own)
                where = "here" if address.chat == TERMINAL else "in Telegram, while the bot runs"
                print(f"The pages are served until Ctrl-C. Reminders ring {where}.\n", flush=True)
                await asyncio.Event().wait()


async def _serves_the_app(base: str) -> bool:
    try:
        async with httpx.AsyncClient(trust_env=False, timeout=ANSWER_SECONDS) as client:
            return "<title>Keepword</title>" in (await client.get(f"{base}/app")).text
    except httpx.HTTPError:
        return False
