"""Clock times and parts of the day."""

import re
from dataclasses import replace
from datetime import timedelta

from when.grammar.parts import Clock, Found, Grammar, Setting
from when.grammar.words import MONTHS, WEEKDAYS

CLOCKS = Grammar()

# The usual hour, then the first and last hours that the words can mean. Past 24 is the next morning.
DAY_PARTS = {
    "early morning": (7, 0, 10),
    "breakfast": (8, 5, 11),
    "morning": (9, 0, 12),
    "mid morning": (10, 8, 12),
    "late morning": (11, 9, 12),
    "lunch": (12, 10, 15),
    "early afternoon": (13, 12, 16),
    "mid afternoon": (14, 12, 17),
    "afternoon": (15, 12, 20),
    "late afternoon": (17, 14, 20),
    "early evening": (18, 16, 21),
    "dinner": (18, 16, 23),
    "evening": (19, 15, 24),
    "night": (20, 17, 28),
    "late evening": (21, 19, 25),
    "bed": (22, 19, 26),
    "late night": (23, 20, 28),
}

_AT = r"(?:later )?(?:(?:at|by|for) )?(?:(?:around|exactly) )?"
_ROUGHLY = r"(?: (?:ish|sharp|exactly|or so|on the dot))?"
_HALF = r"(?: (?P<half>am|pm))?"
_FACE = rf"(?P<hour>\d\d?)(?:(?P<mark>[:. ])(?P<minute>\d\d)(?::(?P<second>\d\d))?(?: min)?)?(?: oclock)?{_HALF}"
_FRACTIONS = {"half": 30, "quarter": 15, "a quarter": 15, "1 quarter": 15, "3 quarter": 45}
PART = r"(?:(?:early|mid|late) )?(?:morning|afternoon|evening|night)"


def _clock(hour: str, minute: str | None, half: str | None, second: str | None = None) -> Clock:
    hours, minutes, seconds = int(hour), int(minute or 0), int(second or 0)
    if hours > 24 or minutes > 59 or seconds > 59 or (half == "am" and hours > 12) or (half == "pm" and not hours):
        raise ValueError("no such time")
    if hours == 24:
        return Clock(0, minutes, seconds, certain=True, day_end=True)
    if half:
        return Clock(hours % 12 + (12 if half == "pm" else 0), minutes, seconds, certain=True)
    return Clock(hours, minutes, seconds, certain=hours > 12 or hour.startswith("0"))


def _opens_with_a_day(match: re.Match[str]) -> bool:
    """Whether two numbers are a day and an hour, as in "16 10 pm", and not an hour and its minutes."""
    follows_a_weekday = match.string[: match.start()].rstrip(" ,")[-3:] in WEEKDAYS and match[0][0].isdigit()
    return bool(match["half"]) and 0 < int(match["minute"]) <= 12 and (follows_a_weekday or int(match["hour"]) > 12)


@CLOCKS.piece(rf"{_AT}{_FACE}(?: oclock)?{_ROUGHLY}")
def _face(match: re.Match[str], _: Setting) -> Found | None:
    if match["mark"] == " " and (match["second"] or _opens_with_a_day(match)):
        return None
    if match["mark"] == ":" and " min" in match[0]:  # a length, or "am" that has lost a letter
        return None
    clock = _clock(match["hour"], match["minute"], match["half"], match["second"])
    is_bare_number = match[0].strip() == match["hour"]
    if is_bare_number and (clock.certain or match.string[match.end() :][:3] in MONTHS):
        return None
    return {"clock": replace(clock, digital=match["mark"] == ":")}


@CLOCKS.piece(
    rf"{_AT}(?P<hour>\d\d?)(?P<minute>\d\d) (?P<half>am|pm|hour|oclock)",
    rf"{_AT}(?P<hour>\d\d?):(?P<minute>\d\d) (?P<half>hour)",
    r"(?:at (?=\d{3,4})|for (?=\d{3}\b|[01]\d{3})|(?<=[a-z] )(?=(?:0\d"
    r"|1[0-8])\d\d)"
    r"|^(?=(?:0\d|1[0-8]|2[1-3])\d\d(?: [a-z]|$)))(?P<hour>\d\d?)(?P<minute>\d\d)(?P<half>)",
    rf"{_AT}(?P<hour>\d\d?) (?P<minute>\d) (?P<half>am|pm)",
)
def _run_together(match: re.Match[str], _: Setting) -> Found | None:
    if (match["half"] == "hour" and len(match["hour"]) == 1) or (
        len(match["minute"]) == 1 and _opens_with_a_day(match)
    ):
        return None
    clock = _clock(match["hour"], match["minute"], match["half"] if match["half"] in ("am", "pm") else None)
    return {"clock": replace(clock, certain=clock.certain or match["half"] == "hour")}


