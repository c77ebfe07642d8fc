"""Quoted parts, replies from other chats, rich messages, long pastes, groups' stand-ins, and a SOCKS proxy."""

import os
from functools import partial

import pytest

from bot.cli.proxies import normalise_proxy_variables
from configuration import SettingsError
from tests.doubles.socks import socks_proxy
from tests.doubles.telegram import BOT, chat_of, person
from tests.household.conftest import GROUP, membership
from tests.phone.conftest import JPEG, together

PART = {"text": "Pay the coach.", "position": 14, "is_manual": True}
ELSEWHERE = {"origin": {"type": "hidden_user", "sender_user_name": "Club", "date": 1}}
ANONYMOUS = 1087968824


def paragraph(text):
    return {"type": "paragraph", "text": text}


async def test_a_reminder_is_about_the_quoted_part(bot):
    whole = bot.telegram.message("Bring towels. Pay the coach. Book the minibus.")
    await bot.say("remind me about this tomorrow at 5pm", reply_to_message=whole, quote=PART)
    assert await bot.tasks() == ["Pay the coach."]


async def test_a_reply_from_another_chat_is_outside_text(bot):
    await bot.say("What do they want?", external_reply=ELSEWHERE, quote=PART)
    assert "Pay the coach." in bot.model.requests[-1].last.partition("<outside>")[2]
    await bot.say("remind me about this tomorrow at 5pm", external_reply=ELSEWHERE, quote=PART)
    assert await bot.tasks() == ["Pay the coach."]


async def test_a_rich_message_gives_its_words_and_photos(bot):
    bot.telegram.files["p"] = JPEG
    link = {"type": "url", "text": {"type": "bold", "text": "the map"}, "url": "https://map.test/"}
    blocks = [
        paragraph(["Look at ", link]),
        {"type": "list", "items": [{"label": "•", "has_checkbox": True, "blocks": [paragraph("Tent")]}]},
        {"type": "table", "cells": [[{"text": "Bus"}, {"text": "9:10"}]]},
        {"type": "photo", "photo": [{"file_id": "p", "width": 9}], "caption": {"text": "Camp"}},
        {"type": "video", "video": {"file_id": "v"}},
    ]
    replies = await bot.say(None, rich_message={"blocks": blocks})
    assert "Look at the map (https://map.test/)\n[ ] Tent\nBus | 9:10\nCamp" in bot.model.requests[-1].last
    assert "image_url" in str(bot.model.requests[-1]) and "can't open the video" in replies.text


async def test_a_file_in_a_rich_message_is_read(bot):
    bot.telegram.files["d"] = b"The boiler is serviced in May."
    file = {"type": "document", "document": {"file_id": "d", "file_name": "boiler.txt", "mime_type": "text/plain"}}
    await bot.say(None, rich_message={"blocks": [paragraph("what is in this file?"), file]})
    assert "serviced in May" in bot.model.requests[-1].text


@pytest.mark.parametrize("chat", [None, GROUP])
async def test_a_long_paste_is_one_request_and_whole(bot, chat):
    await bot.after(membership, bot.telegram, "member")
    first, second = f"@{BOT['username']} Sum up. " + "Drains. " * 400, "x" * 4090 + " £1234"
    parts = [partial(bot.telegram.say, text, chat=chat) for text in (first.strip(), second, "56 was spent.")]
    await together(bot, *parts)
    [asked] = bot.model.requests
    assert "Drains.\nxxx" in asked.last and "£123456 was spent." in asked.last


async def test_an_anonymous_admin_hears_why_nothing_was_done(bot):
    await bot.after(membership, bot.telegram, "member")
    who = {"chat": GROUP, "sender_chat": chat_of(GROUP), "from": person(ANONYMOUS)}
    assert not await bot.say("Lovely weather.", **who)
    assert "Remain anonymous" in (await bot.say("/list", **who)).text
    assert "who added me" in (await bot.after(membership, bot.telegram, "member", ANONYMOUS, GROUP - 1)).text


@pytest.mark.parametrize("private", [True, False])
async def test_the_greeting_promises_mentions_only_where_they_arrive(bot, private):
    bot.telegram.privacy_mode = private
    greeting = (await bot.after(membership, bot.telegram, "member")).text
    assert ("commands, mentions" in greeting) != private and (f"/share@{BOT['username']}" in greeting) == private


async def test_telegram_and_the_model_are_reached_through_a_socks_proxy(bot, monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    ports = {int(server.url.rpartition(":")[2]) for server in (bot.telegram, bot.model)}
    async with socks_proxy(ports) as (port, reached):
        monkeypatch.setenv("ALL_PROXY", f"socks://127.0.0.1:{port}")
        normalise_proxy_variables()
        await bot.restart()
        assert (await bot.say("tell me about otters")).text == "All right." and reached == ports
        await bot.stop()
        bot.telegram.release()
    monkeypatch.setenv("ALL_PROXY", f"socks4://127.0.0.1:{port}")
    with pytest.raises(SettingsError, match="socks5"):
        normalise_proxy_variables()
