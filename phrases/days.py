"""Reads the words that name an occurrence by its day: "Wednesday", "yesterday", "tomorrow at 8pm"."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta

from when import Unreadable, read
from when.grammar.words import MONTHS, normalise

DAY = timedelta(days=1)
HALF_A_YEAR = timedelta(days=183)
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_ISO = re.compile(r"2\d{3}-\d\d-\d\d(?:[t ]\d\d:\d\d)?")
_MONTH = re.compile(r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)")


def _weekday_of(words: str) -> int | None:
    first = words.partition(" ")[0]
    return next((number for number, name in enumerate(_WEEKDAYS, 1) if first in (name, name[:3])), None)


def month_named(phrase: str) -> int | None:
    """The month's number, if the phrase is only a month, as in "February" or "for Feb"."""
    name = re.sub(r"^(?:(?:in|of|for|the) )+", "", normalise(phrase))
    return MONTHS.index(name) + 1 if name in MONTHS else None


def past_day_as_coming(phrase: str, midnight: datetime) -> tuple[str, datetime]:
    """Rewrites a past day as a phrase and the day to read it from, since the grammar reads only what lies ahead."""
    words = phrase.strip().lower()
    if "yesterday" in words:
        return words.replace("yesterday", "today", 1), midnight - DAY
    if not words.startswith("last "):
        return phrase, midnight
    words = words.removeprefix("last ")
    first, _space, rest = words.partition(" ")
    if first == "night":
        return f"tonight {rest}".strip(), midnight - DAY
    if words == "week":
        return "this week", midnight - DAY * (7 + midnight.weekday())
    if words == "month":
        return "this month", (midnight.replace(day=1) - DAY).replace(day=1)
    if (weekday := _weekday_of(words)) and not rest.startswith(("of ", "in ")):
        return f"today {rest}".strip(), midnight - DAY * ((midnight.isoweekday() - weekday) % 7 or 7)
    return phrase, midnight


def read_day(
    phrase: str, now: datetime, day_first: bool | None, *, is_past: bool = False
) -> tuple[date, time | None] | None:
    """Reads a phrase as a day, with the time if it names one. None unless there is just one reading.

    A weekday is today or the next such day. With `is_past` it is today or the last.
    """
    words = phrase.strip().lower()
    if _ISO.fullmatch(words):
        with suppress(ValueError):
            exact = datetime.fromisoformat(words)
            return exact.date(), exact.time() if ":" in words else None
    midnight = datetime.combine(now, time(), now.tzinfo)
    words, since = past_day_as_coming(words.removeprefix("on "), midnight)
    if weekday := _weekday_of(words):
        ahead = (weekday - now.isoweekday()) % 7
        since += DAY * (ahead - 7 if is_past and ahead else ahead)
        words = f"today {words.partition(' ')[2]}"
    elif words.startswith("last ") or (words in ("this week", "this month") and since != midnight):
        return None
    elif is_past and _MONTH.search(words):
        since -= HALF_A_YEAR
    try:
        readings = read(words, since, day_first)
    except Unreadable:
        return None
    if len(readings) != 1 or readings[0].schedule.repeats:
        return None
    moment = readings[0].schedule.first.astimezone(now.tzinfo)
    return moment.date(), moment.time() if readings[0].has_time else None
