"""Reads words that are all time, in any language, into the phrases that `when` understands."""

import re
import unicodedata
from datetime import date, datetime, timedelta

from phrases.folding import fold
from phrases.quick_add.translated.spans import with_only_the_start
from phrases.quick_add.translated.times import english_time_phrase
from phrases.quick_add.translated.vocabulary import language_of
from phrases.table import table_of
from when import InThePast, NoSuchTime, Unreadable, read_duration, read_leads, read_several
from when.changes import read_change
from when.saying import WEEKDAYS
from wording.catalogue import current_locale

LONGEST_TIME = 200


def time_phrase(text: str, language: str | None = None) -> str:
    """Puts a time such as "morgen um 5" into the English that `when` reads. Other text comes back as it is."""
    code = language or current_locale().language
    vocabulary = language_of(code)
    # A bare number may be minutes, an hour or a choice, and "2h" is a length: the question decides.
    if not vocabulary or len(text) > LONGEST_TIME or re.fullmatch(r"\d+|[1-4] ?h", text.strip()):
        return text
    table = table_of(code)
    folded = fold(" ".join(unicodedata.normalize("NFC", text).split())).strip("¿¡!? ")
    folded = folded if re.search(r"\d\.$", folded) else folded.rstrip(".")
    for direction, source in (("later", table.later), ("earlier", table.earlier), ("before", table.before)):
        if (match := table.regex(source).fullmatch(folded)) and (length := length_phrase(match[1], code)):
            return f"{length} {direction}"
    bare = table.regex("^<before_a_time> ?").sub("", folded)
    start, span = with_only_the_start(bare, vocabulary) if re.search(r"\d ?h? ?[-–] ?\d", bare) else (bare, None)
    if span and (phrase := english_time_phrase(fold(start), vocabulary, "alone")):  # "13-15 Uhr" is not 13:15
        return f"{phrase} for {span // timedelta(minutes=1)} min"
    return english_time_phrase(folded, vocabulary, "alone") or english_time_phrase(bare, vocabulary, "alone") or text


def in_the_same_unit(number: str, request: str, ahead: timedelta) -> str | None:
    """Reads a bare number in the unit of the request that it corrects: "make it 15" after "in 20 min".

    None unless the reminder is still that far ahead of the request.
    """
    for count, letter in re.findall(r"(?<![\w:.])(\d{1,3}) ?(m|м|h|st|or|ч)", request.lower()):
        unit, length = ("min", timedelta(minutes=1)) if letter in "mм" else ("hour", timedelta(hours=1))
        if abs(ahead - int(count) * length) <= timedelta(minutes=1):
            return f"in {number} {unit}"
    return None


def length_phrase(text: str, language: str) -> str | None:
    """Puts a length such as "eine halbe Stunde" into the English that `when` reads. None if it is no length."""
    if ":" in text:  # a clock time
        return None
    if vocabulary := language_of(language):
        for each in (fold(text), f"1 {fold(text)}"):  # in "на час" the one is not said
            if re.fullmatch(
                r"in (?:[\d.]+ [a-z]+(?: and a half)? ?)+",
                phrase := english_time_phrase(each, vocabulary, "timer") or "",
            ):
                return phrase.removeprefix("in ") if read_duration(phrase.removeprefix("in ")) else None
    return text if not text.lower().startswith(("every", "in ")) and read_duration(text) else None


def is_a_time(phrase: str, now: datetime, day_first: bool | None) -> bool:
    """Whether a phrase could change a to-do's time. A past or impossible time counts, so that the person is told."""
    change = read_change(phrase, now, day_first)
    is_shift = change.shift or change.day_shift
    is_about_a_repeat = change.is_ending or change.amends_repeat
    if change.readings or is_shift or change.names_nothing or is_about_a_repeat or read_leads(phrase):
        return True
    try:
        return bool(read_several(phrase, now, day_first))
    except Unreadable as error:
        return isinstance(error, InThePast | NoSuchTime) or isinstance(change.problem, InThePast)


def is_one_moment(phrase: str, now: datetime, day_first: bool | None) -> bool:
    """Whether a phrase names one day or time, perhaps a past one, and no repeat."""
    try:
        times = read_several(phrase, now, day_first)
    except Unreadable as error:
        return isinstance(error, InThePast)
    return len(times) == 1 and not times[0][0].schedule.repeats


def read_past_days(phrase: str, today: date, week_began: date) -> tuple[date, date] | None:
    """The first and last day of "yesterday", "this week", "on Monday" or "the last 3 days"."""
    phrase = re.sub(r"^(?:(?:in|on|over|during|for|the) )+", "", " ".join(phrase.lower().split()))
    day, month_began = timedelta(days=1), today.replace(day=1)
    named = {
        "today": (today, today),
        "yesterday": (today - day, today - day),
        "week": (week_began, today),
        "last week": (week_began - 7 * day, week_began - day),
        "past week": (today - 6 * day, today),
        "month": (month_began, today),
        "last month": ((month_began - day).replace(day=1), month_began - day),
        "year": (today.replace(month=1, day=1), today),
    }
    for number, weekday in enumerate(WEEKDAYS):
        latest = today - day * ((today.weekday() - number) % 7)
        named |= {weekday.lower(): (latest, latest), f"since {weekday.lower()}": (latest, today)}
    if match := re.fullmatch(r"(?:last|past) ([1-9]\d{0,2}) days", phrase):
        return today - day * (int(match[1]) - 1), today
    return named.get(phrase.removeprefix("this "))
