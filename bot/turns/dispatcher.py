"""Wakes records when they fall due. The index in Redis is the schedule, and APScheduler is only the timer."""

import asyncio
import logging
import math
from datetime import UTC, datetime, timedelta
from functools import partial

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from actions.clock import note_doubtful_wake, only_expires
from actions.household.recipients import readdressed, recipients_of
from bot.turns.app import App, system_time
from bot.turns.clock_watch import ClockWatch
from bot.turns.turn import Turn
from store import due as due_index
from store.changes import Changes, retry_on_conflict
from store.clock import ClockRecord
from store.connection import retry_while_redis_down
from store.due import Due
from store.errors import StoreDown
from store.kinds.todos import Todo
from store.people import access_at, owner_address
from store.queues import presence
from store.queues.messages import Event
from store.record import KINDS, TERMINAL, Address, Addressed, Scope
from wording.catalogue import speaking

log = logging.getLogger(__name__)
logging.getLogger("apscheduler").setLevel(logging.WARNING)

BATCH = 4  # each step of a live turn waits behind one step of each of these
LOOK_SECONDS = 10  # timers do not notice a suspended machine or a corrected clock
FIRST_RETRY = timedelta(seconds=0.25)
LONGEST_RETRY = timedelta(minutes=1)


async def run_dispatcher(app: App) -> None:
    armed_for, watch, pauses = math.inf, ClockWatch(app), dict[str, timedelta]()

    def ring_if_sooner(timestamp: str) -> None:
        if float(timestamp or 0) < armed_for:
            bell.ring()

    async def ring() -> None:
        bell.ring()

    scheduler = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None})
    scheduler.start()
    try:
        with app.signals.bell("clock") as bell, app.signals.on("due", ring_if_sooner):
            while True:
                armed_for = math.inf
                if upcoming := await retry_while_redis_down(partial(_wake_all_due, app, watch, pauses)):
                    armed_for = upcoming.timestamp()
                    at = system_time() + (upcoming - app.now())
                    scheduler.add_job(ring, "date", run_date=at, id="next", replace_existing=True)
                await bell.wait(LOOK_SECONDS)
    finally:
        scheduler.shutdown(wait=False)


async def _wake_all_due(app: App, watch: ClockWatch, pauses: dict[str, timedelta]) -> datetime | None:
    """Wakes every record that is due, and returns when the next one is.

    `pauses` holds the latest retry delay of each record that is failing.
    """
    while batch := await due_index.due_by(app.store, (clock := await watch.look()).now, BATCH):
        by_space = {due.space: [each for each in batch if each.space == due.space] for due in batch}
        wakes = (_wake_in_turn(app, each, clock, pauses) for each in by_space.values())
        for outcome in filter(None, await asyncio.gather(*wakes, return_exceptions=True)):
            raise outcome
    return await due_index.next_due(app.store)


async def _wake_in_turn(app: App, batch: list[Due], clock: ClockRecord, pauses: dict[str, timedelta]) -> None:
    """Wakes one space's records one by one. Side by side, each would stage the same roundup, all but one in vain."""
    for due in batch:
        await _wake_or_postpone(app, due, clock, pauses)


async def _wake_or_postpone(app: App, due: Due, clock: ClockRecord, pauses: dict[str, timedelta]) -> None:
    """Wakes one record. If that fails it is put off for longer each time, so that it cannot hold up the others."""
    try:
        await retry_on_conflict(partial(_wake, app, due, clock))
        pauses.pop(due.member, None)
    except StoreDown:
        raise
    except Exception:
        pause = pauses[due.member] = min(2 * pauses.get(due.member, FIRST_RETRY / 2), LONGEST_RETRY)
        log.exception("A %s could not be woken; trying again in %g s", due.kind, pause.total_seconds())
        await due_index.move(app.store, due, clock.now + pause)


async def _wake(app: App, due: Due, clock: ClockRecord) -> None:
    """Runs a due record's handler, or removes a record that has none.

    Its messages enter the outbox in the commit that moves its schedule on, so a crash loses and doubles nothing.
    """
    now, changes = clock.now, Changes(app.store, Scope(due.space))
    record = await changes.get(KINDS[due.kind], due.id)
    moment = record.wakes_at() if record else None
    if record is None or moment is None or moment > now:
        return await due_index.move(app.store, due, moment)
    wake = app.routes.wakers.get(type(record))
    is_doubtful = clock.lead > 0 and moment.timestamp() > clock.settled
    if is_doubtful and (wake is None or only_expires(record)):
        # Nothing is deleted by a clock that may be wrong.
        wait = min(moment.timestamp() - clock.settled, clock.trial_left)
        return await due_index.move(app.store, due, now + timedelta(seconds=wait + 1))
    if wake is None or not isinstance(record, Addressed):
        changes.remove(record)
        return await changes.commit()
    turn, address = await _turn_of_its_recipient(app, record, now)
    if turn is None:
        # Nobody who may see it is admitted any more. It is kept, and rings late if they come back.
        return await due_index.move(app.store, due, now + due_index.HELD_FOR)
    if await turn.changes.get(type(record), record.id) == record:
        if isinstance(record, Todo) and address != record.address:
            record = await readdressed(turn, record)
        with speaking(turn.locale):
            await wake(turn, record)
        after = await turn.changes.get(type(record), record.id)
        if after and after.wakes_at() == moment:
            raise RuntimeError("The handler left the record due.")
        await turn.tell_watchers()
        if is_doubtful:
            note_doubtful_wake(turn, moment, app.routes.wakers)
        await turn.changes.commit()
    return None


async def _turn_of_its_recipient(app: App, record: Addressed, now: datetime) -> tuple[Turn | None, Address]:
    async for address in recipients_of(app.store, app.settings, record):
        turn = await Turn.open(app, Event(kind="due", address=await reachable(app, address), at=now))
        if turn and record.space in turn.seat.scope.spaces(type(record)):
            return turn, address
    return None, record.address


async def reachable(app: App, address: Address) -> Address:
    """Where to deliver what is addressed to `address`.

    What was set in a terminal goes to Telegram while that terminal is closed. In a group, the owner stands in for
    someone who has left.
    """
    if address.chat == TERMINAL:
        home = await owner_address(app.store, app.settings)
        user = home.user if address.user == TERMINAL else address.user
        is_open = await presence.terminal_user(app.signals) in (user, address.user)
        return Address(user=user, chat=TERMINAL if is_open else user)
    if address.chat < 0 and not await access_at(app.store, app.settings, address):
        return address.but(user=(await owner_address(app.store, app.settings)).user)
    return address
