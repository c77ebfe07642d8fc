"""A clock that steps, or is far ahead for a while."""

import asyncio
from datetime import timedelta
from unittest.mock import AsyncMock

import pytest

from actions.transfer.backups import back_up_daily
from bot.features import ROUTES
from bot.turns import clock_watch
from store import clock, lifetimes
from store.clock import ClockRecord
from store.kinds.clock import DoubtfulWake
from store.kinds.conversation import Exchange
from store.kinds.escalation import Ladder
from store.kinds.jobs import Routine
from store.kinds.preferences import BriefTime, Preferences
from store.kinds.todos import Todo
from store.kinds.undo import Undo
from tests.reminders.conftest import at, next_rings, rings

YEAR, DAY = timedelta(days=365), 24 * 3600


async def set_clock(bot, error, *, restart=False):
    """Returns what was shown, once the dispatcher has dealt with the new time."""
    since = len(bot.telegram.shown)
    if restart:
        await bot.stop()
    bot.clock_error = error
    await (bot.start() if restart else bot.advance())

    async def is_noticed():
        record = await clock.load(bot.app.store)
        return record and record.now == bot.now + error

    await bot.until(is_noticed)
    return await bot.settle(since)


async def stored(bot, *kinds):
    changes = await bot.changes()
    return [sorted(await changes.all(kind), key=lambda record: record.id) for kind in kinds]


@pytest.mark.parametrize(("error", "restart"), [(YEAR, False), (YEAR, True), (timedelta(hours=7), True)])
async def test_every_schedule_comes_back_with_the_clock(bot, error, restart):
    for text in (
        "remind me every day at 4pm to take the pill",
        "remind me at 3pm to call mum",
        "remind me at 2pm to pay the rent and nag me every 30 minutes",
        "remind me every day at 1pm to water the fern",
        "pause water the fern until Friday",
        "remind me to take insulin at noon, it's important",
        "I am in Tokyo until Friday",
        "send me a daily brief at 7am",
    ):
        assert (await bot.say(text)).having("Undo")
    kinds = Todo, Preferences, BriefTime, Ladder, Undo
    before = await stored(bot, *kinds)
    assert rings(await set_clock(bot, error, restart=restart))
    assert not await set_clock(bot, timedelta(), restart=restart)
    assert await stored(bot, *kinds) == before
    assert await stored(bot, DoubtfulWake) == [[]]
    assert "call mum" in rings(await bot.advance(at(13, 15))).text


async def test_what_a_believed_clock_put_off_comes_back_with_it(bot):
    await bot.say("remind me every hour to take the pill")
    await bot.say("send me a daily brief at 7am")
    await set_clock(bot, YEAR + timedelta(hours=13))  # so that quiet hours hold the pill, and it never rings
    for _ in range(4):
        await bot.advance(days=1)
    assert not rings(bot.telegram.shown)
    assert "take the pill" in rings(await set_clock(bot, timedelta())).text
    [[brief]] = await stored(bot, BriefTime)
    assert brief.at == at(18, 7)


async def test_a_scheduled_job_comes_back(bot):
    await bot.say("every Monday at 8am, check flight prices to Lisbon and tell me if they drop")
    [before] = await stored(bot, Routine)
    await set_clock(bot, YEAR)
    await set_clock(bot, timedelta())
    assert before and await stored(bot, Routine) == [before]


async def test_answers_during_the_jump_are_kept_and_silence_nothing(bot):
    await bot.say("remind me every day at 4pm to take the pill")
    await bot.say("remind me every day at 5pm until March to stretch")
    await bot.say("remind me at 3pm to call mum")
    for card in rings(await set_clock(bot, YEAR)):
        await bot.tap(card, "Done")
    await set_clock(bot, timedelta())
    assert await next_rings(bot) == {"take the pill": at(13, 16), "stretch": at(13, 17), "call mum": None}


async def test_a_snooze_during_the_jump_keeps_its_length(bot):
    await bot.say("remind me at 3pm to call mum")
    await bot.tap(rings(await set_clock(bot, YEAR)), "Snooze")
    await set_clock(bot, timedelta())
    assert await next_rings(bot) == {"call mum": at(13, 10, 10)}


async def test_a_jump_deletes_nothing_and_things_still_expire_on_time(bot):
    receipt = await bot.say("remind me on 1 June at 3pm to call mum")
    await bot.say("remind me on 2 June at 3pm to call dad")
    [history] = await stored(bot, Exchange)
    await set_clock(bot, YEAR)
    await bot.advance(days=1)
    await set_clock(bot, timedelta())
    assert history and set(history) <= set((await stored(bot, Exchange))[0])
    await bot.tap(receipt, "Undo")
    assert await bot.tasks() == ["call dad"]
    await bot.advance(days=7)
    assert await stored(bot, Undo) == [[]]


