"""Trips."""

from zoneinfo import ZoneInfo

import pytest

from store.kinds.todos import Todo
from tests.reminders.conftest import MINE, at, next_rings, store

TOKYO = ZoneInfo("Asia/Tokyo")


@pytest.fixture
async def away(bot):
    await bot.say("remind me to take my vitamin every day at 8am")
    await bot.say("remind me about the school run every weekday at 7:45am")
    return await bot.say("I am in Tokyo until Friday")


async def test_habits_follow_appointments_stay_and_it_reverts(bot, away):
    following, staying = away.text.split("Staying on Berlin time")
    assert "vitamin" in following
    assert "school run" in staying
    await bot.restart()
    for day in (14, 15):
        assert (await bot.advance(at(day, 8, zone=TOKYO))).text == "⏰ take my vitamin"
        assert (await bot.advance(at(day, 7, 45))).text == "⏰ school run"
    assert "on Berlin time again" in (await bot.advance(at(15, 23, 59, zone=TOKYO))).text
    assert await next_rings(bot) == {"take my vitamin": at(16, 8), "school run": at(18, 7, 45)}


async def test_each_can_be_flipped_and_the_choice_is_kept(bot, away):
    card = away.having("⇄1")
    for label in ("⇄1", "⇄2", "⇄2"):  # a double tap does not flip it back
        await bot.tap(card, label)
    flipped = {"take my vitamin": at(14, 8), "school run": at(14, 7, 45, zone=TOKYO)}
    assert await next_rings(bot) == flipped
    await bot.say("I'm back home")
    assert await next_rings(bot) == {"take my vitamin": at(14, 8), "school run": at(14, 7, 45)}
    assert "over" in (await bot.tap(card, "⇄1")).text
    await bot.say("we're in Japan for a week")
    assert await next_rings(bot) == flipped


async def test_undo_works_after_reminders_have_rung(bot, away):
    await bot.advance(at(14, 8, zone=TOKYO))
    await bot.tap(away, "Undo")
    assert (await next_rings(bot))["take my vitamin"] == at(15, 8)
    assert "again" not in (await bot.advance(at(16, 6))).text


async def test_what_is_set_abroad(bot, away):
    for request in ("eat tomorrow at 1pm", "unpack on Monday at 9am", "jog every Sunday at 7am", "vote on 3/4 at 9am"):
        await bot.say(f"remind me to {request}")
    assert (await next_rings(bot))["eat"] == at(14, 13, zone=TOKYO)
    await bot.advance(at(16, 1))
    rings = await next_rings(bot)
    assert (rings["unpack"], rings["jog"], rings["vote"]) == (at(18, 9), at(17, 7), at(3, 9, month=4))


async def test_coming_home_does_not_repeat_the_evenings_dose(bot):
    await bot.say("remind me to take my pill every day at 9pm")
    await bot.say("I'm in Tokyo until tomorrow")
    await bot.advance(at(14, 21, zone=TOKYO))
    await bot.advance(at(15, 0, zone=TOKYO))
    assert await next_rings(bot) == {"take my pill": at(15, 21)}


async def test_a_date_stays_that_date(bot):
    await store(bot, Todo(task="tax form", deadline=at(20, 23, 59), all_day=True, **MINE))
    for text in ("I'm in Tokyo until Friday", "I'm in New York until Sunday", "I'm home"):
        await bot.say(text)
        assert "due Wed 20 Jan" in (await bot.say("/list")).text


async def test_what_is_no_trip_goes_to_the_agent(bot):
    texts = ["I'm in a meeting until 3", "I'm in hospital until Friday", "I'm in Munich until Friday", "I'm back"]
    for text in texts:
        assert (await bot.say(text)).text.startswith("All right.")


async def test_a_trip_begins_on_its_first_day(bot):
    york = ZoneInfo("America/New_York")
    await bot.say("remind me to take my vitamin every day at 8am")
    assert "Mon 18 Jan" in (await bot.say("I'm in New York from the 18th to the 22nd")).text
    await bot.say("remind me at 4pm to pack")
    assert await next_rings(bot) == {"take my vitamin": at(14, 8), "pack": at(13, 16)}
    await bot.advance(at(17, 23))
    await bot.restart()
    assert "On New York time until Fri 22 Jan" in (await bot.advance(at(18, 0, zone=york))).text
    assert (await next_rings(bot))["take my vitamin"] == at(18, 8, zone=york)
    assert "on Berlin time again" in (await bot.advance(at(23, 0, zone=york))).text


@pytest.mark.parametrize(
    ("days", "said"),
    [
        ("from 18 to 22 March", "from Thu 18 Mar, 00:00 until Mon 22 Mar"),
        ("from the 28th to the 3rd", "from Thu 28 Jan, 00:00 until Wed 3 Feb"),
        ("from Friday to Thursday", "from Fri 15 Jan, 00:00 until Thu 21 Jan"),
        ("from Friday for a week", "from Fri 15 Jan, 00:00 until Fri 22 Jan"),
        ("from the 11th to the 15th", "home time → Tokyo time until Fri 15 Jan"),
        ("from 10 January to 20 January", "home time → Tokyo time until Wed 20 Jan"),
    ],
)
async def test_the_days_of_a_trip(bot, days, said):
    assert said in (await bot.say(f"I'm in Tokyo {days}")).text


@pytest.mark.parametrize("how", ["cancel my trip", "/undo"])
async def test_a_trip_that_is_called_off_never_begins(bot, how):
    await bot.say("I'll be in Tokyo from Friday to Sunday")
    await bot.say(how)
    assert await bot.advance(at(16, 12)) == []
    assert "Tokyo" not in (await bot.say("/settings")).text


async def test_a_notice_before_a_deadline_is_listed_on_the_clock_that_it_rings_by(bot):
    await bot.say("pay the rent due every month on the 20th, remind me 5 days before")
    await bot.say("file the claim due every month on the 20th at 5pm, remind me 3 days before")
    card = await bot.say("I am in Tokyo until Friday")
    following, staying = card.text.split("Staying on Berlin time")
    assert "rent" in following and "claim" in staying
    await bot.tap(card, "⇄1")
    assert "rent" in (await bot.advance(at(15, 1))).text  # 09:00 in Tokyo


async def test_coming_home_early_brings_back_what_was_set_for_the_rest_of_the_trip(bot):
    await bot.say("I am in Tokyo until Sunday")
    await bot.say("remind me to phone the bank on Friday at 10am")
    await bot.say("remind me in 3 hours to pack")
    assert "phone the bank" in (await bot.say("I'm back home")).text
    assert await next_rings(bot) == {"phone the bank": at(15, 10), "pack": at(13, 13)}


async def test_undo_of_an_early_return_takes_its_reminders_back_abroad(bot):
    await bot.say("I am in Tokyo until Sunday")
    await bot.say("remind me to phone the bank on Friday at 10am")
    await bot.say("remind me to stretch every Thursday at 4pm")
    await bot.tap(await bot.say("I'm back home"), "Undo")
    assert await next_rings(bot) == {"phone the bank": at(15, 10, zone=TOKYO), "stretch": at(14, 16, zone=TOKYO)}
