"""While the bot has no owner, start-up prints the link that makes one."""

import asyncio
import io
import sys

from telegram.error import TelegramError

from actions.household.members import invite
from bot.cards import onboarding as cards
from bot.turns.app import App
from bot.turns.messenger import link_to
from store import people
from store.changes import Changes, retry_on_conflict
from store.connection import retry_while_redis_down
from store.kinds.invitations import OWNER_INVITATION_ID, Invitation

RETRY_SECONDS = 5
BLACK_BACKGROUND, PLAIN = "\033[97;40m", "\033[0m"


async def print_owner_link(app: App) -> None:
    """Prints the link until there is an owner: the same link after a restart, and a new one when it has expired."""
    while app.telegram and (
        invitation := await retry_while_redis_down(lambda: retry_on_conflict(lambda: _open_invitation(app)))
    ):
        try:
            link = await link_to(app.telegram, invitation)
        except TelegramError:  # the gateway reports it, and stops the bot if the token is wrong
            await asyncio.sleep(RETRY_SECONDS)
            continue
        _print_qr_code(link)
        print(cards.owner_link(link, invitation.code), flush=True)
        await asyncio.sleep((invitation.expires_at - app.now()).total_seconds())


async def _open_invitation(app: App) -> Invitation | None:
    changes = Changes(app.store, people.NOBODY)
    if await people.owner_id(changes, app.settings) is not None:
        return None
    invitation = await changes.get(Invitation, OWNER_INVITATION_ID)
    if invitation is None or invitation.expires_at <= app.now():
        invitation = invite(changes, app.now(), as_owner=True)
        await changes.commit()
    return invitation


def _print_qr_code(link: str) -> None:
    import segno

    drawing = io.StringIO()
    segno.make(link, error="l").terminal(drawing, compact=True, border=2)
    # The blocks are the code's light squares, so on a light theme it would come out inverted.
    row = f"  {BLACK_BACKGROUND}{{}}{PLAIN}" if sys.stdout.isatty() else "  {}"
    print("", *map(row.format, drawing.getvalue().splitlines()), "", sep="\n")
