"""Keeping bookings, the providers that they are made with, and whom they are made out to."""

from actions.context import ActionContext
from actions.errors import Refused, TooMany
from store.kinds.calendar import Attendee, Booking, Provider
from store.words import gist
from wording.catalogue import _

MAX_PROVIDERS = 200


def keep_booking(context: ActionContext, booking: Booking) -> Booking:
    """Stages a booking as its provider last reported it."""
    return context.changes.put(booking)


def forget_booking(context: ActionContext, booking: Booking) -> None:
    context.changes.remove(booking)


def keep_attendee(context: ActionContext, attendee: Attendee) -> None:
    context.changes.put(attendee)


async def save_provider(context: ActionContext, name: str, link: str) -> Provider:
    saved = await context.changes.all(Provider)
    known = next((each for each in saved if gist(each.name) == gist(name)), None)
    if not known and len(saved) >= MAX_PROVIDERS:
        raise TooMany(_("There can be {most} providers. Forget one first.", most=MAX_PROVIDERS))
    return context.changes.put(known.but(link=link) if known else Provider(name=name, link=link))


async def forget_provider(context: ActionContext, name: str) -> Provider:
    for provider in await context.changes.all(Provider):
        if gist(provider.name) == gist(name):
            context.changes.remove(provider)
            return provider
    raise Refused(_("No saved provider is called “{name}”.", name=name[:80]))
