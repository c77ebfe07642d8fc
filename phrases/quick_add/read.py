"""Quick add's way in: reads new items in the turn's language or in English."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import replace
from datetime import datetime

from phrases.folding import fold, pattern
from phrases.quick_add.doubts import DoubtSigns, in_final_form, open_hours_as_choices
from phrases.quick_add.english import parser as english
from phrases.quick_add.english.marks import Marks, without_marks
from phrases.quick_add.english.signs import SIGNS
from phrases.quick_add.items import NO_TASK, Add, Item, TimeReader
from phrases.quick_add.translated.language import Language
from phrases.quick_add.translated.leftovers import NAMES_A_MOMENT, looks_like_a_time
from phrases.quick_add.translated.lists import read_list_items
from phrases.quick_add.translated.requests import (
    read_request,
    read_timed_task,
    without_courtesies,
    without_request_words,
)
from phrases.quick_add.translated.tasks import split_off_times, tidy_task
from phrases.quick_add.translated.vocabulary import language_codes, language_of, vocabulary_of
from wording.catalogue import current_locale

LONGEST_FOREIGN_REQUEST = 200

_COMMAND = re.compile(r"/remind(?:me)?(?:@\w+)? +(.+)", re.I)


def read_add(
    message: str,
    now: datetime,
    day_first: bool | None = None,
    *,
    usernames: Collection[str] = (),
    long_marks: Collection[str] = (),
) -> Add | None:
    """Reads a message that asks for new items, such as "remind me to…" or "add milk to the list"."""
    reader = TimeReader(now, day_first)
    return _all_settled(_request(message, reader, usernames, long_marks), reader)


def _request(message: str, reader: TimeReader, usernames: Collection[str], long_marks: Collection[str]) -> Add | None:
    def english_reading() -> Add | None:
        return english.read_add(message, reader.now, reader.day_first, usernames=usernames, long_marks=long_marks)

    if not (language := language_for(message)):
        return english_reading()
    message = unicodedata.normalize("NFC", message)
    if command := _COMMAND.fullmatch(message.strip()):
        return _commanded(command[1], english_reading(), language, reader)
    lines = [line for line in message.splitlines() if without_courtesies(line, language)]
    marked = (without_marks(line, usernames, long_marks, language.prepositions) for line in lines)
    each_line = [[marks.on(item) for item in _items(line, marks, language, reader)] for line, marks in marked]
    if lines and all(each_line):
        items = tuple(item for line in each_line for item in line)
        return Add(items) if len(items) <= english.MAX_ITEMS else None
    request = english_reading()
    return None if request and misreads_a_foreign_time(request, message, language) else request


def read_timed_note(message: str, now: datetime, day_first: bool | None = None) -> Add | None:
    """Reads a task and a time with no "remind me". That could be a question or an order, so it is a last resort."""
    reader, language = TimeReader(now, day_first), language_for(message)
    if language and "?" not in message and "\n" not in message.strip():
        item = read_timed_task(without_courtesies(message, language), language, reader)
        if item and item.task != NO_TASK:
            return _all_settled(Add((item,)), reader)
    note = english.read_timed_note(message, now, day_first)
    return (
        None if note and language and misreads_a_foreign_time(note, message, language) else _all_settled(note, reader)
    )


def checked_for_doubts(item: Item, reader: TimeReader) -> Item:
    """The item once it has been checked against the signs of doubt in English and in the turn's language."""
    return in_final_form(item, _signs(), reader)


def with_other_meanings(item: Item, reader: TimeReader) -> Item:
    """Adds to an item that the model read any other meaning of its times, for the person to choose from."""
    return open_hours_as_choices(item, _signs(), reader)


def _signs() -> tuple[DoubtSigns, ...]:
    language = language_of(current_locale().language)
    return (SIGNS, language.signs) if language else (SIGNS,)


def _all_settled(request: Add | None, reader: TimeReader) -> Add | None:
    return request and replace(request, items=tuple(checked_for_doubts(item, reader) for item in request.items))


def foreign_time(message: str, now: datetime, code: str | None) -> str:
    """The one time of a message, in English. Empty if in doubt.

    `code` is the language that it seems to be in. In any other, only a request for a reminder is read, since
    "a las 17:00" alone would do for several languages, and for some unknown ones.
    """
    text, reader, found = unicodedata.normalize("NFC", message), TimeReader(now), set[str]()
    for language in filter(None, map(language_of, language_codes())) if len(text) <= LONGEST_FOREIGN_REQUEST else ():
        plain = without_courtesies(text, language)
        before, body = "", without_request_words(plain, language.remind, language, reader)
        if not body and (asks := pattern(rf"(?<!\w)(?:{language.reminding})(?!\w)").search(fold(plain))):
            before, body = plain[: asks.start()], plain[asks.end() :]
            before, body = (before, body) if body.strip() else ("", before)  # "…, me lembra?"
        body = body or (plain if code and language is language_of(code) else "")
        split = split_off_times(body, language, "task", reader) if body else None
        rest = " ".join([before, *split.pieces]) if split else ""
        if split and split.phrase and tidy_task(rest, language) is not None:
            found.add(split.phrase)
    return found.pop() if len(found) == 1 else ""


def _commanded(request: str, as_english: Add | None, language: Language, reader: TimeReader) -> Add | None:
    """Reads the words after /remind, in whichever language takes more of them as the time."""
    errand = without_courtesies(request, language)
    item = read_request(request, language, reader) or read_timed_task(errand, language, reader)
    readings = [Add((item,))] if item else []
    if not as_english:
        return readings[0] if readings else None
    if not any(looks_like_a_time(each.task, language) for each in as_english.items):
        readings.append(as_english)
    return min(readings, key=lambda reading: sum(len(each.task) for each in reading.items), default=None)


def language_for(message: str) -> Language | None:
    """The vocabulary to read a message with. None in English, and for a message that is too long."""
    return language_of(current_locale().language) if len(message) <= english.MAX_MESSAGE_LENGTH else None


def _items(line: str, marks: Marks, language: Language, reader: TimeReader) -> list[Item]:
    if item := read_request(line, language, reader):
        return [item]
    text = without_courtesies(line, language)
    is_asked = "?" in line and line.lstrip("¿ ").startswith(text)  # with no "can you"
    if not is_asked and (items := read_list_items(text, language)):
        return items
    # A mark says that it is a to-do, as in English.
    item = read_timed_task(text, language, reader) if marks != Marks() and "?" not in line else None
    return [item] if item and item.task != NO_TASK else []


def misreads_a_foreign_time(request: Add, message: str, language: Language) -> bool:
    """Whether an English reading took a word of the other language wrongly, as "morgen" in "Alarm 6:30 morgen"."""
    tasks = [item.task for item in request.items]
    if re.search(r"\d (?:est|ist) \w", message):  # a verb, and no zone
        return any(choices[0].fixed_zone for item in request.items for choices in item.times)
    if pattern(rf"(?:{language.alarm}|{language.timer})\b").match(fold(message)):  # it may not be English at all
        return any(looks_like_a_time(task, language) for task in tasks)
    return any(NAMES_A_MOMENT.search(vocabulary_of(language).english(fold(task))) for task in tasks)
