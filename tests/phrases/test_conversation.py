"""The everyday conversation in the chat: jotting, changing and answering a ring. The sentences are model-written."""

import pytest

from tests.day.conftest import NO_MODEL
from tests.doubles.model import says
from tests.harness import OWNER, PARTNER
from tests.reminders.conftest import reply

VET = "remind me to ring the vet tomorrow at 10am"
PILL = "remind me in 5 minutes to take my pill"


async def times(bot):
    """Of the open to-dos."""
    todos = (todo for todo in await bot.todos() if todo["status"] != "done")
    return {todo["task"]: todo["next_reminder"] and todo["next_reminder"][5:16] for todo in todos}


@NO_MODEL
async def test_things_to_do_are_saved_at_once_and_talk_is_not(bot):
    for text in ("hi", "thanks", "how are the ferns?", "make it 3", "took it", "move the vet to friday"):
        assert not any(shown.button("Undo") for shown in await bot.say(text)), text
    assert await bot.tasks() == []
    await bot.say("optician friday 2pm")
    receipt = await bot.say("- sand the door\n- post the form")
    assert await times(bot) == {"optician": "01-15T14:00", "sand the door": None, "post the form": None}
    await bot.tap(receipt, "Undo")
    assert await bot.tasks() == ["optician"]


async def test_with_a_model_a_jot_a_fact_and_a_doubt_are_left_to_it(bot):
    await bot.say("remind me to call Ana tomorrow at 3pm and call Ben tomorrow at 5pm")
    before = await times(bot)
    for text in ("buy birdseed", "remember that I like tea", "move the call to friday", "delete it"):
        assert "Model here" in (await bot.say(text, says("Model here."))).text
    assert await times(bot) == before


async def test_one_to_do_that_clearly_fits_is_changed_with_no_model_call(bot):
    [receipt] = await bot.say(VET)
    await bot.say("actually make it 11")
    assert await times(bot) == {"ring the vet": "01-14T11:00"}
    await bot.say("todo: sand the door")
    await bot.say("move the vet to friday")
    assert await times(bot) == {"ring the vet": "01-15T11:00", "sand the door": None}
    await reply(bot, receipt, "4pm")
    await bot.say("rename it to ring the kennels")
    await bot.say("delete the door")
    assert await times(bot) == {"ring the kennels": "01-15T16:00"}
    assert not bot.model.requests


async def test_a_time_after_the_models_question_answers_the_model(bot):
    await bot.say(VET)
    await bot.say("plan a run for me", says("When would you like to go?"))
    assert "How far" in (await bot.say("actually 4pm", says("How far?"))).text
    assert await times(bot) == {"ring the vet": "01-14T10:00"}


@NO_MODEL
async def test_a_day_after_a_list_of_one_moves_nothing(bot):
    await bot.say("remind me to ring the vet at 5pm")
    await bot.say("/today")
    await bot.say("tomorrow")
    assert await times(bot) == {"ring the vet": "01-13T17:00"}


@NO_MODEL
async def test_two_that_fit_are_asked_about_and_the_tap_makes_the_change(bot):
    await bot.say("remind me to call Ana tomorrow at 3pm and call Ben tomorrow at 5pm")
    [question] = await bot.say("move the call to friday")
    assert await times(bot) == {"call Ana": "01-14T15:00", "call Ben": "01-14T17:00"}
    await bot.tap(question, next(line[0] for line in question.text.splitlines() if "Ben" in line))
    assert await times(bot) == {"call Ana": "01-14T15:00", "call Ben": "01-15T17:00"}
    await bot.say("cancel the 3pm call")
    assert await bot.tasks() == ["call Ben"]


@NO_MODEL
async def test_an_errand_that_sounds_like_a_change_deletes_nothing(bot):
    await bot.say("pay the newspaper")
    await bot.tap(await bot.say("cancel the newspaper"), "Save as it is")
    await bot.say("cancel the gym")
    await bot.say("cancel the gym")
    assert await bot.tasks() == ["cancel the gym", "cancel the newspaper", "pay the newspaper"]


