from store.kinds.todos import Todo
from store.kinds.triggers import PlaceTrigger
from tests.doubles.model import calls, says
from tests.harness import OWNER, PARTNER
from tests.household.conftest import to
from tests.reminders.conftest import at, rings

BINS = "remind me tomorrow at 7pm to put the bins out"


async def only_id(home):
    return (await home.todos())[0]["id"]


async def test_it_moves_with_its_subtasks_once_accepted(home):
    bins = {"task": "Put the bins out", "remind": "tomorrow at 7pm", "subtasks": ["Glass"], "list": "Secrets"}
    await home.say("Something private, and the bins.", calls(("ToDo", bins)))
    offered = await home.say("give the bins to Alex")
    assert "stays yours until Alex accepts" in to(OWNER, offered).text
    assert await home.tasks(user=PARTNER) == []
    accepted = await home.tap(offered, "Accept", user=PARTNER)
    assert "Alex has taken over" in to(OWNER, accepted).text
    theirs = {todo["task"]: todo for todo in await home.todos(user=PARTNER)}
    assert theirs["Glass"]["parent"] == theirs["Put the bins out"]["id"]
    assert "private" not in str(theirs)
    assert "Secrets" not in str(theirs) + to(PARTNER, offered).text
    assert await home.tasks() == []
    assert [shown.chat for shown in rings(await home.advance(at(14, 19)))] == [PARTNER]


async def test_declined_or_unanswered_it_rings_for_the_giver(home):
    await home.say(BINS)
    declined = await home.tap(await home.say("hand it over to Alex"), "Decline", user=PARTNER)
    assert "Alex declined" in to(OWNER, declined).text
    await home.say("assign the bins to Alex")
    assert [shown.chat for shown in rings(await home.advance(at(14, 19)))] == [OWNER]
    assert not home.model.requests


async def test_accepting_too_late_adds_nothing(home):
    await home.say(BINS)
    offered = await home.say("give the bins to Alex")
    await home.say("done with put the bins out")
    assert "nothing was added" in (await home.tap(offered, "Accept", user=PARTNER)).text
    assert await home.todos(user=PARTNER) == []


async def test_undo_withdraws_the_offer(home):
    await home.say(BINS)
    assert "no longer asks" in to(PARTNER, await home.tap(await home.say("give the bins to Alex"), "Undo")).text


async def test_a_to_do_about_giving_is_not_given_away(home):
    await home.say("todo: give the keys to Alex")
    assert not to(PARTNER, await home.say("give the keys to Alex", says("It is on your list.")))


async def chore(home):
    await home.say("/share chores")
    await home.say("add bins every day at 7pm to the chores list")


async def test_a_chore_passes_on_when_it_is_done_and_not_before(home):
    await chore(home)
    assert "Turns: none → Sam, Alex" in to(OWNER, await home.say("take turns with Alex on the bins")).text
    for day, user, is_done in ((13, OWNER, True), (14, PARTNER, False), (15, PARTNER, True), (16, OWNER, False)):
        [rang] = rings(await home.advance(at(day, 19)))
        assert rang.chat == user
        if is_done:
            await home.tap(rang, "Done", user=user)
    await home.say("stop taking turns on the bins", user=PARTNER)
    assert [shown.chat for shown in rings(await home.advance(at(17, 19)))] == [PARTNER]
    assert not home.model.requests


async def test_the_turn_of_someone_who_has_left_is_passed_over(home):
    await chore(home)
    await home.say("Take it in turns.", calls(("take_turns", {"id": await only_id(home)})), says("Done."))
    await home.restart(telegram_allowed_users=(OWNER,))
    await home.tap(await home.advance(at(13, 19)), "Done")
    assert [shown.chat for shown in rings(await home.advance(at(14, 19)))] == [OWNER]


async def test_a_chore_that_becomes_private_rings_for_its_keeper(home):
    await chore(home)
    await home.say("Alex and I take turns on the bins")
    await home.say("/unshare chores")
    [todo] = await (await home.changes()).all(Todo)
    assert (todo.turns, todo.address.user) == ((), OWNER)


async def test_only_a_shared_repeat_takes_turns(home):
    await home.say("remind me every day at 7pm to put the bins out")
    assert "not on a shared list" in (await home.say("take turns on the bins")).text


async def test_the_agent_hands_over_a_shared_item_which_stays_on_its_list(home):
    await chore(home)
    call = ("hand_over", {"id": await only_id(home), "member": "Alex"})
    await home.tap(await home.say("Could Alex do that?", calls(call), says("Asked.")), "Accept", user=PARTNER)
    assert await home.tasks() == await home.tasks(user=PARTNER) == ["bins"]
    assert [shown.chat for shown in rings(await home.advance(at(13, 19)))] == [PARTNER]


async def test_a_trigger_stays_with_the_giver(home):
    await home.say(BINS)
    offered, changes = await home.say("give the bins to Alex"), await home.changes()
    [bins] = await changes.all(Todo)
    changes.put(bins.but(trigger=PlaceTrigger(place="clinic", since=home.now)))
    await changes.commit()
    assert "stays with you" in (await home.say("give the bins to Alex")).text

    assert "clinic" not in (await home.tap(offered, "Accept", user=PARTNER)).text
    assert [todo["trigger"] for todo in await home.todos(user=PARTNER)] == [None]


async def test_giving_away_a_turn_does_not_end_the_turns(home):
    await chore(home)
    await home.say("take turns on the bins")
    taken = await home.tap(await home.say("give the bins to Alex"), "Accept", user=PARTNER)
    assert "Turns: Alex, Sam" in to(PARTNER, taken).text
    for day, user in ((13, PARTNER), (14, OWNER), (15, PARTNER)):
        [rang] = rings(await home.advance(at(day, 19)))
        assert rang.chat == user
        await home.tap(rang, "Done", user=user)


async def test_a_handover_after_a_swap_does_not_say_that_it_was_taken_back(home):
    await chore(home)
    await home.say("take turns on the bins")
    await home.say("swap my turn on the bins with Alex")
    taken = await home.tap(await home.say("give the bins to Sam", user=PARTNER), "Accept")
    assert "swap" not in taken.text and [shown.chat for shown in rings(await home.advance(at(13, 19)))] == [OWNER]


async def test_a_second_offer_leaves_the_card_of_the_first_as_it_was(home):
    await chore(home)
    first = (await home.say("give the bins to Alex")).having("Decline")
    await home.tap(first, "Decline", user=PARTNER)
    taken = await home.tap(await home.say("give the bins to Alex"), "Accept", user=PARTNER)
    assert "Yours now" in taken.text and first.message_id not in {shown.message_id for shown in taken}
