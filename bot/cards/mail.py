"""Mail in words. Whatever a sender wrote is shown without its links, beside the sender's address."""

import re
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta

from markupsafe import Markup

from actions.calendar.describe import say_move, say_rewording, say_when
from actions.mail.events import is_over, revised
from bot.cards.buttons import bold, button, italic, lines, page_of
from bot.cards.times import PASSED
from configuration import Settings
from store.kinds.calendar import CalendarEvent
from store.kinds.mail import EventChange, MailCursor, MailOffer
from store.queues.messages import Button
from textfiles.mail_accounts import MailAccount
from when.notices import MORNING
from wording.catalogue import N_, _
from wording.repeats import show_reading
from wording.text import clip, dotted, in_quotes, listed
from wording.times import show_time

CHASE_AFTER_DAYS = (2, 7)
REPLACED = N_("A later mail has replaced this one.")
SKIPPED = N_("Skipped. Nothing was stored.")
NOTHING_LEFT = N_("It has left your calendar already.")
WORKS_AGAIN = N_("📧 I am reading your mail again.")

_LINK = re.compile(r"(?i)(?:\b[a-z]{2,10}://|\bwww\.|\b[\w-]{1,63}\.[a-z]{2,12}/)\S*[^\s.,;:!?)”]")


def _inert(text: str) -> str:
    """The text without links or commands, which Telegram would make something to tap."""
    return re.sub(r"(?<![\w/])/(?=[A-Za-z])", "∕", _LINK.sub(lambda _link: _("(link)"), text))


def _sender(offer: MailOffer) -> Markup:
    address = Markup("<code>{}</code>").format(offer.sender) if offer.sender else _("no sender")
    return Markup(" ").join(filter(None, ["📧", _inert(offer.sender_name), address]))


def _due(offer: MailOffer, now: datetime) -> str:
    return listed((show_reading(each, now) for each in offer.due), "or")


def offer(offer: MailOffer, stored: Mapping[str, CalendarEvent], now: datetime) -> Markup:
    """The card for what a mail suggests. `stored` holds the offer's events that are in the calendar, by uid."""
    if offer.sent:
        return lines(
            _inert(_("📤 You wrote to {who}", who=offer.sent.to)),
            bold(_inert(offer.sent.subject)) if offer.sent.subject else None,
            "",
            _("Shall I ring if there is no reply? Tap a day, or say “chase this if there's no reply by Thursday”."),
        )
    parts = [_event(change, stored.get(change.uid), now) for change in offer.events]
    if offer.task:
        due = _("📅 Due {time}", time=_due(offer, now)) if offer.due else None
        last = max((each.schedule.first for each in offer.due if not each.schedule.repeats), default=now)
        overdue = f"⚠️ {PASSED()}" if last.astimezone(now.tzinfo).date() < now.date() else None
        quote = italic(in_quotes(_inert(offer.quote))) if offer.quote else None
        parts.append(lines(bold(_inert(offer.task)), due, overdue, quote))
    if offer.remarks:
        parts.append(lines(*(f"ℹ️ {_inert(each)}" for each in offer.remarks)))
    subject = _inert(offer.subject) if offer.subject and not (offer.task and offer.task in offer.subject) else None
    return Markup("\n\n").join([lines(_sender(offer), subject), *parts])


def _event(change: EventChange, stored: CalendarEvent | None, now: datetime) -> Markup:
    event = change.event
    if event is None:
        title, was = (stored.title, f"📆 {say_when(stored, now)}") if stored else ("", None)
        return lines(bold(_("Cancelled: {title}", title=_inert(title))), was, _("This takes it out of your calendar."))
    if stored:
        after = revised(stored, event)
        details = [(move := say_move(stored, after, now)) and f"📆 {move}", *say_rewording(stored, after, 100)]
        return lines(bold(_("Changed: {title}", title=_inert(stored.title))), *map(_inert, filter(None, details)))
    return lines(
        bold(_inert(event.title)),
        f"📆 {say_when(event, now)}",
        f"📍 {clip(_inert(event.location), 120)}" if event.location else None,
        f"🗒 {clip(_inert(event.notes), 160)}" if event.notes else None,
        _("⚠️ This is over already.") if is_over(event, now) else None,
    )


def offer_buttons(offer: MailOffer, now: datetime, *, is_a_change: bool = False) -> list[list[Button]]:
    if not offer.can_be_added:
        return []
    skip = button(_("Skip"), "mail-skip", offer.id)
    if offer.sent:
        days = (datetime.combine(now + timedelta(days=count), MORNING, now.tzinfo) for count in CHASE_AFTER_DAYS)
        labels = {int(day.timestamp()): _("➕ Add: {time}", time=show_time(day, now, False)) for day in days}
        return [[button(label, "mail-chase", offer.id, stamp) for stamp, label in labels.items()], [skip]]
    return [
        [button(_("➕ Add this change") if is_a_change else _("➕ Add"), "mail-add", offer.id, style="primary"), skip]
    ]


def closed(offer: MailOffer, why: str) -> Markup:
    """A mail's card once it takes no more taps, with the reason."""
    return lines(_sender(offer), _inert(offer.subject) or None, italic(why))


def _rows(offers: Sequence[MailOffer], now: datetime) -> list[Markup]:
    def row(number: int, offer: MailOffer) -> Markup:
        event = next((each.event for each in offer.events if each.event), None)
        title = _inert(event.title if event else offer.task or offer.subject)
        what = dotted([clip(title, 80), say_when(event, now) if event else _due(offer, now)])
        return Markup("{}. {}\n<code>{}</code>").format(number, what, offer.sender or "?")

    return [row(number, offer) for number, offer in enumerate(offers, 1)]


def number_buttons(offers: Sequence[MailOffer]) -> list[Button]:
    return [button(str(number), "mail-open", offer.id) for number, offer in enumerate(offers, 1)]


_TAP_A_NUMBER = N_("Tap a number to see it and add it.")


def gathered(offers: Sequence[MailOffer], left_out: int, now: datetime) -> Markup:
    """The morning's list of inbox mail that asks for something."""
    more = _("and {count} more", count=left_out) + ": /mail" if left_out else None
    return lines(bold(_("📬 Mail that asks for something")), *_rows(offers, now), more, "", italic(_TAP_A_NUMBER()))


def overview(
    account: MailAccount, cursor: MailCursor, offers: Sequence[MailOffer], page: int, pages: int, now: datetime
) -> Markup:
    return lines(
        bold(f"📧 {account.folder}") + page_of(page, pages),
        f"⚠️ {cursor.trouble}" if cursor.trouble else None,
        *_rows(offers, now),
        italic(_TAP_A_NUMBER()) if offers else _("No mail waits for you."),
    )


def connected(account: MailAccount, settings: Settings) -> str:
    """Says what will happen to the person's mail, when their folder is first read."""
    if not account.is_inbox:
        return _(
            "📧 From now on, mail that you move to “{folder}” comes here as a card. I change nothing in your mailbox.",
            folder=account.folder,
        )
    if settings.has_model:
        return _(
            "📧 From now on I read your inbox, and list each morning what asks for something. I change nothing in it."
        )
    return _("📧 From now on I read your inbox. With no model, I find only invitations and reservations in it.")


def trouble(cursor: MailCursor) -> str:
    return _("⚠️ Your mail is not being read. {reason} I will go on where I stopped.", reason=cursor.trouble)
