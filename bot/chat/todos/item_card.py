"""A to-do's card, and its buttons for the date and the priority."""

from calendar import MONDAY, SATURDAY
from datetime import date, timedelta
from typing import Any, get_args

from actions.todos.operations import change_todo
from actions.todos.postponing import move_todo, to_day
from actions.todos.times.drafts import Draft
from actions.todos.tree import MAX_DEPTH, ancestors_of, branch_of
from bot.cards import escalation, todos
from bot.cards import lists as cards
from bot.cards.buttons import lines
from bot.cards.markdown import plain
from bot.chat.todos.pages import ListPosition, open_todo, show_page
from bot.chat.todos.time_questions import ask_about_time, report_outcome
from bot.turns.routes import Routes
from bot.turns.turn import Turn
from memory_schemas import Priority
from phrases.fields import read_deadline
from phrases.times import time_phrase
from store.connection import together
from store.kinds.todos import Todo
from wording.catalogue import _, pgettext
from wording.times import show_date

routes = Routes()


@routes.button("todo")
async def show_todo(turn: Turn, argument: str) -> None:
    spot = ListPosition.of(argument)
    await turn.stop_expecting("todo-date")
    if (todo := await open_todo(turn, spot.todo)) is None:
        return await show_page(turn, spot)
    branch, above = await together(branch_of(turn.changes, todo), ancestors_of(turn.changes, todo))
    changing = [
        spot.tick(_("✅ Done"), todo),
        spot.button(_("Tomorrow"), "todo-day", "tomorrow"),
        spot.button(_("Date"), "todo-date"),
        spot.button(_("Priority"), "todo-priority"),
        spot.button(_("Move"), "todo-move"),
    ]
    steps = spot.button(_("Subtask"), "todo-steps") if len(above) + 1 < MAX_DEPTH else None
    others = [
        ListPosition.under(todo.id).button(_("Subtasks"), "list") if branch.children else steps,
        spot.button(_("✏️ Edit"), "todo-edit"),
        spot.button(_("🗑 Delete"), "list-delete"),
        escalation.escalation_switch(todo),
        spot.button(cards.BACK(), "list"),
    ]
    text = lines(cards.item(branch, next(iter(above), None), turn.now), *escalation.ladder(turn, todo))
    turn.show(text, [changing, list(filter(None, others))], about=(todo.id,))
    # So that "break that down" is about this one.
    is_outside = any(each.origin.outside for each in (todo, *above, *branch.descendants()))
    return turn.remember(f"[{plain(text)}]", (todo.id,), outside=is_outside)


@routes.button("todo-date")
async def offer_dates(turn: Turn, argument: str) -> None:
    spot, today = ListPosition.of(argument), turn.now.date()
    if todo := await open_todo(turn, spot.todo):
        coming = sorted(
            today + timedelta(days=(weekday - today.weekday() - 1) % 7 + 1) for weekday in (SATURDAY, MONDAY)
        )
        days = {today: _("Today")} | {day: show_date(day, today.year) for day in coming}
        choices = [spot.button(label, "todo-day", day.toordinal()) for day, label in days.items()]
        clearing = [spot.button(_("No date"), "todo-day", "none")] if todo.deadline or todo.alarms else []
        text = lines(todos.card(todo, turn.now), "", _("When? Tap a day, or send one, such as “Friday 5pm”."))
        turn.show(text, [choices, [*clearing, spot.button(cards.BACK(), "todo")]])
        await turn.expect("todo-date", {"id": todo.id})


@routes.button("todo-day")
async def choose_day(turn: Turn, argument: str) -> None:
    choice, spot = ListPosition.with_choice(argument)
    await turn.stop_expecting("todo-date")
    if not (todo := await open_todo(turn, spot.todo)):
        return await show_page(turn, spot)
    if choice == "none":
        outcome = await change_todo(turn, todo, deadline=None, remind=None)
    else:
        day = turn.now.date() + timedelta(days=1) if choice == "tomorrow" else date.fromordinal(int(choice))
        outcome = await move_todo(turn, todo, to_day(turn, day))
    if outcome == todo:
        turn.toast = _("Nothing changed: it is like that already.")
    return await (ask_about_time(turn, outcome, in_place=True) if isinstance(outcome, Draft) else show_page(turn, spot))


@routes.answer("todo-date")
async def take_date(turn: Turn, data: dict[str, Any]) -> bool:
    todo, to = await turn.changes.get(Todo, data["id"]), read_deadline(turn, time_phrase(turn.own_text))
    if not (todo and turn.own_text and to.is_a_time):
        return False
    await report_outcome(turn, await move_todo(turn, todo, to))
    return True


@routes.button("todo-priority")
async def offer_priorities(turn: Turn, argument: str) -> None:
    spot = ListPosition.of(argument)
    if todo := await open_todo(turn, spot.todo):
        labels = {
            "high": pgettext("priority", "❗ High"),
            "medium": pgettext("priority", "Medium"),
            "low": pgettext("priority", "Low"),
            "none": pgettext("priority", "None"),
        }
        choices = [spot.button(label, "todo-rank", value) for value, label in labels.items()]
        turn.show(todos.card(todo, turn.now), [choices, [spot.button(cards.BACK(), "todo")]])


@routes.button("todo-rank")
async def choose_priority(turn: Turn, argument: str) -> None:
    choice, spot = ListPosition.with_choice(argument)
    if todo := await open_todo(turn, spot.todo):
        await change_todo(turn, todo, priority=next((each for each in get_args(Priority) if each == choice), None))
    await show_page(turn, spot)
