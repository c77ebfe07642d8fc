"""Events in words, for the model and for cards."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from actions.calendar.entries import DAY, stretch_of
from store.kinds.calendar import CalendarEvent, Deviation
from wording.catalogue import _, pgettext
from wording.repeats import show_repeat
from wording.text import listed, old_to_new
from wording.times import show_duration, show_stretch, show_time


def say_when(event: CalendarEvent, now: datetime) -> str:
    """When an event is, in words, or how it repeats and when it is next."""
    if not event.schedule.repeats:
        return show_stretch(
            *stretch_of(event, event.schedule.first, event.duration, now.tzinfo or UTC), now, event.all_day
        )
    repeat = show_repeat(event.schedule, has_time=not event.all_day)
    if not event.all_day and event.schedule.zone != str(now.tzinfo):
        repeat = _("{repeat} ({place} time)", repeat=repeat, place=event.schedule.zone)
    coming = event.schedule.after(now)
    if coming is None:
        return repeat
    stretch = stretch_of(event, coming, event.duration, now.tzinfo or UTC)
    return _("{repeat}; next {time}", repeat=repeat, time=show_stretch(*stretch, now, event.all_day))


def say_leads(leads: Sequence[timedelta]) -> str:
    """Lead times in words, such as "1 hour before and at the start". Empty for none."""
    said = [_("{length} before", length=show_duration(lead)) if lead else _("at the start") for lead in leads]
    return listed(said) if said else ""


def say_alerts(event: CalendarEvent) -> str | None:
    """When an event's own alerts ring, and for whom. None if it has none."""
    if not event.leads:
        return None
    leads, names = say_leads(event.leads), [each.name for each in event.rings_for]
    return (
        _("🔔 Rings {leads} for {names}", leads=leads, names=listed(names))
        if names
        else _("🔔 Rings {leads}", leads=leads)
    )


def say_sharing(names: Sequence[str]) -> str:
    """What sharing an event will mean, for a card that asks first."""
    return _("Every member will see it, and it will ring for: {names}", names=", ".join(names))


def say_change(before: CalendarEvent, after: CalendarEvent, now: datetime) -> str:
    """How an event will be moved or cancelled, for a card that asks first."""
    if before.schedule == after.schedule:
        for each in after.deviations:
            if each not in before.deviations:
                zone = now.tzinfo or UTC
                was = show_time(stretch_of(after, each.original, DAY, zone)[0], now, not after.all_day)
                if each.cancelled:
                    return _("It will be cancelled for {time} only.", time=was)
                stretch = stretch_of(after, each.start or each.original, each.duration or after.duration, zone)
                return _(
                    "It will be moved from {old} to {new}, this once.",
                    old=was,
                    new=show_stretch(*stretch, now, after.all_day),
                )
    return _("It will be moved to {time}.", time=say_when(after, now))


def say_rewording(before: CalendarEvent, after: CalendarEvent, length: int) -> list[str]:
    """An "old → new" line for each of an event's title, place and notes that changed."""
    fields = ((pgettext("of a to-do", "Name"), "title"), (_("📍 Place"), "location"), (_("🗒 Notes"), "notes"))
    pairs = ((label, getattr(before, name), getattr(after, name)) for label, name in fields)
    return [f"{label}: {old_to_new(old, new, length)}" for label, old, new in pairs if old != new]


def say_move(before: CalendarEvent, after: CalendarEvent, now: datetime) -> str | None:
    """An event's times as "old → new", or None when they are the same."""
    if (before.schedule, before.duration) != (after.schedule, after.duration):
        return f"{say_when(before, now)} → {say_when(after, now)}"
    zone = now.tzinfo or UTC
    old, new = ({each.original: each for each in event.deviations} for event in (before, after))

    def stretch(deviation: Deviation) -> str:
        start, length = deviation.start or deviation.original, deviation.duration or after.duration
        return (
            _("cancelled")
            if deviation.cancelled
            else show_stretch(*stretch_of(after, start, length, zone), now, after.all_day)
        )

    for original in sorted(old.keys() | new.keys()):
        was, is_ = (each.get(original, Deviation(original=original)) for each in (old, new))
        if was != is_:
            return _("{old} → {new}, this once", old=stretch(was), new=stretch(is_))
    return None
