"""Events and bookings in words."""

from datetime import datetime, timedelta
from itertools import groupby
from urllib.parse import urlsplit

from markupsafe import Markup

from actions.calendar.describe import say_alerts, say_leads, say_move, say_rewording, say_when
from actions.calendar.entries import AgendaEntry
from actions.calendar.leads import BEFORE_AN_APPOINTMENT
from bot.cards.buttons import bold, italic, lines
from bot.cards.days import stretch
from bot.cards.receipts import ReceiptLine
from store.changes import Edit
from store.kinds.calendar import Booking, CalendarEvent, Provider, Subscription
from wording.catalogue import N_, _, ngettext
from wording.text import clip, dotted
from wording.times import show_clock, show_listed_clock, show_stretch, show_time

MAX_ENTRIES = 60
LONGEST_NOTE = 300

ON_SERVER = N_("In your CalDAV calendar. Undo does not reach it.")
SHARED = N_("👥 In the family calendar: every member sees it.")
BOOKING_PAGE = N_("Booking page: {link}")
TRY_A_RANGE = N_("Try /calendar tomorrow, or /calendar next week.")

_BOOKINGS = {
    "accepted": (N_("✅ Booked: {provider}"), N_("The provider has confirmed it.")),
    "pending": (
        N_("⏳ Requested, not confirmed: {provider}"),
        N_("The provider has yet to accept it. Cal.com will e-mail you."),
    ),
    "cancelled": (N_("🗑 Booking cancelled: {provider}"), None),
    "rejected": (N_("🚫 Booking declined by the provider: {provider}"), None),
}


def event_line(edit: Edit[CalendarEvent], now: datetime) -> ReceiptLine:
    before, after = edit.before, edit.after
    if after is None:
        return ReceiptLine("delete", edit.record.title, [_("📆 Was {when}", when=say_when(edit.record, now))])
    if before is None:
        place, notes = after.location and f"📍 {after.location}", after.notes and f"🗒 {clip(after.notes, LONGEST_NOTE)}"
        details = [f"📆 {say_when(after, now)}", place, notes, say_alerts(after), SHARED() if after.is_shared else None]
        return ReceiptLine("add", after.title, list(filter(None, details)))
    move = say_move(before, after, now)
    details = [*say_rewording(before, after, LONGEST_NOTE), move and f"📆 {move}"]
    if before.is_shared != after.is_shared:
        details.append(SHARED() if after.is_shared else _("It is no longer in the family calendar."))
    if say_alerts(before) != say_alerts(after):
        details.append(say_alerts(after) or _("🔕 No alerts"))
    return ReceiptLine("change", after.title, list(filter(None, details)))


def overlap(other: str) -> str:
    return _("⚠️ Overlaps {event}", event=other)


def subscription_line(edit: Edit[Subscription]) -> ReceiptLine:
    """A receipt's line for a subscribed calendar.

    It shows only the host: the rest of such an address is as good as a password.
    """
    url = edit.record.url
    host = urlsplit(url if "://" in url else f"//{url}").hostname
    return ReceiptLine("add" if edit.after else "delete", edit.record.name, [_("📆 A calendar from {host}", host=host)])


def provider_line(edit: Edit[Provider]) -> ReceiptLine:
    if edit.before and edit.after:
        return ReceiptLine("change", edit.after.name, [BOOKING_PAGE(link=f"{edit.before.link} → {edit.after.link}")])
    return ReceiptLine("remember" if edit.after else "forget", edit.record.name, [BOOKING_PAGE(link=edit.record.link)])


def booking(booked: Booking, overlaps: list[str], now: datetime) -> Markup:
    heading, note = _BOOKINGS[booked.status]
    when = show_stretch(booked.start, booked.end, now)
    rings = _("🔔 Rings {leads}", leads=say_leads([BEFORE_AN_APPOINTMENT])) if note else None
    return lines(
        heading(provider=bold(booked.provider)), f"📆 {when}", note() if note else None, rings, *map(overlap, overlaps)
    )


def entry_line(entry: AgendaEntry, now: datetime) -> Markup:
    start, end = entry.start.astimezone(now.tzinfo), entry.end.astimezone(now.tzinfo)
    last = end - timedelta(seconds=1)
    if last.date() > start.date() and (entry.all_day or entry.end - entry.start >= timedelta(days=1)):
        until = show_time(last if entry.all_day else end, now, not entry.all_day)
        hours = (
            _("Until {end}:", end=until)
            if entry.all_day
            else _("{start} until {end}:", start=show_clock(start), end=until)
        )
    else:
        to_end = f"–{show_clock(end)}" if end != start else ""
        hours = _("All day:") if entry.all_day else show_listed_clock(start) + to_end
    about = dotted([entry.location and clip(entry.location, 60), entry.source, _("family") if entry.shared else None])
    return Markup("{} {}").format(hours, entry.title) + (" " + italic(f"({about})") if about else "")


def days(entries: list[AgendaEntry], start: datetime, now: datetime) -> list[Markup]:
    """Calendar entries under a heading for each day. What began before `start` stands under the first day."""
    shown: list[Markup] = []
    for day, same in groupby(entries[:MAX_ENTRIES], lambda each: show_time(max(each.start, start), now, False)):
        shown += [Markup(""), bold(day[0].upper() + day[1:]), *(entry_line(entry, now) for entry in same)]
    if (more := len(entries) - MAX_ENTRIES) > 0:
        rest = ngettext("And {count} more.", "And {count} more.", more)
        shown += [Markup(""), italic(f"{rest} {TRY_A_RANGE()}")]
    return shown


def not_a_range(phrase: str) -> str:
    why = _("I can't use “{phrase}” as days, up to two years of them.", phrase=clip(phrase, 60))
    return f"{why} {TRY_A_RANGE()}"


def warning(problem: str) -> Markup:
    return italic(f"⚠️ {problem}")


def agenda(entries: list[AgendaEntry], problems: list[str], start: datetime, end: datetime, now: datetime) -> Markup:
    first, last = (each.astimezone(now.tzinfo).date() for each in (start, end - timedelta(seconds=1)))
    title = bold(_("📆 Calendar")) + f" · {stretch(first, last, now)}"
    return lines(title, *(days(entries, start, now) or [lines(_("Nothing is planned."))]), *map(warning, problems))
