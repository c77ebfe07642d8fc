"""Reads things to do that were written down with no "remind me", and tells them from talk."""

import re
from collections.abc import Callable
from dataclasses import replace

from memory_schemas import MAX_LINE
from phrases.folding import fold
from phrases.intents import Jot, SmallTalk
from phrases.matching import bare, tidied
from phrases.quick_add.bare_tasks import read_task
from phrases.quick_add.english.deadlines import is_only_an_occasion
from phrases.quick_add.items import Item, TimeReader
from phrases.quick_add.read import read_add, with_other_meanings
from phrases.situation import Situation
from phrases.table import Table, table_of
from when.changes import read_change
from wording.catalogue import ENGLISH, current_locale

MAX_LINES = 40
MAX_WORDS = 25  # of a line. More is prose
DAILY = ("every day", "every night")

# These open like an errand, but are as likely to be about a stored to-do: "replace milk with cream".
_REWORDS = re.compile(r"replace .+ (?:with|by) |take .+ off ", re.I)
_BULLET = re.compile(r"^\s*(?:(?:[-*–—]|\d{1,3}[.)])\s+|[•☐▪◦·]\s*|-(?=[^\W\d]))(?:\[ ?\]\s+)?")


def lines_of(text: str) -> list[str]:
    """The lines of a message that are not empty, without their bullets."""
    return list(filter(None, (_BULLET.sub("", line).strip() for line in text.splitlines())))


def _tables(language: str) -> list[Table]:
    return list(dict.fromkeys((table_of(language), table_of(ENGLISH))))


def is_a_question(text: str, language: str) -> bool:
    """Whether the message asks for information. A polite request does not count."""
    folded = fold(tidied(text))
    if any(table.regex(r"(?<!\w)<polite>(?!\w)").search(folded) for table in _tables(language)):
        return False
    opens_as_one = (table.regex(r"(?:<filler>,? )*<question>(?!\w)").match(folded) for table in _tables(language))
    return bool(re.search(r"[?¿](?!\w+=)", text)) or any(opens_as_one)


def small_talk(text: str, language: str) -> SmallTalk | None:
    """Reads a message that is nothing but greetings, thanks and the like."""
    plain = " ".join(re.findall(r"[\w'’]+", text))
    if len(plain.split()) > MAX_WORDS // 2:
        return None
    for table in _tables(language):
        if table.says(r"(?>(?:<greeting>|<gratitude>|<thanks>|<filler>|keepword|bot)(?: |$))*", plain):
            if table.regex(r"<greeting>\b").match(fold(plain)):
                return SmallTalk("greeting")
            return SmallTalk("thanks", is_grateful=bool(table.regex(r"<gratitude>\b").match(fold(plain))))
    return None


def read_jot(text: str, language: str, situation: Situation, is_an_order: Callable[[str], bool]) -> Jot | None:
    """Reads each line as a to-do. In the chat, gives None if any line is a question, a remark or an order."""
    follow_up = table_of(language).regex(r"(?:<also>,? )+([\s\S]+?)(?:,? <also>)?")
    also = None if situation.only_adds else follow_up.fullmatch(fold(text))
    lines = lines_of(text[also.start(1) : also.end(1)] if also else text)
    if len(lines) > 1:
        lines = [line for line in lines if not _is_a_heading(line, language, situation)]
    if situation.only_adds:
        return Jot(tuple(item for line in lines for item in _items(line, situation)))
    if not 0 < len(lines) <= MAX_LINES or any(len(line) > MAX_LINE or len(line.split()) > MAX_WORDS for line in lines):
        return None
    items: list[Item] = []
    for line in lines:
        more = _items(line, situation)
        if not _request(line, situation) and _is_no_to_do(line, more, language, situation, is_an_order):
            return None
        items += more
    is_untimed = len(items) == 1 and not (items[0].times or items[0].due)
    asks = _asks_to_remind(lines[0], language)
    may_be_a_change = len(items) == 1 and not (asks or _is_an_errand(lines[0], items[0], language))
    may_be_a_change &= not (items[0].leads and is_only_an_occasion(items[0].task))  # it has its own way to ask
    return Jot(tuple(items), asks_when=is_untimed and asks, may_be_a_change=may_be_a_change, continues=bool(also))


def _is_an_errand(line: str, item: Item, language: str) -> bool:
    if item.list_name or re.match(r"(?i)add |to-? ?do\b|task:", line):
        return True
    if _REWORDS.match(line):
        return False
    return any(table.regex(r"(?:<errand>)(?![\w-])").match(fold(item.task)) for table in _tables(language))


