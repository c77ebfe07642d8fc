"""Puts a time into the English that `when` reads, or declines it. Every number must get a role.

Besides plain English, a language's words may stand for:

    at       only before a clock time ("um", "a las")    for     before a clock time, a date or a length
    hr       only a length ("Stunde")                    hour    a length or a clock time ("heure")
    oclock   only a clock time ("Uhr")                   plus    an "and" that may add minutes ("y cuarto")
    minus    "menos cuarto"                              during  makes an adverb of a part of the day ("abends")
    lasting  "durante"                                   usually "le lundi", which may or may not repeat
    by       a last moment, or the end of a repeat
"""

import re

from phrases.quick_add.translated.clocks import with_clocks
from phrases.quick_add.translated.language import Language, Rules
from phrases.quick_add.translated.vocabulary import (
    MONTH,
    PART,
    UNIT,
    UNKNOWN,
    WEEKDAY,
    TimePosition,
    apply_rules,
    vocabulary_of,
)
from when.grammar.words import MONTHS

_TERM = rf"[\d.]+ {UNIT}(?: and a half)?"
_LENGTH = rf"{_TERM}(?:(?: ,| and| plus)? {_TERM})*"


def _date(match: re.Match[str]) -> str:
    day, month, year = int(match["day"]), int(match["month"]), match.groupdict().get("year") or ""
    return f"{day}th {MONTHS[month - 1]} {'20' * (len(year) == 2)}{year}".strip() if 1 <= month <= 12 else match[0]


def _length(match: re.Match[str]) -> str:
    """Joins a length's words by "~", so that no later rule takes its numbers for a date or a clock time."""
    words = re.sub(r" (?:,|and|plus)(?= \d)", "", match["length"].replace("hour", "hr"))
    return match[0].replace(match["length"], words.replace(" ", "~"))


_LENGTHS: Rules = (
    (r"(\d+),(\d\d?)(?= (?:hr|hour|min|day))", r"\1.\2"),
    (r"(?:1 )?quarter (?:of )?(?:1 )?(?:hr|hour)", "15 min"),
    (r"3 15 min", "45 min"),
    (r"(?:1 )?half (?:1 )?(?:hr|hour)|1/2 (?:hr|hour)", "30 min"),
    (r"(?:1 )?half (?:1 )?min", "30 sec"),
    (r"(?:1 )?half year", "6 month"),
    (r"((?:in|every|lasting) \d+ (?:hr|hour)|\d+ hr|\d+ min) (?:and|plus) half(?! \d)", r"\1 and a half"),
    (r"((?:in|every|lasting) \d+ (?:hr|hour)|\d+ hr) (?:and|plus) (?:1 )?quarter", r"\1 15 min"),
    (rf"((?:in|every|lasting) \d+ (?:hr|hour)(?: plus)? \d\d)(?! {UNIT})", r"\1 min"),
    (r"in (\d+) day (?:and|plus) half", UNKNOWN),
    (rf"(?:in|every|lasting) (?P<length>{_LENGTH})", _length),
    (rf"(?P<length>{_LENGTH}) (?:from now|(?:after|from) (?:today|tomorrow|{WEEKDAY}))", _length),
    (rf"(?P<length>(?=[\d.]+ (?:hr|day|week|month)){_LENGTH})", _length),
)
_DATES: Rules = (
    (r"(?:the )?(?P<day>\d\d?)([./-])(?P<month>\d\d?)\2(?P<year>\d{4}|\d\d)", _date),
    (r"(?<!\bat )(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?: (?P<year>20\d\d))?", _date),
    (r"(?<!\bat )(?P<day>\d\d?)/(?P<month>\d\d?)", _date),
    (r"(?:the|on) (?P<day>\d\d?)[.-](?P<month>\d\d?)(?! hour| oclock)", _date),
    (r"(?<!\bat )(?P<day>\d\d?)(?:\.|-)(?P<month>\d|\d\d(?= at \d| \d\d?:))(?! hour| oclock)", _date),
    (
        r"(?<!\bat )(?P<day>\d\d?) of (?:the )?(?P<month>\d\d?)(?: of (?:the )?(?P<year>20\d\d))?(?! hour| oclock)",
        _date,
    ),
    (r"(\d\d?)\.", r"\1th"),
    (rf"(?<!\bat )(?<!plus )(?<!minus )(?<!oclock )(\d\d?)(?:th)? (?:of )?(?:the month of )?({MONTH})", r"\1th \2"),
    (rf"(?<!th )({MONTH}) (\d\d?)(?:th)?(?! hour| oclock| [ap]m)", r"\2th \1"),
    (rf"({MONTH})(?: ,| of)?(?: the)?(?: year)? (20\d\d)(?:th)?(?: year)?", r"\1 y\2"),
    (r"(?:the )?day (\d\d?)(?:th)?(?! hour| oclock)", r"the \1th"),
    (r"(the|every) (\d\d?)(?! hour| oclock| [ap]m| min)", r"\1 \2th"),
    (rf"({WEEKDAY}(?: ,)?) (?!1$)(\d\d?)(?= at \d|$)", r"\1 the \2th"),  # a last "one" is the task's article
    (r"(\d\d?th) (and|plus|,) (\d\d?)(?= of (?:every|the) month)", r"\1 \2 \3th"),
    (r"(?<!\bat )(\d\d?)(?= of (?:every|this) month)", r"\1th"),
)
_ORDER: Rules = (
    (rf"({WEEKDAY}|weekend|week|month|year) next(?! week| month| year| {WEEKDAY})", r"next \1"),
    (rf"usually (?=next |{WEEKDAY} (?:, |the |of )*(?:\d+th|next|this))(\S+)", r"\1"),
    (rf"(?:from |of |on |every )?({WEEKDAY}) (?:to|at|by|on|for|until) ({WEEKDAY})", r"\1~to~\2"),
    (rf"every (?:the )?2th ({WEEKDAY}|day|week|month)(?! (?:of|in) )", r"every other \1"),
    (rf"every (?:the )?[3-5]th {WEEKDAY}(?! (?:of|in) )", UNKNOWN),
    (r"every the", "every"),
    (r"this the", "the"),
    (rf"(this {PART}|today|tomorrow) (?:of|on) (?=today|tomorrow)(\S+)", r"\1 \2"),
    (r"(?:of|in) (?:the )?month of", "of"),
    (r"(?:of|in) (?:the )?month", "of~the~month"),
    (rf"(?:of|in) (?:the )?(?=(?:every|this|next) (?:month|year)|{MONTH})(\S+)", r"of~\1"),
    (r"(end|start|middle) (?:of )?(?:the )?(?=week|month|year|this|next)(\S+)", r"\1~of~\2"),
    (rf"(?:the )?(\d\d?th)(?! {MONTH}| {WEEKDAY})", r"the~\1"),
    (r"(?:during|in|of) (?:the )?((?:early |late )?" + PART + ")", r"in~the~\1"),
    (r"(?:on |in )?every weekend", "on~weekends"),
)

