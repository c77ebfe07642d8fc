import json

import pytest

from phrases.quick_add.read import read_add
from store.kinds.people import Member
from tests.core.helpers import add, patches
from tests.escalation.conftest import ask_partner, block, history
from tests.harness import OWNER, PARTNER, START
from tests.household.conftest import to
from tests.reminders.conftest import rings

INSULIN = "Remind me to take insulin at 11am, it's important"
DAILY = "Remind me to take insulin every day at 11am, it's important"


async def until_told(bot, asked=INSULIN):
    """Returns the card that rang, and what was shown half an hour later."""
    await bot.say(asked)
    ring = await bot.advance(hours=1)
    await bot.advance(minutes=15)
    return ring, await bot.advance(minutes=15)


@pytest.mark.parametrize(
    "message",
    [
        "Remind me to take insulin at 8pm, it's important",
        "remind me to take insulin at 8pm its very important!",
        "Remind me to take insulin at 8pm. This is really important, thanks",
        "remind me at 8pm to take insulin (important)",
        "remind me at 8pm to take insulin — it’s critical",
        "remind me at 8pm to take insulin because it is important",
        "remind me at 8pm to take insulin it's important",
        "remind me to take insulin, it's important, at 8pm",
        "remind me to take insulin at 8pm.\nIt's important!",
        "remind me at 8pm to take insulin, it's important 💊",
        "remind me to take insulin at 8pm, it's important :)",
        "remind me to take insulin at 8pm\nit's important ❗",
        "remind me at 8pm to take insulin, it's urgent",
        "remind me at 8pm to take insulin (urgent)",
        "remind me at 8pm to take insulin, and escalate",
        "remind me at 8pm to take insulin and escalate if I miss it",
        "Important: remind me to take insulin at 8pm",
        "It's important, please remind me to take insulin at 8pm",
        "It's important. Remind me to take insulin at 8pm",
        "set an important reminder to take insulin at 8pm",
        "important reminder: take insulin at 8pm",
        "remind me to take insulin at 8pm and escalate if I don't answer",
        "remind me to take insulin at 8pm, it's important, nag me every 5 minutes",
        "remind me to take insulin at 8pm, nag me every 5 minutes, it's important",
    ],
)
def test_ways_of_saying_it(message):
    [item] = read_add(message, START).items
    assert (item.task, item.escalate, item.times[0][0].schedule.first.hour) == ("take insulin", True, 20)
    assert bool(item.nag) == ("nag" in message)


@pytest.mark.parametrize(
    "task",
    [
        "Tell Bo it's important",
        "Sign the important papers",
        "List what is urgent and important",
        "Escalate the ticket",
        "Review the ticket and escalate",
        "Tell Bo it's urgent",
    ],
)
def test_the_word_inside_a_task_is_only_a_word(task):
    [item] = read_add(f"remind me at 8pm to {task}", START).items
    assert (item.task, item.escalate) == (task, False)


async def test_it_nags_then_uses_the_second_channel_then_tells_the_contact(reachable, receiver):
    bot = reachable
    receipt = (await bot.say(INSULIN)).text
    assert "1. I ring again every 10 min" in receipt and "second channel (json)" in receipt and "I tell Alex" in receipt
    ring = await bot.advance(hours=1)
    assert rings(await bot.advance(minutes=10)) and not receiver.requests
    assert not await bot.advance(minutes=5)
    assert receiver.texts() == ["take insulin\nDue Wed 13 Jan, 11:00. It is still open. Tap Done in Telegram."]
    assert not to(PARTNER, await bot.advance(minutes=14))
    assert "Sam has not answered" in to(PARTNER, await bot.advance(minutes=1)).text
    for _ in range(16):
        later = await bot.advance(minutes=10)
        assert rings(later) and not to(PARTNER, later)
    edited, sent = to(PARTNER, await bot.tap(ring, "Done"))
    assert "reminder is done" in sent.text and sent.method == "sendMessage" and not edited.labels
    assert not await bot.advance(hours=1) and len(receiver.requests) == 1
    told = await history(bot)
    assert "11:15: No answer, so sent to the second channel" in told and "11:30: No answer, so told the contact" in told


