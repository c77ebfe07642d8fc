"""Reads a request for a reminder, an alarm or a timer."""

import re
from dataclasses import replace

from phrases.folding import fold, pattern
from phrases.quick_add.english.reminders import alarm_times, with_nagging
from phrases.quick_add.items import Item, TimeReader
from phrases.quick_add.translated.errands import all_or_none_repeat, holds_a_second_request, read_errand
from phrases.quick_add.translated.extras import with_extras
from phrases.quick_add.translated.language import Language
from phrases.quick_add.translated.tasks import MARKS, split_off_times, tidy_task, without_linkers
from phrases.quick_add.translated.vocabulary import TimePosition

MAX_LABEL_WORDS = 2

_EMOJI = re.compile(r" ?[\u2190-\u2bff\U0001f000-\U0001faff\ufe0f\u200d]+$")
# Nobody who uses the 24-hour clock sets an alarm for "6:45" and means the evening.
_SURELY_MORNING = re.compile(r"\bat (?:[6-9]|1[01]|5(?!:00)):\d\d continental")


def without_courtesies(text: str, language: Language) -> str:
    text = re.sub(r"^[¿¡\s]+|[^\w\"”“»')%€$+]+$", "", " ".join(text.split()))
    for source in (rf",? ?(?<!\w)(?:{language.please})(?![\w'-]),?", rf"^ ?(?:(?:{language.courtesies})[,!.]? [¿¡]?)+"):
        for match in reversed(list(pattern(source).finditer(fold(text)))):
            text = f"{text[: match.start()]} {text[match.end() :]}"
        text = " ".join(text.split())
    return text.strip(MARKS + ".!?¿¡")


def read_request(line: str, language: Language, reader: TimeReader) -> Item | None:
    """Reads one line as a request for a reminder, an alarm or a timer."""
    text = without_courtesies(line, language)
    return with_extras(
        text, language, lambda rest: _request(without_courtesies(rest, language), line, language, reader)
    )


def read_timed_task(text: str, language: Language, reader: TimeReader) -> Item | None:
    """Reads a task and its time with no words that ask: "Friseur Donnerstag 15 Uhr"."""
    return with_extras(text, language, lambda rest: read_errand(without_must(rest, language), language, reader))


def without_must(text: str, language: Language) -> str:
    """The text without an opening such as "I have to"."""
    opening = pattern(rf"(?:{language.must})(?:(?<=')|:? )").match(fold(text))
    return text[opening.end() :] if opening else text


def _request(text: str, line: str, language: Language, reader: TimeReader) -> Item | None:
    if nag := pattern(rf"(?:{language.nag}) (?!{language.until})").match(fold(text)):
        item = without_request_words(text, language.remind, language, reader) is None and read_errand(
            text[nag.end() :], language, reader
        )
        if item:
            return with_nagging(item, None, is_named=False)
    if (body := without_request_words(text, language.wake, language, reader)) is not None:
        return _wake(body, language, replace(reader, waking=True))
    if (body := without_request_words(text, language.remind, language, reader)) is not None:
        item, emoji = read_errand(body, language, reader), _EMOJI.search(line)
        # After a time an emoji is decoration. After a task it may be the task: "comprar 🥛".
        is_the_tasks = item and emoji and line[: emoji.start()].endswith(item.task.rpartition(" ")[2])
        return replace(item, task=item.task + emoji[0]) if item and emoji and is_the_tasks else item
    asks_whether = "?" in line and line.lstrip("¿ ").startswith(text)  # with no "can you"
    return None if asks_whether else _with_a_noun(text, language, reader)


def without_request_words(text: str, frames: tuple[str, ...], language: Language, reader: TimeReader) -> str | None:
    """The text without the words that ask. Only a time may stand before those."""
    for frame in frames:
        source = frame.replace(" …", r"(?:(?<=')|[ ,:]+|$)(.*?)")
        if match := pattern(rf"(?:(.+?),? )??(?:(?:{language.courtesies}) )*?{source}").fullmatch(fold(text)):
            before, *rest = (text[slice(*match.span(group))] for group in range(1, len(match.groups()) + 1))
            if not before or _is_a_time(before, language, reader):
                return " ".join([f"{before}," if before else "", *rest]).strip()
    return None


def _is_a_time(text: str, language: Language, reader: TimeReader) -> bool:
    split = split_off_times(text, language, "task", reader)
    return bool(split and split.phrase and not any(split.pieces))