@NO_MODEL
async def test_a_name_with_the_wrong_day_is_asked_about(bot):
    await bot.say(VET)
    assert (await bot.say("delete the vet reminder on monday")).having("Leave it")
    assert await bot.tasks() == ["ring the vet"]


async def test_a_day_of_a_series_is_that_one_occurrence(bot):
    await bot.say("remind me about the pickup every day at 3pm")
    await bot.say("cancel today's pickup")
    await bot.say("skip thursday's pickup")
    await bot.say("move friday's pickup to 4pm")
    assert await times(bot) == {"pickup": "01-15T16:00"}
    await bot.say("skip friday's pickup")
    assert await times(bot) == {"pickup": "01-16T15:00"}


async def test_cancelling_a_reminder_keeps_the_deadline(bot):
    await bot.say("remind me to pay the tax by friday")
    await bot.say("cancel the tax reminder")
    [todo] = await bot.todos()
    assert todo["deadline"].startswith("2027-01-15") and not todo["next_reminder"]


@NO_MODEL
async def test_a_deed_finishes_only_the_task_that_it_is(bot):
    await bot.say("email the landlord about the leak\ncall mum's doctor\nbaked beans\ndentist friday 2pm\nsend flowers")
    for text in ("called mum", "baked beans", "called the dentist", "missed the dentist", "bought flowers"):
        await bot.say(text)
    assert len(await bot.tasks()) == 5
    await bot.say("I emailed the landlord")
    assert await bot.tasks() == ["baked beans", "call mum's doctor", "dentist", "send flowers"]


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("took it", {}),
        ("👍", {}),
        ("in 20", {"take my pill": "01-13T10:25"}),
        ("not now", {"take my pill": "01-13T10:15"}),
    ],
)
async def test_a_ring_is_answered_without_replying_to_it(bot, text, left):
    await bot.say(PILL)
    await bot.advance(minutes=5)
    await bot.say(text)
    assert await times(bot) == left and not bot.model.requests


async def test_a_ring_that_cuts_into_a_talk_does_not_take_its_yes(bot):
    await bot.say(PILL)
    await bot.advance(minutes=4)
    await bot.say("is it cold out", says("Shall I look it up?"))
    await bot.advance(minutes=1)
    await bot.say("yes", says("It is."))
    assert await bot.tasks() == ["take my pill"]


async def test_a_thumb_on_a_ring_finishes_it_and_no_other_reaction_does(bot):
    async def react(card, emoji):
        reaction = {
            "chat": {"id": OWNER, "type": "private"},
            "message_id": card.message_id,
            "user": {"id": OWNER, "is_bot": False, "first_name": "Sam"},
            "date": int(bot.now.timestamp()),
            "old_reaction": [],
            "new_reaction": [{"type": "emoji", "emoji": emoji}],
        }
        return await bot.after(bot.telegram.push, message_reaction=reaction)

    [receipt] = await bot.say(PILL)
    [ring] = await bot.advance(minutes=5)
    assert not await react(receipt, "👍") and not await react(ring, "👎")
    assert await bot.tasks() == ["take my pill"]
    assert (await react(ring, "👍")).having("Undo")
    assert await bot.tasks() == []


@NO_MODEL
async def test_an_unanswered_question_loses_nothing(bot):
    await bot.say("remind me to ring Ana tomorrow at 8")
    await bot.say("remind me to sand the door")
    doubt = await bot.say("remind me to leave at 2 for the dentist at 3")
    assert set((await times(bot)).values()) == {None} and len(await bot.tasks()) == 3
    await bot.tap(doubt, "1")
    assert "01-13T14:00" in (await times(bot)).values() and len(await bot.tasks()) == 3


@NO_MODEL
async def test_a_fact_is_kept_and_found(bot):
    assert (await bot.say("remember that my gate code is 1234")).having("Undo")
    assert "1234" in (await bot.say("what's my gate code?")).text
    assert await bot.tasks() == []


