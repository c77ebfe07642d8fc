"""Courses, such as "twice a day for 5 days": repeats that say how often, and perhaps not when."""

import re
from collections.abc import Iterable
from itertools import pairwise, product

from when.rules import parse_rule
from when.schedule import Schedule

DOSES = re.compile(
    r"\b(?:(?P<word>twice|thrice)|(?P<number>[2-6]|two|three|four|five|six) ?(?:times|x))"
    r" (?:(?:a|per|each|every) day|daily)\b",
    re.I,
)
_CLOCK = re.compile(r"(\d\d?)(?:[:.]([0-5]\d))?(?: ?([ap])m)?", re.I)
_CLOCKS = re.compile(
    rf"(?<=\bat ){_CLOCK.pattern}(?:(?:,? and |,? | ?[,/&+;] ?){_CLOCK.pattern}){{1,5}}"
    r"(?=$|,? (?:for|until|till|starting|from|every)\b)",
    re.I,
)
_EARLIEST_HOUR = 5  # that a dose with no "am" is taken to mean
_COUNTS = {"twice": 2, "thrice": 3, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_USUAL_HOURS = {
    2: ((8, 20), (9, 21)),
    3: ((8, 14, 20), (7, 15, 23)),
    4: ((8, 12, 16, 20), (7, 12, 17, 22)),
    5: ((8, 11, 14, 17, 20), (7, 11, 15, 19, 23)),
    6: ((7, 10, 13, 16, 19, 22), (8, 11, 14, 17, 20, 23)),
}


def doses_in(phrase: str) -> int:
    """How many times a day the phrase says, or 0."""
    match = DOSES.search(phrase)
    said = (match["word"] or match["number"]).lower() if match else "0"
    return _COUNTS.get(said) or int(said)


def as_daily(phrase: str) -> str:
    """The phrase with "twice a day" or the like replaced by "every day", and its hours spelled out."""
    if doses := doses_in(phrase):
        phrase = _CLOCKS.sub(lambda match: _through_the_day(match[0], doses) or match[0], phrase, count=1)
    return DOSES.sub("every day", phrase, count=1)


def _through_the_day(times: str, doses: int) -> str | None:
    """The doses' times with am and pm. They are named in order and lie far apart, as in "8, 2 and 8"."""
    clocks = _CLOCK.findall(times)
    if len(clocks) != doses or re.fullmatch(r"\d+ \d+", times):  # "8 15" may be a quarter past
        return None
    choices = ([hour * 60 + int(minute or 0) for hour in _hours(said, half)] for said, minute, half in clocks)
    days = [day for day in product(*choices) if all(one < other for one, other in pairwise(day))]
    if not days:
        return None
    widest = max(days, key=lambda day: min(other - one for one, other in pairwise(day)))
    return " and ".join(f"{at // 60 % 12 or 12}:{at % 60:02}{'am' if at < 12 * 60 else 'pm'}" for at in widest)


def _hours(said: str, half: str) -> list[int]:
    hour = int(said)
    if half:
        return [hour % 12 + 12 * (half.lower() == "p")] if 0 < hour <= 12 else []
    if hour >= 12 or said.startswith("0"):
        return [hour] if hour < 24 else []
    return [each for each in (hour, hour + 12) if each >= _EARLIEST_HOUR]


def with_times(phrase: str, times: str) -> str:
    """The course at the times that were given in answer: "8am and 8pm", or "morning and evening"."""
    times = re.sub(r"(?i)^(?:at )?(?=\d|noon)", "at ", times.strip(" .!"))
    return DOSES.sub(lambda match: f"{match[0]} {times}", phrase, count=1)


def usual_times(phrase: str) -> list[str]:
    """The course as it is offered, at each usual set of hours."""
    sets = (" and ".join(f"{hour:02}:00" for hour in hours) for hours in _USUAL_HOURS[doses_in(phrase)])
    return [as_daily(with_times(phrase, times)) for times in sets]


def times_a_day(schedules: Iterable[Schedule]) -> int:
    """How many different times of day the schedules have between them."""
    series = [(parse_rule(each.rule).hours or [each.start.hour], each.start.minute) for each in schedules if each.rule]
    return len({(hour, minute) for hours, minute in series for hour in hours})