async def test_real_downtime_rings_at_once_and_expires_after_the_trial(bot):
    await bot.say("remind me every day at 4pm to take the pill")
    await bot.stop()
    await bot.advance(days=30)
    assert len(rings(await bot.start())) == 1
    assert await stored(bot, Undo) != [[]]
    await bot.advance(days=3, minutes=1)
    assert await stored(bot, Undo) == [[]]


async def test_a_clock_that_is_behind_rings_nothing_twice(bot):
    await bot.say("remind me every day at 11am to take the pill")
    assert rings(await bot.advance(at(13, 11)))
    assert not await set_clock(bot, timedelta(hours=-1))
    assert not await bot.advance(hours=2)
    assert not await set_clock(bot, timedelta())
    assert await next_rings(bot) == {"take the pill": at(14, 11)}


async def test_a_step_back_within_a_wake_does_not_delay_it(bot, monkeypatch):
    await bot.say("remind me at 11am to take the pill")
    wake = ROUTES.wakers[Todo]

    async def stepping_back(turn, todo):
        bot.clock_error = timedelta(seconds=-0.2)
        await wake(turn, todo)

    monkeypatch.setitem(ROUTES.wakers, Todo, stepping_back)
    await bot.advance(at(13, 11))
    await bot.until(lambda: rings(bot.telegram.shown))


async def test_a_waker_that_raises_is_tried_again_soon_and_then_less_often(bot, monkeypatch):
    await bot.say("remind me at 11am to take the pill")
    wake, tries = ROUTES.wakers[Todo], []

    async def failing(turn, todo):
        tries.append((turn.now - at(13, 11)).total_seconds())
        if len(tries) < 4:
            raise RuntimeError("broken")
        await wake(turn, todo)

    monkeypatch.setitem(ROUTES.wakers, Todo, failing)
    await bot.advance(at(13, 11))
    for _ in range(7):
        await bot.advance(seconds=0.25)
    assert tries == [0, 0.25, 0.75, 1.75] and rings(bot.telegram.shown)


async def test_a_key_with_a_lifetime_outlasts_a_clock_that_is_ahead(bot):
    store = bot.app.store
    await store.many([("SET", "kw:a", 1), lifetimes.ends_in("kw:a", -DAY)])
    await lifetimes.drop_ended(store, lead=2 * DAY)
    assert await store.one("TTL", "kw:a") == -1
    await lifetimes.drop_ended(store, lead=0)
    assert not await store.one("EXISTS", "kw:a")


def test_a_laptop_that_sleeps_every_night_still_settles():
    record = ClockRecord.first(0)
    for day in range(1, 30):
        record = record.after(0, day * DAY).after(DAY / 3, day * DAY + DAY / 3)
    assert record.settled > 10 * DAY


def test_a_boot_in_1970_is_no_return_from_the_future():
    record = ClockRecord.first(1000 * DAY).after(5 * DAY, 1005 * DAY).after(0, 0)
    assert not record.came_back
    record = record.after(30, 1005 * DAY + 30)
    assert not record.came_back and not record.lead


def test_a_new_installation_believes_a_large_correction():
    assert ClockRecord.first(1000 * DAY).after(60, 635 * DAY).came_back == 365 * DAY


async def test_a_backup_from_the_future_pushes_no_other_out(bot):
    await bot.say("remind me at 3pm to call mum")
    settings = bot.settings.model_copy(update={"redis_url": None, "backups_kept": 2})
    for days in (-1, 0, 365):
        await back_up_daily(bot.app.store, settings, bot.now + timedelta(days=days))
    names = await asyncio.to_thread(lambda: sorted(path.name[6:16] for path in settings.data_dir.glob("backups/*")))
    assert names == ["2027-01-12", "2027-01-13", "2028-01-13"]


async def test_what_rings_while_the_clock_is_being_put_right_does_not_ring_again(bot, monkeypatch):
    await bot.say("remind me in 5 minutes to take the pill")
    began, listed = bot.app.now(), await clock_watch.due_index.everything(bot.app.store)
    assert len(await bot.advance(minutes=6)) == 1
    monkeypatch.setattr(clock_watch.due_index, "everything", AsyncMock(return_value=listed))
    await clock_watch._rewind(bot.app, began, timedelta(days=365))  # as a slower process would
    assert not await bot.advance(minutes=1)
