"""What a newcomer is offered once their zone is known: the daily brief, and then a first reminder."""

from dataclasses import replace
from datetime import timedelta
from typing import Any

from actions import listings
from actions.preferences import brief_time_in, set_preferences
from actions.todos.operations import add_todo
from actions.todos.postponing import to_moment
from bot.cards import onboarding as cards
from bot.cards.buttons import button
from bot.turns.reading import act_on, situation_of
from bot.turns.receipts import confirm
from bot.turns.routes import Routes
from bot.turns.turn import Turn
from phrases import read
from phrases.intents import Jot

routes = Routes()

BRIEF_TIMES = ("07:00", "08:00", "09:00")
TRIAL_RING = timedelta(minutes=1)


async def _has_todos(turn: Turn) -> bool:
    """Whether the person has to-dos of their own. Shared ones do not count, since a new member sees them at once."""
    newest = await listings.NEWEST_TODOS.page(turn.changes, 20)
    return any(todo.space == turn.seat.scope.own for todo in newest)


async def offer_brief(turn: Turn) -> None:
    if not (turn.seat.in_group or turn.preferences.brief_at or await _has_todos(turn)):
        keys = [button(at, "first-brief", at) for at in BRIEF_TIMES]
        turn.say(cards.OFFER_BRIEF(), [keys, [button(cards.NO_THANKS(), "first-brief", "off")]])


@routes.button("first-brief")
async def choose_brief(turn: Turn, at: str) -> None:
    if at == "off":
        turn.show(cards.NO_BRIEF())
    elif await set_preferences(turn, brief_at=brief_time_in(turn, at)):
        await confirm(turn)
    if not await _has_todos(turn):
        asked = await turn.take_prompt()
        if not (asked and asked.name == "first-reminder"):  # a double tap asks once
            turn.say(cards.ASK_FIRST(), [[button(cards.TRY_ONE(), "first-ring")]])
        await turn.expect("first-reminder", {})


@routes.answer("first-reminder")
async def take_first_reminder(turn: Turn, _question: dict[str, Any]) -> bool:
    """Takes a bare "call mum" as a first reminder, and asks for its time. Anything else is read as usual."""
    situation = replace(await situation_of(turn, turn.own_text), jots=True)
    intents = read(turn.own_text, turn.locale.language, situation).intents
    if turn.settings.has_model or not any(isinstance(each, Jot) for each in intents):
        return False
    return await act_on(turn, [replace(each, asks_when=True) if isinstance(each, Jot) else each for each in intents])


@routes.button("first-ring")
async def try_one(turn: Turn, _argument: str) -> None:
    """Sets a trial reminder that rings in a minute."""
    await turn.stop_expecting("first-reminder")
    await add_todo(
        turn, cards.FIRST_TASK(), {"remind": to_moment(turn, (turn.now + TRIAL_RING).replace(microsecond=0))}
    )
    await confirm(turn)
