"""What one person's ordinary day costs in model calls and bytes. The 40 messages are model-written."""

import asyncio
import tempfile
from collections.abc import Iterator
from datetime import datetime, time
from pathlib import Path
from typing import NamedTuple

from benchmarks.scale.figures import Figure
from configuration import Settings
from store.server.embedded import redis_address
from tests.doubles.model import Answer, Model, calls, says
from tests.doubles.telegram import Telegram
from tests.harness import START, Bot

MOST_FOR_THE_MODEL = 8


class Message(NamedTuple):
    at: str
    text: str
    reply_holds: str  # checked when code answers, so that a wrong answer cannot lower the cost
    answers: tuple[Answer, ...] = ()  # what a capable model would do, if it is asked


DAY = (
    Message("10:05", "remind me every day at 9pm to take my tablet", "every day at 21:00"),
    Message("10:06", "remind me at 11:30 to ring the garage", "11:30"),
    Message("10:07", "add oat milk, eggs and washing up liquid to the shopping list", "washing up liquid"),
    Message(
        "10:15",
        "dentist next tuesday 8:40am",
        "08:40",
        (calls(("ToDo", {"task": "dentist", "remind": "next tuesday 8:40am"})),),
    ),
    Message("10:20", "what's on today?", "ring the garage"),
    Message("10:40", "remind me to send the invoice by friday", "invoice"),
    Message("10:55", "remember that the bike lock code is 4172", "4172"),
    Message(
        "11:10",
        "the tap in the bathroom has started dripping again",
        "tap",
        (calls(("ToDo", {"task": "Fix the bathroom tap"})),),
    ),
    Message("11:31", "in 20", "11:51"),
    Message("11:52", "done", "Done"),
    Message("12:00", "remind me to pick up the car at 4", "16:00"),
    Message("12:01", "actually make it 4:30", "16:30"),
    Message("12:20", "timer 12 minutes", "12:32"),
    Message("12:33", "👍", "Done"),
    Message(
        "12:50",
        "What can I cook tonight with eggs, spinach and half a tin of tomatoes?",
        "",
        (says("Shakshuka: simmer the tomatoes, wilt the spinach in them, and poach the eggs on top."),),
    ),
    Message("12:55", "add feta to shopping", "feta"),
    Message("13:30", "remind me tomorrow morning to put the bins out", "bins"),
    Message("13:45", "move the dentist to wednesday", "Wed"),
    Message(
        "14:10", "what is 18% of 1,340?", "241", (calls(("calculator", {"expression": "1340*0.18"})), says("241.20"))
    ),
    Message("14:30", "sent the invoice", "Done"),
    Message("14:45", "/list", "bins"),
    Message("15:00", "todo: renew the parking permit", "parking permit"),
    Message("15:20", "remind me on the 1st of every month to pay the rent", "rent"),
    Message("15:40", "when is the dentist?", "08:40"),
    Message("16:31", "got it, picking it up now", "", (says("Safe drive."),)),
    Message("17:00", "picked up the car", "Done"),
    Message("17:15", "shopping list", "oat milk"),
    Message("17:25", "got the eggs and the feta", "feta"),
    Message("17:26", "remove washing up liquid from the shopping list", "washing up liquid"),
    Message("17:50", "what's the bike lock code?", "4172", (says("It is 4172."),)),
    Message("18:10", "remind me in 45 min to take the laundry out", "18:55"),
    Message("18:56", "snooze 15", "19:11"),
    Message("19:12", "did it", "Done"),
    Message(
        "19:40",
        "Draft a short, friendly message asking my landlord to look at the tap",
        "",
        (says("Hello, the bathroom tap has begun to drip again. Could someone look at it this week? Thank you!"),),
    ),
    Message("20:00", "cancel the bins reminder", "bins"),
    Message("20:01", "undo", "Undone"),
    Message("20:30", "remind me saturday at 10 to call my sister", "10:00"),
    Message("21:02", "took it", "Done"),
    Message("21:30", "what do I have tomorrow", "bins"),
    Message("21:31", "thanks, good night", "", (says("Good night!"),)),
)


def ordinary_day(_fraction: float) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory(prefix="keepword-") as folder, Telegram() as telegram, Model() as model:
        with redis_address(Settings(data_dir=Path(folder))) as redis_url:
            asked, wrong = asyncio.run(_live(Bot(telegram, model, redis_url, Path(folder), {})))
        sent = sum(each.size for each in model.requests)
        count = f"{len(asked)} of {len(DAY)}"
        yield Figure(
            "An ordinary day: messages that need the model",
            count,
            f"at most {MOST_FOR_THE_MODEL}",
            len(asked) <= MOST_FOR_THE_MODEL,
        )
        yield Figure("An ordinary day: those messages", "; ".join(asked))
        yield Figure("An ordinary day: model calls, bytes sent", f"{len(model.requests)}, {sent:,}")
        yield Figure("An ordinary day: wrong answers by code", "; ".join(wrong) or "none", "none", not wrong)


async def _live(bot: Bot) -> tuple[list[str], list[str]]:
    """Plays the day. Gives the messages that reached the model, and those that code answered wrongly."""
    asked, wrong = [], []
    await bot.start()
    for message in DAY:
        await bot.advance(datetime.combine(START, time.fromisoformat(message.at), START.tzinfo))
        before = len(bot.model.requests)
        replies = await bot.say(message.text, *message.answers)
        bot.model.script.clear()
        if len(bot.model.requests) > before:
            asked.append(message.text)
        elif message.reply_holds.casefold() not in replies.text.casefold():
            wrong.append(message.text)
    await bot.stop()
    return asked, wrong
