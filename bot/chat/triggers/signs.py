"""Events that can set off a trigger: a live location's position, or a message in a member's own chats."""

from actions.context import Agency
from actions.triggers.places import Fix, take_fix
from actions.triggers.replies import ChatSign, take_sign
from actions.triggers.watching import check_triggers_soon
from bot.cards import triggers as cards
from bot.turns.receipts import confirm
from bot.turns.routes import Routes
from bot.turns.turn import Turn
from store.queues.messages import CHAT_SIGN, CHATS_LINKED, LOCATION_FIX

routes = Routes()


@routes.event(LOCATION_FIX)
async def note_fix(turn: Turn) -> None:
    turn.agency = Agency.CLOCK
    await take_fix(turn, Fix.model_validate(turn.event.data["fix"]))
    if turn.event.data["is_first"]:
        turn.say(cards.FOLLOWING())


@routes.event(CHAT_SIGN)
async def note_message(turn: Turn) -> None:
    if await take_sign(turn, ChatSign.model_validate(turn.event.data)):
        await confirm(turn)  # it may have been a namesake, so there is an Undo
    else:
        turn.agency = Agency.CLOCK


@routes.event(CHATS_LINKED)
async def note_connection(turn: Turn) -> None:
    """Checks the triggers again when the person's own chats are connected to the bot, or that connection changes."""
    await check_triggers_soon(turn)
    if turn.event.data["is_new"]:
        turn.say(cards.CONNECTED())
