"""Asking for a person's calendars to be read for alerts. That takes a turn of its own, since servers can be slow."""

from actions.context import ActionContext
from store.changes import Edit
from store.kinds.calendar import Booking, CalendarEvent, RemoteChange, Subscription
from store.kinds.calendar_alerts import AlertRule
from store.people import members
from store.queues.inbox import Inbox
from store.queues.messages import Event
from store.record import HOUSEHOLD, Address, Record

LOOK_EVENT = "calendar-look"
_SHAPE_ALERTS = (AlertRule, CalendarEvent, RemoteChange, Booking, Subscription)


def queue_alert_planning(context: ActionContext, address: Address | None = None) -> None:
    """Queues a turn that reads the calendars of this chat, or of the one at `address`, and plans their alerts."""
    address = address or context.address
    event = Event(kind=LOOK_EVENT, address=address, at=context.now)
    Inbox.of(address).queue(context.changes, event, f"calendar:{address.chat}")


async def replan_alerts(context: ActionContext, edits: list[Edit[Record]]) -> None:
    """Has alerts planned anew for everyone whose calendars or alert settings these edits change."""
    if not (spaces := {edit.record.space for edit in edits if isinstance(edit.record, _SHAPE_ALERTS)}):
        return
    queue_alert_planning(context)
    for member in await members(context.changes, context.settings) if HOUSEHOLD in spaces else ():
        if member.user != context.address.user:
            queue_alert_planning(context, Address.private(member.user))
