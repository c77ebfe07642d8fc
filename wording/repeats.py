"""Repeats in the reader's language and with their clock. `when.repeat_words` builds the sentence."""

from datetime import datetime, timedelta
from functools import partial

from when import Reading, Schedule
from when.repeat_days import interval_in_words
from when.repeat_words import repeat_in_words
from when.rules import Rule
from when.saying import Names, largest_units
from wording.catalogue import ENGLISH, _, current_locale
from wording.text import listed
from wording.times import show_clock, show_date, show_day_of_year, show_duration, show_month, show_time, show_weekday

_SHORT_WEEKDAY = partial(show_weekday, short=True)  # which needs no ending, whatever its place in the sentence
_TRANSLATED = Names(show_clock, _SHORT_WEEKDAY, _SHORT_WEEKDAY, show_month, show_date, show_day_of_year, str, listed)
_FREQUENCIES = {"minute": "MINUTELY", "hour": "HOURLY"}


def show_repeat(schedule: Schedule, has_time: bool = True) -> str:
    names = Names(clock=show_clock) if current_locale().language == ENGLISH else _TRANSLATED
    return repeat_in_words(schedule, names, has_time)


def show_every(length: timedelta) -> str:
    """An interval in words: "every 15 minutes".

    "Every" agrees with its unit, so only a mixed length goes in as it is.
    """
    match largest_units(length):
        case [(count, unit)] if unit in _FREQUENCIES:
            return interval_in_words(Rule(_FREQUENCIES[unit], count))
    return _("every {length}", length=show_duration(length))


def show_reading(reading: Reading, now: datetime) -> str:
    schedule = reading.schedule
    return show_repeat(schedule) if schedule.repeats else show_time(schedule.first, now, reading.has_time)
