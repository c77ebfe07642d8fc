"""A button that is tapped twice in a moment acts once, and the first tap's receipt stays."""

from tests.reminders.conftest import at, next_rings


async def test_one_undo_takes_back_a_snooze_that_was_tapped_twice(bot):
    await bot.say("remind me in 5 minutes to stretch")
    ring = (await bot.advance(minutes=5)).having("Snooze")
    snoozed = await bot.tap(ring, "Snooze")
    await bot.advance(seconds=1)
    assert not await bot.tap(ring, "Snooze")
    assert await next_rings(bot) == {"stretch": at(13, 10, 15)}
    await bot.tap(snoozed, "Undo")
    assert not (await bot.advance(minutes=20)).text


async def test_a_plan_that_was_blocked_is_not_said_to_have_failed(bot):
    await bot.say("todo: sort the photos")
    plan = (await bot.say("/plan")).having("Block")
    assert (await bot.tap(plan, "Block")).having("Undo")
    assert not await bot.tap(plan, "Block")


async def test_the_same_button_acts_again_after_an_undo(bot):
    await bot.say("remind me in 5 minutes to stretch")
    ring = (await bot.advance(minutes=5)).having("Snooze")
    await bot.tap(await bot.tap(ring, "Snooze"), "Undo")
    await bot.tap(ring, "Snooze")
    assert await next_rings(bot) == {"stretch": at(13, 10, 15)}
