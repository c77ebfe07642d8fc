"""Reads a task with its time or its deadline."""

import re
from dataclasses import replace
from functools import partial

from phrases.folding import fold, pattern
from phrases.quick_add.doubts import (
    marked_doubtful,
    may_be_the_subjects_time,
    names_a_clock,
    reading_for_each_time,
    task_with_every_word,
)
from phrases.quick_add.english.deadlines import ON_THE_DAY, can_be_due
from phrases.quick_add.items import NO_TASK, Choices, Doubt, Item, TimeReader, has_passed
from phrases.quick_add.translated.language import Language
from phrases.quick_add.translated.spans import with_only_the_start
from phrases.quick_add.translated.tasks import (
    MARKS,
    MAX_TIME_WORDS,
    TimesAndWords,
    as_written,
    opening_time,
    split_off_times,
    tidy_task,
    times_in,
    without_linkers,
)
from phrases.quick_add.translated.vocabulary import TimePosition

MAX_DEADLINE_MARKS = 3  # in one task


def read_errand(text: str, language: Language, reader: TimeReader, place: TimePosition = "task") -> Item | None:
    """Reads a task with its time, its span or its deadline."""
    text, length = with_only_the_start(text, language)
    item = _with_deadline(text, language, reader, place) or _with_time(text, language, reader, place)
    if item and length:
        return replace(item, times=tuple(tuple(replace(each, length=length) for each in one) for one in item.times))
    return item


def all_or_none_repeat(times: tuple[Choices, ...]) -> bool:
    """Whether all of the times repeat, or none. A mixture is one repeat that was cut in the wrong place."""
    return len({choices[0].schedule.repeats for choices in times}) == 1


def holds_a_second_request(task: str, language: Language) -> bool:
    """Whether the words hold a second request for a reminder."""
    asking = rf"(?<!\w)(?:{language.reminding}|{language.reminder}|{language.alarm})s?(?!\w)"
    return bool(pattern(asking).search(fold(task)))


def _words_and_readings(text: str, language: Language, reader: TimeReader) -> tuple[str, tuple[Item, ...]]:
    found, tidy = times_in(text, language, reader), partial(as_written, language=language)
    return task_with_every_word(text, found, tidy), reading_for_each_time(text, found, tidy, reader)


def _with_time(text: str, language: Language, reader: TimeReader, place: TimePosition) -> Item | None:
    if not (split := split_off_times(text, language, place, reader)) or not split.phrase:
        return None
    task, times = tidy_task(_joined(split.pieces), language), reader.times(split.phrase)
    if task is None or not all_or_none_repeat(times) or holds_a_second_request(task, language):
        return None
    item = Item(task or NO_TASK, times)
    if not (doubt := _doubt(split, language)):
        return item
    words, readings = _words_and_readings(text, language, reader)
    return marked_doubtful(item, doubt, words, readings[:1] if len(split.each) > 1 else ())


def _doubt(split: TimesAndWords, language: Language) -> Doubt | None:
    if sum(map(names_a_clock, split.each)) > 1:
        return "two times"
    for number, phrase in enumerate(split.each):
        words_before = without_linkers(" ".join(filter(None, split.pieces[: number + 1])), language)
        after = " ".join(split.pieces[number + 1 :])
        if may_be_the_subjects_time(phrase, words_before, language.signs, follows_a_time=number > 0, words_after=after):
            return "time of the subject"
    return None


def _joined(pieces: list[str]) -> str:
    return " ".join(piece.strip(MARKS) for piece in pieces)


def _with_deadline(text: str, language: Language, reader: TimeReader, place: TimePosition) -> Item | None:
    """Reads a task with a deadline. "Pay by Friday" rings on that day; "tomorrow, to pay by Friday" names both."""
    if not (found := _deadline_in(text, language, reader)):
        return None
    rest, due = found
    if (task := tidy_task(rest, language)) and not holds_a_second_request(task, language):
        return Item(task, (due,), leads=ON_THE_DAY)
    item = _with_time(rest, language, reader, place)
    if not item or item.task == NO_TASK or len(item.times) > 1:
        return None
    if due[0].schedule.repeats or has_passed(due, reader.now):
        return None
    if item.times[0][0].schedule.repeats:  # then "bis Freitag" is the end of the repeat
        ended = reader.times(f"{item.times[0][0].phrase} until {due[0].phrase}")
        return replace(item, times=ended) if ended and not item.doubt else None
    rings, is_due = item.times[0][0].schedule.start, due[0].schedule.start
    is_later = rings < is_due if due[0].has_time else rings.date() < is_due.date()
    return (
        replace(item, due=due)
        if is_later
        else marked_doubtful(item, "two times", _words_and_readings(text, language, reader)[0])
    )


def _deadline_in(text: str, language: Language, reader: TimeReader) -> tuple[str, Choices] | None:
    """The text without its deadline and the words that mark it as one, and the deadline."""
    folded, cuts = fold(text), []
    opening, closing = rf"(?<!\S)(?:(?:{language.due}) ?:? )+", rf",? (?:{language.due_last})(?![\w'])"
    for mark in list(pattern(opening).finditer(folded))[:MAX_DEADLINE_MARKS]:
        words = text[mark.end() :].split()
        if words and re.fullmatch(r"\d\d?", words[0]) and not opening_time(words, language, reader):  # "до 5"
            is_an_hour = len(words) == 1 or opening_time(words[1:], language, reader)
            words = [*language.at.format(words[0]).split(), *words[1:]] if is_an_hour else []
        if time := opening_time(words[:MAX_TIME_WORDS], language, reader):
            after = " " + " ".join(words[time[0] :])
            repeated = pattern(closing).match(fold(after))
            cuts.append((text[: mark.start()], time[1], after[repeated.end() if repeated else 0 :]))
    if last := pattern(closing).search(folded):
        words = text[: last.start()].split()
        times = (each for each in times_in(text[: last.start()], language, reader) if each.end == len(words))
        cuts += [(" ".join(words[: each.start]), each.phrase, text[last.end() :]) for each in times]
    for before, phrase, after in cuts:
        is_a_length = re.match(r"(?:in |for )?[\d.]+ (?:sec|min|hour|day|week|month)", phrase)
        if not is_a_length and can_be_due(due := reader.times(phrase)):
            return f"{before.rstrip(MARKS)} {after.strip(MARKS)}".strip(), due[0]
    return None