@CLOCKS.piece(
    rf"{_AT}(?P<amount>half|(?:a |1 |3 )?quarter|\d\d?)(?: min)? (?P<way>past|after|to|before|until) "
    rf"(?:{_FACE}|(?P<named>noon|midday|midnight)){_ROUGHLY}"
)
def _past_or_to(match: re.Match[str], _: Setting) -> Found | None:
    minutes = _FRACTIONS.get(match["amount"]) or int(match["amount"])
    is_past = match["way"] in ("past", "after")
    # "9 to 5" and "2 to 4pm" are stretches of time.
    if minutes > 59 or (not is_past and minutes % 5 and " min " not in match[0]):
        return None
    clock = _named(match["named"]) if match["named"] else _clock(match["hour"], match["minute"], match["half"])
    return {"clock": replace(clock, minute=clock.minute + (minutes if is_past else -minutes))}


@CLOCKS.piece(rf"{_AT}(?P<hour>\d\d?):(?P<minute>\d\d) continental")
def _continental(match: re.Match[str], _: Setting) -> Found:
    """Reads "6:00 continental", which is how "à 6 h" and "um 6 Uhr" are put into English."""
    return {"clock": replace(_clock(match["hour"], match["minute"], None), digital=True, continental=True)}


@CLOCKS.piece(rf"{_AT}half (?P<hour>\d\d?){_HALF}")
def _british_half(match: re.Match[str], _: Setting) -> Found:
    return {"clock": _clock(match["hour"], "30", match["half"])}


@CLOCKS.piece(
    rf"{_AT}(?:this )?(?:12(?::00)?(?: oclock| [ap]m)? (?:at )?)?(noon|midday|midnight)(?: 12(?: oclock)?)?{_ROUGHLY}"
)
def _noon_or_midnight(match: re.Match[str], _: Setting) -> Found:
    return {"clock": _named(match[1])}


def _named(name: str) -> Clock:
    return Clock(0, certain=True, day_end=True) if name == "midnight" else Clock(12, certain=True)


@CLOCKS.piece(rf"{_AT}(?:the )?(?:end of (?:the )?(?:day|workday)|eod|close of business|cob)")
def _end_of_day(_match: re.Match[str], _: Setting) -> Found:
    return {"clock": Clock(17, certain=True)}


@CLOCKS.piece(
    rf"(?:(?:in|at|on|by|for|during) )?(?:the )?(?P<part>{PART})(?: of(?= .))?",
    r"(?P<degree>early|late) (?:in the|at) (?P<part>morning|afternoon|evening|night)",
    rf"{_AT}(?P<part>lunch|dinner|supper|breakfast|bed)time",
    r"(?:at |(?<=today )|(?<=tomorrow ))(?P<part>lunch|dinner|supper|breakfast)",
    r"(?P<part>1th thing)(?: in the morning)?",
    r"in the (?P<part>am|pm)",
    "(?:" + "|".join(f"(?<={day} )" for day in (*WEEKDAYS, "today", "tomorrow")) + ")(?P<part>am|pm)",
    r"(?<=oclock )(?P<part>midnight|noon)",
)
def _day_part(match: re.Match[str], _: Setting) -> Found | None:
    others = {"supper": "dinner", "1th thing": "early morning", "am": "morning", "pm": "afternoon"}
    others |= {"midnight": "night", "noon": "lunch"}
    part = f"{match.groupdict().get('degree', '')} {others.get(match['part'], match['part'])}".strip()
    return {"day_part": part} if part in DAY_PARTS else None


@CLOCKS.piece(rf"(?:(?:for|by) )?(?:later )?(?:(early|late) )?(?:this ({PART})|tonight)")
def _part_of_today(match: re.Match[str], setting: Setting) -> Found | None:
    part = f"{match[1] or ''} {match[2] or 'night'}".strip()
    return {"day_part": part, "dates": (setting.today,)} if part in DAY_PARTS else None


def times_of_day(clock: Clock, day_part: str | None) -> list[timedelta]:
    """What the clock can mean, counted from the named day's start: two when am or pm is open, none if it clashes."""
    hours = [clock.hour + 24 * clock.day_end] if clock.certain else [clock.hour % 12, clock.hour % 12 + 12]
    if day_part and not (clock.day_end and "morning" in day_part):
        _, first, last = DAY_PARTS[day_part]
        fitting = [hour for hour in (*hours, hours[0] + 24) if first <= hour <= last]
        hours = fitting[:1] or ([hours[-1]] if day_part in ("night", "evening") and 15 <= hours[-1] < 24 else [])
    elif day_part:
        hours = [0]
    return [timedelta(hours=hour, minutes=clock.minute, seconds=clock.second) for hour in hours]
