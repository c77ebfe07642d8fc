"""Tells people, once and in their own chat, about unreadable records of theirs that were set aside."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace

from bot.cards import damage as cards
from bot.turns.app import App
from bot.turns.routes import Routes
from bot.turns.turn import Turn
from store import damage, set_aside
from store.connection import retry_while_redis_down
from store.damage import Damaged
from store.errors import Conflict, StoreError
from store.kinds.people import Member
from store.people import admits, owner_address
from store.queues.messages import Event
from store.record import HOUSEHOLD, Address
from wording.catalogue import speaking

log = logging.getLogger(__name__)
routes = Routes()

LOOK_SECONDS = 60
GATHER_SECONDS = 0.3  # one read often finds several, and its own answer should come first
MOST_IN_A_CARD = 30


@routes.service()
async def report_damage(app: App) -> None:
    with app.signals.bell(set_aside.TOPIC) as bell:
        with suppress(StoreError):
            if count := await retry_while_redis_down(lambda: damage.put_back(app.store)):
                log.info("Records that can be read again were put back: %d.", count)
        while True:
            try:
                await retry_while_redis_down(lambda: _tell_everyone(app))
            except Exception:
                log.exception("What was set aside could not be reported; trying again in a minute")
            await bell.wait(LOOK_SECONDS)
            await asyncio.sleep(GATHER_SECONDS)


async def _tell_everyone(app: App) -> None:
    by_address: dict[Address, list[Damaged]] = {}
    for space, entries in (await damage.untold(app.store)).items():
        home = await owner_address(app.store, app.settings)
        chat = await damage.chat_of(app.store, space)
        for entry in entries:
            to = chat if chat is not None else await _person_named_in(app, entry)
            # The owner hears of what is nobody's, and speaks for a group.
            address = home if to is None else Address(user=to if to > 0 else home.user, chat=to)
            by_address.setdefault(address, []).append(entry)
    for address, entries in by_address.items():
        for start in range(0, len(entries), MOST_IN_A_CARD):
            await _tell(app, address, entries[start : start + MOST_IN_A_CARD])


async def _person_named_in(app: App, entry: Damaged) -> int | None:
    """The admitted user whom a damaged record of the household or the installation names, if any."""
    address = set_aside.fields_of(entry.text).get("address")
    user = str(address.get("user")) if isinstance(address, dict) else entry.id if entry.kind == Member.kind else ""
    return int(user) if user.isdecimal() and await admits(app.store, app.settings, int(user)) else None


async def _tell(app: App, address: Address, entries: list[Damaged]) -> None:
    turn = await Turn.open(app, Event(kind="due", address=address, at=app.now()))
    if turn is None:  # not admitted now; they hear of it if they come back
        return
    mine = (turn.seat.scope.own, HOUSEHOLD)  # nobody else's words are quoted
    shown = [each if each.space in mine else replace(each, text="") for each in entries]
    with speaking(turn.locale):
        turn.say(cards.set_aside(shown), unprompted=True)
    damage.mark_told(turn.changes, entries)
    with suppress(Conflict):  # another process has told them
        await turn.commit()
