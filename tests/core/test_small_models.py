"""What code does for a model that cannot keep to a schema."""

import pytest

from tests.core.helpers import add
from tests.doubles.model import calls, says


@pytest.fixture(autouse=True)
async def small_model(bot):
    await bot.restart(small_model=True)


async def test_fields_that_the_profile_lacks_are_kept_without_a_repair(bot):
    given = {"properties": {"name": "Sam", "city": "Lyon"}, "family": "wife", "pet": {"kind": "cat"}}
    await bot.say("I'm Sam, in Lyon with my wife and a cat", calls(("Profile", given)))
    export = await bot.export()
    assert [export["profile"][field] for field in ("name", "location", "connections")] == ["Sam", "Lyon", ["wife"]]
    assert [fact["text"] for fact in export["facts"]] == ["pet: kind cat"]
    assert len(bot.model.requests) == 1


async def test_a_profile_field_that_nobody_said_is_not_saved(bot):
    await bot.say("I work as a nurse", calls(("Profile", {"job": "nurse", "location": "Paris", "interests": ["tea"]})))
    profile = (await bot.export())["profile"]
    assert (profile["job"], profile["location"], profile["interests"]) == ("nurse", None, [])


async def test_fields_that_a_to_do_lacks_go_to_its_notes(bot):
    await bot.say("She should swim by Friday", calls(("ToDo", {"title": "Swim", "due": "Friday", "child": "her"})))
    [todo] = (await bot.export())["todos"]
    assert (todo["task"], todo["deadline"][:10], todo["notes"]) == ("Swim", "2027-01-15", "child: her")


async def test_a_to_do_given_with_its_id_changes_and_is_not_added_again(bot):
    await add(bot, "Oil the gate")
    [todo] = (await bot.export())["todos"]
    await bot.say("The gate is fine now", calls(("ToDo", {"id": todo["id"], "status": "done"})))
    assert [(each["task"], each["status"]) for each in (await bot.export())["todos"]] == [("Oil the gate", "done")]


async def test_the_history_holds_talk_and_no_card_to_copy(bot):
    await bot.say("Any thoughts?", says("Only fond ones."))
    await add(bot, "Oil the gate")
    await bot.say("And now?")
    answers = [message["content"] for message in bot.model.requests[-1]["messages"] if message["role"] == "assistant"]
    assert answers[-1] == "Only fond ones." and "Oil the gate" in bot.model.requests[-1].last


async def test_a_call_that_is_made_over_and_over_runs_once_and_ends_in_its_receipt(bot):
    again = calls(("write_file", {"path": "/home/user/a.txt", "content": "hello"}))
    replies = await bot.say("Put hello in a.txt", again, again, again)
    assert replies.having("Undo") and "a.txt" in replies.text and "Retry" not in str(replies)
    assert len(bot.model.requests) == 3


async def test_a_standing_rule_that_the_model_took_for_a_to_do_is_saved_as_an_instruction(bot):
    await bot.say("Always answer in French", calls(("ToDo", {"task": "Answer in French"})))
    export = await bot.export()
    assert ([each["text"] for each in export["instructions"]], export["todos"]) == (["Always answer in French"], [])


@pytest.mark.parametrize(("ending", "day"), [("by 3 March.", "2027-03-03"), ("by my uncle", "None")])
async def test_a_deadline_that_the_model_left_out_is_read_by_code(bot, ending, day):
    await bot.say(f"The gate has to be oiled {ending}", calls(("ToDo", {"task": "Oil the gate"})))
    assert str((await bot.export())["todos"][0]["deadline"])[:10] == day


async def test_a_faulty_call_goes_back_once_and_no_repair_is_asked_for(bot):
    await bot.say("The gate squeaks", calls(("ToDo", {"priority": "high"})), calls(("ToDo", {"task": "Oil the gate"})))
    assert await bot.tasks() == ["Oil the gate"]
    assert not any("PatchFunctionErrors" in str(request["tools"]) for request in bot.model.requests)
