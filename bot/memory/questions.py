"""Asking which time was meant. The to-do waits in the question, and is saved with the answer."""

from typing import Any

from agents.memory.saving import save_todo
from agents.memory.timing import Draft, add_phrase, settle
from bot.cards import memory as cards
from bot.cards import receipts
from bot.cards.buttons import button
from bot.memory.receipts import confirm
from bot.telegram.markup import plain
from bot.turns.routes import Routes
from bot.turns.turn import Turn
from store.kinds.conversation import Offer
from store.kinds.todos import Todo
from store.queues.messages import Button

routes = Routes()

MAX_CHOICES = 3


async def save_or_ask(turn: Turn, draft: Draft) -> None:
    if draft.open:
        await ask_about_time(turn, draft)
    else:
        confirm(turn, [await save_todo(turn, draft.todo)])


async def ask_about_time(turn: Turn, draft: Draft) -> None:
    stored = await turn.changes.get(Todo, draft.todo.id)
    offer = turn.offer({"draft": draft.model_dump(mode="json"), "stored": stored and stored.model_dump(mode="json")})
    readings = draft.open[0].readings[:MAX_CHOICES]
    choices = [button(cards.reading_label(reading, turn.now), "time", offer, n) for n, reading in enumerate(readings)]
    others: list[Button] = [] if readings or stored else [button("Save without a time", "time", offer, "none")]
    # Dates are long for a phone's row, so two choices get a row each.
    rows = (
        [[choice] for choice in choices]
        if len(choices) == 2
        else [choices, [*others, button("Cancel", "time", offer, "drop")]]
    )
    text = cards.time_question(draft)
    turn.show(text, rows, card=f"time:{offer}")
    turn.remember(f"[{plain(text)}]")
    await turn.expect("time", {"offer": offer})


async def _draft_of(turn: Turn, data: dict[str, Any]) -> Draft | None:
    draft = Draft.model_validate(data["draft"])
    if await turn.changes.get(Todo, draft.todo.id) != (data["stored"] and Todo.model_validate(data["stored"])):
        turn.show(receipts.UNDO_REFUSED)
        return None
    return draft


@routes.button("time")
async def choose_time(turn: Turn, argument: str) -> None:
    offer, _, choice = argument.partition(":")
    if not (data := await turn.take_offer(offer)) or not (draft := await _draft_of(turn, data)):
        return
    if choice == "drop":
        turn.show(cards.DROPPED)
    elif choice == "none":
        await save_or_ask(turn, draft.but(open=draft.open[1:]))
    else:
        await save_or_ask(turn, settle(draft, draft.open[0].readings[int(choice)], turn.said_at))


@routes.answer("time")
async def take_typed_time(turn: Turn, data: dict[str, Any]) -> bool:
    offer = await turn.changes.get(Offer, data["offer"])
    if offer is None or not turn.event.text:
        return False
    asked = Draft.model_validate(offer.data["draft"])
    rest = asked.but(open=asked.open[1:])
    answered = add_phrase(turn, rest, asked.open[0].field, turn.event.text)
    if any(not question.readings for question in answered.open[len(rest.open) :]):
        return False
    turn.changes.remove(offer)
    turn.say(cards.time_answered(asked, turn.event.text), mode="edit", card=f"time:{offer.id}")
    if await _draft_of(turn, offer.data):
        await save_or_ask(turn, answered)
    return True
