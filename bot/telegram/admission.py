"""Admitting a stranger who opens an invitation. The intake does it, since their next update depends on it."""

import logging

from markupsafe import escape

from actions.household.members import redeem
from actions.language import stored_locale
from bot.cards import onboarding as cards
from bot.turns.app import App
from store import people
from store.changes import Changes, retry_on_conflict
from store.queues import outbox
from store.queues.messages import Event, Outgoing
from store.record import Address
from wording.catalogue import speaking

log = logging.getLogger(__name__)


async def admit_by_link(app: App, event: Event) -> bool:
    """Admits the sender if the event is a private "/start CODE" with a valid code. Returns whether it did."""
    name, code = event.command or ("", "")
    if name != "start" or not code or event.address.chat != event.address.user:
        return False

    async def attempt() -> bool:
        changes = Changes(app.store, people.NOBODY)
        owner = await people.owner_id(changes, app.settings)
        if not (member := await redeem(changes, app.settings, event, code.strip(), app.now())):
            return False
        if owner is not None:
            with speaking(await stored_locale(app.store, app.settings, Address.private(owner))):
                outbox.send(changes, Outgoing(chat=owner, html=str(escape(cards.joined(event.name, event.username)))))
        await changes.commit()
        outcome = "is now the owner" if member.claimed_ownership else "has joined"
        log.info("%r (Telegram id %d) %s.", event.name, member.user, outcome)
        return True

    return await retry_on_conflict(attempt)
