import re

import pytest

from store.kinds.todos import Todo
from tests.harness import OWNER, PARTNER, STRANGER
from tests.household.conftest import GROUP, membership, to

KIM = 1003


async def start_command(bot):
    link = await bot.tap(await bot.say("/household"), "Invite")
    return "/start " + re.search(r"start=(\S+)", link.text)[1]


@pytest.fixture
async def three(home):
    await home.say(await start_command(home), user=KIM)
    return home


async def remove_kim(bot, label):
    choices = await bot.tap(await bot.say("/household"), "Remove")
    assert "1. Kim" in choices.text
    return await bot.tap(await bot.tap(choices, "✕1"), label)


async def test_a_link_admits_one_person_with_a_memory_of_their_own(home):
    await home.say("remind me to oil the lathe at 5pm")
    start = await start_command(home)
    assert "Kim" in to(OWNER, await home.say(start, user=KIM)).text
    await home.say(start, user=STRANGER)
    await home.say("remind me to stretch at 5pm", user=KIM)
    assert (await home.tasks(), await home.tasks(user=KIM)) == (["oil the lathe"], ["stretch"])
    assert (await home.say("/household")).text.count("•") == 3


async def test_a_withdrawn_link_admits_nobody(home):
    card = await home.say("/invite")
    await home.tap(card, "Withdraw")
    await home.say("/start " + re.search(r"start=(\S+)", card.text)[1], user=KIM)
    assert "Kim" not in (await home.say("/household")).text


async def test_only_the_owner_invites_and_never_in_a_group(home):
    assert "Only the owner" in (await home.say("/invite", user=PARTNER)).text
    assert not (await home.say("/household", user=PARTNER))[0].labels
    await home.after(membership, home.telegram, "member")
    assert "start=" not in (await home.say("/invite", chat=GROUP)).text


async def test_a_removed_person_is_shut_out_and_finds_their_things_when_invited_again(three):
    await three.say("/share chores")
    await three.say("add bins at 5pm to the chores list", user=KIM)
    await three.say("remind me to stretch at 5pm", user=KIM)
    assert "removed you" in to(KIM, await remove_kim(three, "Approve")).text
    assert not to(KIM, await three.say("add mopping to the chores list"))
    assert "stretch" not in (await three.say("/list", user=KIM)).text
    rang = await three.advance(hours=7)
    assert [each.chat for each in rang if each.button("Snooze")] == [OWNER]
    await three.say(await start_command(three), user=KIM)
    assert "stretch" in await three.tasks(user=KIM)


async def test_a_removed_persons_ring_does_not_tell_them_what_became_of_it(three):
    await three.say("/share chores")
    await three.say("add bins at 5pm to the chores list", user=KIM)
    assert to(KIM, await three.advance(hours=7)).having("Done")
    [rung] = await (await three.changes()).all(Todo)
    await remove_kim(three, "Approve")
    changes = await three.changes()
    await changes.get(Todo, rung.id)
    changes.put(rung)  # addressed to her again, as the restore of an earlier backup leaves it
    await changes.commit()
    ticked = await three.say("bins done")
    assert "Done: bins" in ticked.text
    assert not to(KIM, ticked)


async def test_reminders_that_were_held_ring_as_soon_as_their_person_is_back(three):
    await three.say("remind me to stretch in 5 minutes", user=KIM)
    await three.say("remind me to drink in 30 minutes", user=KIM)
    await remove_kim(three, "Approve")
    assert not to(KIM, await three.advance(minutes=10))
    back = to(KIM, await three.say(await start_command(three), user=KIM)).text
    assert ("stretch" in back, "drink" in back) == (True, False)
    assert "drink" in to(KIM, await three.advance(minutes=20)).text


async def test_erasing_leaves_nothing_to_come_back_to(three):
    await three.say("remind me to stretch at 5pm", user=KIM)
    await remove_kim(three, "erase")
    await three.say(await start_command(three), user=KIM)
    assert await three.tasks(user=KIM) == []


async def test_denying_removes_nobody_and_the_settings_outrank_the_chat(three):
    await remove_kim(three, "Deny")
    choices = await three.tap(await three.say("/household"), "Remove")
    assert "Kim" in choices.text
    assert "TELEGRAM_ALLOWED_USERS" in (await three.tap(choices, "✕2")).text
