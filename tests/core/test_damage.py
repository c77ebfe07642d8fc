"""Stored things that do not validate, and fields that this release does not know."""

import asyncio
import json

import pytest

from actions.transfer.readers.apps import keepword
from bot.cli.checks import check_redis
from store import damage, layout
from tests.harness import OWNER, PARTNER

TODOS = f"kw:space:u{OWNER}:todo"


async def spoil(bot, key, containing="", change=None, **fields):
    stored = await bot.app.store.one("HGETALL", key)
    [(id_, text)] = [pair for pair in zip(stored[::2], stored[1::2], strict=True) if containing in pair[1]]
    record = json.loads(text) | fields
    if change:
        change(record)
    await bot.app.store.one("HSET", key, id_, json.dumps(record))
    return id_


async def notices(bot):
    def found():
        return [shown for shown in bot.telegram.shown if "set it aside" in shown.text]

    await bot.until(found)
    await bot.settle()
    return found()


@pytest.fixture
async def gate(bot):
    """Two reminders, of which this one is damaged."""
    for chore in ("oil the gate", "fix the lamp"):
        await bot.say(f"remind me tomorrow at 5pm to {chore}")
    return await spoil(bot, TODOS, "gate", deadline="not a date")


async def test_unknown_fields_survive_a_write_at_any_depth_but_are_not_exported(bot):
    def add(record):
        alarm = record["alarms"][0]
        for part in (record, record["origin"], record["address"], alarm, alarm["schedule"]):
            part["from_later"] = {"a": [1]}

    await bot.say("remind me every day at 5pm to water the fern")
    id_ = await spoil(bot, TODOS, change=add)
    assert "fern" in (await bot.advance(days=1)).text
    stored = await bot.app.store.one("HGET", TODOS, id_)
    assert json.loads(stored)["rang_at"]
    assert stored.count('"from_later":{"a":[1]}') == 5
    assert "from_later" not in json.dumps(await bot.export())


async def test_undo_outlives_an_unknown_field(bot):
    receipt = await bot.say("remind me tomorrow at 5pm to oil the gate")
    await spoil(bot, TODOS, from_later=1)
    await bot.tap(receipt, "Undo")
    assert await bot.tasks() == []


@pytest.mark.parametrize("first", ["/list", "/find gate lamp", "/export", "/reminders"])
async def test_a_bad_todo_is_set_aside_and_reported_once(bot, gate, first):
    await bot.say(first)
    [notice] = await notices(bot)
    assert (notice.chat, "oil the gate" in notice.text, "will not ring" in notice.text) == (OWNER, True, True)
    assert await bot.tasks() == ["fix the lamp"]
    for key in await layout.keys_under(bot.app.store, TODOS + ":"):
        assert gate not in str(await bot.app.store.one("ZRANGE", key, 0, -1))
    await bot.restart()
    assert len(await notices(bot)) == 1


async def test_a_todo_that_was_cut_short_is_still_named(bot, gate):
    text = await bot.app.store.one("HGET", TODOS, gate)
    await bot.app.store.one("HSET", TODOS, gate, text[: text.index('"task"') + 40])
    await bot.say("/list")
    assert "oil the gate" in (await notices(bot))[0].text


async def test_the_list_counts_only_what_it_can_show(bot, gate):
    first = (await bot.say("/list"))[0].text
    await notices(bot)
    assert first == (await bot.say("/list")).text
    assert "lamp" in first


async def test_a_bad_reminder_is_reported_when_it_falls_due(bot, gate):
    assert "lamp" in (await bot.advance(days=2)).text
    assert "oil the gate" in (await notices(bot))[0].text


async def test_doctor_names_it_before_and_after_without_its_words(bot, gate):
    for sign in ("will be set aside", "was set aside"):
        report = str(await asyncio.to_thread(lambda: list(check_redis(bot.settings))))
        assert (sign in report, gate in report, "oil" in report) == (True, True, False)
        await bot.say("/list")