async def test_rungs_that_are_not_set_up_are_said_so(home):
    receipt = (await home.say(INSULIN)).text
    assert "1. 🚨take insulin" in (await home.say("/reminders")).text
    assert receipt.count("not set up") == 2 and "KEEPWORD_APPRISE_URLS" in receipt and "/contact" in receipt
    assert "Tell Alex: not until they agree" in to(OWNER, await ask_partner(home)).text
    for minutes in (60, 15, 15):
        assert not to(PARTNER, await home.advance(minutes=minutes))
    told = await history(home)
    assert "no second channel to use" in told and "no contact to tell" in told


async def test_an_address_that_cannot_be_used_is_not_promised(home):
    await home.restart(apprise_urls="jsn://127.0.0.1:1/topic")
    receipt = (await home.say(INSULIN)).text
    assert "Second channel: not working" in receipt and "jsn" not in receipt


async def test_the_contacts_reply_answers_the_alert_and_not_their_own_reminder(reachable):
    await reachable.say("remind me at 11:30am to feed the cat", user=PARTNER)
    _, told = await until_told(reachable)
    [quoted] = [reachable.telegram.as_message(each) for each in to(PARTNER, told) if "insulin" in each.text]
    done = await reachable.say("done", user=PARTNER, reply_to_message=quoted)
    assert "Alex marked it done" in to(OWNER, done).text
    assert "alert is closed" in (await reachable.say("done", user=PARTNER, reply_to_message=quoted)).text
    assert "feed the cat" in (await reachable.say("/list", user=PARTNER)).text


async def test_the_contact_learns_only_its_words_and_can_tap_done(reachable):
    bot = reachable
    await bot.say(DAILY)
    await bot.tap(await bot.tap(await bot.tap(await bot.say("/list"), "Edit"), "✎1"), "Edit")
    await bot.say("note: twelve units")
    for minutes in (60, 15):
        await bot.advance(minutes=minutes)
    alert = to(PARTNER, await bot.advance(minutes=15))
    assert "take insulin" in alert.text and "twelve" not in alert.text
    assert "insulin" not in json.dumps(await bot.export(user=PARTNER))
    done = await bot.tap(alert, "Done", user=PARTNER)
    assert "Alex marked it done" in to(OWNER, done).text and "reminder is done" in to(PARTNER, done).text
    assert (await bot.todos())[0]["next_reminder"].startswith("2027-01-14T11:00")
    assert "Answered by the contact (Alex)" in await history(bot)
    await bot.tap(done, "Undo")
    await bot.advance(minutes=15)
    assert to(PARTNER, await bot.advance(minutes=15)).having("Done")


async def test_yesterdays_alert_cannot_answer_for_today(reachable):
    _, told = await until_told(reachable, DAILY)
    assert "alert is closed" in to(PARTNER, await reachable.advance(hours=23, minutes=30)).text
    await reachable.tap(to(PARTNER, told), "Done", user=PARTNER)
    assert rings(await reachable.advance(minutes=15))
    assert to(PARTNER, await reachable.advance(minutes=15)).having("Done")


async def test_a_snooze_holds_the_ladder_which_then_starts_again(reachable, receiver):
    await reachable.say(INSULIN)
    await reachable.tap(await reachable.advance(hours=1), "1 hour")
    assert not await reachable.advance(minutes=59)
    assert rings(await reachable.advance(minutes=1)) and not receiver.requests
    await reachable.advance(minutes=15)
    assert to(PARTNER, await reachable.advance(minutes=15)) and len(receiver.texts()) == 1


@pytest.mark.parametrize("order", ["pause", "/undo"])
async def test_stopping_it_is_not_reported_as_done(reachable, order):
    await until_told(reachable)
    assert "without being marked done" in to(PARTNER, await reachable.say(order)).text
    assert not await reachable.advance(hours=1)


async def test_it_goes_through_quiet_hours(reachable):
    await reachable.say("quiet hours 10:30 to 14:00")
    _, told = await until_told(reachable)
    assert rings(told) and to(PARTNER, told)


async def test_a_late_nag_names_the_time_of_the_dose(reachable):
    await reachable.say(INSULIN)
    await reachable.advance(hours=1)
    nag = (await reachable.advance(minutes=13)).text
    assert "11:00" in nag and "11:10" not in nag


async def test_after_downtime_the_person_gets_their_chance_first(reachable):
    await reachable.say(INSULIN)
    await reachable.advance(hours=1)
    await reachable.stop()
    await reachable.advance(hours=3)
    assert not to(PARTNER, await reachable.start())
    assert to(PARTNER, await reachable.advance(minutes=15))


