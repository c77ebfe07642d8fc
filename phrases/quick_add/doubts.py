"""Decides, for every language, whether a reading of a new item is sure, and lists what a doubtful one may mean."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from phrases.folding import fold, pattern
from phrases.quick_add.items import Choices, Doubt, Item, TimeReader, has_passed
from when.grammar.dates import HOLIDAY
from when.grammar.holidays import MOVABLE
from when.grammar.words import normalise
from when.rereading import as_deadline, with_the_coming_day, within_hours

MAX_READINGS = 3

# Hours from 24 on are after midnight.
MORNING, MIDDAY, EVENING, NIGHT = range(4, 12), range(11, 15), range(16, 24), range(19, 27)

# These match normalised English.
_CLOCK = re.compile(r"\bat \d|\d:\d\d|\d [ap]m\b|oclock|noon\b(?<!afternoon)|midnight|\d (?:min )?(?:past|to) \d")
_FROM_NOW = re.compile(r"^(?:in|within) (?!the )|from now")
_NEAR_DAY = re.compile(r"today|tomorrow|tonight|\bthis (?:morning|afternoon|evening|night)|^in the ")
_FAR_DAY = re.compile(r"\b(?:mon|tue|wed|thu|fri|sat|sun|week)|\d ?(?:st|nd|rd|th)\b")
_HOW_OFTEN = re.compile(r"(?:bi-?)?(?:hour|dai|night|week|fortnight|month|quarter|year)ly", re.I)
_FEAST = re.compile(rf"\b(?:{HOLIDAY}|{MOVABLE})\b")


@dataclass(frozen=True, kw_only=True)
class DoubtSigns:
    """The words of one language that cast doubt on a reading. Patterns ignore case and accents."""

    clause: str  # opens a statement within the task, whose time may be its own: "because", "that"
    topic: str  # "about"
    inviting: str = "(?!)"  # verbs that come before the day of what is being arranged
    rebooking: str  # "cancel", "confirm": with an event or something booked, a day may be the booking's
    booked: str  # "dentist", "table"
    purpose: str  # "for"
    event: str  # things that have a time of their own: "party", "meeting"
    hours: dict[range, str]  # the hours of the day at which a task with these words is done
    request: str  # words meant for the assistant, which have no place in a task
    bound: str  # words that would limit a repeat: "until", "except"


@dataclass(frozen=True)
class FoundTime:
    start: int  # among the words of a text
    end: int
    phrase: str  # in English


def _holds(source: str, text: str) -> bool:
    return bool(pattern(rf"(?<!\w)(?:{source})(?:(?<=')|(?!\w))").search(fold(text)))


def names_a_clock(phrase: str) -> bool:
    return bool(_CLOCK.search(normalise(phrase)))


def may_be_the_subjects_time(
    phrase: str, words_before: str, signs: DoubtSigns, *, follows_a_time: bool, words_after: str = ""
) -> bool:
    """Whether a time may say when the thing spoken of happens: "text Dan about the game on Saturday".

    `phrase` is in English, and the words before and after it are those of the task.
    """
    said, later_words = normalise(phrase), words_before.partition(" ")[2]
    if not words_before or _FROM_NOW.search(said) or "every" in said:
        return False
    if _holds(signs.clause, words_before) or _holds(f"(?:{signs.topic}) (?:.* )?(?:{signs.event})", later_words):
        return True
    is_far, task = not _NEAR_DAY.search(said), f"{words_before} {words_after}"
    is_a_booking = _holds(signs.rebooking, task) and _holds(f"{signs.booked}|{signs.event}", words_before)
    if is_a_booking and is_far and (not names_a_clock(phrase) or _FAR_DAY.search(said)):
        return True
    if names_a_clock(phrase):
        return False
    if _FEAST.match(said) or (is_far and _holds(signs.inviting, task)):  # "watch Black Friday"
        return True
    if follows_a_time and (_FEAST.search(said) or said.startswith("for ")):
        return True
    if follows_a_time and _holds(f"{signs.topic}|{signs.event}" + f"|{signs.purpose}" * is_far, words_before):
        return True
    return is_far and _holds(f"{signs.topic}|(?:{signs.purpose}) (?:\\S+ ){{0,3}}(?:{signs.event})", later_words)


def may_describe_a_thing(phrase: str) -> bool:
    """Whether a time, in English, may be part of the name that follows it: "monthly report", "Black Friday TV"."""
    return bool(_HOW_OFTEN.fullmatch(phrase) or _FEAST.fullmatch(normalise(phrase)))


def has_words_left_over(item: Item, signs: DoubtSigns) -> bool:
    """Whether the task holds words that ask for more than was read, such as nagging or the end of a repeat."""
    repeats = any(choices[0].schedule.repeats for choices in item.times)
    return _holds(signs.request, item.task) or (repeats and _holds(signs.bound, item.task))


def reading_for_each_time(
    text: str, found: list[FoundTime], tidy: Callable[[str], str], reader: TimeReader
) -> tuple[Item, ...]:
    """One reading for each time in the text, with the other times left in its task."""
    words, readings = text.split(), []
    for number, time in enumerate(found):
        rest = " ".join([*words[: time.start], *words[time.end :]])
        readings.append(Item(task_with_every_word(rest, found[:number], tidy), reader.times(time.phrase)))
    return tuple(each for each in readings if each.task and each.times and not has_passed(each.times[0], reader.now))


def task_with_every_word(text: str, found: list[FoundTime], tidy: Callable[[str], str]) -> str:
    """The task of a doubtful item, with all of its words. An opening time goes to the end, so it reads as a to-do."""
    words = text.split()
    for time in found[:1]:
        if not tidy(" ".join(words[: time.start])) and (task := tidy(" ".join(words[time.end :]))):
            return f"{task} ({' '.join(words[time.start : time.end]).strip(',')})"
    return tidy(text)


def marked_doubtful(item: Item, doubt: Doubt, task: str, likelier: Iterable[Item] = ()) -> Item:
    """Marks a reading as doubtful. It keeps its times, as the last of its readings, until it is `in_final_form`."""
    return replace(item, task=task, doubt=doubt, readings=(*likelier, item) if item.times else tuple(likelier))


def in_final_form(item: Item, signs: tuple[DoubtSigns, ...], reader: TimeReader) -> Item:
    """Gives an item its final form: a doubtful one loses its times, and an open hour gets its choices."""
    if item.doubt == "time of the subject" and item.leads:  # a deadline is the subject's time
        item = replace(item, task=item.readings[-1].task, doubt=None, readings=())
    if not item.doubt and item.times and any(has_words_left_over(item, each) for each in signs):
        item = marked_doubtful(item, "words left over", item.task)
    if item.doubt:
        plain = replace(item, doubt=None, readings=())
        distinct = {each.times: each for each in reversed(item.readings)}
        kept = [each for each in item.readings if distinct[each.times] is each][:MAX_READINGS]
        readings = (
            open_hours_as_choices(replace(plain, task=each.task, times=each.times), signs, reader) for each in kept
        )
        return replace(item, times=(), leads=(), lead_hours=(), readings=tuple(readings))
    return open_hours_as_choices(item, signs, reader)


def open_hours_as_choices(item: Item, signs: tuple[DoubtSigns, ...], reader: TimeReader) -> Item:
    """Gives each time the other meanings that the task or the hour of the night suggests."""
    times = (_at_the_end(choices, reader) if item.leads else choices for choices in item.times)
    hours = [hours for each in signs for hours, words in each.hours.items() if _holds(words, item.task)]
    return replace(
        item,
        times=tuple(_with_other_meanings(choices, hours, reader) for choices in times),
        due=item.due and _at_the_end(item.due, reader),
    )


def _at_the_end(deadline: Choices, reader: TimeReader) -> Choices:
    phrase = deadline[0].phrase
    last_day = as_deadline(phrase, reader.now, reader.day_first) if phrase else phrase
    return deadline if last_day == phrase else next(iter(reader.times(last_day)), deadline)


def _with_other_meanings(choices: Choices, task_hours: list[range], reader: TimeReader) -> Choices:
    """Adds the half of the day that the task's words point to, and the day that "tomorrow" may be after midnight."""
    hour, now = choices[0].schedule.start.hour, reader.now
    if len(choices) == 1 and not any(hour in hours or hour + 24 in hours for hours in task_hours):
        others = (within_hours(choices[0], hours, now, reader.day_first) for hours in task_hours)
        if other := next(filter(None, others), None):
            return other, *choices
    meanings = (with_the_coming_day(choices, now, reader.day_first, waking=waking) for waking in (False, True))
    return next((each for each in meanings if each != choices), choices)