def _wake(body: str, language: Language, reader: TimeReader) -> Item | None:
    split = split_off_times(body, language, "alarm", reader)
    times = alarm_times(split.phrase, reader) if split and split.phrase and not any(split.pieces) else ()
    return Item(language.alarm.partition("|")[0].capitalize(), times) if times else None


def _with_a_noun(text: str, language: Language, reader: TimeReader) -> Item | None:
    """Reads a request by its noun: "set an alarm for 7", "a 5 minute pizza timer", "create a reminder to…"."""
    nouns = f"(?P<reminder>{language.reminder})|(?P<alarm>{language.alarm})|(?P<timer>{language.timer})"
    match = pattern(
        rf"(?:(?:(?P<first>.+?),? )??(?P<make>{language.make}) )?(?P<before>.*?)(?<![\w-])(?:{nouns})"
        rf"(?: (?:{language.make_last})(?=[,:]))?(?:[ ,:]+(?P<after>.*?))??(?: (?P<last>{language.make_last}))?"
    ).fullmatch(fold(text))
    if not match:
        return None
    first, before, after = (text[slice(*match.span(name))] for name in ("first", "before", "after"))
    kind = next(name for name in ("reminder", "alarm", "timer") if match[name])
    place: TimePosition = "timer" if kind == "timer" else "alarm"
    opening = _before_the_noun(before, bool(match["make"] or match["last"]), language, place, reader)
    if not opening or (first and not _is_a_time(first, language, reader)):
        return None
    time, label = opening
    body = " ".join([*(f"{each}," for each in (first, time) if each), after])
    if kind == "reminder":
        item = None if label else read_errand(body, language, reader, place)
        return None if item and _may_exist(item, before, after, language) else item
    return _alarm(text[slice(*match.span(kind))], label, body, language, place, reader)


def _may_exist(item: Item, before: str, after: str, language: Language) -> bool:
    """Whether the words may be about a stored reminder, as in "Erinnerung für morgen stornieren"."""
    if pattern(rf"(?<!\S)(?:{language.my}) ").search(fold(before)):
        return True
    is_called_so = pattern(rf"(?:{language.the}) ?").fullmatch(fold(before)) and after.startswith(item.task)
    earlier_words = "" if before else "(?:.* )?"  # after "a reminder", the task may well end in "cancel"
    return bool(is_called_so or pattern(f"{earlier_words}(?:{language.changes})").fullmatch(fold(item.task)))


def _before_the_noun(
    text: str, is_made: bool, language: Language, place: TimePosition, reader: TimeReader
) -> tuple[str, str] | None:
    """The time and the label in "a 5 minute pizza". None where the words point at one that exists."""
    article = pattern(rf"(?<!\S)(?:(?P<a>{language.a})|{language.the})(?:(?<=')| )").search(fold(text))
    earlier, rest = (text[: article.start()].strip(), text[article.end() :]) if article else ("", text)
    if earlier and (place == "timer" or not _is_a_time(earlier, language, reader)):
        return None  # "add 5 minutes to the timer"
    if (article and not article["a"] and not is_made) or not (split := split_off_times(rest, language, place, reader)):
        return None
    *others, label = split.pieces
    if any(others) or " " in label or (label and not (article and article["a"])):
        return None
    return f"{earlier} {rest.strip().removesuffix(label)}".strip(), label


def _alarm(
    noun: str, label: str, body: str, language: Language, place: TimePosition, reader: TimeReader
) -> Item | None:
    if not (split := split_off_times(body, language, place, reader)) or not split.phrase:
        return None
    names = [label]
    for number, piece in enumerate(piece.strip(MARKS) for piece in split.pieces):
        called = pattern(language.named).fullmatch(fold(piece))
        name = piece[slice(*called.span(called.lastindex or 0))] if called else without_linkers(piece, language)
        is_a_label = number == 0 and len(piece.split()) <= MAX_LABEL_WORDS
        if piece and name == piece and not is_a_label:
            return None  # it may say what to do with an alarm that exists
        names.append(name)
    purpose = tidy_task(" ".join(names), language)
    reader = replace(reader, waking=bool(_SURELY_MORNING.search(split.phrase)))
    times = reader.times(split.phrase) if place == "timer" else alarm_times(split.phrase, reader)
    if (
        purpose is None
        or purpose.isdigit()
        or not all_or_none_repeat(times)
        or holds_a_second_request(purpose, language)
    ):
        return None
    if pattern(rf"(?<!\w)(?:{language.changes})(?!\w)").search(fold(purpose)):
        return None
    return Item(noun.capitalize() + (f": {purpose}" if purpose else ""), times, is_timer=place == "timer")
