"""Ordinary wording that is easy to take for something else, with no model."""

import pytest

from tests.harness import PARTNER
from tests.reminders.conftest import at, next_rings

pytestmark = pytest.mark.settings(openai_api_key=None, openai_base_url=None)


@pytest.mark.parametrize(
    "text",
    [
        "add mug to our gifts list",
        "add mug to our gifts",
        "put mug on shared gifts",
        "put mug back on our gifts list",
        "Add mug to Our gifts list",
    ],
)
async def test_our_list_is_the_shared_one_of_two(bot, text):
    await bot.say("add scarf to the gifts list", user=PARTNER)
    await bot.say("add book to the gifts list")
    await bot.say("/share gifts")
    await bot.say(text, user=PARTNER)
    assert await bot.tasks() == ["book", "mug"]
    for question in ("show our gifts", "what's on our gifts list"):
        shown = (await bot.say(question, user=PARTNER)).text
        assert "mug" in shown and "scarf" not in shown
    assert "scarf" in (await bot.say("show my gifts", user=PARTNER)).text


async def test_our_is_no_part_of_a_new_lists_name_and_shares_nothing(bot):
    await bot.say("add tea to our shopping list")
    await bot.say("add jam to our grocery list")
    await bot.say("add Tom to our booking")
    await bot.say("move Tom to our party list")
    assert sorted(todo["list_name"] for todo in await bot.todos()) == ["party", "shopping", "shopping"]
    assert not await bot.tasks(user=PARTNER)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Dad's birthday is 14 June"),
        ("en", "my aunt's birthday is on the 14th of June"),
        ("en", "our wedding anniversary june 14"),
        ("de", "Omas Geburtstag am 14. Juni"),
        ("de", "Omas Geburtstag ist am 14. Juni"),
        ("es", "el cumpleaños de Luis es el 14 de junio"),
        ("es", "cumpleaños de mi madre el 14 de junio"),
    ],
)
async def test_a_birthday_that_is_told_comes_every_year(bot, language, text):
    await bot.say(f"/language {language}")
    await bot.say(text)
    for year in (2027, 2028):
        assert not await bot.advance(to=bot.now.replace(year=year, month=6, day=14, hour=6))
        assert "⏰" in (await bot.advance(hours=2)).text


@pytest.mark.parametrize(
    "text",
    [
        "plan Dad's birthday on 14 June",
        "Dad's birthday party on 14 June",
        "birthday cake on 14 June",
        "remind me on 10 June about Dad's birthday",
    ],
)
async def test_what_is_done_for_a_birthday_rings_once(bot, text):
    assert "🔁" not in (await bot.say(text)).text and len(await bot.tasks()) == 1


async def test_a_reminder_about_a_birthday_offers_to_repeat(bot):
    receipt = await bot.say("remind me about Nina's birthday on 20 June")
    assert "every year" in (await bot.tap(receipt, "every year")).text


@pytest.mark.parametrize("text", ["never mind", "nevermind", "oh, nvm"])
async def test_never_mind_says_that_nothing_was_taken_back(bot, text):
    await bot.say("remind me to book a taxi tomorrow at 10am")
    assert "/undo" in (await bot.say(text)).text
    assert await bot.tasks() == ["book a taxi"]


@pytest.mark.parametrize("text", ["stop reminding Alex to lock up", "make the present private", "and Lily too"])
async def test_a_change_that_code_cannot_make_is_no_new_todo(bot, text):
    await bot.say("remind me to pick up Tom on Friday at 5pm")
    await bot.say(text)
    assert await bot.tasks() == ["pick up Tom"]


async def test_news_of_a_thing_does_not_move_the_errand_of_booking_it_unasked(bot):
    await bot.say("remind me to book the garage tomorrow at 9am")
    await bot.say("haircut on Friday at 3pm")
    question = await bot.say("garage moved to Monday 10am")
    assert "→" not in question.text and "→" in (await bot.say("haircut moved to Monday 11am")).text
    assert "→" in (await bot.tap(question, "1")).text


