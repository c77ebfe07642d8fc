"""Separates the words that say when from the words that say what, and declines if that is in doubt."""

import re
from dataclasses import dataclass
from functools import cache

from phrases.folding import fold, pattern
from phrases.quick_add.doubts import FoundTime
from phrases.quick_add.items import TimeReader
from phrases.quick_add.translated.language import Language
from phrases.quick_add.translated.leftovers import looks_like_a_time
from phrases.quick_add.translated.times import phrase_from_word_for_word
from phrases.quick_add.translated.vocabulary import MONTH, PART, UNKNOWN, WEEKDAY, TimePosition, vocabulary_of

MAX_TIME_WORDS = 16
MAX_SEARCHED = 32  # words of a request that could belong to a time; the search grows with their square
MAX_TIMES = 3  # "am Montag … früh … um 8"
MARKS = " ,;:-–—"

_ENDS_A_TIME = re.compile(
    r"(?<!\S)(?!(?:at|on|in|of|the|for|by|and|plus|minus|every|this|from|to|past|during|lasting|usually|starting)$)\S+$"
)
# In "la reunión del lunes" and "la noche de cine", the words say which one, not when.
_DESCRIBES = re.compile(
    rf"(?:of|for|lasting|from|and|plus|,)\b|(?:the |on )*(?:{PART}\b|(?:{MONTH}|weekend|end|start|middle)$)"
)
_CARRIES_ON = re.compile(r"(?:(?:plus|and|to) )?(?:(?!1\b)\d|half|quarter|minus|(?:next|last)\b)")


@dataclass(frozen=True)
class TimesAndWords:
    pieces: list[str]  # the person's own words before, between and after the times
    phrase: str  # all the times in English; empty if there is none
    each: list[str]  # the same one by one


def split_off_times(text: str, language: Language, place: TimePosition, reader: TimeReader) -> TimesAndWords | None:
    """Divides a text into its times and its other words. None if a word could belong to either."""
    words = text.split()
    if sum(_may_be_in_a_time(fold(word), language) for word in words) > MAX_SEARCHED:
        return None
    pieces, phrases = [""], list[str]()
    start = 0
    while start < len(words):
        is_first = not without_linkers(" ".join(pieces), language)
        if not (found := _longest_time(words[start:], language, place, reader, is_first)):
            pieces[-1] = f"{pieces[-1]} {words[start]}".strip()
            start += 1
            continue
        size, english = found
        own, start = words[start : start + size], start + size
        if not is_first and _is_the_tasks_own(pieces, english, language, place):
            return None
        if not is_first and (_may_count_things(own, english, language) or _is_a_second_day(phrases, english)):
            return None
        if not is_first and re.fullmatch(language.also_a_name, own[0].rstrip(MARKS)):
            return None
        if not is_first and pattern(rf"(?:{language.also_an_adjective})(?!\w)").match(fold(" ".join(own))):
            return None
        if _may_run_on(own, english, " ".join(words[start:]), language, is_first) or len(phrases) == MAX_TIMES:
            return None
        phrases.append(english)
        pieces.append("")
    phrase = phrase_from_word_for_word(" , ".join(phrases), language, place) if phrases else ""
    if len(phrases) > 1 and phrase:
        phrase = phrase.replace(" , ", " ")
    return (
        None
        if phrase is None
        else TimesAndWords(pieces, phrase, [phrase_from_word_for_word(each, language, place) or "" for each in phrases])
    )


def times_in(text: str, language: Language, reader: TimeReader) -> list[FoundTime]:
    """The longest runs of words that are times, from left to right, whatever they belong to."""
    words, found = text.split(), list[FoundTime]()
    for start in range(len(words)):
        if start >= (found[-1].end if found else 0) and (time := opening_time(words[start:], language, reader)):
            found.append(FoundTime(start, start + time[0], time[1]))
    return found


def opening_time(words: list[str], language: Language, reader: TimeReader) -> tuple[int, str] | None:
    """How many of the first words are a time, and its phrase in English."""
    words = [word.strip("¿¡!?()") if re.search(r"\d\.$", word) else word.strip("¿¡!?().") for word in words]
    found = _longest_time(words, language, "task", reader, is_first=False)
    return (found[0], phrase_from_word_for_word(found[1], language, "task") or "") if found else None


def _longest_time(
    words: list[str], language: Language, place: TimePosition, reader: TimeReader, is_first: bool
) -> tuple[int, str] | None:
    """How many of the first words are a time, and their English word for word."""
    vocabulary, known = vocabulary_of(language), list[str]()
    for word in words[:MAX_TIME_WORDS]:
        if not _may_be_in_a_time(fold(word), language):
            break
        known.append(fold(word))
    for size in range(len(known), 0, -1):
        folded = " ".join(known[:size]).rstrip(MARKS)
        english = vocabulary.english(folded, is_first and any(map(str.isdigit, folded)))
        is_whole = _ENDS_A_TIME.search(english) and not re.fullmatch(rf"(?:the |of )?{MONTH}|(?:of )?\d+th", english)
        if re.fullmatch(r"the \d+th", english) and not re.search(r"\d", folded):
            continue  # "the first", of anything
        if is_whole and (phrase := phrase_from_word_for_word(english, language, place)) and reader.times(phrase):
            return size, english
    return None


