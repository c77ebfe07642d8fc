"""Plans, Stop, retries and questions."""

import pytest

from tests.doubles.http import Reply
from tests.doubles.model import calls, says
from tests.harness import PARTNER

pytestmark = pytest.mark.settings(allowed_hosts="127.0.0.1")

SUM = ("calculator", {"expression": "2+2"})
WRITE = ("write_file", {"path": "a.txt", "content": "4"})
DELETE = ("delete_file", {"path": "a.txt"})
WHICH = calls(("ask_user", {"question": "Which <day>?", "choices": ["Monday", "Friday"]}))


def plan(**tools):
    return "plan", {"steps": [{"text": text, "tool": tool} for text, tool in tools.items()]}


def checklist(bot):
    """The one message that holds the plan, as it now stands."""
    [message] = [shown for shown in bot.telegram.current.values() if "Plan" in shown.text.splitlines()[0]]
    return message


async def test_a_simple_request_gets_neither_checklist_nor_summary(bot):
    assert (await bot.say("Two and two?", calls(SUM), says("Four."))).text == "Four."


async def test_the_checklist_and_summary_come_from_the_calls_and_not_from_the_model(bot, site):
    steps = plan(Add="calculator", Look="fetch_url", Write="write_file", Tidy="delete_file", Sky="weather", Tell=None)
    card = await bot.say("Do it all.", calls(steps, SUM), calls(("fetch_url", {"url": site.url})), calls(WRITE, DELETE))
    assert "waiting for you" in checklist(bot).text
    await bot.restart()
    replies = await bot.tap(card, "Deny", says("That went well."))
    assert checklist(bot).text.splitlines()[1:] == [
        "✅ Add",
        "⚠️ Look",
        "✅ Write",
        "🚫 Tidy",
        "▫️ Sky (not run)",
        "💬 Tell",
    ]
    assert not checklist(bot).rows
    assert [shown.text for shown in replies if "Done:" in shown.text] == [
        "✅ Done: Calculator, Write file\n"
        f"⚠️ Failed: Fetch URL “{site.url}”. 127.0.0.1 answered 404 Not Found.\n"
        "🚫 Denied: Delete file “a.txt”"
    ]


async def test_a_plan_goes_on_after_a_save(bot):
    first = calls(plan(Note="ToDo", Add="calculator"))
    replies = await bot.say(
        "Do it.", first, calls(("ToDo", {"task": "Pack"}), text="Bring a hat."), calls(SUM), says("4.")
    )
    assert checklist(bot).text.splitlines()[1:] == ["✅ Note", "✅ Add"]
    assert "Bring a hat.\n\n4." in replies.text


async def test_stop_ends_a_running_plan_and_keeps_what_was_done(bot, site):
    site.pages["/"] = Reply("slow", delay=60)
    bot.model.script += [calls(plan(Write="write_file", Look="fetch_url"), WRITE, ("fetch_url", {"url": site.url}))]
    bot.telegram.say("Do it.")
    await bot.until(lambda: site.requests and any("✅ Write" in shown.text for shown in bot.telegram.shown))
    replies = await bot.tap(checklist(bot), "Stop")
    assert checklist(bot).text.splitlines() == ["⏹ Plan, stopped", "✅ Write", "▫️ Look (not run)"]
    assert "a.txt" in replies.having("Undo").text
    assert len(bot.model.requests) == 1


async def test_stop_during_an_action_says_that_it_may_have_happened(bot, site):
    site.pages["/"] = Reply(delay=60)
    await bot.say("/rules http request never")
    bot.model.script += [calls(plan(Post="http_request"), ("http_request", {"method": "POST", "url": site.url}))]
    bot.telegram.say("Do it.")
    await bot.until(lambda: site.requests and bot.telegram.shown[-1].button("Stop"))
    assert "Outcome unknown" in (await bot.tap(checklist(bot), "Stop")).text


