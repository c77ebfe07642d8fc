"""Handing a to-do to a member, and taking turns at one, with no model."""

from actions.household import handovers
from actions.household.events import HandedOver, HandoverAnswered, HandoverOffered, HandoverWithdrawn
from actions.household.turns import stop_turns, take_turns
from bot.cards import handovers as cards
from bot.cards.buttons import button
from bot.cards.household import you_declined
from bot.cards.markdown import plain
from bot.turns.receipts import confirm
from bot.turns.routes import Routes
from bot.turns.targets import find, members_meant, one_todo_for
from bot.turns.turn import Turn
from phrases.intents import HandOver, TakeTurns
from store.kinds.household import Handover
from store.record import Address
from store.words import words

routes = Routes()
routes.receipt(Handover)(lambda _turn, edit: cards.offer_line(edit))


def _card(todo_id: str, mark: str) -> str:
    return f"handover:{todo_id}{mark}"


@routes.intent(HandOver)
async def hand_over(turn: Turn, request: HandOver) -> bool:
    if not (found := await members_meant(turn, (request.member,))):
        return False
    if request.target.is_named and not (await find(turn, request.target)).meant:
        return False  # it may be a new to-do
    if not (todo := await one_todo_for(turn, request.target)):
        return not turn.settings.has_model
    if request.target.is_named and set(words(request.member)) <= set(words(todo.task)):
        return False  # "give the keys to Alex" is the to-do itself
    offer = await handovers.hand_over(turn, todo, found[0])
    if any(isinstance(edit.record, Handover) for edit in turn.changes.edits()):
        await confirm(turn)
    else:
        turn.say(cards.offered_already(offer))
    return True


@routes.intent(TakeTurns)
async def share_out(turn: Turn, request: TakeTurns) -> bool:
    if (among := await members_meant(turn, request.members)) is None:
        return False  # in "take turns with the bins", that is no member
    if not (todo := await one_todo_for(turn, request.target)):
        return not turn.settings.has_model
    await confirm(turn, [stop_turns(turn, todo) if request.stop else await take_turns(turn, todo, among)])
    return True


@routes.event(HandoverOffered.event)
async def show_offer(turn: Turn) -> None:
    news = HandoverOffered.model_validate(turn.event.data)
    data = {"id": news.id, "task": news.todos[0].task, "name": news.name, "giver": news.giver.model_dump()}
    offer = turn.offer(data | {"mark": news.mark, "shown": handovers.version_of(news.todos)}, handovers.OFFER_LASTS)
    keys = [button(cards.ACCEPT(), "handover", offer, "yes"), button(cards.DECLINE(), "handover", offer, "no")]
    text = cards.offered(news.todos, news.name, turn.now, has_changed=news.has_changed)
    turn.say(
        text, [keys], card=_card(news.id, news.mark), mode="upsert" if news.has_changed else "send", unprompted=True
    )


@routes.event(HandoverWithdrawn.event)
async def close_offer(turn: Turn) -> None:
    news = HandoverWithdrawn.model_validate(turn.event.data)
    turn.say(cards.withdrawn(news.task, news.name), card=_card(news.id, news.mark), mode="edit", unprompted=True)


@routes.button("handover")
async def answer(turn: Turn, argument: str) -> None:
    offer, _, choice = argument.partition(":")
    if data := await turn.take_offer(offer):
        giver, mark = Address.model_validate(data["giver"]), data.get("mark", "")
        handovers.answer_offer(turn, data["id"], giver, accepts=choice == "yes", shown=data.get("shown", ""), mark=mark)
        card = cards.you_answered if choice == "yes" else you_declined
        turn.show(card(data["task"], data["name"]), card=_card(data["id"], mark))


@routes.event(HandoverAnswered.event)
async def take_answer(turn: Turn) -> None:
    news = HandoverAnswered.model_validate(turn.event.data)
    if offer := await handovers.take_answer(turn, news):
        turn.say(cards.answered(offer, accepts=news.accepts), unprompted=True)


@routes.event(HandedOver.event)
async def receive(turn: Turn) -> None:
    news = HandedOver.model_validate(turn.event.data)
    todo = handovers.receive(turn, news)
    text, about = cards.received(todo, news.name, turn.now), (todo.id,) if todo else ()
    turn.say(text, card=_card(news.id, news.mark), mode="upsert", about=about, unprompted=True)
    turn.remember(f"[{plain(text)}]", about, outside=True)
