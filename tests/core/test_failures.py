"""The model fails, the user gives up, the process dies, or an event is poison."""

import threading

import pytest

from agents.model import request
from bot.features import ROUTES
from store import layout
from store.errors import StoreError
from tests.core.helpers import add, patches, todo
from tests.doubles.model import calls, fails, says
from tests.harness import PARTNER, STRANGER


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(request, "PAUSES", {cause: (0,) * len(pauses) for cause, pauses in request.PAUSES.items()})


@pytest.fixture
def slow():
    """Wraps an answer so that the model holds it until `slow.go.set()`."""

    def held(answer):
        return lambda asked: held.go.wait(60) and (answer(asked) if callable(answer) else answer)

    held.go = threading.Event()
    yield held
    held.go.set()


async def in_the_middle(bot, text, answer):
    asked = len(bot.model.requests)
    bot.model.script.append(answer)
    bot.telegram.say(text)
    await bot.until(lambda: len(bot.model.requests) > asked)


@pytest.mark.parametrize(
    ("answer", "requests", "words"),
    [
        (fails(401, message="Incorrect key sk-model-double-key"), 1, "API key"),
        (fails(429, "insufficient_quota", "credit_balance_exhausted"), 1, "out of credit"),
        (fails(429, "rate_limit"), 3, "too busy"),
        (fails(503), 3, "can't reach"),
        (fails(404), 1, "does not know this model"),
        (fails(400, code="tool_use_failed"), 3, "garbled"),
        (fails(400, code="context_length_exceeded"), 2, "too much text"),
        (calls(("ToDo", '{"task": "Pay the re')), 3, "garbled"),
        (says("Half an ans", breaks_off=True), 3, "can't reach"),
        (says(""), 2, "garbled"),
        (calls(("list_files", {})), 12, "limit on steps"),
    ],
)
async def test_a_model_error_gets_bounded_retries_then_a_plain_message_with_retry(bot, answer, requests, words):
    bot.model.otherwise = answer
    replies = await bot.say("The rent is a worry.")
    assert len(bot.model.requests) == requests
    assert words in replies.having("Retry").text and "sk-model" not in replies.text and "Half" not in replies.text
    await bot.advance(minutes=10)
    await bot.restart()
    await bot.tap(replies, "Retry", calls(todo("Pay rent", remind="in 30 minutes")), says("Good luck."))
    assert [item["next_reminder"][11:16] for item in await bot.todos()] == ["10:30"]


@pytest.mark.settings(model_timeout=0.2)
async def test_a_silent_model_times_out(bot, slow):
    bot.model.otherwise = slow(says("Late."))
    assert "too long" in (await bot.say("Hello there")).having("Retry").text


async def test_an_overflow_is_tried_again_without_the_history(bot):
    await bot.say("An earlier remark")
    replies = await bot.say("What came next?", fails(400, code="context_length_exceeded"), says("Here you are."))
    assert replies.text == "Here you are." and "earlier remark" not in bot.model.requests[-1].text


async def test_work_done_before_a_failure_is_kept_and_not_repeated(bot):
    write = calls(("write_file", {"path": "a.txt", "content": "x"}))
    replies = await bot.say("Write it and tell me more.", write, fails(401))
    assert "a.txt" in replies.having("Undo").text
    await bot.tap(replies, "Retry")
    assert "Wrote a.txt" in bot.model.requests[-1].last


async def test_cancel_taps_and_other_chats_do_not_wait_behind_the_model(bot, slow):
    receipt = await add(bot, "Oil the gate")
    await in_the_middle(bot, "Think hard.", slow(calls(todo("Never"))))
    await bot.until(lambda: bot.telegram.actions)
    bot.telegram.tap(receipt.having("Undo"), "Undo")
    bot.telegram.say("/list", user=PARTNER)
    await bot.until(lambda: all(any(word in s.text for s in bot.telegram.shown) for word in ("Undone", "empty")))
    assert (await bot.say("/cancel")).text == "Stopped."
    assert await bot.todos() == []


async def test_a_tap_during_a_turn_is_not_overwritten(bot, slow):
    await add(bot, "Oil the gate")
    [item], listed = await bot.todos(), await bot.say("/list")
    change = calls(
        ("PatchDoc", {"json_doc_id": item["id"], "patches": [{"op": "add", "path": "/notes", "value": "n"}]})
    )
    bot.model.otherwise = change
    await in_the_middle(bot, "Note on the gate.", slow(patches("gate", notes="n")))
    bot.telegram.tap(listed[0], "✓1")
    await bot.until(lambda: "Done" in bot.telegram.shown[-1].text)
    await bot.after(slow.go.set)
    assert [(item["status"], item["notes"]) for item in await bot.todos()] == [("done", "n")]


async def test_a_turn_cut_short_is_taken_again_and_messages_keep_their_order(bot, slow):
    await in_the_middle(bot, "First thing", slow(says("Lost.")))
    await bot.stop()
    bot.telegram.say("Second thing")
    await bot.advance(minutes=20)
    bot.model.script += [calls(todo("Renew passport")), calls(todo("Add batteries", remind="in 30 minutes"))]
    await bot.start()
    assert [asked.last.splitlines()[-1] for asked in bot.model.requests] == ["First thing"] * 2 + ["Second thing"]
    assert sorted((item["task"], item["next_reminder"]) for item in await bot.todos()) == [
        ("Add batteries", "2027-01-13T10:30:00+01:00"),
        ("Renew passport", None),
    ]


async def test_an_event_that_keeps_failing_is_parked_and_can_be_retried(bot, monkeypatch):
    async def broken(turn, _):
        turn.say("half done")
        raise RuntimeError("secret detail")

    with monkeypatch.context() as patch:
        patch.setitem(ROUTES.commands, "list", type(listing := ROUTES.commands["list"])(broken, listing.summary))
        parked = await bot.say("/list")
        assert len(parked) == 1 and "secret" not in parked.text
        assert (await bot.say("Still there?", says("Yes."))).text == "Yes."
    assert "list is empty" in (await bot.tap(parked, "Retry")).text


async def test_a_stranger_causes_no_write_and_no_model_call(bot):
    card = await add(bot, "Oil the gate")
    keys = sorted(await bot.app.store.one("KEYS", "*"))
    await bot.say("What is on the list?", user=STRANGER)
    await bot.tap(card, "Undo", user=STRANGER)
    assert sorted(await bot.app.store.one("KEYS", "*")) == keys and len(bot.model.requests) == 1


@pytest.mark.settings(telegram_allowed_users=())
async def test_an_empty_allow_list_admits_nobody(bot):
    await bot.say("Hello there")
    assert bot.model.requests == [] and not await bot.app.store.one("KEYS", "kw:space:u*")


async def test_an_unsupported_message_is_answered(bot):
    assert "sticker" in (await bot.after(bot.telegram.upload, "s.webp", b"x", "sticker")).text


async def test_data_of_a_newer_format_is_refused_untouched(bot):
    await bot.app.store.one("SET", layout.FORMAT_KEY, layout.FORMAT + 1)
    with pytest.raises(StoreError, match="Upgrade Keepword"):
        await bot.restart()
    bot._task = None