async def test_stop_closes_the_cards_of_a_waiting_plan(bot):
    cards = await bot.say("Do it.", calls(plan(Tidy="delete_file"), WRITE, DELETE, *WHICH.tools))
    assert not await bot.tap(checklist(bot), "Stop", user=PARTNER)
    stopped = await bot.tap(checklist(bot), "Stop")
    assert "Denied" in stopped.text and "Not answered" in stopped.text and "stopped" in checklist(bot).text
    assert not await bot.tap(cards, "Approve") and not await bot.tap(cards, "Monday")
    assert len(bot.model.requests) == 1


async def test_passing_failures_wait_1_2_and_4_seconds_and_then_the_plan_changes(bot, site, pauses):
    site.pages = {"/a": Reply(status=503), "/b": [Reply(drop=True), Reply("Open till six.")]}
    await bot.say(
        f"Try {site.url}/a or {site.url}/b",
        calls(plan(First="fetch_url", Add="calculator"), ("fetch_url", {"url": f"{site.url}/a"})),
        calls(plan(Second="fetch_url"), ("fetch_url", {"url": f"{site.url}/b"})),
        says("Till six."),
    )
    assert pauses == [1, 2, 4, 1] and len(site.asked("/a")) == 4
    assert "Plan another way" in bot.model.requests[1].last
    assert checklist(bot).text.splitlines()[1:] == ["⚠️ First", "✅ Second"]


@pytest.mark.settings(max_steps=3)
async def test_steps_are_capped(bot):
    bot.model.otherwise = calls(SUM)
    replies = await bot.say("Go on for ever.", calls(plan(Add="calculator", Write="write_file")))
    assert len(bot.model.requests) == 3
    assert "limit on steps" in replies.text and "Calculator ×2" in replies.text and "stopped" in checklist(bot).text


async def test_a_question_survives_a_restart_and_takes_one_tap(bot):
    card = await bot.say("Pick a day.", WHICH)
    await bot.restart()
    replies = await bot.tap(card, "Friday", says("Friday it is."))
    assert [shown.text for shown in replies] == ["Which <day>?\n→ Friday", "Friday it is."]
    assert bot.model.requests[-1].last == "The user answered: Friday"
    assert not await bot.tap(card, "Monday")
    await bot.say("Hello")
    assert bot.model.requests[-1].last.endswith("</memory>\nHello")


async def test_a_typed_answer_survives_a_restart_and_a_quick_reminder_in_between(bot):
    await bot.say("Pick a day.", WHICH)
    await bot.restart()
    assert (await bot.say("remind me in 10 minutes to stir the soup")).having("Undo")
    await bot.say("Rather Sunday", says("Sunday then."))
    assert bot.model.requests[-1].last == "The user answered: Rather Sunday"


async def test_an_old_question_is_answered_only_by_a_reply_to_it(bot):
    [card] = await bot.say("Pick a day.", WHICH)
    await bot.advance(hours=5)
    await bot.say("Good morning")
    assert "answered" not in bot.model.requests[-1].last
    await bot.say("Sunday", reply_to_message=bot.telegram.as_message(card))
    assert bot.model.requests[-1].last == "The user answered: Sunday"


async def test_a_question_cannot_smuggle_a_false_claim(bot):
    replies = await bot.say("Book it.", calls(("ask_user", {"question": "I have booked the table. Anything else?"})))
    assert "booked" not in replies.text


async def test_long_choices_are_numbered_and_a_number_picks_one(bot):
    slots = ["Monday 17:30 at the practice", "Tuesday 18:00 at the clinic", "Neither"]
    assert (
        f"2. {slots[1]}" in (await bot.say("Pick.", calls(("ask_user", {"question": "When?", "choices": slots})))).text
    )
    await bot.say("2")
    assert bot.model.requests[-1].last == f"The user answered: {slots[1]}"


async def test_a_plan_that_code_could_not_check_is_refused(bot):
    replies = await bot.say("Do it.", calls(("plan", {"steps": ["Book the hotel"]})), says("I cannot book."))
    assert replies.text == "I cannot book." and "name the tool" in bot.model.requests[-1].last


async def test_a_summary_names_the_real_cause_and_shows_no_json(bot):
    query = calls(("json_query", {"text": '{"a": 1e999}', "query": "ceil(a)"}))
    replies = await bot.say("Round it up.", query, says("That did not work."))
    assert "Failed: JSON query “ceil(a)”. The JMESPath query failed" in replies.text
