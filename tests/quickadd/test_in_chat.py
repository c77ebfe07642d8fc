import pytest

from phrases.instructions import instruction_might_apply
from tests.doubles.model import calls, fails, says

no_model = pytest.mark.settings(openai_api_key=None, openai_base_url=None)


async def reminders(bot):
    return {todo["task"]: todo["next_reminder"] and todo["next_reminder"][:16] for todo in await bot.todos()}


async def test_a_plain_reminder_costs_no_model_call_and_can_be_undone(bot):
    receipt = await bot.say("remind me to ring Ana tomorrow at 2pm")
    assert "Thu 14 Jan, 14:00" in receipt.text
    assert await reminders(bot) == {"ring Ana": "2027-01-14T14:00"}
    await bot.tap(receipt, "Undo")
    assert await bot.todos() == [] and not bot.model.requests


async def test_the_agent_knows_what_quick_add_did(bot):
    await bot.say("remind me to ring Ana tomorrow at 2pm")
    await bot.say("hm, why?", says("You asked me to."))
    history = [message["content"] for message in bot.model.requests[0]["messages"][1:-1]]
    assert history[0] == "remind me to ring Ana tomorrow at 2pm" and "Thu 14 Jan, 14:00" in history[1]


async def test_a_repeat_is_said_in_words_and_survives_a_restart(bot):
    receipt = await bot.say("remind me to water the fern every other friday at 20:05")
    assert "every other Friday at 20:05" in receipt.text and "Fri 29 Jan" in receipt.text
    await bot.restart()
    assert "water the fern" in (await bot.advance(days=2, hours=10, minutes=5)).text


@pytest.mark.settings(timezone="Asia/Bangkok")
async def test_times_are_the_users_not_the_hosts(bot):
    assert "19:30" in (await bot.say("remind me to stretch at 19:30")).text
    assert (await bot.todos())[0]["next_reminder"] == "2027-01-13T19:30:00+07:00"


async def test_a_queued_message_counts_from_when_it_was_sent(bot):
    await bot.stop()
    bot.telegram.say("remind me in 30 minutes to drain the pasta")
    await bot.advance(minutes=20)
    await bot.start()
    assert await reminders(bot) == {"drain the pasta": "2027-01-13T10:30"}


async def test_clear_errands_share_a_receipt_and_an_unclear_one_is_asked_about(bot):
    replies = await bot.say("remind me to ring Ana at 5, buy stamps on Friday and jog tomorrow at 7")
    assert len(replies) == 2 and await bot.tasks() == ["buy stamps", "jog", "ring Ana"]
    await bot.tap(replies, "19:00")
    assert (await reminders(bot))["jog"] == "2027-01-14T19:00"


async def test_a_weekday_that_contradicts_its_date_is_asked_about(bot):
    question = await bot.say("remind me to renew the lease on Friday 7 August 2027")
    assert question[-1].labels == ["Sat 7 Aug", "Fri 6 Aug", "Cancel"] and not (await bot.todos())[0]["alarms"]
    await bot.tap(question, "Fri 6 Aug")
    assert await reminders(bot) == {"renew the lease": "2027-08-06T09:00"}


@pytest.mark.parametrize(
    ("answer", "expected"),
    [("pm", "15T20:00"), ("8pm", "15T20:00"), ("the first one", "15T08:00"), ("saturday at noon", "16T12:00")],
)
async def test_a_question_takes_a_typed_answer(bot, answer, expected):
    await bot.say("remind me to jog on friday at 8")
    await bot.say(answer)
    assert await reminders(bot) == {"jog": f"2027-01-{expected}"}


async def test_a_past_time_is_asked_for_again(bot):
    assert "has passed" in (await bot.say("remind me to jog today at 9am")).text
    await bot.say("at 6pm")
    assert await reminders(bot) == {"jog": "2027-01-13T18:00"}


async def test_leads_ring_before_the_deadline(bot):
    await bot.say("dentist on friday at 3pm, remind me a day before and an hour before")
    [todo] = await bot.todos()
    assert (todo["deadline"][:16], todo["next_reminder"][:16]) == ("2027-01-15T15:00", "2027-01-14T15:00")
    assert "dentist" in (await bot.advance(days=1, hours=5)).text
    assert await reminders(bot) == {"dentist": "2027-01-15T14:00"}


async def test_a_lead_that_is_too_late_rings_at_the_time_itself(bot):
    await bot.say("dentist today at 3pm, remind me a day before")
    assert await reminders(bot) == {"dentist": "2027-01-13T15:00"}


async def test_nagging_goes_on_until_a_typed_done(bot):
    await bot.say("nag me every 15 min about the bins")
    for _ in range(2):
        assert "bins" in (await bot.advance(minutes=15)).text
    await bot.say("done")
    assert await bot.advance(minutes=30) == [] and await bot.tasks() == [] and not bot.model.requests


async def test_a_typed_snooze_moves_what_just_rang(bot):
    await bot.say("remind me in 5 minutes to stretch")
    await bot.advance(minutes=5)
    await bot.say("snooze 1h")
    assert await reminders(bot) == {"stretch": "2027-01-13T11:05"}


