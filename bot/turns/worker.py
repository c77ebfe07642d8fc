"""Taking events from the inbox. An event leaves it only in the commit that holds everything it caused."""

import asyncio
import logging
from collections.abc import Awaitable
from functools import partial

from actions.consent.holding import hold_if_risky
from actions.language import loaded_locale
from bot.cards import failures
from bot.cards.buttons import button
from bot.turns.app import App
from bot.turns.routes import Handler, Routes
from bot.turns.routing import route
from bot.turns.speaker import ask_for_menu, keep_member_current
from bot.turns.turn import Turn
from store.changes import Changes, retry_on_conflict
from store.connection import retry_while_redis_down
from store.errors import AlreadyHandled, StoreDown
from store.people import NOBODY
from store.queues.inbox import Inbox, LaneClaim
from store.queues.messages import Event, Live
from wording.catalogue import speaking

log = logging.getLogger(__name__)
routes = Routes()

MAX_TURNS_AT_ONCE = 256
CLAIM_BATCH = 8  # small, so that other workers get their share
LOOK_SECONDS = 1
MAX_FAILURES = 3
MAX_CLAIMS = 10  # an event that has outlived this many processes may be what kills them


async def run_turns(app: App, inbox: Inbox) -> None:
    """Claims the inbox's lanes as they get work, and handles one event of each at a time, for ever."""
    running: dict[str, asyncio.Task[None]] = {}

    async def work(claim: LaneClaim, rings_before: int) -> None:
        try:
            await _handle(app, inbox, claim)
        finally:
            # Nothing can be waiting for this turn's end unless it was there already, or has been announced since.
            if claim.behind or bell.rings != rings_before or len(running) >= MAX_TURNS_AT_ONCE:
                bell.wake()
            del running[claim.lane]

    def claim_more() -> Awaitable[list[LaneClaim]]:
        return inbox.claim(
            app.store, app.signals.worker, list(running), min(CLAIM_BATCH, MAX_TURNS_AT_ONCE - len(running))
        )

    with app.signals.bell(inbox.name) as bell:
        async with asyncio.TaskGroup() as turns:
            while True:
                await app.signals.connected.wait()
                rings = bell.rings
                claims = await retry_while_redis_down(claim_more)
                running |= {claim.lane: turns.create_task(work(claim, rings)) for claim in claims}
                if len(claims) < CLAIM_BATCH:
                    await bell.wait(LOOK_SECONDS)


async def _handle(app: App, inbox: Inbox, claim: LaneClaim) -> None:
    """Handles a claimed event. One that keeps failing is parked behind Retry, or dropped if even that fails."""
    tries = [route] * (MAX_FAILURES if claim.times <= MAX_CLAIMS else 0)
    for decide in [*tries, _park, None]:
        try:
            return await retry_on_conflict(partial(_take_turn, app, inbox, claim, decide))
        except AlreadyHandled:
            return None
        except StoreDown:
            return await asyncio.sleep(LOOK_SECONDS)  # the event is still in the inbox
        except Exception:
            log.exception("A %s event failed", claim.event.kind)
    return await asyncio.sleep(LOOK_SECONDS)


async def _take_turn(app: App, inbox: Inbox, claim: LaneClaim, decide: Handler | None) -> None:
    """Runs `decide` on the claimed event, and commits the result with the event's acknowledgement."""
    event = claim.event
    turn = decide and await Turn.open(app, event)
    changes = turn.changes if turn else Changes(app.store, NOBODY)
    inbox.only_while_unhandled(changes, claim)  # also for what is committed before the turn ends
    changes.counts = None if app.settings.daily_token_cap else []  # a cap must see each call at once
    try:
        if turn and decide:
            language_before = turn.locale.language
            await keep_member_current(turn)
            with speaking(await loaded_locale(turn.locale)), changes.trial() as trial:
                await decide(turn)
                await hold_if_risky(turn, trial)
            await turn.tell_watchers()
            ask_for_menu(turn, language_before)
        if event.tap_id:
            toast = Live(kind="toast", chat=event.address.chat, text=turn.toast if turn else "", id=event.tap_id)
            changes.signal("live", toast.model_dump_json())
        inbox.acknowledge(changes, claim)
        await retry_while_redis_down(changes.commit)  # safe to repeat: the acknowledgement lets only one through
    except Exception:
        await retry_while_redis_down(changes.write_counts)
        raise


async def _park(turn: Turn) -> None:
    offer = turn.offer({"event": turn.event.model_dump(mode="json")})
    turn.say(failures.PARKED(), [[button(failures.RETRY(), "unpark", offer)]], reply_to=turn.event.message_id)


@routes.button("unpark")
async def unpark(turn: Turn, offer: str) -> None:
    if data := await turn.take_offer(offer):
        Inbox.of(turn.address).queue(turn.changes, Event.model_validate(data["event"]).but(tap_id=""))
        turn.show(failures.RETRYING())
