"""One run of `keepword chat`. It has an inbox and outbox of its own, and shares everything else with the bot."""

import asyncio
import sys
import time
from functools import partial

from actions.jobs.operations import MAX_OPEN_JOBS
from bot.service import open_app, side_by_side
from bot.terminal.screen import Screen
from bot.turns.app import App
from bot.turns.dispatcher import run_dispatcher
from bot.turns.worker import run_turns
from configuration import Settings, machine_zone
from store import jobs, journal
from store.connection import retry_while_redis_down
from store.errors import StoreError
from store.people import address_of
from store.queues import outbox, presence
from store.queues.inbox import TERMINAL_INBOX
from store.queues.messages import Event, Live
from store.record import TERMINAL, Address

LOOK_SECONDS = 0.5
IDLE_LOOK_SECONDS = 1
LONGEST_ECHO = 200
MAX_LINE_CHARACTERS = 16_000
WELCOME = (
    "Keepword. Try “remind me in 5 seconds to stretch”. A number picks a button; /help lists more; Ctrl-D leaves.\n"
)
NO_MODEL = "No model is set up, so reminders and lists work but free talk does not. `keepword setup` adds one.\n"


async def chat(settings: Settings, redis_url: str, wait: float, user: int | None = None) -> None:
    settings = with_local_zone(settings)
    screen = Screen(settings.data_dir / "downloads")
    async with open_app(settings, redis_url) as app:
        address = (await address_of(app.store, settings, user)).but(chat=TERMINAL)
        if await presence.terminal_user(app.signals) is not None:
            raise StoreError("Another `keepword chat` is open on this data. Close it first.")
        await presence.open_terminal(app.signals, address.user)
        if sys.stdin.isatty():
            screen.note(WELCOME + ("" if settings.has_model else NO_MODEL))
        loops = [run_turns(app, TERMINAL_INBOX), run_dispatcher(app), print_outbox(app, screen)]
        with app.signals.on("live", partial(_print_toast, screen)), screen.keyboard.restoring():
            async with side_by_side(*loops, *(service(app) for service in app.routes.services)):
                await _converse(app, screen, address)
                await asyncio.sleep(wait)


def with_local_zone(settings: Settings) -> Settings:
    return settings.model_copy(update={"timezone": settings.timezone or machine_zone()})


async def _converse(app: App, screen: Screen, address: Address) -> None:
    await _quiet(app)
    async for line in screen.keyboard.lines():
        if not sys.stdin.isatty():
            screen.note(f"> {line[:LONGEST_ECHO]}")
        if len(line) > MAX_LINE_CHARACTERS:
            screen.note(f"That line is over {MAX_LINE_CHARACTERS:,} characters, so it was not sent.")
            continue
        event = Event(address=address, at=app.now(), text=line, message_id=_new_message_id())
        if choice := screen.choose(line):
            event = event.but(kind="tap", text=choice[1].data, message_id=choice[0], tap_id=event.id)
        await retry_while_redis_down(partial(TERMINAL_INBOX.add, app.store, [event]))
        if not sys.stdin.isatty():  # piped lines take turns with the answers; a person may type /cancel at any time
            await _quiet(app)
    await _quiet(app)


async def _quiet(app: App) -> None:
    """Waits until the terminal's inbox and outbox are empty."""

    async def is_busy() -> bool:
        return bool(await TERMINAL_INBOX.depth(app.store) or await has_job() or await outbox.depth(app.store, TERMINAL))

    async def has_job() -> bool:
        """Whether a script's job is still running. A script wants the result first; a person wants the prompt back."""
        tickets = (
            await jobs.tickets(app.store, MAX_OPEN_JOBS) if app.settings.has_model and not sys.stdin.isatty() else []
        )
        return any(ticket.address.chat == TERMINAL for ticket in tickets)

    with app.signals.bell("outbox") as bell:
        while await retry_while_redis_down(is_busy):
            await bell.wait(LOOK_SECONDS)


def _new_message_id() -> int:
    return time.time_ns() // 1000


async def print_outbox(app: App, screen: Screen, *, is_chat: bool = True) -> None:
    """Prints the terminal's messages as they are queued.

    Without `is_chat` nobody can type, so there are no buttons, and an open `keepword chat` comes first.
    """

    async def print_waiting() -> None:
        while first := await outbox.head(app.store, TERMINAL):
            if not is_chat and await presence.terminal_user(app.signals) is not None:
                return
            outgoing, new_id = first.outgoing if is_chat else first.outgoing.but(buttons=()), _new_message_id()
            # A terminal cannot edit in place. It prints the card that was answered again, and skips other edits.
            if outgoing.mode != "edit" or outgoing.message_id:
                is_late = bool(outgoing.late and app.now() > outgoing.late.after)
                screen.show(outgoing, outgoing.message_id or new_id, is_late=is_late)
            sent = journal.JournalEntry(at=app.now(), what="sent", detail="in the terminal")
            await outbox.finish(app.store, first, [] if outgoing.mode == "edit" else [new_id], sent)
            await app.signals.publish("outbox")  # for whoever waits for it to be empty

    with app.signals.bell("outbox") as bell:
        while True:
            await retry_while_redis_down(print_waiting)
            await bell.wait(IDLE_LOOK_SECONDS)


def _print_toast(screen: Screen, payload: str) -> None:
    live = Live.model_validate_json(payload)
    if live.chat == TERMINAL and live.kind == "toast" and live.text:
        screen.note(live.text + "\n")
