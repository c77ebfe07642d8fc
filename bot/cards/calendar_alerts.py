"""Alerts before events, and the family calendar, in words."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from markupsafe import Markup

from actions.alerts.ringing import SNOOZE
from actions.alerts.rules import CalendarSetting, calendar_name
from actions.calendar.describe import say_leads, say_move, say_when
from actions.household.events import SharedEventChanged
from bot.cards.buttons import bold, button, italic, lines
from bot.cards.receipts import ReceiptLine
from store.changes import Edit
from store.kinds.calendar_alerts import ALL_CALENDARS, AlertRule, EventAlert
from store.queues.messages import Button
from wording.catalogue import N_, _
from wording.text import clip, dotted
from wording.times import show_duration, show_stretch, show_time

CHOICES = tuple(timedelta(minutes=minutes) for minutes in (5, 10, 15, 30, 60))
ALERTS = N_("🔔 Alerts")


def rule_line(edit: Edit[AlertRule]) -> ReceiptLine:
    rule, after = edit.record, edit.after
    if after and after.leads:
        said = _("🔔 Every event that has a time: {leads}", leads=say_leads(after.leads))
    else:
        said = _("🔕 No alerts") if after or rule.id == ALL_CALENDARS else _("It has no setting of its own now.")
    return ReceiptLine("change", calendar_name(rule.id, rule.name), [said])


def overview(calendars: Sequence[CalendarSetting]) -> Markup:
    rows = (f"{each.name}: {say_leads(each.leads) or _('🔕 No alerts')}" for each in calendars)
    return lines(bold(ALERTS()), *rows)


def lead_buttons(calendar: str) -> list[list[Button]]:
    """The choices of how long before a calendar's events to ring."""
    keys = [button(show_duration(lead), "alerts", calendar, lead.seconds // 60) for lead in CHOICES]
    keys.append(button(_("Off"), "alerts", calendar, "off"))
    return [keys[:3], keys[3:]]


def ask_lead(name: str) -> Markup:
    return lines(bold(name), _("How long before each event shall I ring?"))


def _when(alert: EventAlert, now: datetime) -> str:
    minutes = round((alert.start - now).total_seconds() / 60)
    if alert.all_day or not 0 <= minutes <= 180:
        soon = None
    else:
        soon = _("in {length}", length=show_duration(timedelta(minutes=minutes))) if minutes else _("starting now")
    return dotted([show_stretch(alert.start, alert.end, now, alert.all_day), soon])


def ringing(alert: EventAlert, now: datetime, note: str | None = None) -> Markup:
    """An alert as it rings. The link is shown as it is, so that nobody else's words can disguise it."""
    place = alert.location if alert.location and alert.location != alert.link else None
    return lines(
        "📆 " + bold(alert.title),
        _when(alert, now),
        place and f"📍 {place}",
        alert.link and f"🔗 {alert.link}",
        italic(clip(alert.source, 60)) if alert.source else None,
        note,
    )


def ring_buttons(alert: EventAlert, now: datetime) -> list[Button]:
    if alert.all_day or alert.start <= now:
        return []
    soon = button(_("💤 Snooze {minutes} min", minutes=SNOOZE.seconds // 60), "alert-snooze", alert.id, "soon")
    return [
        *([soon] if now + SNOOZE < alert.start else []),
        button(_("At the start"), "alert-snooze", alert.id, "start"),
    ]


def snoozed(alert: EventAlert, now: datetime) -> Markup:
    return ringing(alert, now, "💤 " + _("Snoozed until {time}", time=show_time(alert.snoozed_until or now, now)))


def needs_no_answer(alert: EventAlert) -> Markup:
    return lines("📆 " + bold(alert.title), _("An alert needs no answer. If you meant a to-do, name it."))


def news(change: SharedEventChanged, now: datetime) -> Markup | None:
    """Tells a member that another added, changed or cancelled a family event, or stopped it ringing for them."""
    before, after, name = change.before, change.after, change.name
    if after:
        rings = _("🔔 It rings for you {leads}.", leads=say_leads(after.leads))
        when = (say_move(before, after, now) if before else None) or say_when(after, now)
        heading = N_("👥 {name} changed {title}") if before else N_("👥 {name} put {title} in the family calendar")
        place = after.location and f"📍 {after.location}"
        return lines(heading(name=name, title=bold(after.title)), f"📆 {when}", place, rings)
    if before is None:
        return None
    heading = (
        N_("🗑 {name} cancelled {title}") if change.is_cancelled else N_("🔕 {name} stopped {title} ringing for you")
    )
    return lines(heading(name=name, title=bold(before.title)), f"📆 {say_when(before, now)}")
