"""Finds the clock times in word-for-word English, and writes each as one word: "at~17:30"."""

import re
from functools import partial

from phrases.quick_add.translated.language import Language, Rules
from phrases.quick_add.translated.vocabulary import MONTH, PART, UNIT, TimePosition, apply_rules

# With no other sign, this hour is as often the morning as the evening where the 24-hour clock is used.
OPEN_HOUR = "6"

_NAMED = {"noon": "12", "midnight": "24"}
_BEFORE = r"(?:(?:at|for|by) )*"
_HOUR = r"(?P<hour>\d\d?|noon|midnight)"
_MARK = r"(?P<mark> hour| oclock)"
# A lone 1 is an article: "um 8 einen Kuchen backen".
_MINUTES = rf"(?: (?P<way>plus|minus))? (?P<minute>\d\d?)(?<! 1)(?: min|(?! (?:of )?(?:{MONTH}|{UNIT})\b| oclock))"
_HALF_OF_THE_DAY = rf" (?:[ap]m|(?:of |during )(?:the |this )?(?:early |late )?{PART})\b"
# What must come before a number with no other sign of being an hour.
_INTRODUCED: dict[TimePosition, str] = {"alone": "", "alarm": r"(?<=\bat )|(?<=for )"}

_AFTER_AT = r"(?<=\bat )"

_SPELLINGS: Rules = (
    (r"12 (noon|midnight)", r"\1"),
    (r"(plus|minus) (?:1 |the )?quarter|(?<=hour )(?:1 )?quarter", lambda match: f"{match[1] or 'plus'} 15"),
    (r"(?:plus|(?<=hour )) ?3 quarter", "plus 45"),
    (r"plus half", "plus 30"),
    (r"(?<=\d )0 (\d)", r"0\1"),
    (r"(?:1 )?quarter (past|to)", r"15 \1"),
    (r"(\d\d?)(\d\d)(?= [ap]m| oclock)|(?<=\bat )([01]\d)(\d\d)", r"\1\3:\2\4"),
    (rf"(\d\d?)[.-](\d\d)(?= oclock| hour|{_HALF_OF_THE_DAY})", r"\1:\2"),
    (r"(?<=\bat )(\d\d?)[.-](\d\d)\.?|(\d\d?)\.(00|1[3-9]|[2-5]\d)", r"\1\3:\2\4"),
)


def with_clocks(text: str, language: Language, place: TimePosition) -> str:
    """Rewrites each clock time in word-for-word English as one word, such as "at~17:30"."""
    introduced = f"(?:{_INTRODUCED.get(place, _AFTER_AT)}|(?=noon|midnight))"
    forms = (
        rf"(?P<minute>\d\d?)(?: min)? (?P<way>past|to) (?:at )?{_HOUR}(?: hour| oclock)?",
        rf"(?P<hour>\d\d?)(?P<colon>:)(?P<minute>\d\d)(?P<second>:\d\d)?{_MARK}?",
        rf"{_HOUR}{_MARK}{_MINUTES}",
        rf"{introduced}{_HOUR}{_MINUTES}",
        rf"{_HOUR}{_MINUTES}(?={_HALF_OF_THE_DAY})",
        rf"(?<=\bat ){_HOUR} (?P<minute>\d\d)(?P<mark> oclock)",
        rf"{_HOUR}{_MARK}",
        rf"{introduced}{_HOUR}(?! {UNIT}| {MONTH}| , \d+ [ap]m)",
        rf"{_HOUR}(?={_HALF_OF_THE_DAY})",
    )
    clock = partial(_clock, language=language, names_a_half=bool(re.search(rf"\b(?:[ap]m|{PART}|lunchtime)\b", text)))
    return apply_rules(text, (*_SPELLINGS, *((_BEFORE + form, clock) for form in forms)))


def _clock(match: re.Match[str], language: Language, names_a_half: bool) -> str:
    found = match.groupdict()
    hour, minute = _NAMED.get(found["hour"], found["hour"]), int(found.get("minute") or 0)
    if found.get("way") in ("minus", "to"):
        return f"at~{minute}~min~to~{found['hour']}"
    face = f"at~{hour}:{minute:02}{found.get('second') or ''}"
    if hour == "12" and (found["hour"] == "noon" or not names_a_half):
        return f"{face}~pm"
    is_written = found.get("mark") or found.get("colon")
    is_open = not (names_a_half or found.get("second")) and 0 < int(hour) < 12
    if is_open and language.twenty_four_hours and (is_written or hour == OPEN_HOUR):
        return f"{face}~continental"
    if is_open and hour in ("7", "8") and not found.get("colon"):  # "7:30" would be taken for the morning
        return f"at~{minute}~min~past~{hour}" if minute else f"at~{hour}"
    return face if minute or found.get("colon") else f"at~{hour}"
