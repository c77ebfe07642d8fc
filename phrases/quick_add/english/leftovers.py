"""Finds what looks like part of a time in the words that were left as the task."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile

from phrases.quick_add.english.tasks import LABEL, NAMES_A_DAY, names_a_time, opens_a_task
from phrases.quick_add.items import Choices, TimeReader
from when import find_zone
from when.grammar.slips import DAY_NAMES, LONG_WORDS, LONGEST_WORD, ORDINARY, respelled, slips
from when.grammar.words import MONTHS, WEEKDAYS, normalise

EDGE_WORDS = 4

_TIME_WORDS_IN_FULL = """
today every each next this last other daily nightly weekly monthly yearly hourly fortnight quarterly noon midday night
day days week weeks month months year years hour hours min mins minute seconds weekdays weekends march april june july
august half quarter past until after before starting except oclock eod eow eom am pm eve end mid
christmas xmas easter halloween thanksgiving
first second third one two three four five six seven eight nine ten eleven twelve
"""
_TIME_WORDS = (*LONG_WORDS, *(f"{day}s" for day in DAY_NAMES), *WEEKDAYS, *MONTHS, *_TIME_WORDS_IN_FULL.split())
_JOINERS = ("at", "on", "in", "of", "the", "a", "an", "to", "and", "from", "by")
_MISTYPED_JOINERS = {"a": ("at", "am"), "an": ("am", "in", "on"), "m": ("am", "pm"), "on": ("in",), "in": ("on",)}
_ENDINGS = ("st", "nd", "rd", "th", "am", "pm")
_BEFORE_A_FRIDAY = ("good", "black")
# By themselves these are more often the task's own: "movie night", "call May", "buy one".
_ALSO_THINGS = re.compile(r"night|eve|jan|april|may|june|august|one|first|second|third|day|week|month|year|last|end")
_OWNS_WHAT_FOLLOWS = re.compile(rf"the|an?|my|our|your|his|her|their|good|for|about|with|{LABEL}", re.I)
_HOLDS_A_DAY = re.compile(rf"{'|'.join(DAY_NAMES)}|tomorrow|tonight|today|tmrw")
_IS_A_TIME_ANYWHERE = re.compile(
    r"\b(?:on|this|next) (?:sat|sun)\b|(?<!the )\b(?:sat|sun) (?:about|re|to|for|with|morning|night)\b"
    r"|\b(?:on|this|next) (?:(?!the |a |my )\S+ ){1,3}(?:day|eve)$"
    r"|\b(?:on|this|next) (?:my |\S+['’]s )?(?:birth|pay ?)day$"
    r"|\b(?:m[-/]?w[-/]?f|m ?- ?f|m-th|tu?[-/]?th|tu?/r|sa/su|ma[nñ]ana)\b|\S \S+ \S+ (?:tmo?|tn)$"
    r"|\b(?:twice|thrice|\dx|last thing|all (?:week|month|weekend))$"
    r"|\b(?:moved|changed|rescheduled|postponed) to the \d\d?(?:st|nd|rd|th)\b(?! floor)"
    r"|\b(?:alternate|most|odd|even) (?:day|week|night)s$"
    r"|\b(?:on|at) (?:eid|diwali|passover|hanukkah|ramadan|sunrise|sunset|dawn|dusk)$"
    r"|\bin (?:a )?(?:few|couple(?: of)?|\d[\d.]*) ?(?:m|h|d|mins?|h(?:ou)?rs?|days?|w(?:ee)?ks?|mo(?:nth)?s?)\b",
    re.I,
)
_HOLDS_AN_HOUR = re.compile(
    r"(?:\b(?:at|around|by) ?|@ ?)\d{1,4}(?![\d%]|st|nd|rd|th)|\d ?[ap]\.?m\b|\b\d{1,4}[ap]\b|\d[:;]\d\d"
    r"|\b(?:at|by) (?:noon|midday|midnight|night)\b|\bin the (?:morning|afternoon|evening)\b",
    re.I,
)
_IS_ABOUT_A_DAY = re.compile(r"\b(?:for|of|about|from|the|my|an?|until|till) (?:this |next )?$", re.I)
_COUNTS_FROM_NOW = re.compile(r"\b(?:in|within) (?:\d|an?\b|half|\w+ (?:min|hour|day|week))|from now", re.I)
_REPEATS = re.compile(r"\b(?:every|each) (?:other |\d+ )?(?:\w*day|night|morning|evening|hour|week|month|year)", re.I)


def holds_part_of_a_time(rest: str, first: str, last: str, times: tuple[Choices, ...], reader: TimeReader) -> bool:
    """Whether the words left as the task hold a piece of the time.

    `rest` is what was left between the time that came `first` and the one that came `last`.
    """
    spelled, reading, said = respelled(rest), times[0][0], respelled(f"{first} {last}")
    words = _words(rest)
    if any(map(_is_mistyped, words)) or _IS_A_TIME_ANYWHERE.search(spelled):
        return True
    if (not reading.has_time and _HOLDS_AN_HOUR.search(spelled)) or (
        not reading.schedule.repeats and _REPEATS.search(spelled)
    ):
        return True
    lacks_a_day = not (NAMES_A_DAY.search(said) or _COUNTS_FROM_NOW.search(said) or reading.schedule.repeats)
    if lacks_a_day and any(not _IS_ABOUT_A_DAY.search(spelled[: day.start()]) for day in NAMES_A_DAY.finditer(spelled)):
        return True
    is_set_apart = opens_a_task(rest) and words[0] not in ("of", "for")
    if first and not is_set_apart and (_was_cut_short(words) or _may_be_a_zone(words[0])):
        return True
    edges = [*_tails(words), *(() if is_set_apart else _heads(words))]
    phrases = (f"{first} {mended} {last}" for edge in edges for mended in _mendings(edge))
    return any(reader.times(phrase) not in ((), times) for phrase in dict.fromkeys(phrases))


def may_hold_a_time(text: str) -> bool:
    """Whether a task that would be saved with no time seems to hold one."""
    words = _words(text)
    if not words or names_a_time(text) or any(map(_is_mistyped, words)) or _HOLDS_AN_HOUR.search(text):
        return True
    return bool(_IS_A_TIME_ANYWHERE.search(text)) or (words[-1] not in _JOINERS and _is_of_a_time(words[-1]))


def _words(text: str) -> list[str]:
    return [word.strip(",.;:!()") for word in respelled(text).lower().split()]


@lru_cache(maxsize=4096)
def _is_mistyped(word: str) -> bool:
    """Whether a word is too far from a day's name to mend, and too near to be anything else: "thuesday"."""
    word = re.sub(r"['’]s$", "", word)
    if word in ORDINARY or word.removesuffix("s") in (*LONG_WORDS, "today") or not word.isalnum():
        return False
    if _HOLDS_A_DAY.search(word):
        return True
    return 4 < len(word) <= LONGEST_WORD and any(
        slips(word, day) <= (2 if (len(day) > 6 and word[0] == day[0]) or word.endswith("day") else 1)
        for day in (*DAY_NAMES, "tomorrow", "tonight")
    )