_MAY_BE_A_LENGTH = {
    # "faire 1h de sport"
    "task": rf"(?<!\bat )(?<!\bin )(?<!every )(?<!lasting )(?<!\S)[1-6] hour(?!.*(?:{PART}|[ap]m))",
    "alarm": r"\bof \d+ hour$",  # "une alarme de 2 heures"
}
_HAS_NO_ROLE = re.compile(
    rf"(?<!\S)(?:(?!\d{{4}}-)[\d./-]+|usually|minus|half|quarter|oclock|(?<!every )(?:hour|hr|min|sec)|{UNKNOWN})(?!\S)"
)
# "Tomorrow at 2 at night" is one night to some people, and the next to others.
_IS_AFTER_MIDNIGHT = re.compile(rf"(?=.*(?:morrow|{WEEKDAY}\b|\dth))(?=.*\bnight)(?=.*(?:at|past|to)~[1-5]\b(?!~min))")
_IS_A_LENGTH = re.compile(r"(?:^|for |of |lasting )[\d.]+~\S+(?!\S| from| after)")


def english_time_phrase(
    folded: str, language: Language, place: TimePosition, with_short_weekdays: bool = True
) -> str | None:
    """Puts folded words into the English phrase that `when` reads. None if they are no time."""
    return phrase_from_word_for_word(vocabulary_of(language).english(folded, with_short_weekdays), language, place)


def phrase_from_word_for_word(words: str, language: Language, place: TimePosition) -> str | None:
    """Turns word-for-word English into a phrase that `when` reads. None if a word has no role in it."""
    if UNKNOWN in words or (place in _MAY_BE_A_LENGTH and re.search(_MAY_BE_A_LENGTH[place], words)):
        return None
    if place == "timer":
        words = re.sub(r"^(?:(?:for|of|at|in|on|lasting) )*(?=[\d.,/]+ (?!oclock)|half|quarter)", "in ", words)
    text = apply_rules(apply_rules(words, _LENGTHS), _DATES)
    if place == "alone":
        text = apply_rules(text, ((rf"(\d+th {MONTH}) ([1-6]\d)$", r"\1 y20\2"),)).replace("usually ", "")
    text = apply_rules(with_clocks(text, language, place), ((rf"(?P<length>{_LENGTH})", _length), *_ORDER))
    repeats = bool(re.search(r"every|(?<!min)~to~|weekends|workdays", text))
    if _HAS_NO_ROLE.search(text) or _IS_AFTER_MIDNIGHT.match(text):
        return None
    is_a_span = re.search(r"at~\S+ (?:in~the~\S+ |[ap]m )?(?:for|lasting) [\d.]+~(?:hr|min)\S*$", text)
    if place == "task" and _IS_A_LENGTH.search(text) and not (is_a_span or (repeats and _outlasts_a_ring(text))):
        return None  # "correr durante 30 minutos" is the task's length
    if "by" in text.split() and not repeats and place != "alone":
        return None  # a deadline, or the task's own end
    text = re.sub(r"\b(?:for|lasting) (?=[\d.]+~)", "for~", text)
    plain = {"plus": "and", "by": "until" if repeats else "", "hr": "hour"}
    kept = (word for word in text.split() if word not in ("the", "of", "on", "at", "for"))
    text = " ".join(plain.get(word, word) for word in " ".join(kept).replace("~", " ").split())
    text = re.sub(r"\by(?=20\d\d)|\bin (?=this|next|every|workdays|weekend)", "", text)
    return " ".join(text.split()).strip(" ,") or None


def _outlasts_a_ring(text: str) -> bool:
    return bool(re.search(r"every (?:[\d.]+~)?(?:min|hr|hour)|(?:for|lasting) \d+~(?:day|week|month)", text))
