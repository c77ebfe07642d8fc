"""One person's memory never reaches another's prompt or screen, by any command, button or tool."""

from dataclasses import replace
from datetime import timedelta

import pytest

from tests.doubles.model import calls, says
from tests.doubles.telegram import Telegram
from tests.harness import OWNER, PARTNER
from tests.household.conftest import GROUP, membership
from tests.phone.conftest import forwarded

SECRET = "theremin"
EVENT = (
    "BEGIN:VCALENDAR\nBEGIN:VEVENT\nUID:1\nSUMMARY:Gift: theremin lesson\nDTSTART:20270114T100000Z\n"
    "END:VEVENT\nEND:VCALENDAR\n"
)


def leaks(bot, since=0, asked=0):
    shown = [f"{each.text} {each.labels} {each.file}" for each in bot.telegram.shown[since:] if each.chat != OWNER]
    prompts = [request.text for request in bot.model.requests[asked:]]
    return [text for text in (*shown, *prompts) if SECRET in text.lower()]


async def keep_secrets(bot):
    await bot.say(
        "Gift ideas",
        calls(
            ("Profile", {"interests": [SECRET]}),
            ("Fact", {"text": f"Gift idea: a {SECRET}"}),
            ("Instruction", {"text": f"Never mention the {SECRET} gift"}),
            ("ToDo", {"task": f"Order the {SECRET} gift", "remind": "today at 5pm", "list": "gifts"}),
        ),
    )
    await bot.after(bot.telegram.upload, "gift.log", SECRET.encode())
    await bot.tap(await bot.after(bot.telegram.upload, "plans.ics", EVENT.encode()), "Import")
    kept = await bot.export()
    assert all((kept["profile"]["interests"], kept["facts"], kept["instructions"], kept["todos"]))
    assert {"event", "file"} <= kept["records"].keys()


@pytest.mark.parametrize("who", [{"user": PARTNER}, {"user": OWNER, "chat": GROUP}], ids=["partner", "group"])
async def test_no_command_or_button_shows_what_the_owner_keeps_in_private(home, who):
    await home.after(membership, home.telegram, "member")
    await keep_secrets(home)
    own = [shown for command in ("/list", "/memory", "/reminders", "/find gift") for shown in await home.say(command)]
    since, asked = len(home.telegram.shown), len(home.model.requests)
    for name in home.app.routes.commands.keys() - {"research", "job", "find"}:
        home.telegram.say(f"/{name}", **who)
    for text in ("/find gift", "/export ics", "/export csv", "/list gifts", "/share gifts"):
        home.telegram.say(text, **who)
    await home.settle()
    looking = calls(("read_file", {"path": "gift.log"}), ("recall", {"query": "gift"}))
    await home.say(f"@{Telegram.USERNAME} any gift ideas?", looking, says("None."), **who)
    # The owner's own buttons, as if they stood under a card in this other chat.
    [card] = await home.say("/help", **who)
    for shown in own:
        for label in shown.labels:
            home.telegram.tap(replace(card, rows=shown.rows), label, who["user"])
    await home.settle()
    assert not leaks(home, since, asked) and SECRET not in str(home.telegram.toasts)
    assert await home.tasks() == [f"Order the {SECRET} gift"]


async def test_sharing_a_list_keeps_back_the_messages_that_its_items_came_from(home):
    saving = calls(("ToDo", {"task": "Batteries", "list": "shopping"}))
    await home.say(f"Her {SECRET} needs batteries", saving, **forwarded(home.now - timedelta(hours=1)))
    await home.say("/share shopping")
    assert await home.tasks(user=PARTNER) == ["Batteries"]
    assert not leaks(home, asked=len(home.model.requests))


async def test_a_private_to_do_is_never_merged_with_a_shared_one_of_its_name(home):
    await home.say("/share shopping")
    await home.say("add wine to the shopping list")
    notes = {"notes": f"For the {SECRET} party"}
    await home.say("Party things", calls(("ToDo", {"task": "Wine", **notes}), ("ToDo", {"task": "Cake", **notes})))
    await home.say("add cake to the shopping list")
    assert [task.lower() for task in await home.tasks(user=PARTNER)] == ["cake", "wine"]
    assert not leaks(home, asked=len(home.model.requests))
