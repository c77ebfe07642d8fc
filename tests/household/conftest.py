import pytest

from tests.doubles.telegram import BOT, chat_of, person
from tests.harness import OWNER, PARTNER

GROUP = -100200


def to(chat, replies):
    return type(replies)(shown for shown in replies if shown.chat == chat)


def membership(telegram, status, user=OWNER, chat=GROUP):
    was = "member" if status == "left" else "left"
    change = {"old_chat_member": {"user": BOT, "status": was}, "new_chat_member": {"user": BOT, "status": status}}
    telegram.push(my_chat_member={"chat": chat_of(chat), "from": person(user), "date": int(telegram.now()), **change})


@pytest.fixture
async def home(bot, monkeypatch):
    """The bot, once Sam (the owner) and Alex have both spoken to it."""
    names = {OWNER: "Sam", PARTNER: "Alex"}
    monkeypatch.setattr(
        "tests.doubles.telegram.person", lambda user: person(user) | {"first_name": names.get(user, "Kim")}
    )
    for user in names:
        await bot.say("/household", user=user)
    return bot
