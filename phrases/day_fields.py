"""Reads the days and lengths in requests about a whole day. The chat, the agent and the API share it."""

import re
from datetime import date, datetime, time, timedelta

from actions.context import ActionContext
from actions.day.backlog import USUAL_DAYS
from actions.day.finished import week_of
from actions.errors import Refused
from actions.hush import USUAL_HUSH
from phrases.days import read_day
from phrases.fields import read_until
from when import Unreadable, read, read_duration
from wording.catalogue import _
from wording.text import clip
from wording.unreadable import show_unreadable

_LENGTHS = {"month": "30 days", "fortnight": "2 weeks", "few days": "4 days", "few weeks": "3 weeks"}


def _unread(phrase: str) -> Refused:
    return Refused(_("I could not read “{phrase}” as one day or time.", phrase=clip(phrase, 60)))


def one_day(context: ActionContext, phrase: str) -> date:
    """Reads a phrase as one date, or refuses it. A weekday is today, or else the next such day."""
    found = read_day(phrase, context.said_at, context.preferences.day_first)
    if not found or found[1]:
        raise _unread(phrase)
    return found[0]


def days_ahead(context: ActionContext, phrase: str) -> int:
    """How many days "two weeks", "this week" or "Friday" are, with today."""
    words, today = (
        re.sub(r"^(?:the )?(?:next |coming )?(?:couple of (?=\w))?", "", phrase.strip().lower()),
        context.now.date(),
    )
    if not words:
        return USUAL_DAYS
    if words in ("this week", "rest of the week", "rest of this week"):
        return 7 - (today - week_of(today)).days
    words = f"2 {words}" if "couple of" in phrase else _LENGTHS.get(words.removeprefix("a ").removeprefix("1 "), words)
    if length := read_duration(words) or read_duration(f"1 {words}"):
        return length.days
    return (one_day(context, words) - today).days + 1


def end_of_a_wait(context: ActionContext, phrase: str) -> datetime | timedelta:
    """Reads when a hush or a snooze ends. Of two readings it takes the earlier, so no silence is longer than meant."""
    phrase = "tomorrow" if phrase.strip().lower() == "today" else phrase  # all of today, not its next usual hour
    try:
        times = read_until(context, phrase, whole_days=False) if phrase.strip() else [USUAL_HUSH]
    except Unreadable as error:
        raise Refused(show_unreadable(error)) from None
    if not times:
        raise _unread(phrase)
    return min(times, key=lambda each: context.now + each if isinstance(each, timedelta) else each)


def time_of_day(context: ActionContext, phrase: str) -> time | None:
    """Reads a phrase as a clock time, or refuses it. None if it is empty."""
    if not phrase.strip():
        return None
    try:
        return read(f"every day at {phrase.strip().removeprefix('at ')}", context.said_at)[0].schedule.start.time()
    except Unreadable:
        raise _unread(phrase) from None
