"""What the bot says when it cannot do as asked."""

from store.queues.messages import Event
from wording.catalogue import N_, _

STALE_BUTTON = N_("That button no longer works.")
PARKED = N_("⚠️ Something went wrong with this, and nothing was changed. The log has the details.")
RETRY = N_("🔁 Retry")
RETRYING = N_("Trying again…")
GONE = N_("That is not there any more.")
OFFER_NOT_YOURS = N_("That is for someone else to answer.")
OFFER_GONE = N_("That was answered already, or has expired.")
QUESTION_SETTLED = N_("This was settled another way, so there is nothing to answer.")
QUESTION_CANCELLED = N_("You cancelled this question.")
_UNSUPPORTED = {
    "location": N_("I can't do anything with that location. Tell me in words what you need."),
    "sticker": N_("I can't do anything with that sticker. Tell me in words what you need."),
    "poll": N_("I can't do anything with that poll. Tell me in words what you need."),
}


def unknown_command(near: list[str]) -> str:
    if near:
        return _("I don't know that command. Did you mean /{command}?", command=near[0])
    return _("I don't know that command. /help lists them.")


def unsupported(event: Event) -> str:
    kind = event.attachments[0].kind if event.attachments else "location" if event.location else ""
    return _UNSUPPORTED.get(kind, N_("I can't do anything with that message. Tell me in words what you need."))()
