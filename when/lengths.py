"""Reads lengths of time: a duration, or how long before something to ring."""

import re
from contextlib import suppress
from datetime import timedelta

from when.grammar.durations import DURATION, duration
from when.grammar.words import LIST_JOINER
from when.reading import words_of

MAX_DURATION = timedelta(days=36_500)
_BEFORE = r"(?: before(?:hand)?| earlier| early| ahead| prior| in advance)(?: (?:to )?(?:it|that|then))?"


def read_duration(phrase: str) -> timedelta | None:
    """Reads a length such as "15 min", "an hour and a half" or "every 15 minutes". A month is 30 days, a year 365."""
    text = re.sub(r"^(?:(?:every|for|in|around|by) )+", "", words_of(phrase))
    text = {"hourly": "hour", "daily": "day", "weekly": "week"}.get(text, text)
    text = re.sub(r"^(\d+):([0-5]\d)$", r"\1 hour \2 min", re.sub(r"^(?:the )?(?=min|hour|day|week)", "a ", text))
    with suppress(ValueError, OverflowError):
        if re.fullmatch(DURATION, text):
            length = duration(text)
            total = timedelta(days=length.years * 365 + length.months * 30 + length.days, seconds=length.seconds)
            return total if total <= MAX_DURATION else None
    return None


def read_leads(phrase: str) -> list[timedelta] | None:
    """Reads how long before to ring, longest first: "a day before and an hour before". "At the time" is zero."""
    text = re.sub(r" and a (half|quarter)\b", r" plus a \1", words_of(phrase))
    if not re.search(_BEFORE, text):
        return None
    leads = []
    for piece in re.split(LIST_JOINER, text):
        if re.fullmatch(r"(?:at the|on) time|when it(?:s| is) due|when it starting", piece):  # "starts", normalised
            leads.append(timedelta())
        elif lead := read_duration(re.sub(f"{_BEFORE}$", "", piece).replace(" plus a ", " and a ")):
            leads.append(lead)
        else:
            return None
    return sorted(set(leads), reverse=True)
