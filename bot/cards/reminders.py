"""Reminders as they ring."""

from datetime import datetime

from markupsafe import Markup

from bot.cards import todos
from bot.cards.buttons import bold, clip, italic, lines
from store.kinds.todos import Todo
from when import say_time


def ringing(todo: Todo, now: datetime) -> Markup:
    return lines(
        "⏰ " + bold(todo.task), todos.deadline(todo, now), todo.notes and clip(todo.notes, todos.LONGEST_DETAIL)
    )


def late(due: datetime, now: datetime) -> Markup:
    local = due.astimezone(now.tzinfo)
    return italic(f"Late: this was due {local:%a} {local.day} {local:%b}, {local:%H:%M}.")


def closed(todo: Todo) -> Markup:
    return "✅ " + bold(todo.task)


def snoozed(todo: Todo, until: datetime, now: datetime) -> Markup:
    return lines("💤 " + bold(todo.task), f"Snoozed until {say_time(until, now)}")