def _may_be_a_zone(word: str) -> bool:
    """Whether a word names a time zone. Everyday words that the zone database also has do not count."""
    return bool(find_zone(word)) and word not in (
        "wet",
        "met",
        "west",
        "east",
        "north",
        "south",
        "act",
        "wake",
        "center",
    )


def _was_cut_short(words: list[str]) -> bool:
    """Whether the task opens with the rest of a time. In "the 5th Friday of March to pay", all before "to" is one."""
    before = list(takewhile(lambda word: word not in ("to", "about", "that"), words))
    is_opening = len(before) < len(words) and len(before) <= 2 * EDGE_WORDS
    return is_opening and any(word not in _JOINERS and (_is_of_a_time(word) or _near(word, False)) for word in before)


def _tails(words: list[str]) -> Iterator[list[str]]:
    for start in range(len(words) - 1, max(0, len(words) - EDGE_WORDS - 1), -1):
        before, edge = words[start - 1], words[start:]
        is_owned = before in _JOINERS or _OWNS_WHAT_FOLLOWS.fullmatch(before)
        if not is_owned or (edge[0] not in _TIME_WORDS and before in ("at", "on", "in") and not edge[0].isdigit()):
            yield edge
    # "Call mom tom at 5" may be Todoist's tomorrow; "call tom" and "talk to tom" are not.
    if len(words) > 3 and words[-1] in ("tom", "tod") and words[-2] not in (*_JOINERS, "with", "for", "about", "uncle"):
        yield ["tomorrow" if words[-1] == "tom" else "today"]


