"""What a mail's events mean for the calendar, and making that change after a tap."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from actions.calendar.operations import add_appointment, cancel_event, revise_event
from actions.context import ActionContext
from actions.errors import Refused
from actions.mail.found import MailedEvent
from actions.transfer.readers.ical.repeats import on_clock_of
from store.indexes import digest
from store.kinds.calendar import CalendarEvent, Deviation
from store.kinds.mail import EventChange, InvitationState
from store.record import new_id
from when import Schedule
from when.rules import parse_rule
from wording.catalogue import _
from wording.text import clip

ORGANISER_KEPT = timedelta(days=3 * 365)
_FROM_THE_MAIL = ("title", "schedule", "duration", "all_day", "busy", "location", "notes", "deviations")


async def stored_event(context: ActionContext, uid: str) -> CalendarEvent | None:
    probe = CalendarEvent(
        uid=uid, title="", schedule=Schedule.once(context.now), duration=timedelta(), origin=context.origin
    )
    return next(iter(await context.changes.twins(probe)), None)


def revised(stored: CalendarEvent, mailed: CalendarEvent) -> CalendarEvent:
    """The stored event, updated from a mail. Its alerts, and who shares it, stay as the person set them."""
    return stored.but(**{name: getattr(mailed, name) for name in _FROM_THE_MAIL})


async def check_revision(context: ActionContext, mailed: MailedEvent) -> None:
    """Refuses a mail from another organiser, or one that a later mail has overtaken. Notes any other."""
    if mailed.organiser is None:
        return
    id_, title = digest(mailed.uid), clip(mailed.title, 80)
    known = await context.changes.get(InvitationState, id_)
    revisions, which = known.revisions if known else {}, str(mailed.occurrence or "")
    if known and known.organiser != mailed.organiser:
        raise Refused(_("This would change “{title}”, but is not from its organiser. I ignored it.", title=title))
    if mailed.revision < revisions.get(which, (0, "")):
        raise Refused(_("A later mail about “{title}” has overtaken this one. I ignored it.", title=title))
    revisions = revisions | {which: mailed.revision}
    until = context.now + ORGANISER_KEPT
    context.changes.put(InvitationState(id=id_, organiser=mailed.organiser, revisions=revisions, expires_at=until))


def change_for(mailed: MailedEvent, known: CalendarEvent | None, remarks: list[str]) -> EventChange:
    """The change to the calendar that a mailed event asks for.

    `known` is the event with that uid, as it is stored or was last offered.
    """
    event = mailed.event
    if mailed.occurrence and known:
        return EventChange(uid=mailed.uid, event=_with_occurrence(known, mailed, remarks))
    if mailed.occurrence:  # one time of somebody else's series
        return EventChange(uid=f"{mailed.uid}/{mailed.occurrence.isoformat()}", event=event)
    if event and known and event.schedule == known.schedule:  # an update need not repeat the exceptions
        given = {each.original for each in event.deviations}
        event = event.but(
            deviations=(*(each for each in known.deviations if each.original not in given), *event.deviations)
        )
    return EventChange(uid=mailed.uid, event=event)


def _with_occurrence(series: CalendarEvent, mailed: MailedEvent, remarks: list[str]) -> CalendarEvent | None:
    assert mailed.occurrence
    schedule, one = series.schedule, mailed.event
    if not (schedule.repeats or series.deviations):
        return one and one.but(uid=series.uid)
    wall = on_clock_of(schedule, mailed.occurrence)
    original = wall.replace(tzinfo=ZoneInfo(schedule.zone)).astimezone(UTC)
    if mailed.is_onward and one is None and schedule.rule:
        return _ended_before(series, wall, original)
    if mailed.is_onward:
        remarks.append(_("It also changes all later times. I can change only this one."))
    deviation = Deviation(original=original, cancelled=True)
    if one:
        words = {name: getattr(one, name) for name in ("title", "location", "notes")}
        words = {name: value for name, value in words.items() if value != getattr(series, name)}
        deviation = Deviation(original=original, start=one.schedule.first, duration=one.duration, **words)
    return series.but(deviations=(*(each for each in series.deviations if each.original != original), deviation))


def _ended_before(series: CalendarEvent, wall: datetime, original: datetime) -> CalendarEvent | None:
    schedule = series.schedule
    assert schedule.rule
    if original <= schedule.first:
        return None
    if schedule.after(original - timedelta(seconds=1)):
        rule = replace(parse_rule(schedule.rule), count=None, until=wall - timedelta(seconds=1))
        schedule = replace(schedule, rule=str(rule))
    return series.but(schedule=schedule, deviations=[each for each in series.deviations if each.original < original])


def is_over(event: CalendarEvent, now: datetime) -> bool:
    starts = (each.start for each in event.deviations if each.start)
    return not (event.schedule.after(now - event.duration) or any(start + event.duration > now for start in starts))


async def apply_change(context: ActionContext, change: EventChange) -> CalendarEvent | None:
    """Adds, updates or cancels an event as a mail asks. Returns the event as it is stored now."""
    stored = await stored_event(context, change.uid)
    if change.event is None:
        return stored and await cancel_event(context, stored)
    if stored:
        return await revise_event(context, stored, revised(stored, change.event))
    return (
        await add_appointment(context, change.event.but(id=new_id(), origin=context.origin), change.event.leads)
    ).after
