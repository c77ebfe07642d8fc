from datetime import datetime, timedelta

import pytest

from actions.household.errands import read_grace
from store.kinds.household import Errand
from tests.doubles.model import calls, says
from tests.harness import OWNER, PARTNER, ZONE
from tests.household.conftest import to
from when import Schedule

PICKUP = "Remind Alex about pickup at three, and tell me if it isn't done by half past"


def at(hour, minute=0, day=13):
    return datetime(2027, 1, day, hour, minute, tzinfo=ZONE)


async def test_the_asker_is_told_when_it_is_not_done_and_again_when_it_is(home):
    asked = await home.say(PICKUP)
    assert "pickup, for Alex" in to(OWNER, asked).having("Undo").text
    assert "Sam will be told if it isn't done by today, Wed 13 Jan, 15:30" in to(PARTNER, asked).having("Decline").text
    await home.restart()
    rang = await home.advance(at(15))
    assert [(shown.chat, "pickup (from Sam)" in shown.text) for shown in rang] == [(PARTNER, True)]
    assert not await home.advance(at(15, 29))
    assert "Alex has not marked this done: pickup" in to(OWNER, await home.advance(at(15, 30))).text
    assert "Alex has done it" in to(OWNER, await home.tap(rang, "Done", user=PARTNER)).text
    assert not to(OWNER, await home.advance(days=40))
    assert not await (await home.changes()).all(Errand)
    assert not home.model.requests


async def test_done_in_time_means_no_escalation_unless_it_is_undone(home):
    await home.say(PICKUP)
    await home.say("remind Alex to feed the cat at 3pm and let me know if she hasn't within 10 minutes")
    first, second = await home.advance(at(15))
    await home.tap(first, "Done", user=PARTNER)
    await home.tap(await home.tap(second, "Done", user=PARTNER), "Undo", user=PARTNER)
    [told] = to(OWNER, await home.advance(at(16)))
    assert "has not marked" in told.text
    assert ("cat" in told.text) == ("cat" in second.text)


async def test_declining_tells_the_asker_and_nothing_rings(home):
    declined = await home.tap(await home.say(PICKUP), "Decline", user=PARTNER)
    assert "Alex declined: pickup" in to(OWNER, declined).text
    assert not await home.advance(at(16))


@pytest.mark.parametrize("label", ["Decline", "Done"])
async def test_a_second_tap_leaves_the_answer_on_the_card(home, label):
    card = to(PARTNER, await home.say(PICKUP)).having(label)
    await home.tap(card, label, user=PARTNER)
    assert not await home.tap(card, label, user=PARTNER)


async def test_undo_takes_it_back_from_the_other_person_too(home):
    undone = await home.tap(await home.say(PICKUP), "Undo")
    assert "Sam took back" in to(PARTNER, undone).text
    assert not await home.advance(at(16))


async def test_asking_twice_reminds_once(home):
    await home.say(PICKUP)
    assert "already" in (await home.say(PICKUP)).text
    assert len(await home.advance(at(15))) == 1


async def test_a_series_is_checked_each_time_and_can_be_cancelled(home):
    await home.say("Remind Alex to take the pills every day at 8pm and tell me if it's not done by 9")
    missed = await home.advance(at(20))
    assert to(OWNER, await home.advance(at(21)))
    await home.tap(missed, "Done", user=PARTNER)
    await home.advance(at(20, day=14))
    assert to(OWNER, await home.advance(at(21, day=14))), "catching up on Wednesday is not Thursday's dose"
    await home.tap(await home.advance(at(20, day=15)), "Done", user=PARTNER)
    assert not await home.advance(at(21, day=15))
    await home.tap(await home.tap(await home.say("/household"), "Reminders for others"), "✕1")
    assert not await home.advance(days=2)


async def test_an_unclear_day_is_asked_and_a_past_time_refused(home):
    question = await home.say("Remind Alex about the dentist on Friday 16 January 2027 at 3pm")
    assert not to(PARTNER, question)
    assert "Sat 16 Jan, 15:00" in to(PARTNER, await home.tap(question, "Sat")).text
    assert "No reminder was set" in (await home.say("Remind Alex about lunch today at 6am")).text


async def test_other_wordings_go_through_the_tool(home):
    wish = {"member": "alex", "task": "Bins", "when": "tomorrow 7pm", "tell_me_by": "8pm"}
    replies = await home.say("Alex must do the bins", calls(("remind_member", wish)), says("Fine."))
    assert "isn't done by tomorrow, Thu 14 Jan, 20:00" in replies.having("Undo").text
    assert to(PARTNER, replies).having("Decline")
    replies = await home.say(
        "Remind Jo about bins at 7pm", calls(("remind_member", wish | {"member": "Jo"})), says("Who is Jo?")
    )
    assert "Members: Alex" in home.model.requests[-1].text
    assert not to(PARTNER, replies)


async def test_a_forward_cannot_remind_anyone(home):
    origin = {"type": "hidden_user", "sender_user_name": "Shop", "date": int(home.now.timestamp())}
    assert not to(PARTNER, await home.say(PICKUP, says("A forward."), forward_origin=origin))


@pytest.mark.parametrize(
    ("phrase", "minutes"),
    [("by half past", 30), ("quarter to", 45), ("by 4", 60), ("3:20", 20), ("within 2 hours", 120), ("by 9", 360)],
)
def test_the_limit_counts_from_the_reminder(phrase, minutes):
    assert read_grace(phrase, Schedule.once(at(15)), at(10)) == timedelta(minutes=minutes)


async def test_editing_the_message_moves_the_reminder_on_both_sides(home):
    async def edit(text):
        receipt = to(OWNER, await home.after(home.telegram.edit, said, text))
        assert receipt.having("Undo")
        return [(todo["task"], todo["next_reminder"][11:16]) for todo in await home.todos(user=PARTNER)]

    said = home.telegram.say("Remind Alex to ring the vet tomorrow at 5pm")
    await home.settle()
    assert await edit("Remind Alex to ring the farrier tomorrow at 6pm") == [("ring the farrier (from Sam)", "18:00")]
    assert await edit("Remind me to ring the farrier tomorrow at 6pm") == []
    assert await home.tasks() == ["ring the farrier"]