def _heads(words: list[str]) -> Iterator[list[str]]:
    return (words[:end] for end in range(1, min(EDGE_WORDS, len(words) - 1) + 1))


def _mendings(edge: list[str]) -> Iterator[str]:
    """The times that these words would be with one slip mended, or with a small word that was left out."""
    odd = [word for word in edge if not _is_of_a_time(word)]
    has_anchor = any(word not in odd and word not in _JOINERS for word in edge)
    if len(edge) == 2 and "".join(edge) in _TIME_WORDS:
        yield "".join(edge)
    if not odd and has_anchor and not (len(edge) == 1 and _ALSO_THINGS.fullmatch(edge[0])):
        yield from (" ".join([joiner, *edge]) for joiner in ("", "at", "on", "in"))
    for word in edge if len(odd) < 2 else ():
        if word in odd or word in _MISTYPED_JOINERS or re.fullmatch(r"\d+[a-z]+", word):
            for meant in _near(word, has_anchor, follows_on=edge == ["on", word]):
                yield " ".join(meant if each == word else each for each in edge)


def _is_of_a_time(word: str) -> bool:
    return word in _TIME_WORDS or word in _JOINERS or normalise(word)[:1].isdigit() or normalise(word) in _TIME_WORDS


@lru_cache(maxsize=4096)
def _near(word: str, has_anchor: bool, follows_on: bool = False) -> tuple[str, ...]:
    """The time words of which this word may be a slip.

    Too many words lie next to "mon" or "sat", so a short one counts only beside a number or another time word.
    """
    if (word in ORDINARY and not has_anchor) or len(word) > LONGEST_WORD:
        return ()
    if word in _MISTYPED_JOINERS:
        return _MISTYPED_JOINERS[word]
    if numbered := re.fullmatch(r"(\d+)((?![kcm]m$)[a-z]+)", word):
        endings = (each for each in _ENDINGS if slips(numbered[2], each) == 1 or numbered[2] == f"{each}at")
        return tuple(numbered[1] + each for each in endings)
    known = (*_TIME_WORDS, *_JOINERS, *_BEFORE_A_FRIDAY)
    halves = ((word[:cut], word[cut:]) for cut in range(2, len(word)))
    parted = [f"{one} {other}" for one, other in halves if one in known and (other in known or other.isdigit())]
    near = [each for each in known if abs(len(each) - len(word)) <= 1 and slips(word, each) == 1]
    likely = (
        each for each in near if (follows_on if each in _BEFORE_A_FRIDAY else has_anchor or _is_alike(word, each))
    )
    return (*likely, *parted)


def _is_alike(word: str, meant: str) -> bool:
    if meant in ("am", "pm"):
        return bool(re.fullmatch(r"[ap][^aeioty]?|[^aeiu]m|m[ap]|[ap]m.|[ap][^aeiour]m|[^hjsyu][ap]m", word))
    return meant not in _JOINERS and not normalise(meant).isdigit() and (len(meant) > 3 or set(meant) == set(word))
