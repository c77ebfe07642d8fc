"""Reads a reminder for someone else: "remind Alex about pickup at 3, and tell me if it isn't done"."""

import re
import unicodedata
from datetime import datetime

from phrases.folding import fold, pattern
from phrases.quick_add.english.parser import MAX_MESSAGE_LENGTH, bare
from phrases.quick_add.english.reminders import read_errand
from phrases.quick_add.english.tasks import opening_time
from phrases.quick_add.items import NO_TASK, ForMember, TimeReader
from phrases.quick_add.read import checked_for_doubts, language_for
from phrases.quick_add.translated import errands
from phrases.quick_add.translated.language import Language
from phrases.quick_add.translated.requests import without_courtesies

_REQUEST = re.compile(
    r"remind (?!(?:me|us|to|about)\b)(?P<name>@?[\w'’-]+),? (?P<rest>.+?)"
    r"(?:[,.;]? (?:and )?(?:please )?(?:tell me|let me know|notify me|warn me|alert me) if "
    r"(?:it|that|he|she|they|(?P=name))(?:['’]s not|['’]re not| (?:is|has|have|does|do|are) ?(?:n['’]?t|not))"
    r"(?: (?:been |get )?(?:done|do|finished)(?: it| so)?)?(?P<told>)(?: (?P<by>(?:by|within|after|in) .+?))?)?",
    re.I,
)
_ASKS_FOR_MORE = re.compile(r"\b(?:if|unless|remind|tell me|let me know)\b", re.I)


def read_for_member(message: str, now: datetime, day_first: bool | None = None) -> ForMember | None:
    """Reads "remind Alex to…". The caller checks that the word after "remind" is a member's name."""
    if len(message) > MAX_MESSAGE_LENGTH:
        return None
    reader, language = TimeReader(now, day_first), language_for(message)
    found = (_translated(message, language, reader) if language else None) or _english(message, reader)
    if not found or found.item.task == NO_TASK or found.item.leads or found.item.due or len(found.item.times) != 1:
        return None
    return ForMember(found.names, checked_for_doubts(found.item, reader), found.told_by)


def name_forms(name: str) -> tuple[str, ...]:
    """A person's name as typed, then what it may be without its ending: "Саше" is "Саша"."""
    endings = language.name_endings if (language := language_for(name)) else ()
    return tuple(dict.fromkeys([name, *(re.sub(ending, plain, name) for ending, plain in endings)]))


def _english(message: str, reader: TimeReader) -> ForMember | None:
    match = _REQUEST.fullmatch(bare(message))
    if not match or _ASKS_FOR_MORE.search(match["rest"]):
        return None
    phrase, rest = opening_time(match["rest"], reader)
    item = read_errand(rest, reader, phrase)
    told_by = None if match["told"] is None else match["by"] or ""
    return ForMember((match["name"],), item, told_by) if item else None


def _translated(message: str, language: Language, reader: TimeReader) -> ForMember | None:
    text = without_courtesies(unicodedata.normalize("NFC", message), language)
    opening = language.remind_other.replace("{name}", r"(?P<name>@?[\w-]+)")
    closing = rf"(?P<told>[,.;]? (?:(?:{language.conjunction}) )?(?:{language.tell_me}))?"
    if not (match := pattern(rf"{opening},? (?P<rest>.+?){closing}").fullmatch(fold(text))):
        return None
    name, item = (
        text[slice(*match.span("name"))],
        errands.read_errand(text[slice(*match.span("rest"))], language, reader),
    )
    return ForMember(name_forms(name), item, "" if match["told"] else None) if item else None
