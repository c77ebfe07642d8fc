"""Phrases to times, repeats, zones and quiet hours. Pure: `now` is always an argument, in the user's ZoneInfo."""

from when.grammar.parts import InThePast, NoSuchTime, Unreadable
from when.reading import Reading, read, read_several
from when.saying import say_duration, say_repeat, say_time
from when.schedule import Schedule
from when.spans import QuietHours, read_duration, read_leads, read_quiet_hours, read_span
from when.zones import day_first_in, find_zone

__all__ = [
    "InThePast",
    "NoSuchTime",
    "QuietHours",
    "Reading",
    "Schedule",
    "Unreadable",
    "day_first_in",
    "find_zone",
    "read",
    "read_duration",
    "read_leads",
    "read_quiet_hours",
    "read_several",
    "read_span",
    "say_duration",
    "say_repeat",
    "say_time",
]
