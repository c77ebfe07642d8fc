"""Gives each word one spelling, so that the grammar need not know the others."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

from when.grammar.slips import respelled

WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
# Patterns for normalised text.
RANGE_JOINER = r" (?:to|until|through|and|-) "
LIST_JOINER = r" (?:, and|and|,) (?:again |also |then )?"

_SPELLINGS = {
    **{"mon": "monday", "tue": "tuesday", "wed": "wednesday", "thu": "thursday"},
    **{"fri": "friday", "sat": "saturday", "sun": "sunday"},
    **{"mons": "mondays", "tues": "tuesdays", "weds": "wednesdays", "thus": "thursdays", "fris": "fridays"},
    **{"sats": "saturdays", "suns": "sundays"},
    **{"jan": "january", "feb": "february", "mar": "march", "apr": "april", "jun": "june", "jul": "july"},
    **{"aug": "august", "sep": "september sept", "oct": "october", "nov": "november", "dec": "december"},
    **{"sec": "seconds secs s", "min": "minute minutes mins m", "hour": "hours hr hrs h", "day": "days d"},
    **{"week": "weeks wk wks w", "fortnight": "fortnights", "month": "months mo mos", "year": "years yr yrs y"},
    **{"quarter": "quarters", "workday": "weekday", "workdays": "weekdays", "night": "nights"},
    **{"morning": "mornings forenoon", "afternoon": "afternoons", "evening": "evenings"},
    **{"end of week": "eow", "end of month": "eom"},
    **{"every": "each ev", "every day": "everyday", "a": "an"},
    **{"until": "till til untill", "through": "thru", "at": "@", "and": "& +", "-": "/ – —", ",": ";"},
    **{"around": "about approximately approx roughly circa ~", "starting": "beginning begins starts commencing"},
}
_CANONICAL = {spelling: word for word, spellings in _SPELLINGS.items() for spelling in spellings.split()}

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_SMALL_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {word: number for number, word in enumerate(_SMALL.split())}
_NUMBERS |= {word: number * 10 for number, word in enumerate(_TENS.split(), 2)} | {"fourty": 40}
_ORDINALS = {word: number for number, word in enumerate(_SMALL_ORDINALS.split(), 1)} | {"thirtieth": 30}


def _mixed_number(match: re.Match[str]) -> str:
    return f"{int(match[1]) + int(match[2]) / int(match[3])} "


def _fraction(match: re.Match[str]) -> str:
    return f"{int(match[1]) / int(match[2])} "


_BEFORE_SPLITTING: list[tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]] = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"[’‘`]", "'"),
        (r"\b(?:to|2) (morrow|night|nite)\b(?<!2 night)", lambda match: respelled(f"to{match[1]}")),
        (r"\b([a-z]+day|sat|sun|tomorrow|this|every) eve\b", r"\1 evening"),
        (r"\b(\d+)(?: and)? ([13])[/⁄]([24]) ?(?=h|min|day|week|month|year)", _mixed_number),
        (r"(?<![\d/])\b([13])[/⁄]([24])(?: of)?(?: an?)? ?(?=h|min|day|week|month|year)", _fraction),
        (r"\b(in|within) (\d\d?):([0-5]\d)(?: ?h(?:ou)?rs?| ?h)?(?![:\d]| ?[ap]\.?m?\b| ?min)", r"\1 \2 hour \3 min"),
        (r"(?<=\d);(?=[0-5]\d)", ":"),
        (r"\(([a-z\d ,./:]+)\)", r", \1 ,"),
        (r"\b(today|tomorrow|[a-z]+day)'s (?=morning|afternoon|evening|night)", r"\1 "),
        (r"\b([a-z]{3} \d\d?) (\d\d:\d\d:\d\d) (\d{4})$", r"\1 \3 \2"),  # as `date` prints it
        (r"(?<![a-z])([ap]) ?\.? ?m\b(?: ?\.)?", r" \1m "),
        (r"(?<=\d)([ap])\b|(?<=\d) (p\b|a(?=\.?$))", r" \1\2m "),
        (r"\bo ?'? ?clock\b|(?<=\d)o'?clock\b", " oclock "),
        (r"(?<=at )(\d\d?)h\b", r"\1h00"),
        (r"(?<=at )(\d)h(?=\d\d\b)|(?<!in )(?<!for )\b([5-9])h(?=\d\d\b)", r"0\1\2h"),
        (r"(?<!in )(?<!for )\b(\d\d)h(\d\d)\b(?! ?m)", r"\1:\2"),
        (r"(\dh\d\d)\b(?! ?m)", r"\1m"),  # any other "1h30" is a length
        (r"\bsome ?time\b", ""),
        (r"(?<=\d) ?: ?(?=\d)", ":"),
        (r"(?<=ty) - |(?<=[a-z])-(?=[a-z])|-(?=ish\b)|(?<=noon)(?=ish\b)", " "),
        (r"\bmid ?(night|day)\b", r"mid\1"),
        (r"\bmid(?=morning|afternoon)", "mid "),
        (r"\b(lunch|dinner|supper|breakfast|bed|tea) time\b", r"\1time"),
        (r"\b(?:work|working|business|week) day(s?)\b", r"workday\1"),
        (r"\bweek (night|end)", r"week\1"),
        (r"(?<=[a-z])'s\b", "s"),
        (r"\bevery ?!", "every! "),
    )
]
# Weekday ranges lose their hyphen above unless it is spelled out first.
_RANGE = re.compile(r"\b((?:mon|tue|wed|thu|fri|sat|sun)[a-z]*) ?[-–] ?(?=mon|tue|wed|thu|fri|sat|sun)")
_TOKEN = re.compile(
    r"every!|[0-9]+(?:st|nd|rd|th)\b|'[0-9]{2}\b|[0-9]+(?:[:./-][0-9]+)*(?!st|nd|rd|th|\d)|[a-z]+|[0-9]+|[^\s.]"
)
_AFTER_JOINING = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\b2 thousand(?: and)? (\d\d?)\b", lambda match: str(2000 + int(match[1]))),
        (r"^(at )?(?:oh|o|0) (\d) hundred(?: hour)?", lambda match: f"{match[1] or ''}0{match[2]}00 hour"),
        (r"\b(quarter|5|10|20|25) of (?=(?:[1-9]|1[0-2])(?: [ap]m| oclock|$))", lambda match: f"{match[1]} to "),
        (r"\b(\d\d?) hundred(?= hour)", lambda match: f"{int(match[1]):02}00"),
        (r"(?<=\d) (?:oh|o|0) (\d)\b", lambda match: f" 0{match[1]}"),
        (
            rf"\bevery ((?:{'|'.join(WEEKDAYS)})\b.*?)(?: ,)? (?:bi ?weekly|fortnightly)\b",
            lambda match: f"every other {match[1]}",
        ),
        (r"\b(?:a )?couple(?: of)?\b", lambda _: "2"),
        (rf"\bend of (?=today|tomorrow|(?:this |next )?(?:{'|'.join(WEEKDAYS)})\b)", lambda _: "eod "),
    )
]


@lru_cache(maxsize=256)
def normalise(phrase: str) -> str:
    """Gives a phrase the grammar's spelling: "Tuesday the twenty-first, 9 P.M." becomes "tue the 21th , 9 pm".

    Every ordinal ends in "th".
    """
    text = unicodedata.normalize("NFKC", re.sub(r"(?<=\d)(?=[¼½¾])", " ", phrase)).lower().strip().rstrip("!?")
    text = respelled(_RANGE.sub(r"\1 through ", text))
    for pattern, replacement in _BEFORE_SPLITTING:
        text = pattern.sub(replacement, text)
    text = " ".join(_with_digits([_CANONICAL.get(word, word) for word in _TOKEN.findall(text)]))
    for pattern, rewrite in _AFTER_JOINING:
        text = pattern.sub(rewrite, text)
    return text


def _with_digits(words: list[str]) -> list[str]:
    result: list[str] = []
    for before, word in zip(["", *words], words, strict=False):
        tens = _NUMBERS[before] if _NUMBERS.get(before, 0) >= 20 else 0
        number = _NUMBERS.get(word, _ORDINALS.get(word))
        if word == "second" and (before in ("a", "one", "1") or tens > 20):
            result.append("sec")
        elif number is None:
            result.append(re.sub(r"^0*(\d+)(?:st|nd|rd|th)$", r"\1th", word))
        elif tens and 0 < number < 10:
            result[-1] = f"{tens + number}{'th' if word in _ORDINALS else ''}"
        else:
            result.append(f"{number}{'th' if word in _ORDINALS else ''}")
    return result