@pytest.mark.parametrize(
    ("code", "jot", "move", "when", "bought", "away"),
    [
        (
            "de",
            "Reis kaufen\nOptiker Freitag 14 Uhr",
            "verschieb den Optiker auf Montag",
            "wann ist Optiker?",
            "hab Reis gekauft",
            "bin bis Freitag in Tokio",
        ),
        (
            "es",
            "comprar arroz\nóptica el viernes a las 14:00",
            "pasa la óptica al lunes",
            "¿cuándo es la óptica?",
            "compré el arroz",
            "estoy en Tokio hasta el viernes",
        ),
        (
            "fr",
            "acheter du riz\nopticien vendredi 14h",
            "décale l'opticien à lundi",
            "c'est quand l'opticien ?",
            "j'ai acheté le riz",
            "je suis à Tokyo jusqu'à vendredi",
        ),
        (
            "it",
            "comprare il riso\nottico venerdì alle 14",
            "sposta l'ottico a lunedì",
            "quando ho l'ottico?",
            "ho comprato il riso",
            "sono a Tokyo fino a venerdì",
        ),
        (
            "pt",
            "comprar arroz\noculista sexta às 14h",
            "passa o oculista pra segunda",
            "quando é o oculista?",
            "comprei o arroz",
            "estou em Tóquio até sexta",
        ),
        (
            "ru",
            "купить гречку\nокулист в пятницу в 14:00",
            "перенеси окулиста на понедельник",
            "когда окулист?",
            "гречку купил",
            "я в Токио до пятницы",
        ),
    ],
)
@NO_MODEL
async def test_in_another_language(bot, code, jot, move, when, bought, away):
    for text in (f"/language {code}", jot, move, bought):
        await bot.say(text)
    assert list((await times(bot)).values()) == ["01-18T14:00"]
    assert "14:00" in (await bot.say(when)).text
    assert "✈️" in (await bot.say(away)).text


@pytest.mark.parametrize(
    ("said", "label", "time"), [("tomorrow at 9", "21:00", "01-14T21:00"), ("on 3/4", "4 Mar", "03-04T09:00")]
)
async def test_the_reading_that_a_convention_passed_over_is_one_tap_away(bot, said, label, time):
    await bot.tap(await bot.say(f"remind me to ring the vet {said}"), label)
    assert await times(bot) == {"ring the vet": time}
    assert (await bot.say("remind me to ring Ana tomorrow at 9am"))[0].labels == ["↩️ Undo"]


@NO_MODEL
async def test_any_word_for_shopping_means_ones_own_shopping_list(bot):
    for text in ("add rice to the shopping list", "add tea to the grocery list", "we're out of foil"):
        await bot.say(text)
    assert [todo["list_name"] for todo in await bot.todos()] == ["shopping"] * 3


@NO_MODEL
async def test_the_name_may_stand_before_its_verb(bot):
    for text in (
        "/language de",
        "Reis\nTee\nalte Fotos löschen",
        "Reis ist gekauft",
        "Tee löschen",
        "alte Fotos löschen",
    ):
        await bot.say(text)
    assert await bot.tasks() == ["alte Fotos löschen"]


@NO_MODEL
async def test_a_deed_with_only_a_time_ticks_off_nothing_but_its_own_task(bot):
    await bot.say("dentist today at 3pm")
    await bot.say("swim")
    for text in ("I arrived at 3pm", "I called at 3pm", "I cooked today"):
        await bot.say(text)
    assert await bot.tasks() == ["dentist", "swim"]
    await bot.say("I swam today")
    assert await bot.tasks() == ["dentist"]
    await bot.say("did the 3pm")
    assert await bot.tasks() == []


async def test_a_month_names_an_occurrence_and_a_past_month_is_not_next_years(bot):
    await bot.say("remind me to pay rent every month on the 1st")
    assert "Done for Mon 1 Mar" in (await bot.say("paid March's rent")).text
    assert "Skipped Thu 1 Apr" in (await bot.say("skip April's rent")).text
    assert "Model here." in (await bot.say("paid December's rent", says("Model here."))).text
    assert await times(bot) == {"pay rent": "02-01T09:00"}


async def test_moving_everything_moves_today(bot):
    await bot.say("remind me at 3pm to sand the door")
    await bot.say(VET)
    await bot.say("move everything to monday")
    assert await times(bot) == {"sand the door": "01-18T15:00", "ring the vet": "01-14T10:00"}