async def test_with_telegram_gone_the_contact_is_reached_on_their_own_channel(reachable, receiver):
    await reachable.say(INSULIN)
    block(reachable)
    for minutes in (60, 2, 13, 15, 2):
        await reachable.advance(minutes=minutes)
    [request] = [each.json() for each in receiver.taken if each.path.endswith(str(PARTNER))]
    assert request["title"] == "Sam has not answered: take insulin"


async def test_either_side_can_end_the_agreement(home):
    request = await ask_partner(home)
    assert "Alex will not be your contact" in to(OWNER, await home.tap(request, "Decline", user=PARTNER)).text
    again = await ask_partner(home)
    assert "no longer open" in (await home.tap(request, "Accept", user=PARTNER)).text
    assert "Alex agreed" in to(OWNER, await home.tap(again, "Accept", user=PARTNER)).text
    assert "no longer needs you" in to(PARTNER, await home.tap(await home.say("/contact"), "Remove")).text
    await home.tap(await ask_partner(home), "Accept", user=PARTNER)
    _, told = await until_told(home)
    ended = await home.tap(await home.say("/contact", user=PARTNER), "Stop for Sam", user=PARTNER)
    assert "Alex is no longer your contact" in to(OWNER, ended).text
    assert "did not mark" in (await home.tap(to(PARTNER, told), "Done", user=PARTNER)).text
    assert await home.tasks() == ["take insulin"]


async def test_a_contact_who_is_no_member_any_more_is_not_told(reachable):
    await reachable.restart(telegram_allowed_users=(OWNER,))
    assert "Tell someone: not set up" in (await reachable.say("/contact")).text
    assert not to(PARTNER, (await until_told(reachable))[1])


async def test_removing_a_member_ends_their_agreement(reachable):
    changes = await reachable.changes()
    changes.put((await changes.get(Member, str(PARTNER))).but(joined_by_link=True))
    await changes.commit()
    await reachable.restart(telegram_allowed_users=(OWNER,))
    question = await reachable.tap(await reachable.tap(await reachable.say("/household"), "Remove"), "✕1")
    assert "no longer needs you" in to(PARTNER, await reachable.tap(question, "Approve")).text
    await reachable.restart(telegram_allowed_users=(OWNER, PARTNER))
    assert "Tell someone: not set up" in (await reachable.say("/contact")).text


async def test_forget_closes_the_alert_and_drops_the_contact(reachable):
    await until_told(reachable)
    heard = to(PARTNER, await reachable.tap(await reachable.say("/forget"), "Approve")).text
    assert "without being marked done" in heard and "no longer needs you" in heard
    assert "not set up" in (await reachable.say("/contact")).text and not await reachable.advance(hours=1)


async def test_the_card_and_edit_switch_it_and_important_stays_a_priority(home):
    async def card():
        return await home.tap(await home.tap(await home.say("/list"), "Edit"), "✎1")

    async def edit(text):
        await home.tap(await card(), "Edit")
        return (await home.say(text)).text

    await home.say("remind me to take insulin at 11am")
    assert "Priority: none → high" in await edit("important") and not (await home.todos())[0]["escalate"]
    assert "Escalation: off → on\n1. I ring again" in (await home.tap(await card(), "🚨 Escalate")).text
    assert "Escalation: on → off" in await edit("stop escalating")
    assert "Escalation: off → on" in await edit("escalate it")
    assert "Escalation: on → off" in await edit("no reminder")
    assert "nothing will ring or escalate" in await edit("escalate")


async def test_the_agent_sets_it_and_a_patch_keeps_it(home):
    added = await add(home, "Insulin", remind="11am", escalate=True)
    assert "escalates until someone taps Done" in added.text
    await home.say("The insulin is for lunch, really.", patches("Insulin", remind="noon"))
    [todo] = await home.todos()
    assert todo["escalate"] and "T12:00" in todo["next_reminder"]


async def test_an_export_carries_the_switch_but_no_agreement(reachable):
    await until_told(reachable, DAILY)
    exported = await reachable.export()
    assert not exported["records"].keys() & {"ladder", "delivery_check", "channel_copy"}
    preview = await reachable.after(reachable.telegram.upload, "k.json", json.dumps(exported).encode(), user=PARTNER)
    await reachable.tap(preview, "Import", user=PARTNER)
    assert (await reachable.todos(user=PARTNER))[0]["escalate"]
    assert "Tell someone: not set up" in (await reachable.say("/contact", user=PARTNER)).text