def _may_be_in_a_time(word: str, language: Language) -> bool:
    letters = re.findall(r"[^\W\d]+", word)
    return all(each in _time_words(language) for each in letters) or UNKNOWN not in vocabulary_of(language).english(
        word
    )


@cache
def _time_words(language: Language) -> frozenset[str]:
    vocabulary = vocabulary_of(language)
    in_rules = " ".join(source for source, _ in language.rules).replace("\\", " \\")
    known = [*vocabulary.entries, *vocabulary.short_weekdays, *vocabulary.short_months, fold(in_rules), "a p m"]
    return frozenset(re.findall(r"[^\W\d]+", " ".join(known)))


def _is_the_tasks_own(pieces: list[str], english: str, language: Language, place: TimePosition) -> bool:
    before = fold(pieces[-1])
    if len(pieces) > 1 and re.search(r"\b(?:and|plus)\b", vocabulary_of(language).english(before)):
        return True  # two tasks, each with a part of a time
    if place != "task" and re.match(r"for |lasting |of \d", english) and len(pieces) == 1:
        return False
    if _DESCRIBES.match(english) or pattern(rf"(?<!\S)(?:{language.prepositions})$").search(before):
        return True
    if re.match(r"(?:\d|1[012]) hour(?!.*(?:during|of))", english):
        return True  # "dormir 8 heures"
    last = before.rpartition(" ")[2]
    is_number = re.fullmatch(r"[12]?\d|3[01]|half|quarter|next|last|this", vocabulary_of(language).english(last))
    return bool(is_number) or last.rstrip(".,") in vocabulary_of(language).short_weekdays


def _may_count_things(own: list[str], english: str, language: Language) -> bool:
    """Whether an hour may be a count: "comprar as duas" is "buy both", and only an accent away from "buy at two"."""
    is_bare = re.match(r"at \d+\b(?! (?:hour|plus|minus|during|of|this|\d|[ap]m))", english)
    return bool(is_bare and re.fullmatch(language.also_a_count, " ".join(own[:2]).lower()))


def _is_a_second_day(phrases: list[str], english: str) -> bool:
    """Whether a weekday follows "today" or "tomorrow", and so may be a name: "morgen Frau Freitag anrufen"."""
    return bool(re.fullmatch(WEEKDAY, english) and re.search("today|morrow", " ".join(phrases)))


def _may_run_on(own: list[str], english: str, rest: str, language: Language, is_first: bool) -> bool:
    """Whether the time's last word may be the task's ("a las 3 clientas"), or the task's first may be the time's."""
    rest, vocabulary = fold(rest), vocabulary_of(language)
    if not rest or own[-1].endswith((",", ":")) or rest[0] in MARKS:
        return False
    if pattern(rf"(?:{language.linkers})(?:(?<=')|[ ,:])").match(rest) and not re.match(r"\S+ \d", rest):
        return False
    following = vocabulary.english(" ".join(rest.split()[:2]))
    if _CARRIES_ON.match(following) or rest.split()[0].rstrip(".,") in vocabulary.short_weekdays:
        return True
    is_open = re.search(r"(?<![\d:.])\d+(?:th|\.)?$", english) or pattern(language.also_a_word).fullmatch(fold(own[-1]))
    is_plain = is_first and re.search(r"(?:at|on the|every) \d+(?:th|\.)?$|(?:half|past|to) \d+$", english)
    boundary = pattern(rf"(?:{language.starts_a_task}|{language.prepositions})(?:(?<=')|(?!\w))")
    return bool(is_open and not is_plain and not boundary.match(rest))


def without_linkers(text: str, language: Language) -> str:
    """The text without the words, such as "to" or "about", that lead from a request to its task."""
    text = text.strip(MARKS)
    linker = pattern(rf"(?:{language.linkers})(?:(?<=')|[ ,:]+|$)")
    while match := linker.match(fold(text)):
        text = text[match.end() :].strip(MARKS)
    return text


def tidy_task(text: str, language: Language) -> str | None:
    """The task as one would write it on a list; empty if there is none, and None if it is not a whole, plain task."""
    task = without_linkers(" ".join(text.split()), language)
    folded = fold(task)
    if pattern(language.this).fullmatch(folded):
        return ""
    if looks_like_a_time(task, language) or re.search(r"\?(?!\w)|\w{4}\. ", task):
        return None
    if pattern(rf"(?<!\w)(?:{language.needs_the_model}|{language.unread_times})(?!\w)").search(folded):
        return None
    if pattern(rf"(?<!\S)(?:{language.prepositions})$").search(folded):
        return None
    return as_written(task, language)


def as_written(text: str, language: Language) -> str:
    """The task as one would write it on a list, whatever it holds."""
    task = without_linkers(" ".join(text.split()), language)
    for source, replacement in language.tidy:
        task = re.sub(source, replacement, task, flags=re.I)
    quoted = re.fullmatch(r"[\"“„«'] ?([^\"“”«»]+?) ?[\"”“»']", task)
    return quoted[1] if quoted else task if re.search(r"\w", task) else ""