@pytest.mark.settings(language="es")
async def test_an_adjective_of_the_task_is_not_taken_for_a_repeat(bot):
    await bot.say("recuérdame el viernes enviar el informe semanal", says("Modelo."))
    assert await bot.tasks() == []


@pytest.mark.settings(language="ru")
async def test_a_hand_over_finds_the_member_whose_name_is_inflected(bot):
    await bot.say("/help", user=PARTNER, **{"from": {"id": PARTNER, "is_bot": False, "first_name": "Саша"}})
    await bot.say("напомни завтра в 19:00 вынести мусор")
    assert [shown.chat for shown in await bot.say("передай мусор Саше") if "мусор" in shown.text].count(PARTNER) == 1
    assert not bot.model.requests


async def test_thanks_for_a_receipt_need_no_model_but_thanks_for_an_offer_reach_it(bot):
    await bot.say(VET)
    assert (await bot.say("thanks, good night")).text == "👍" and not bot.model.requests
    await bot.say("How do I stop a cat from scratching?", says("I could look for a scratching post."))
    assert (await bot.say("thanks", says("Gladly."))).text == "Gladly."
    await bot.say(PILL)
    assert "Yes?" in (await bot.say("oops", says("Yes?"))).text


async def test_code_says_when_a_to_do_is_only_if_that_is_plainly_what_is_asked(bot):
    await bot.say(VET)
    assert "Thu 14 Jan, 10:00" in (await bot.say("when do I need to ring the vet?")).text and not bot.model.requests
    assert (await bot.say("when is the vet open?", says("I don't know."))).text == "I don't know."
    assert (await bot.say("when is the vet?", says("I don't know."))).text == "I don't know."


@NO_MODEL
async def test_a_name_with_a_deadline_dates_the_stored_to_do_and_asks_before_replacing_one(bot):
    await bot.say("write essay")
    assert "Changed: write essay" in (await bot.say("essay due monday")).text
    question = await bot.say("the essay is due on tuesday")
    assert [todo["deadline"][:10] for todo in await bot.todos()] == ["2027-01-18"]
    await bot.tap(question, "1")
    assert [todo["deadline"][:10] for todo in await bot.todos()] == ["2027-01-19"]
    await bot.say("essay plan due monday")
    assert sorted(await bot.tasks()) == ["essay plan", "write essay"]


@NO_MODEL
async def test_a_task_that_says_how_often_repeats_or_has_a_button_for_that(bot):
    assert "every day at 08:00" in (await bot.say("daily vitamins at 8am")).text
    assert "every day at 23:00" in (await bot.say("nightly backup at 11")).text
    assert "every day" not in (await bot.say("buy the Daily Mail at 8am")).text
    assert "every Friday at 16:00" in (await bot.tap(await bot.say("weekly review friday 4pm"), "every week")).text
    assert "every day at 20:30" in (await bot.tap(await bot.say("nightly walk friday 8:30pm"), "every day")).text


@NO_MODEL
async def test_a_span_as_a_change_keeps_the_day_and_sets_the_length(bot):
    await bot.say("vet monday 3pm")
    await bot.say("move the vet to 4-5:30pm")
    assert await times(bot) == {"vet": "01-18T16:00"}
    assert (await bot.todos())[0]["time_to_complete"] == 90


@NO_MODEL
async def test_a_deed_that_is_not_read_does_not_deny_that_the_to_do_exists(bot):
    await bot.say("write essay")
    assert "If that is about “write essay”" in (await bot.say("started the essay")).text


@pytest.mark.settings(language="de")
async def test_a_span_as_a_change_is_no_hour_and_minute_in_german(bot):
    await bot.say("erinnere mich am Montag um 10 Uhr an den Arzt")
    await bot.say("verschieb den Arzt auf 13-15 Uhr")
    assert list((await times(bot)).values()) == ["01-18T13:00"]


@pytest.mark.settings(language="fr")
async def test_a_span_of_hours_is_no_length_for_do_not_disturb(bot):
    assert not any(shown.button("Annuler") for shown in await bot.say("ne pas déranger 14h-16h"))
