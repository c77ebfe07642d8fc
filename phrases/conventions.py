"""The reading of a time that a convention passed over, so that a receipt can offer it."""

from contextlib import suppress
from datetime import datetime, time, timedelta

from when import Reading, Schedule, Unreadable, read
from when.changes import read_change

EARLIEST = time(5)  # nobody is offered 03:00 for "at 3"


def other_reading(chosen: Reading, now: datetime, day_first: bool | None) -> Reading | None:
    """The reading of a single time that was passed over: day and month swapped, or the other half of the day."""
    if chosen.schedule.repeats or not chosen.phrase or chosen.length:
        return None
    if "/" in chosen.phrase:
        for order in (True, False):
            with suppress(Unreadable):
                if (other := read(chosen.phrase, now, order)[0]).schedule.first.date() != chosen.schedule.first.date():
                    return other
    parts, first = read_change(chosen.phrase, now, day_first).parts, chosen.schedule.first
    if not (parts and parts.clock) or parts.day_part or parts.clock.certain or parts.clock.continental:
        return None
    if not 1 <= parts.clock.hour <= 11:
        return None
    at = first.replace(hour=(first.hour + 12) % 24)
    if at <= now and not parts.names_day:
        at += timedelta(days=1)
    return Reading(Schedule.once(at)) if at > now and at.time() >= EARLIEST else None
