"""Asking which to-do a message meant. The tap carries out what the message asked for."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime

from pydantic import TypeAdapter

from actions.day.ticks import occurrence_of
from actions.todos.occurrences.named import occurrence_on, skip_days, skip_occurrence
from actions.todos.occurrences.timeline import Occurrence
from bot.cards import failures
from bot.cards import unchanged as cards
from bot.cards.buttons import BUTTONS_A_ROW, button
from bot.turns.questions import about_todo, open_question, question_card
from bot.turns.reading import act_on
from bot.turns.receipts import remember_shown
from bot.turns.routes import Routes
from bot.turns.targets import Meant, narrow_to_hour
from bot.turns.topic import Topic
from bot.turns.turn import Turn
from phrases import Focus, intents
from phrases.intents import AboutTodo
from store.kinds.todos import Todo
from store.queues.messages import Button

routes = Routes()


def ask_which(turn: Turn, intent: AboutTodo, meant: Sequence[Meant], others: Sequence[Button] = ()) -> None:
    """Asks which to-do was meant, and keeps the intent for the tap."""
    todos = [each.todo for each in meant[:BUTTONS_A_ROW]]
    days = {each.todo.id: (each.day, each.last_day or each.day) for each in meant if each.day}
    data = {"kind": type(intent).__name__, "intent": asdict(intent), "at": turn.origin.at.isoformat()}
    offer, text = open_question(turn, data, *map(about_todo, todos)), cards.which(intent, todos, days, turn.now)
    numbered = {number: todo.id for number, todo in enumerate(todos, 1)}
    keys = [button(str(number), "meant", offer, todo_id) for number, todo_id in numbered.items()]
    leave = button(cards.LEAVE_IT(), "meant", offer, "")
    turn.say(text, [keys, [*others, leave]], card=question_card(offer), numbered=numbered)
    remember_shown(turn, text, list(numbered.values()), todos)


@routes.button("meant")
async def choose(turn: Turn, argument: str) -> None:
    offer, _, todo_id = argument.partition(":")
    if not (data := await turn.take_offer(offer)):
        return
    if not todo_id:
        turn.show(cards.LEFT())
        return
    todo = await turn.changes.get(Todo, todo_id)
    turn.topic = Topic(Focus.MENTION, (todo,) if todo else (), is_chosen=True)
    turn.origin = turn.origin.but(at=datetime.fromisoformat(data["at"]))  # "in an hour" counts from the message
    intent = TypeAdapter(getattr(intents, data["kind"])).validate_python(data["intent"])
    if not (todo and await act_on(turn, [intent])):
        turn.show(cards.LEFT() if todo else failures.GONE())


async def named_occurrence(turn: Turn, meant: Meant) -> Occurrence | None:
    """The one occurrence that the message named, by its day or by its row, if it did."""
    if meant.ref:
        return await occurrence_of(turn, meant.todo, meant.ref)
    return await occurrence_on(turn, meant.todo, meant.day, meant.at, meant.last_day) if meant.day else None


async def skip_named(turn: Turn, meant: Meant, todo: Todo) -> bool:
    """Skips the occurrence that the message named, or each one in the span that it named. False if it named none."""
    meant = await narrow_to_hour(turn, meant, is_past=False)
    if meant.day and meant.last_day:
        skip_days(turn, todo, meant.day, meant.last_day, meant.at)
    elif occurrence := await named_occurrence(turn, meant):
        skip_occurrence(turn, todo, occurrence)
    else:
        return False
    return True
