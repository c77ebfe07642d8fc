"""Short requests that cost no tokens, and never act on the wrong item."""

import pytest

from tests.day.conftest import NO_MODEL, due
from tests.doubles.model import says
from tests.harness import PARTNER
from tests.reminders.conftest import reply, store


async def test_a_shopping_trip_in_plain_words(bot):
    await bot.say("add milk, oat milk, eggs, tea and pasta to the shopping list")
    await bot.say("add pasta to the camping list")
    assert "oat milk" in (await bot.say("Shopping list")).text
    await bot.say("milk done")
    await bot.say("remove pasta from the shopping list")
    await bot.say("eggs and tea done")
    assert await bot.tasks() == ["oat milk", "pasta"]
    await bot.say("undo")
    assert await bot.tasks() == ["eggs", "oat milk", "pasta", "tea"]
    assert "pasta" in (await bot.say("camping list")).text
    assert "/today" in (await bot.say("help")).text


async def test_a_name_that_is_only_part_of_a_task_is_asked_about(bot):
    await store(bot, due("return the milk frother", 20), due("buy bread", 20))
    await bot.say("bread done")
    await bot.tap(await bot.say("milk done"), "Leave it")
    assert await bot.tasks() == ["return the milk frother"]
    await bot.tap(await bot.say("frother done"), "1")
    assert await bot.tasks() == []


@NO_MODEL
@pytest.mark.parametrize("shown_by", ["/today", "/list"])
async def test_numbers_are_those_of_the_list_last_shown(bot, shown_by):
    await store(bot, *(due(f"{letter}x chapter 2", 13) for letter in "abc"))
    assert "which list" in (await bot.say("done 2")).text
    [card] = await bot.say(shown_by)
    assert "no number 7" in (await bot.say("done 1 and 7")).text
    await bot.say("done 1")
    assert "finished already" in (await bot.say("done 2 and 1")).text
    await bot.say("delete 3")
    [left] = await bot.tasks()
    assert any(line.startswith("2.") and left in line for line in card.text.splitlines())


async def test_a_reply_takes_its_numbers_from_that_list(bot):
    await store(bot, due("tax form", 13), due("letter", 14))
    [today] = await bot.say("/today")
    await bot.say("/tomorrow")
    await reply(bot, today, "done 1")
    assert await bot.tasks() == ["letter"]


async def test_numbers_follow_a_shared_list_that_another_member_changes(bot):
    await bot.say("add eggs, milk and tea to the shopping list")
    await bot.say("share my shopping list")
    await bot.say("shopping list")
    await bot.say("remove eggs from the shopping list", user=PARTNER)
    await bot.say("done 1")
    assert await bot.tasks() == ["tea"]


async def test_numbers_of_a_list_that_the_agent_wrote_are_left_to_it(bot):
    await store(bot, due("read chapter 1", 13))
    await bot.say("/today")
    await bot.say("How do I descale a kettle?", says("1. Fill it with vinegar.\n2. Rinse it."))
    assert "Good" in (await bot.say("done 1", says("Good, now rinse it."))).text
    assert await bot.tasks() == ["read chapter 1"]


async def test_undo_under_an_earlier_receipt_leaves_the_last_change(bot):
    [earlier] = await bot.say("todo: sweep the yard")
    [latest] = await bot.say("todo: wash the car")
    assert "not your last change" in (await reply(bot, earlier, "undo")).text
    await reply(bot, latest, "undo")
    assert await bot.tasks() == ["sweep the yard"]


async def test_numbers_sent_before_a_list_arrived_do_not_mean_that_list(bot):
    await store(bot, due("tax form", 13))
    [card] = await bot.say("/today")
    assert "which list" in (await bot.say("done 1", message_id=card.message_id - 1)).text
    assert await bot.tasks() == ["tax form"]


@NO_MODEL
async def test_other_ways_to_say_it(bot):
    await bot.say("add milk, eggs, tea and rice to the shopping list")
    await store(bot, due("send flowers", 15))
    for text in ("done milk and eggs", "bought tea", "tick off rice from the shopping list", "bought flowers"):
        await bot.say(text)
    assert await bot.tasks() == ["send flowers"]
    assert (await bot.say("whats due on Friday?")).text == "Fri 15 Jan\n1. 📅 send flowers · due"
    assert "Done · 4" in (await bot.say("what did I do today")).text


@NO_MODEL
@pytest.mark.parametrize(
    "message",
    [
        "recuérdame pagar la luz el lunes a las 16:00",
        "erinnere mich am Montag um 16:00 an die Miete",
        "rappelle-moi lundi à 16:00 de payer le loyer",
        "напомни в понедельник в 16:00 оплатить свет",
    ],
)
async def test_another_language_in_an_english_chat_keeps_its_day(bot, message):
    assert "Mon 18 Jan, 16:00" in (await bot.say(message)).text