def _is_a_heading(line: str, language: str, situation: Situation) -> bool:
    """Whether the line only announces the others, as "brain dump:" does. One that names a later day stays."""
    title, tables = tidied(line).rstrip(": "), _tables(language)
    if any(table.says("(?:<filler>,? )*<heading>", title) for table in tables):
        return True
    if line.endswith(":") and any(table.regex(r"(?<!\w)<heading>(?!\w)").search(fold(title)) for table in tables):
        times = (choices for item in _items(title, situation) for choices in (*item.times, item.due) if choices)
        return all(choices[0].schedule.first.date() == situation.now.date() for choices in times)
    return not situation.only_adds and small_talk(line, language) is not None


def _request(line: str, situation: Situation) -> tuple[Item, ...]:
    names = {"usernames": situation.usernames, "long_marks": situation.long_marks}
    return add.items if (add := read_add(line, situation.now, situation.day_first, **names)) else ()


def _items(line: str, situation: Situation) -> tuple[Item, ...]:
    names = {"usernames": situation.usernames, "long_marks": situation.long_marks}
    if request := _request(line, situation):
        return request
    return (_daily_if_named(line, read_task(line, situation.now, situation.day_first, **names), situation),)


def repeat_named(task: str, language: str) -> str:
    """The repeat, in English, that a word of the task suggests: "every week" for "weekly review". Or empty."""
    for table in _tables(language):
        for repeat, adjectives in table.how_often.items():
            if table.regex(rf"(?<![\w-])(?:{adjectives})(?![\w-])").search(fold(task)):
                return repeat
    return "every year" if is_only_an_occasion(task) else ""


def _daily_if_named(line: str, item: Item, situation: Situation) -> Item:
    """Makes "daily vitamins at 8am" ring every day. With a day, or in "buy the Daily Mail at 8am", it rings once."""
    language, reader = current_locale().language, TimeReader(situation.now, situation.day_first)

    def daily(once: Item) -> Item | None:
        if len(once.times) != 1 or once.leads or (repeat := repeat_named(once.task, language)) not in DAILY:
            return None
        said = once.times[0][0]
        is_an_hour = read_change(said.phrase, reader.now, reader.day_first).is_time_of_day
        found = reader.times(f"{repeat} {said.phrase}") if is_an_hour else ()
        times = tuple(tuple(replace(each, length=said.length) for each in choices) for choices in found)
        return with_other_meanings(replace(once, times=times), reader) if times else None

    if item.readings:
        return replace(item, readings=(*filter(None, map(daily, item.readings)), *item.readings))
    return item if _is_an_errand(line, item, language) else daily(item) or item


def _asks_to_remind(line: str, language: str) -> bool:
    opening = r"(?:(?:<filler>|<polite>|please),? )*<asks_to_remind>(?:(?<=')|[ ,:]+)\S"
    return any(table.regex(opening).match(fold(line)) for table in _tables(language))


def _is_no_to_do(
    line: str, items: tuple[Item, ...], language: str, situation: Situation, is_an_order: Callable[[str], bool]
) -> bool:
    """Whether the line is talk or an order, as it stands or after a word that addresses the bot or says "today"."""
    has_a_time = any(_is_planned(item, situation) for item in items)
    if _is_talk(line, language, has_a_time=has_a_time) or is_an_order(line):
        return True
    if (addressed := re.fullmatch(r"\w+, (\S+ \S+ .+)", line)) and (
        is_a_question(addressed[1], language) or is_an_order(addressed[1])
    ):
        return True
    exclaimed, _comma, remark = line.partition(", ")
    if remark and small_talk(exclaimed, language) and _is_talk(remark, language, has_a_time=has_a_time):
        return True
    today = table_of(language).regex("<today>,? ").match(fold(line))
    return today is not None and not has_a_time and _is_talk(line[today.end() :], language, has_a_time=False)


def _is_planned(item: Item, situation: Situation) -> bool:
    """Whether the item has a time that makes a plan of a statement. "Today" alone does not: "it is hot today"."""
    readings = [choices[0] for choices in item.times]
    return bool(item.due or item.waiting) or any(
        each.has_time or each.schedule.repeats or each.schedule.first.date() != situation.now.date()
        for each in readings
    )


def _is_talk(line: str, language: str, *, has_a_time: bool) -> bool:
    table, folded = table_of(language), fold(tidied(line))
    if not re.search(r"[^\W\d]{2}", folded) or small_talk(line, language):
        return True
    if _asks_to_remind(line, language):
        return False
    opens_as_talk = table.regex(r"(?:(?:<filler>|please),? )*(?:<talk>|<correction>|<polite>)(?![\w-])").match(folded)
    if opens_as_talk or is_a_question(line, language) or table.regex(r"(?<!\w)<own_things>(?!\w)").search(folded):
        return True
    if table.regex(r"(?<![\w-])<aside>(?![\w-])").search(fold(bare(tidied(line), language))):
        return True
    return not has_a_time and bool(table.regex(r"(?<!\w)<statement>(?!\w)").search(folded))