async def test_a_series_is_skipped_paused_and_resumed_by_name(bot):
    await bot.say("remind me to take vitamins every day at noon")
    for message, expected in [("skip vitamins", "2027-01-14T12:00"), ("pause vitamins", None)]:
        await bot.say(message)
        assert await reminders(bot) == {"take vitamins": expected}
    await bot.advance(days=3)
    await bot.say("resume")
    assert await reminders(bot) == {"take vitamins": "2027-01-16T12:00"}


async def test_lists_are_filled_shown_and_ticked_off(bot):
    await bot.say("add milk and oat milk to the shopping list")
    await bot.say("remind me to ring Ana at 5")
    await bot.say("tick off milk")
    shown = (await bot.say("what's on the shopping list?")).text
    assert "oat milk" in shown and "Ana" not in shown and await bot.tasks() == ["oat milk", "ring Ana"]
    assert "ring Ana" in (await bot.say("what's on today")).text and not bot.model.requests


async def test_words_that_name_no_to_do_go_to_the_agent(bot):
    assert "Well done" in (await bot.say("finished my first marathon", says("Well done!"))).text


async def test_a_reminder_with_no_task_in_mid_talk_goes_to_the_agent(bot):
    await bot.say("the boiler is making a noise", says("That needs a plumber."))
    await bot.say("remind me tomorrow", calls(("ToDo", {"task": "Call a plumber", "remind": "tomorrow"})))
    assert await bot.tasks() == ["Call a plumber"]


async def test_an_instruction_that_might_apply_reaches_the_model(bot):
    await bot.say("one rule", calls(("Instruction", {"text": "Set reminders for calls ten minutes early"})))
    await bot.say("remind me to call Ana at 5pm", calls(("ToDo", {"task": "call Ana", "remind": "4:50pm"})))
    assert "ten minutes early" in bot.model.requests[-1].last
    assert await reminders(bot) == {"call Ana": "2027-01-13T16:50"}


@pytest.mark.parametrize(
    ("instruction", "expected"),
    [
        ("Be brief", False),
        ("Call me Sam", False),
        ("Always answer in a cheerful tone", False),
        ("Put work things on the Office list", True),
        ("Ana is my boss, so treat her as urgent", True),
        ("Erinnere mich immer etwas früher", True),
    ],
)
def test_only_instructions_about_manner_leave_quick_add_on(instruction, expected):
    assert instruction_might_apply(instruction, "remind me to call Ana at 5pm") == expected


async def test_with_the_provider_down_a_plain_request_is_saved_without_the_instructions(bot):
    await bot.say("one rule", calls(("Instruction", {"text": "Set reminders for calls ten minutes early"})))
    replies = await bot.say("remind me to call Ana at 5pm", fails(401))
    assert "without your instructions" in replies.text and await reminders(bot) == {"call Ana": "2027-01-13T17:00"}


async def test_with_the_provider_down_other_messages_can_be_saved(bot):
    await bot.tap(await bot.say("sort out the loft", fails(401)), "Save as it is")
    assert await bot.tasks() == ["sort out the loft"]


@no_model
async def test_with_no_model_a_message_gets_examples_and_is_saved_once_on_a_tap(bot):
    card = (await bot.say("the <b>loft</b> is a mess")).having("Save as it is")
    assert "remind me to" in card.text and await bot.todos() == []
    await bot.tap(card, "Save as it is")
    await bot.tap(card, "Save as it is")
    assert await bot.tasks() == ["the <b>loft</b> is a mess"]


@no_model
async def test_cancelling_the_question_takes_the_new_to_do_back(bot):
    await bot.tap(await bot.say("remind me to buy stamps"), "Cancel")
    await bot.tap(await bot.say("remind me to buy ink"), "without a time")
    assert await bot.tasks() == ["buy ink"]


@no_model
async def test_with_no_model_a_reminder_with_no_time_asks_when(bot):
    assert "When should I remind you?" in (await bot.say("remind me to buy stamps")).text
    await bot.say("friday")
    assert await reminders(bot) == {"buy stamps": "2027-01-15T09:00"}


@no_model
async def test_a_forward_is_never_a_request(bot):
    origin = {"type": "hidden_user", "sender_user_name": "Ben", "date": 1_799_000_000}
    await bot.say("remind me to pay Ben tomorrow at noon", forward_origin=origin)
    assert await bot.todos() == []


@no_model
async def test_with_no_model_an_impossible_date_is_named(bot):
    card = (await bot.say("remind me to ring Ben on 30 February")).having("Cancel")
    assert "no such day" in card.text and await bot.tasks() == ["ring Ben on 30 February"]


async def test_marks_become_fields_and_a_hashtag_goes_to_the_model(bot):
    await bot.say("send the report fri 5pm p1 #Work @desk")
    await bot.say("book the room #work")
    assert not bot.model.requests
    await bot.say("great news #blessed", says("Good to hear."))
    fields = {todo["task"]: (todo["priority"], todo["list_name"], todo["tags"]) for todo in await bot.todos()}
    assert fields == {"send the report": ("high", "Work", ["desk"]), "book the room": (None, "Work", [])}


async def test_the_remind_command_is_read_by_code_or_else_by_the_model(bot):
    assert "/remind call Ana" in (await bot.say("/remind")).text
    await bot.say("/remind me to ring Ana tmrw 5p")
    assert await reminders(bot) == {"ring Ana": "2027-01-14T17:00"} and not bot.model.requests
    assert "Which day?" in (await bot.say("/remind ring Bo thuesday at 5", says("Which day?"))).text
