"""Reads what may stand around a request: nagging, importance and how long before to ring."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta

from phrases.folding import fold, pattern
from phrases.quick_add.english.reminders import with_leads, with_nagging
from phrases.quick_add.items import Item
from phrases.quick_add.translated.language import Language
from phrases.quick_add.translated.times import english_time_phrase
from when import read_duration

Read = Callable[[str], Item | None]

_BREAK = r"(?: ?[,.;:!]+ | ?[–—] ?| - | \()"


def with_extras(text: str, language: Language, read: Read) -> Item | None:
    """Reads the text with `read`, and adds the nagging, importance and notice that it asks for.

    If the text cannot be read without those words, it is read whole.
    """
    rest = without_importance(text, language)
    is_important = rest != text
    if nagging := _nagging_in(rest, language):
        rest = rest[: nagging.start()]
        is_important |= rest != (rest := without_importance(rest, language))
    notice = _notice_in(rest, language)
    rest = rest[: notice[0]] if notice else rest
    item = read(rest) if rest != text else None
    if item and item.times and notice:
        item = with_leads(item, [notice[1]])
    if item and item.times and nagging:
        every = nagging["every"] or nagging["then"]
        item = with_nagging(item, _length(every, language) if every else None, is_named=bool(every))
    if item and (item.times or not (notice or nagging)):
        return replace(item, escalate=is_important)
    return read(text)


def without_importance(text: str, language: Language) -> str:
    important, it_is = f"(?:{language.important})", f"(?:{language.it_is}) "
    if opening := pattern(rf"(?:{it_is})?{important}(?:{_BREAK}| (?={language.reminding}))").match(fold(text)):
        return text[opening.end() :]
    joined = rf"(?:(?:{language.conjunction}) )?"
    closing = rf"(?:{_BREAK}{joined}(?:{it_is})?| (?P<run_on>{joined}{it_is})|(?<=\d) |(?<=\dh) ){important}\)?$"
    match = pattern(closing).search(folded := fold(text))
    # In "tell Ana that it is important", the words belong to the task.
    is_reported = (
        match and match["run_on"] and pattern(rf"(?:{language.signs.clause})$").search(folded[: match.start()])
    )
    return text[: match.start()] if match and not is_reported else text


def _nagging_in(text: str, language: Language) -> re.Match[str] | None:
    joined = rf"(?:{_BREAK}| )(?:(?:{language.conjunction}) )?"
    every = rf"(?:{language.every}) [\w ]{{1,30}}?"
    nag = rf"(?:{language.nag})(?: (?P<every>{every}))?(?: (?:{language.nag_last}))?(?:,? (?:{language.until}) ?.*)?"
    return pattern(rf"{joined}(?:{nag}|(?:(?P<then>{every}),? )?(?:{language.until_done}))$").search(fold(text))


def _notice_in(text: str, language: Language) -> tuple[int, timedelta] | None:
    """Where ", remind me an hour before" starts, and how long that is."""
    asking = rf"(?:{_BREAK}| )(?:(?:{language.conjunction}) )?(?:{language.reminding}) "
    match = pattern(asking + language.notice.replace("{length}", r"(?P<length>[\w' ]{1,30}?)") + "$").search(fold(text))
    length = match and _length(match["length"], language)
    return (match.start(), length) if match and length else None


def _length(folded: str, language: Language) -> timedelta | None:
    phrases = (
        english_time_phrase(each, language, "timer") for each in (folded, f"1 {folded}")
    )  # "за час" leaves out the one
    return next(filter(None, (read_duration(phrase) for phrase in phrases if phrase)), None)
