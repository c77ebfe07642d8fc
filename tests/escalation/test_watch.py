from datetime import timedelta

import pytest

from store.layout import DUE_KEY
from store.queues import telegram_health
from store.queues.watch import can_remind
from tests.doubles.http import Reply
from tests.escalation.conftest import SECRET


@pytest.fixture
async def watched(bot, receiver, monkeypatch):
    """The bot after its first ping, and the moments at which it has looked since."""
    looks = []

    async def looking(store, now):
        verdict = await can_remind(store, now)
        looks.append(now)
        return verdict

    monkeypatch.setattr("bot.chat.escalation.watch.can_remind", looking)
    monkeypatch.setattr("bot.chat.escalation.watch.LOOK_SECONDS", 0.02)
    await bot.restart(watch_url=f"{receiver.url}/{SECRET}?status=up")
    await bot.until(lambda: receiver.requests)
    return bot, looks


async def stays_silent(bot, looks, receiver):
    bot.now += timedelta(minutes=1)
    await bot.until(lambda: looks.count(bot.now) > 2)
    return len(receiver.requests) == 1


async def test_one_ping_a_minute_whichever_process_runs(watched, receiver):
    bot, looks = watched
    looks.clear()
    await bot.restart()
    await bot.until(lambda: looks)
    await bot.advance(minutes=1)
    await bot.until(lambda: receiver.requests[1:])
    assert [(each.path, each.query) for each in receiver.requests] == [(f"/{SECRET}", {"status": "up"})] * 2


async def test_no_ping_while_redis_cannot_write(watched, receiver):
    bot, looks = watched
    await bot.app.store.one("CONFIG", "SET", "maxmemory", 1)
    try:
        assert await stays_silent(bot, looks, receiver)
    finally:
        await bot.app.store.one("CONFIG", "SET", "maxmemory", 0)
    await bot.until(lambda: receiver.requests[1:])


async def test_no_ping_while_telegram_does_not_answer(watched, receiver):
    bot, looks = watched
    bot.telegram.fail(502, method=("getUpdates", "getMe", "sendMessage"), times=1000)
    bot.telegram.say("/list")

    async def has_failed_for_long():
        return not await telegram_health.can_deliver(bot.app.store, bot.now + timedelta(minutes=1))

    await bot.until(has_failed_for_long)
    assert await stays_silent(bot, looks, receiver)


async def test_a_dispatcher_that_is_behind_cannot_remind(bot):
    store, later = bot.app.store, bot.now + timedelta(hours=1)
    await bot.until(lambda: can_remind(store, bot.now))
    await store.one("ZADD", DUE_KEY, later.timestamp(), "u1 todo abc")
    assert await can_remind(store, later + timedelta(seconds=5))
    assert not await can_remind(store, later + timedelta(minutes=1))


async def test_a_watch_that_fails_is_logged_once_without_its_address(watched, receiver, caplog):
    (bot, _), receiver.reply = watched, Reply(status=404)
    for count in (2, 3, 4):
        await bot.advance(minutes=1)
        await bot.until(lambda count=count: len(receiver.requests) == count)
    assert caplog.text.count("KEEPWORD_WATCH_URL answered with status 404") == 1 and SECRET not in caplog.text
