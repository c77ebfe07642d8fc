"""Reads how long before a deadline to ring, and at which hour."""

import re
from dataclasses import dataclass
from datetime import datetime, time, timedelta

from when.causes import Unreadable
from when.lengths import read_leads
from when.reading import MAX_PHRASE_LENGTH, read

MORNING = time(9)
EVENING = time(18)
DAY = timedelta(days=1)

LeadHours = tuple[tuple[timedelta, time], ...]

_ON_THE_DAY = re.compile(
    r"(?:on )?(?:the|that) (?:same |actual |very )?day(?: itself| of| it['’]?s due| it is due)?|on the due date"
    r"|(?:on |in )?the morning(?: of| itself)|on the morning"
)
_AT_THE_TIME = re.compile(r"at the time|on time|at the deadline|when it(?:['’]?s| is) due")
_EVENING_BEFORE = re.compile(r"(?:on )?the (?:evening|night) before")
_HOUR = re.compile(r"(.+?),? (at (?!the ).+)")
_AND = re.compile(r",? and (?:again |also )?(?!a half|a quarter)|, (?!at \d)")


@dataclass(frozen=True)
class AdvanceNotice:
    """How long before a deadline to ring."""

    leads: tuple[timedelta, ...]
    hours: LeadHours = ()  # for those leads of whole days that name an hour


def read_notice(phrase: str, now: datetime) -> AdvanceNotice | None:
    """Reads a notice such as "a week before and on the day" or "3 days before at 6pm"."""
    if leads := read_leads(phrase):
        return AdvanceNotice(tuple(leads))
    if len(phrase) > MAX_PHRASE_LENGTH:
        return None
    found: dict[timedelta, time | None] = {}
    for piece in _AND.split(" ".join(phrase.lower().split())):
        one = _read_one(piece, now)
        if one is None or found.setdefault(*one) != one[1]:
            return None
    return AdvanceNotice(
        tuple(sorted(found, reverse=True)), tuple((lead, hour) for lead, hour in found.items() if hour)
    )


def _read_one(piece: str, now: datetime) -> tuple[timedelta, time | None] | None:
    if _AT_THE_TIME.fullmatch(piece):
        return timedelta(), None
    hour = None
    if timed := _HOUR.fullmatch(piece):
        piece, hour = timed[1], _one_hour(timed[2], now)
        if hour is None:
            return None
    if _ON_THE_DAY.fullmatch(piece):
        return timedelta(), hour or MORNING
    if _EVENING_BEFORE.fullmatch(piece):
        return DAY, hour or EVENING
    match read_leads(piece):
        case [lead] if not (hour and lead % DAY):
            return lead, hour
    return None


def _one_hour(words: str, now: datetime) -> time | None:
    try:
        readings = read(f"every day {words}", now)
    except Unreadable:
        return None
    return readings[0].schedule.start.time() if [each.schedule.rule for each in readings] == ["FREQ=DAILY"] else None
