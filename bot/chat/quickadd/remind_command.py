"""/remind, for those who know it from other bots."""

from bot.turns.routes import Routes, Stage
from bot.turns.routing import offer_to_readers
from bot.turns.turn import Turn
from wording.catalogue import _

routes = Routes()


@routes.command("remind")
async def remind(turn: Turn, request: str) -> None:
    """Handles /remind as a message that begins "remind me". What quick add cannot read goes on to the agent."""
    if request.strip():
        await offer_to_readers(turn, Stage.INTENT)
    else:
        turn.say(_("Say what and when, as in “/remind call Ana tomorrow at 5”."))
