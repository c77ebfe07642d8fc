"""/forget: erases everything in the person's or the group's space, after a tap on Approve."""

from datetime import timedelta

from actions.memory import forget_everything
from actions.transfer.backups import erase_from_copies
from bot.cards import memory as cards
from bot.cards.buttons import button
from bot.turns.memory_items import count_items
from bot.turns.routes import Routes
from bot.turns.turn import Turn
from store import erasure
from store.changes import Changes
from store.kinds.files import File
from store.kinds.todos import Todo
from store.record import Scope
from wording.catalogue import N_, _

routes = Routes()

OPEN_FOR = timedelta(hours=1)


@routes.command("forget", N_("Erase everything about you"))
async def ask_to_forget(turn: Turn, _argument: str) -> None:
    own = Changes(turn.app.store, Scope(turn.seat.scope.own))  # shared lists stay
    todos = sum([await own.count(Todo, index) for index in ("open", "waiting", "closed")])
    question = cards.forget_question(
        todos, await count_items(turn), await own.count(File, "recent"), in_group=turn.seat.in_group
    )
    offer = turn.offer({}, OPEN_FOR)
    turn.say(
        question, [[button(_("Approve"), "forget", offer, style="danger"), button(_("Deny"), "forget-not", offer)]]
    )


@routes.button("forget")
async def approve_forgetting(turn: Turn, offer: str) -> None:
    if await turn.take_offer(offer) is not None:
        # In line with the chat's messages, so that a turn under way cannot write memories back afterwards.
        turn.queue("forget", {"card": turn.event.message_id})


@routes.event("forget")
async def forget(turn: Turn) -> None:
    await forget_everything(turn)
    turn.say(cards.FORGOTTEN(), mode="edit", message_id=turn.event.data["card"])
    turn.queue("compact", {"space": turn.seat.scope.own})


@routes.event("compact")
async def compact(turn: Turn) -> None:
    """Removes an erased space from the files on disk that still hold it."""
    await erasure.compact(turn.app.store)
    if space := turn.event.data.get("space"):
        await erase_from_copies(turn.settings, space)


@routes.button("forget-not")
async def keep(turn: Turn, offer: str) -> None:
    if await turn.take_offer(offer) is not None:
        turn.show(cards.KEPT())
