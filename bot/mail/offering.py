"""Showing what mail suggests: a card at once, or, from an inbox, a list each morning."""

from datetime import datetime, time, timedelta

from actions import listings
from actions.mail.cursor import save_cursor
from actions.mail.events import is_over, stored_event
from actions.mail.found import Findings
from actions.mail.offers import keep_offer, offer_for
from bot.cards import mail as cards
from bot.turns.requests import act_as
from bot.turns.routes import Routes
from bot.turns.turn import Turn
from store.kinds.calendar import CalendarEvent
from store.kinds.mail import MailCursor, MailOffer, SentMail
from textfiles.mail_headers import Headers

routes = Routes()

MAX_A_DAY = 8  # from an inbox: in the morning's list, and again as cards that cannot wait for it
MORNING = time(8)  # for someone who has no daily brief
CANNOT_WAIT = timedelta(hours=36)


def card_name(offer: MailOffer) -> str:
    return f"mail:{offer.id}"


async def offer_mail(turn: Turn, headers: Headers, found: Findings, sent: SentMail | None, is_inbox: bool) -> None:
    """Stages what one mail suggests: as a card now, or, from an inbox, for the morning's list if it can wait."""
    offer, replaced = await offer_for(turn, headers, found)
    for earlier in replaced:
        turn.say(cards.closed(earlier, cards.REPLACED()), card=card_name(earlier), mode="edit")
    offer = offer.but(sent=sent, task="") if sent else offer
    if is_inbox:
        has_passed = offer.events and all(each.event and is_over(each.event, turn.now) for each in offer.events)
        if has_passed or not offer.can_be_added:
            return
        cursor = await turn.changes.get(MailCursor, MailCursor.ID)
        if not (cursor and cursor.shown_today < MAX_A_DAY and await _cannot_wait(turn, offer)):
            keep_offer(turn, offer, is_gathered=True)
            return
        save_cursor(turn, cursor.but(shown_today=cursor.shown_today + 1))
    if offer.can_be_added:
        keep_offer(turn, offer)
    await show_offer(turn, offer)


async def _stored(turn: Turn, offer: MailOffer) -> dict[str, CalendarEvent]:
    return {each.uid: event for each in offer.events if (event := await stored_event(turn, each.uid))}


async def _cannot_wait(turn: Turn, offer: MailOffer) -> bool:
    """Whether the offer changes a stored event, or its time could come before the next list is read."""
    schedules = [*(each.event.schedule for each in offer.events if each.event), *(each.schedule for each in offer.due)]
    is_soon = any((each.after(turn.now) or turn.now) < turn.now + CANNOT_WAIT for each in schedules)
    return is_soon or bool(await _stored(turn, offer))


async def show_offer(turn: Turn, offer: MailOffer) -> None:
    stored = await _stored(turn, offer)
    text, buttons = cards.offer(offer, stored, turn.now), cards.offer_buttons(offer, turn.now, is_a_change=bool(stored))
    turn.say(text, buttons, card=card_name(offer), about=(offer.id,), unprompted=turn.event.kind != "tap")


@routes.event("mail-list")
async def send_gathered(turn: Turn) -> None:
    """Sends the list of gathered mail, after the daily brief. What is over the cap is counted, and stays in /mail."""
    gathered = await listings.GATHERED_MAIL.page(turn.changes, await listings.GATHERED_MAIL.count(turn.changes))
    for offer in gathered:
        keep_offer(turn, offer)
    if gathered:
        shown = sorted(gathered, key=lambda offer: not (offer.events or offer.due))[:MAX_A_DAY]
        text = cards.gathered(shown, len(gathered) - len(shown), turn.now)
        turn.say(text, [cards.number_buttons(shown)], unprompted=True)


async def gather_without_a_brief(turn: Turn) -> None:
    """Sends the morning's list to someone who has no daily brief for it to follow."""
    morning = datetime.combine(turn.now, MORNING, turn.zone)
    is_time = turn.preferences.brief_at is None and turn.now >= morning
    if is_time and await listings.GATHERED_MAIL.count(turn.changes, high=morning.timestamp() - 1):
        await act_as(turn.app, turn.address, send_gathered)
