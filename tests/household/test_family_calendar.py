"""Events that the household shares, what was asked of others, and swapping a turn."""

import pytest

from store.kinds.calendar import CalendarEvent
from store.kinds.todos import Todo
from tests.calendar.conftest import berlin
from tests.doubles.model import calls, says
from tests.harness import OWNER, PARTNER
from tests.household.conftest import to


async def use(bot, tool, user=OWNER, **arguments):
    return await bot.say("About the family.", calls((tool, arguments)), says("Anything else?"), user=user)


async def only_event(bot):
    [event] = await (await bot.changes()).all(CalendarEvent)
    return event.id


def chats(replies):
    return sorted(shown.chat for shown in replies)


async def test_a_family_event_is_seen_by_all_and_rings_for_those_chosen(home):
    await use(home, "create_event", title="Secret", when="Friday 9am")
    made = await use(home, "create_event", title="Recital", when="Friday 5pm", ring_for=["Alex"], remind="30 minutes")
    assert "🔔 Rings 30 minutes before for Alex" in to(OWNER, made).text
    assert "Sam put Recital in the family calendar" in to(PARTNER, made).text
    seen = (await home.say("/calendar", user=PARTNER)).text
    assert ("Recital" in seen, "Secret" in seen) == (True, False)
    assert "About the family" not in str(await home.export(user=PARTNER))
    assert chats(await home.advance(berlin(1, 15, 16, 30))) == [PARTNER]


async def test_any_member_moves_or_cancels_it_and_the_others_hear(home):
    await use(home, "create_event", title="Swim", when="every Friday at 5pm", ring_for=["everyone"])
    event = await only_event(home)
    moved = await use(home, "move_event", PARTNER, id=event, to="6pm", on="Friday")
    assert "Alex changed Swim" in to(OWNER, moved).text
    assert not await home.advance(berlin(1, 15, 16, 59))
    assert chats(await home.advance(minutes=1)) == [OWNER, PARTNER]
    assert chats(await home.advance(berlin(1, 21, 16))) == []
    assert "Alex cancelled Swim" in to(OWNER, await use(home, "cancel_event", PARTNER, id=event)).text
    assert not await home.advance(days=8)


async def test_sharing_asks_first_takes_the_reminder_along_and_can_be_undone(home):
    await use(home, "create_event", title="Vet", when="Friday 5pm", remind="2 hours before")
    sharing = {"id": await only_event(home), "ring_for": ["Alex"]}
    card = await home.say("Share it.", calls(("share_event", sharing)))
    assert "Vet" not in (await home.say("/calendar", user=PARTNER)).text
    shared = await home.tap(card, "Approve", says("Anything else?"))
    assert "Rings 2 hours before for Sam and Alex" in to(OWNER, shared).text
    assert await home.tasks() == []
    await use(home, "share_event", PARTNER, id=sharing["id"], stop=True)
    assert "Only the member who shared" in home.model.requests[-1].text
    assert "stopped Vet ringing for you" in to(PARTNER, await home.tap(to(OWNER, shared), "Undo")).text
    assert "Vet" not in (await home.say("/calendar", user=PARTNER)).text
    assert chats(await home.advance(berlin(1, 15, 15))) == [OWNER]


async def test_an_event_is_shared_and_taken_back_in_words(home):
    await use(home, "create_event", title="Piano recital", when="Friday 5pm")
    asked = len(home.model.requests)
    assert "for Sam and Alex" in to(OWNER, await home.say("share the recital with Alex")).text
    await home.say("take the recital off the family calendar")
    assert chats(await home.advance(berlin(1, 15, 16))) == [OWNER]
    assert len(home.model.requests) == asked


@pytest.mark.settings(openai_api_key=None, openai_base_url=None)
async def test_with_no_model_it_is_added_moved_and_cancelled_in_words(home):
    await home.say("add picnic friday 3pm to the family calendar for me")
    await home.say("add swimming every thursday at 5pm to the family calendar for Alex")
    await home.say("move the picnic to 4pm")
    await home.say("cancel tomorrow's swimming")
    assert not await home.advance(berlin(1, 15, 14, 59))
    assert chats(await home.advance(minutes=1)) == [OWNER]
    await home.advance(berlin(1, 20, 12))
    assert chats(await home.advance(berlin(1, 21, 16))) == [PARTNER]
    assert "Sam cancelled swimming" in to(PARTNER, await home.say("cancel swimming")).text


async def test_the_agent_sees_what_i_asked_of_others_and_withdraws_it(home):
    await home.say("remind Alex at 5pm to fetch the parcel")
    await home.say("Did I ask anyone for something?", says("Yes."))
    line = next(line for line in home.model.requests[-1].last.splitlines() if line.startswith("Asked of"))
    assert line.startswith("Asked of Alex: fetch the parcel (")
    await home.say("Did I ask anyone for something?", says("No."), user=PARTNER)
    assert "Asked of" not in home.model.requests[-1].last
    await use(home, "asked_of_others", withdraw=line.rpartition("id ")[2].rstrip(")"))
    assert await home.tasks(user=PARTNER) == []


@pytest.mark.parametrize("asker", [OWNER, PARTNER])
async def test_one_turn_is_swapped_and_then_the_order_is_as_it_was(home, asker):
    await home.say("Chores.", calls(("ToDo", {"task": "Bins", "remind": "every day at 6pm", "list": "Chores"})))
    await home.say("/share Chores")
    [todo] = await home.todos()
    await use(home, "take_turns", id=todo["id"])
    if asker == OWNER:
        told = to(PARTNER, await home.say("swap my turn on the bins with Alex"))
    else:
        told = to(OWNER, await use(home, "take_turns", asker, id=todo["id"], swap_with="Sam"))
    assert "swapped a turn with you: Bins" in told.text
    rang_for = []
    for day in range(13, 18):
        [ring] = [shown for shown in await home.advance(berlin(1, day, 18)) if shown.button("Snooze")]
        rang_for.append(ring.chat)
        assert "swap back" not in (await home.tap(ring, "Done", user=ring.chat)).text
    assert rang_for == [PARTNER, OWNER, OWNER, PARTNER, OWNER]


async def test_ending_the_turns_is_not_told_as_taking_a_swap_back(home):
    await home.say("Chores.", calls(("ToDo", {"task": "Bins", "remind": "every day at 6pm", "list": "Chores"})))
    await home.say("/share Chores")
    await home.say("take turns on the bins")
    assert "swapped" in (await home.say("swap my turn on the bins with Alex")).text
    assert "swap back" not in (await home.say("stop taking turns on the bins")).text
    assert not (await (await home.changes()).all(Todo))[0].turns
