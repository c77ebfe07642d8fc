"""Joining a group, and following it when Telegram gives it a new chat id.

`store.people` has recorded either change before these handlers run.
"""

from actions.household.members import follow_group, settle_in_group
from actions.language import loaded_locale
from bot.cards.telegram import group_greeting
from bot.turns.routes import Routes
from bot.turns.turn import Turn
from wording.catalogue import speaking

routes = Routes()


async def greeting(turn: Turn) -> str:
    telegram = turn.app.telegram
    assert telegram is not None
    return group_greeting(await telegram.username(), hears_mentions=await telegram.hears_mentions())


@routes.event("group_joined")
async def greet(turn: Turn) -> None:
    await settle_in_group(turn)
    with speaking(await loaded_locale(turn.locale)):
        turn.say(await greeting(turn))


@routes.event("group_moved")
async def follow(turn: Turn) -> None:
    await follow_group(turn, turn.event.data["to"])
