"""The first five minutes."""

import pytest

from tests.reminders.conftest import at, next_rings

pytestmark = pytest.mark.settings(openai_api_key=None, openai_base_url=None)


@pytest.mark.settings(timezone=None)
async def test_start_leads_from_the_zone_to_the_brief_to_a_first_ring(bot):
    assert "Which city" in (await bot.say("/start")).text
    asked = await bot.tap(await bot.say("Europe/Berlin"), "08:00")
    await bot.tap(asked, "Ring me")
    await bot.tap(await bot.advance(minutes=1), "Done")
    assert "Your daily brief" in (await bot.advance(at(14, 8))).text


async def test_a_bare_task_is_the_first_reminder_and_nobody_is_led_through_twice(bot):
    started = await bot.say("/start")
    assert "10:00 where you are" in started.text
    await bot.tap(started, "No, thanks")
    assert "When should I remind you" in (await bot.say("call mum")).text
    await bot.say("tomorrow at 6pm")
    assert await next_rings(bot) == {"call mum": at(14, 18)}
    assert not any(shown.labels for shown in await bot.say("/start"))


async def test_help_and_the_menu_are_short_with_the_rest_a_tap_away(bot):
    short = await bot.say("/help")
    await bot.until(lambda: bot.telegram.commands)
    assert short.text.count("\n/") == len(bot.telegram.commands) == 10
    assert "/export" in (await bot.tap(short, "All commands")).text


async def test_the_description_is_set_unless_the_owner_wrote_one(bot):
    await bot.until(lambda: len(bot.telegram.descriptions) == 2)
    bot.telegram.descriptions = {"description": "Our family's bot"}
    await bot.restart(language="de")
    await bot.until(lambda: len(bot.telegram.descriptions) == 2)
    assert bot.telegram.descriptions["description"] == "Our family's bot"


async def test_a_second_tap_on_the_brief_does_not_ask_for_the_first_reminder_again(bot):
    started = await bot.say("/start")
    assert "first reminder" in (await bot.tap(started, "08:00")).text
    assert "first reminder" not in (await bot.tap(started, "08:00")).text
    assert "When should I remind you" in (await bot.say("call mum")).text
