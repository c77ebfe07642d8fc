"""Showing other people's calendars beside one's own."""

import re

from actions.calendar.entries import DAY
from actions.calendar.sources import feeds
from actions.context import ActionContext
from actions.errors import Refused, TooMany
from store.kinds.calendar import Subscription
from store.words import gist
from wording.catalogue import _

MAX_SUBSCRIPTIONS = 20

DAYS_COUNTED = 30  # to show that a new subscription has events


async def subscribe(context: ActionContext, name: str, url: str) -> tuple[int, int]:
    """Subscribes to a feed. Returns how many events it has in the coming days, and how many could not be read."""
    url = re.sub(r"(?i)^webcals?://", "https://", url.strip())
    existing = await context.changes.all(Subscription)
    for each in existing:
        if each.url == url or gist(each.name) == gist(name):
            raise Refused(_("There is already a subscription with this name or address: {name}.", name=each.name))
    if len(existing) >= MAX_SUBSCRIPTIONS:
        raise TooMany(_("There can be {most} subscriptions. Remove one first.", most=MAX_SUBSCRIPTIONS))
    copy = await feeds.download(context, url)
    entries, unread = await feeds.expand(copy, name, context.now, context.now + DAYS_COUNTED * DAY, context)
    subscription = context.changes.put(Subscription(name=name, url=url))
    context.changes.put(await feeds.as_stored(copy.but(id=subscription.id), context))
    return len(entries), unread


async def unsubscribe(context: ActionContext, name: str) -> Subscription:
    existing = await context.changes.all(Subscription)
    for each in existing:
        if gist(each.name) == gist(name):
            context.changes.remove(each)  # its copy expires by itself
            return each
    names = ", ".join(each.name for each in existing) or _("none")
    raise Refused(_("No such subscription. There are: {names}.", names=names))