@pytest.mark.parametrize(
    ("day", "text", "becomes"),
    [
        ("12 March", "no, April", "12 Apr, 14:00"),
        ("31 March", "make it February", "28 Feb, 14:00"),
        ("20 March", "move the form to January", "20 Jan, 14:00"),
        ("2 March", "move the form to January", "13 Jan, 14:00"),
        ("12 March 2028", "no, April", "12 Apr 2028, 14:00"),
        ("12 March", "wait, make that Monday and Tuesday", "Tue 19 Jan, 14:00"),
    ],
)
async def test_a_change_keeps_the_day_and_hour_that_it_does_not_name(bot, day, text, becomes):
    await bot.say(f"remind me to send the form on {day} at 2pm")
    assert becomes in (await bot.say(text)).text


async def two_lists_of_one_name(bot, name, *, holding):
    """The partner's private one and the owner's shared one, each with that item."""
    await bot.say(f"add {holding} to the {name} list", user=PARTNER)
    await bot.say(f"add {holding} to the {name} list")
    await bot.say(f"/share {name}")


@pytest.mark.parametrize(
    ("text", "left_shared"),
    [
        ("remove rice from our shopping list", []),
        ("remove rice from my shopping list", ["rice"]),
        ("tick rice off our shopping list", []),
        ("archive our shopping list", []),
        ("archive my shopping list", ["rice"]),
    ],
)
async def test_our_and_my_choose_between_two_lists(bot, text, left_shared):
    await two_lists_of_one_name(bot, "shopping", holding="rice")
    await bot.say(text, user=PARTNER)
    assert (await bot.tasks(), await bot.tasks(user=PARTNER)) == (left_shared, ["rice"])


async def test_an_item_moves_between_two_lists_of_one_name(bot):
    await two_lists_of_one_name(bot, "gifts", holding="book")
    await bot.say("add mug to my gifts list", user=PARTNER)
    await bot.say("move the mug to our gifts list", user=PARTNER)
    assert await bot.tasks() == ["book", "mug"]
    await bot.say("move the mug to my gifts list", user=PARTNER)
    assert await bot.tasks() == ["book"]


@pytest.mark.parametrize(
    ("language", "name", "text"),
    [
        ("de", "Einkauf", "setz Brie auf unsere Einkaufsliste"),
        ("es", "regalos", "añade Brie a nuestra lista de regalos"),
        ("fr", "cadeaux", "ajoute Brie à notre liste de cadeaux"),
    ],
)
async def test_our_list_in_other_languages(bot, language, name, text):
    await two_lists_of_one_name(bot, name, holding="rice")
    await bot.say(f"/language {language}", user=PARTNER)
    await bot.say(text, user=PARTNER)
    assert await bot.tasks() == ["Brie", "rice"]


async def test_a_birthday_that_is_put_right_is_right_in_every_year(bot):
    await bot.say("my birthday is 2 August")
    await bot.say("Dad's birthday is 14 June")
    assert "every year on 14 July" in (await bot.say("sorry, July")).text
    assert "every year on 15 July" in (await bot.tap(await bot.say("Dad's birthday is 15 July"), "1")).text
    await bot.say("Dad's birthday is 15 July")
    assert await bot.tasks() == ["Dad's birthday", "birthday"]


async def test_two_other_days_keep_the_hour_of_the_two(bot):
    await bot.say("remind me to jog on Monday and Tuesday at 6pm")
    assert "Fri 15 Jan, 18:00" in (await bot.say("make that Thursday and Friday")).text


@pytest.mark.parametrize("text", ["replace milk with cream", "take the date off the rent"])
async def test_a_change_that_opens_like_an_errand_is_not_saved_as_one(bot, text):
    await bot.say("buy milk")
    await bot.say("pay the rent on Friday at 9am")
    assert "changed nothing" in (await bot.say(text)).text
    await bot.say("replace the bulb with an LED")
    assert sorted(await bot.tasks()) == ["buy milk", "pay the rent", "replace the bulb with an LED"]


@pytest.mark.parametrize("when", ["tomorrow at 5pm", "on Thursday at 5pm"])
async def test_a_time_may_follow_the_bare_name_of_a_list(bot, when):
    await bot.say("add stamps to the errands list")
    await bot.say(f"add tape to errands {when}")
    assert {todo["task"]: todo["list_name"] for todo in await bot.todos()} == {"stamps": "errands", "tape": "errands"}
    assert "tape" in (await bot.advance(hours=31)).text


async def test_the_family_list_offers_the_shared_one(bot):
    await bot.say("add milk to the picnic list")
    await bot.say("/share picnic")
    await bot.say("add pills to my private picnic list", user=PARTNER)
    await bot.tap(await bot.say("add eggs to the family picnic list", user=PARTNER), "picnic", user=PARTNER)
    await bot.say("add jam to the family picnic list", user=PARTNER)
    assert await bot.tasks() == ["eggs", "jam", "milk"]


