"""Lengths of time, and times counted from now or from a date."""

import re

from dateutil.relativedelta import relativedelta

from when.grammar.parts import Found, Grammar, Setting

OFFSETS = Grammar()

_SECONDS = {"sec": 1, "min": 60, "hour": 3_600}
_DAYS = {"day": 1, "week": 7, "fortnight": 14}
_MONTHS = {"month": 1, "quarter": 3, "year": 12}
_FRACTIONS = {"half": 0.5, "quarter": 0.25}
_UNIT = "sec|min|hour|day|week|fortnight|month|quarter|year"
_AND_A_BIT = r"(?: and a (half|quarter)(?! (?:of )?a ))?"
_TERM = (
    rf"(?:(?:a |(\d) )?(half|quarter)(?: of)?(?: a)?|(a|another|\d{{1,6}}(?:\.\d{{1,3}})?)(?: more)?{_AND_A_BIT})"
    rf" ({_UNIT})\b{_AND_A_BIT}"
)
_ANY_TERM = re.sub(r"\((?!\?)", "(?:", _TERM)
DURATION = rf"{_ANY_TERM}(?:(?: ,)?(?: and)? {_ANY_TERM}){{0,3}}"


def duration(text: str) -> relativedelta:
    """The length of text that matches DURATION. Days are calendar days; hours are elapsed time."""
    seconds = days = months = 0.0
    for parts, fraction, number, bit, unit, later_bit in re.findall(_TERM, text):
        amount = _FRACTIONS[fraction] * int(parts or 1) if fraction else 1 if number.isalpha() else float(number)
        amount += _FRACTIONS.get(bit or later_bit, 0)
        seconds += amount * _SECONDS.get(unit, 0)
        days += amount * _DAYS.get(unit, 0)
        months += amount * _MONTHS.get(unit, 0)
    days += round(months % 1 * 30)
    length = relativedelta(months=int(months), days=int(days))
    # Set afterwards, because relativedelta would turn 36 elapsed hours into a calendar day and a half.
    length.seconds = round(seconds + days % 1 * 86_400)
    if not length:
        raise ValueError("no length")
    return length


@OFFSETS.piece(
    # "After 10 days" is left to the repeats.
    r"(?:in|within|after(?! \d+ (?:day|week|month|year)))(?: around| exactly)?"
    rf" (?P<length>{DURATION})(?: time| ' time| from now| or so)?",
    rf"(?:(?:for|in|at) )?(?:around )?(?P<length>{DURATION}) (?:from (?:right )?now|from today|later|hence)",
)
def _from_now(match: re.Match[str], _: Setting) -> Found:
    return {"offset": duration(match["length"])}


@OFFSETS.piece(
    rf"(?:(?:in|on|for) )?(?P<length>{DURATION}) (?P<way>from|after|before)(?! now)",
    r"(?:on )?(?:the )?(?P<length>day|week) (?P<way>after|before)(?= \S)(?! next)",
    r"(?:on )?(?P<length>(?:a|\d) week|a fortnight) (?P<way>on)",
    r"(?P<length>(?:a|\d) week|a fortnight)(?P<way>)(?= today| tomorrow)",
    r"(?:(?<=today )|(?<=tomorrow ))(?P<length>week|fortnight)(?P<way>)",
)
def _from_a_date(match: re.Match[str], _: Setting) -> Found:
    length = duration(match["length"] if " " in match["length"] else f"a {match['length']}")
    if match["way"] == "before":
        length.years, length.months, length.days = -length.years, -length.months, -length.days
        length.seconds = -length.seconds
    return {"shift": length}


@OFFSETS.piece(
    rf"for (?:the )?(?:next )?(?P<length>{DURATION})",
    rf"^(?P<length>{DURATION})$",
    r"for the next (?P<length>hour|week|month|year)",
)
def _lasting(match: re.Match[str], _: Setting) -> Found:
    return {"lasting": duration(match["length"] if " " in match["length"] else f"a {match['length']}")}
