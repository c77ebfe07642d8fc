from datetime import datetime

import pytest

from store.kinds.memory import Origin
from store.record import Address
from tests.harness import OWNER, START, ZONE, Replies

MINE = {"address": Address(user=OWNER, chat=OWNER), "origin": Origin(at=START)}


@pytest.fixture(autouse=True)
def no_model_unless_scripted(request):
    """The everyday path costs no tokens, so only the agent's own tests may reach the model."""
    yield
    if "bot" in request.fixturenames and "agent" not in request.node.name:
        assert request.node.funcargs["bot"].model.requests == []


def at(day, hour, minute=0, month=1, zone=ZONE):
    return datetime(2027, month, day, hour, minute, tzinfo=zone)


def rings(replies):
    return Replies(
        shown
        for shown in replies
        if shown.method == "sendMessage"
        and shown.button("Done")
        and shown.button("Snooze")
        and not shown.button("Undo")
    )


async def reply(bot, card, text, *answers):
    return await bot.say(text, *answers, reply_to_message=bot.telegram.as_message(card))


async def next_rings(bot):
    return {
        todo["task"].lower(): todo["next_reminder"] and datetime.fromisoformat(todo["next_reminder"])
        for todo in await bot.todos()
    }


async def store(bot, *records):
    changes = await bot.changes()
    for record in records:
        changes.put(record)
    await changes.commit()
