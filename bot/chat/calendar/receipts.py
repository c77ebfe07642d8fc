"""Receipts for events and bookings. What happened on another server gets one too, without Undo."""

from dataclasses import replace

from actions.alerts.rules import leads_for, stored_rules
from actions.context import Agency
from bot.cards import calendar as cards
from bot.cards.buttons import italic, lines
from bot.cards.calendar_alerts import ask_lead, lead_buttons
from bot.cards.receipts import ReceiptLine, receipt
from bot.turns.routes import Routes
from bot.turns.turn import Turn
from store.changes import Edit
from store.kinds.calendar import Booking, CalendarEvent, Provider, RemoteChange, Subscription

routes = Routes()
routes.receipt(Subscription)(lambda _, edit: cards.subscription_line(edit))
routes.receipt(Provider)(lambda _, edit: cards.provider_line(edit))


def describe_event(turn: Turn, edit: Edit[CalendarEvent]) -> ReceiptLine:
    line = cards.event_line(edit, turn.now)
    overlaps = turn.overlaps.get(edit.after.uid, []) if edit.after else []
    return replace(line, details=[*line.details, *map(cards.overlap, overlaps)])


routes.receipt(CalendarEvent)(describe_event)


@routes.changed(RemoteChange)
async def confirm_remote_changes(turn: Turn, edits: list[Edit[RemoteChange]]) -> None:
    if done := [Edit(edit.after.before, edit.after.after) for edit in edits if edit.after]:
        turn.say(lines(receipt([describe_event(turn, edit) for edit in done]), italic(cards.ON_SERVER())))


@routes.changed(Subscription)
async def offer_alerts(turn: Turn, edits: list[Edit[Subscription]]) -> None:
    added = [edit.after for edit in edits if edit.after and not edit.before and turn.agency is Agency.PERSON]
    for subscription in added:
        if not leads_for(await stored_rules(turn), subscription.id):
            turn.say(ask_lead(subscription.name), lead_buttons(subscription.id))


@routes.changed(Booking)
async def confirm_bookings(turn: Turn, edits: list[Edit[Booking]]) -> None:
    """Sends each booking's receipt. Imported bookings get none, and the approval's card tells an unknown outcome."""
    for booking in (edit.after for edit in edits if edit.after and turn.origin.via != "import"):
        if booking.status != "unknown":
            turn.say(cards.booking(booking, turn.overlaps.get(booking.id, []), turn.now))