async def test_a_repaired_record_returns_at_the_next_start(bot, gate):
    await bot.say("/list")
    await spoil(bot, f"kw:space:u{OWNER}:#set-aside", deadline=None)
    await bot.restart()

    async def is_back():
        return not await damage.all_set_aside(bot.app.store)

    await bot.until(is_back)
    assert "oil the gate" in (await bot.advance(days=2)).text


async def test_forget_erases_what_was_set_aside(bot, gate):
    await bot.say("/list")
    await notices(bot)
    await bot.tap(await bot.say("/forget"), "Approve")
    assert await damage.all_set_aside(bot.app.store) == []


@pytest.mark.parametrize("entry", ['{"text": "buy yeast", "at": "never"}', b"\xff\x00 no JSON"])
async def test_a_bad_inbox_entry_does_not_block_its_lane(bot, entry):
    lane = f"chat:{PARTNER}"
    await bot.app.store.many([("RPUSH", f"kw:inbox:{lane}", entry), ("ZADD", "kw:inbox", 0, lane)])
    assert await bot.say("/list", user=PARTNER)
    [notice] = await notices(bot)
    assert (notice.chat, "send it again" in notice.text) == (PARTNER, True)


@pytest.mark.parametrize(
    ("key", "fields"),
    [
        ("kw:space:installation:member", {"name": 5}),
        ("kw:space:installation:member", {"space_of_own": None}),
        (f"kw:space:u{OWNER}:preferences", {"brief_at": "soon"}),
        (f"kw:space:u{OWNER}:preferences", {"trip": {"place": "", "zone": "Mars/Olympus", "until": 0}}),
    ],
)
async def test_a_bad_member_or_preferences_record_keeps_its_sound_fields(bot, key, fields):
    await bot.say("/timezone Asia/Tokyo")
    await bot.say("remind me tomorrow at 5pm to fix the lamp")
    await spoil(bot, key, **fields)
    await bot.restart()
    [todo] = await bot.todos()
    assert todo["next_reminder"].endswith("17:00:00+09:00")
    assert [notice.chat for notice in await notices(bot)] == [OWNER]


async def test_a_bad_undo_image_changes_nothing(bot):
    receipt = await bot.say("remind me tomorrow at 5pm to fix the lamp")
    await spoil(bot, f"kw:space:u{OWNER}:undo", change=lambda undo: undo["swaps"][0].update(expected="{}"))
    await bot.tap(receipt, "Undo")
    assert "no longer be undone" in (await notices(bot))[0].text
    assert await bot.tasks() == ["fix the lamp"]


async def test_a_bad_journal_entry_leaves_the_history(bot):
    await bot.say("remind me tomorrow at 5pm to fix the lamp")
    question = "why didn't you remind me about the lamp?"
    before = (await bot.say(question)).text
    [key] = await layout.keys_under(bot.app.store, f"kw:space:u{OWNER}:journal")
    await bot.app.store.one("RPUSH", key, "{")
    assert (await bot.say(question))[0].text == before
    assert "history" in (await notices(bot))[0].text


async def test_the_due_index_may_hold_anything(bot):
    await bot.say("remind me in 10 minutes to fix the lamp")
    await bot.app.store.one("HSET", f"kw:space:u{OWNER}:hologram", "h1", '{"title": "Wave"}')
    await bot.app.store.one("ZADD", "kw:due", 1, f"u{OWNER} hologram h1", 2, "nonsense", "+inf", "u1 todo never")
    await bot.restart()
    assert "lamp" in (await bot.advance(minutes=10)).text
    assert "Wave" in (await notices(bot))[0].text
    assert "lamp" in (await bot.say("/list")).text


async def test_a_bad_outbox_entry_does_not_block_the_chat(bot):
    await bot.app.store.one("RPUSH", f"kw:chat:{OWNER}:outbox", '{"html": 5}')
    assert await bot.say("/list")
    assert "It was not sent" in (await notices(bot))[0].text


async def test_an_import_still_refuses_unknown_fields(bot):
    await bot.say("remind me tomorrow at 5pm to fix the lamp")
    document = await bot.export()
    document["todos"][0]["alarms"][0]["from_later"] = 1
    found = keepword.read(document)
    assert ["from_later" in str(problem) for problem in found.problems] == [True]