@pytest.mark.parametrize(("language", "news"), [("en", "swimming is cancelled"), ("de", "swimming fällt aus")])
@pytest.mark.parametrize("hours", [1, 31])
async def test_news_of_a_cancellation_skips_one_occurrence(bot, language, news, hours):
    await bot.say("remind me about swimming every mon and thu at 5pm")
    await bot.say(f"/language {language}")
    await bot.advance(hours=hours)
    await bot.say(news)
    assert await next_rings(bot) == {"swimming": at(18, 17)}


async def test_a_question_about_one_occurrence_names_its_day(bot):
    await bot.say("remind me to do the nursery run every day at 3pm")
    asked = await bot.say("cancel the nursery run on Friday")
    assert "Fri 15 Jan" in asked.text and "today" not in asked.text


@pytest.mark.parametrize("word", ["own", "private"])
async def test_my_own_list_is_never_the_shared_one(bot, word):
    await bot.say("add milk to the shopping list")
    await bot.say("/share shopping")
    for thing in ("earrings", "perfume"):
        await bot.say(f"add {thing} to my {word} shopping list")
    assert {todo["list_name"] for todo in await bot.todos()} == {"shopping"}
    own, seen = await bot.say(f"show my {word} shopping list"), await bot.say("/list shopping", user=PARTNER)
    assert "earrings" in own.text and "perfume" in own.text and "milk" not in own.text
    assert "milk" in seen.text and "earrings" not in seen.text


async def test_our_list_says_so_when_nobody_else_can_see_it(bot):
    await bot.say("hi", user=PARTNER)
    assert "Only you can see gifts" in (await bot.say("add candles to our gifts list")).text
    await bot.say("/share gifts")
    assert "Only you" not in (await bot.say("add a scarf to our gifts list")).text


async def test_no_button_offers_the_hour_without_the_day_it_was_moved_to(bot):
    answer = await bot.say("the dentist has been moved to the 20th at 2pm")
    assert not any("Today" in key["text"] for shown in answer for row in shown.rows for key in row)
    assert not await next_rings(bot)


async def test_an_undone_import_counts_only_what_went(bot):
    rows = b"Task,List\nwater the ferns,Garden\noil the gate,Yard\nrake the lawn,Garden\n"
    receipt = await bot.tap(await bot.after(bot.telegram.upload, "tasks.csv", rows), "Import")
    await bot.say("rename oil the gate to paint the gate")
    undone = (await bot.tap(receipt, "Undo")).text
    assert "2 to-dos, 1 list" in undone and await bot.tasks() == ["paint the gate"]


@pytest.mark.parametrize(
    ("task", "thing"),
    [("ask for a refund for the concert", "the concert"), ("book a taxi", "the taxi"), ("wash the judo kit", "judo")],
)
@pytest.mark.parametrize("ending", ["", " for good"])
async def test_news_of_a_cancellation_asks_about_a_to_do_that_only_mentions_it(bot, task, thing, ending):
    await bot.say(f"remind me on Monday at 11am to {task}")
    asked = await bot.say(f"{thing} is cancelled{ending}")
    assert await bot.tasks() == [task]
    await bot.tap(asked, "1")
    assert await bot.tasks() == []


async def test_a_cancellation_may_name_its_day_or_be_for_good(bot):
    await bot.say("remind me about swimming every mon and thu at 5pm")
    await bot.say("swimming is cancelled on Monday")
    await bot.say("swimming is cancelled on Saturday")
    await bot.say("the dentist is cancelled on Friday")
    assert await next_rings(bot) == {"swimming": at(14, 17)}
    await bot.say("swimming is cancelled tomorrow")
    assert await next_rings(bot) == {"swimming": at(21, 17)}
    await bot.say("swimming is cancelled for good")
    assert await bot.tasks() == []


async def test_of_two_lists_with_one_name_the_family_one_is_the_shared_one(bot):
    await bot.say("add milk to the shopping list")
    await bot.say("/share shopping")
    assert "milk" not in (await bot.say("show my own shopping list", user=PARTNER)).text
    await bot.say("add pills to my private shopping list", user=PARTNER)
    await bot.say("add tea to the family shopping list", user=PARTNER)
    assert await bot.tasks() == ["milk", "tea"]
