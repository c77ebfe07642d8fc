"""A second message that corrects or continues the first keeps what the first one said."""

import pytest

from tests.day.conftest import NO_MODEL
from tests.harness import PARTNER


@pytest.mark.parametrize(
    "correction", ["monday", "sorry, monday", "actually make it monday", "move taxi to monday", "not thursday, monday"]
)
async def test_another_day_keeps_the_hour_that_is_being_asked_about(bot, correction):
    await bot.say("remind me to book the taxi tomorrow at 7")
    asked_again = await bot.say(correction)
    assert "09:00" not in asked_again.text
    assert "Mon 18 Jan, 19:00" in (await bot.say("pm")).text
    assert await bot.tasks() == ["book the taxi"]


@pytest.mark.parametrize("answer", ["8pm", "sorry, 8pm", "move the taxi to 8pm"])
@pytest.mark.parametrize(
    ("asked", "kept"),
    [("on monday at 7", "Mon 18 Jan, 20:00"), ("every monday at 7", "every Monday at 20:00")],
)
async def test_another_hour_keeps_the_day_that_is_being_asked_about(bot, asked, answer, kept):
    assert "19:00" in str((await bot.say(f"remind me {asked} to book the taxi"))[0].rows)
    assert kept in (await bot.say(answer)).text


@NO_MODEL
async def test_taking_back_another_todos_day_does_not_answer_the_open_question(bot):
    await bot.say("remind me on friday at 3pm to pay the cleaner")
    await bot.say("remind me on monday at 7 to book the taxi")
    reply = await bot.say("not friday, saturday")
    assert "cleaner" in reply.text
    assert "taxi" not in reply.text


@NO_MODEL
async def test_also_adds_to_the_list_just_shown(bot):
    await bot.say("add milk and eggs to the shopping list")
    await bot.say("also bread")
    await bot.say("oil the gate")
    shopping = (await bot.say("shopping list")).text
    assert "bread" in shopping
    assert "gate" not in shopping


@NO_MODEL
async def test_also_shares_nothing_without_a_tap(bot):
    await bot.say("add milk to the shopping list")
    await bot.say("/share shopping")
    await bot.say("add eggs to the shopping list")
    offer = await bot.say("also bread")
    assert "bread · #shopping" in offer.text
    assert "bread" not in (await bot.say("shopping list", user=PARTNER)).text
    await bot.tap(offer, "1")
    assert "bread" in (await bot.say("shopping list", user=PARTNER)).text


@NO_MODEL
async def test_an_hour_after_and_may_be_on_the_day_just_named(bot):
    await bot.say("remind me on monday at 9am to email the bank")
    await bot.say("and call the vet at 10")
    await bot.say("then call the garage at 4pm")
    assert "Mon 18 Jan, 16:00" in (await bot.say("monday")).text
    assert "today" in (await bot.say("call the plumber at 5pm")).text


@NO_MODEL
@pytest.mark.parametrize("correction", ["can't tonight, tomorrow", "not tonight, tomorrow"])
async def test_the_day_that_is_taken_back_is_that_of_the_last_receipt(bot, correction):
    await bot.say("remind me tonight at 9 to read")
    await bot.say("remind me tonight at 8 to swim")
    assert "Thu 14 Jan, 20:00" in (await bot.say(correction)).text
