"""Reads a whole message as a request for new items, or not at all."""

import re
from collections.abc import Collection
from datetime import datetime

from phrases.quick_add.english.courtesies import POLITE_OPENING, without_courtesies, without_decoration
from phrases.quick_add.english.deadlines import read_statement, with_deadlines
from phrases.quick_add.english.importance import joined_to_its_line, with_importance
from phrases.quick_add.english.leftovers import may_hold_a_time
from phrases.quick_add.english.lists import read_list_items
from phrases.quick_add.english.marks import Marks, without_marks
from phrases.quick_add.english.reminders import read_errand, read_reminder
from phrases.quick_add.english.tasks import opening_time, tidy_task
from phrases.quick_add.english.waiting import read_waiting
from phrases.quick_add.items import Add, Item, TimeReader

MAX_MESSAGE_LENGTH = 600
MAX_ITEMS = 40
# How many separators an errand may hold, as in "call Ana, Ben and Cem at 5".
MAX_JOINED = 4
MAX_PIECES = 16

_SEPARATOR = re.compile(
    r"((?:[,;]|(?<![ap]\.m)(?<!\b[A-Z][a-z])(?<!Mrs)\.)? (?:and (?:then |also )?|then )|[,;] |(?<=\w{3})(?<!Mrs)\. "
    r"|\. (?=(?:And (?:remind|add)|Remind|Add) ))"
)
# The group is atomic: courtesies can be read in more than one way, and a run of them would take ages to refuse.
_BEFORE_A_REQUEST = re.compile(
    rf"(?<=[.!?]) (?=(?>{POLITE_OPENING.pattern.removeprefix('^')})?(?:remind|add|put|set|wake|nag)\b)", re.I
)

IS_TALK = re.compile(
    r"(?:what|when|where|which|who|why|how|is|are|was|do|does|did|will|should|can|show|tell|cancel|delete|remove|move"
    r"|change|remind|snooze|skip|pause|stop|not?|see you|thanks?|good|i['’]?m|i am)\b",
    re.I,
)
_IS_ABOUT_WHAT_EXISTS = re.compile(
    r"^(?:set|mark|list|tag|untag|rename|merge|archive|clear|open|view|share|research|search|finished|done)\b"
    r"|^make (?!an? |\w+$)|\b(?:is|are|be|it|that|done)$",
    re.I,
)
_ASKS_WHETHER = re.compile(r"(?:have |got )?(?:an? |the |my )?(?:reminder|alarm|timer)", re.I)
_IS_MORE_THAN_AN_ERRAND = re.compile(rf"{IS_TALK.pattern}|(?:(?:re)?schedule|research|search|look up|find)\b", re.I)


def read_add(
    message: str,
    now: datetime,
    day_first: bool | None = None,
    *,
    usernames: Collection[str] = (),
    long_marks: Collection[str] = (),
) -> Add | None:
    """Reads an English message as a request for new items. None unless every line is one."""
    if len(message) > MAX_MESSAGE_LENGTH:
        return None
    message = joined_to_its_line(message)
    reader, lines = TimeReader(now, day_first), [line for line in map(bare, message.splitlines()) if line]
    items: list[Item] = []
    for line in lines:
        text, marks = without_marks(line, usernames, long_marks)
        text = text if marks == Marks() else bare(text)
        more = _sentence_by_sentence(text, reader) or _items(text, reader)
        if not more and "?" not in message:
            more = _marked_item(text, marks, reader)
        if not more:
            return None
        items += map(marks.on, more)
    if message.rstrip().endswith("?") and _ASKS_WHETHER.match(message.strip()):
        return None
    return Add(tuple(items)) if 0 < len(items) <= MAX_ITEMS else None


def read_timed_note(message: str, now: datetime, day_first: bool | None = None) -> Add | None:
    """Reads "dentist tomorrow at 3", with no "remind me".

    It could be a question or an order, so it is a last resort.
    """
    reader = TimeReader(now, day_first)
    text = without_decoration(bare(message), reader)
    if len(message) > MAX_MESSAGE_LENGTH or "?" in message or "\n" in message.strip() or IS_TALK.match(text):
        return None
    items = with_deadlines(re.sub(r"^add ", "", text, flags=re.I), reader, _errand_alone)
    return Add(tuple(items)) if items and items[0].times else None


def read_timed_task(text: str, reader: TimeReader) -> Item | None:
    """Reads a line that is known to be something to do. None if its time cannot be read."""
    text = without_decoration(text, reader)
    items = with_deadlines(text, reader, _errand_alone) or with_deadlines(f"remind me to {text}", reader, _reminder)
    return items[0] if items else read_statement(text, reader)


def read_remark(message: str, now: datetime, day_first: bool | None = None) -> Add | None:
    """Reads a remark that may be worth saving: "the rent is due on the 1st", "waiting for the invoice"."""
    text, reader = bare(message), TimeReader(now, day_first)
    if len(message) > MAX_MESSAGE_LENGTH or "?" in message or "\n" in message.strip():
        return None
    item = read_waiting(text, reader, is_sure=True) or read_statement(text, reader)
    return Add((item,)) if item else None


def bare(text: str) -> str:
    """The text on one line, cut to the longest message, and without courtesies."""
    return without_courtesies(" ".join(text[:MAX_MESSAGE_LENGTH].split()))


def _sentence_by_sentence(text: str, reader: TimeReader) -> list[Item] | None:
    """Reads dictated requests one sentence at a time. Read as a whole, the first task could swallow the others."""
    sentences = _BEFORE_A_REQUEST.split(text)
    if len(sentences) == 1:
        return None
    items: list[Item] = []
    for sentence in sentences:
        if not (more := _items(bare(sentence), reader)):
            return None
        items += more
    return items


def _items(text: str, reader: TimeReader) -> list[Item] | None:
    """Reads one request, or several in a row. After the first, "remind me to" need not be said again."""
    text = without_decoration(text, reader)
    if whole := _one_request(text, reader):
        return whole
    pieces = _SEPARATOR.split(text)  # with the separators at the odd places
    items: list[Item] = []
    start = 0
    if not 1 < len(pieces) < 2 * MAX_PIECES:
        return None
    while start < len(pieces):
        for end in reversed(range(start + 1, min(len(pieces), start + 2 * MAX_JOINED + 1) + 1, 2)):
            piece = bare("".join(pieces[start:end]))
            more = _one_request(piece, reader) if end - start < len(pieces) else None
            if (
                not more
                and items
                and items[-1].times
                and pieces[start - 1] != ". "
                and not _IS_MORE_THAN_AN_ERRAND.match(piece)
            ):
                more = [item] if (item := _errand(piece, reader)) else None
            if more:
                items, start = items + more, end + 1
                break
        else:
            return None
    return items


def _marked_item(text: str, marks: Marks, reader: TimeReader) -> list[Item] | None:
    """Reads a line that only its mark shows to be a to-do: "submit report fri 5pm p1"."""
    if marks == Marks() or IS_TALK.match(text) or _IS_ABOUT_WHAT_EXISTS.search(text):
        return None
    text = without_decoration(re.sub(r"^add ", "", text, flags=re.I), reader)
    if item := read_waiting(text, reader, is_sure=True) or read_statement(text, reader):
        return [item]
    if items := with_deadlines(text, reader, _errand_alone):
        return items
    task = tidy_task(f"to {text}")
    if not (task and (marks.priority or marks.list_name)) or may_hold_a_time(text):
        return None
    return [Item(task, may_be_talk=not marks.priority)]


def _errand(text: str, reader: TimeReader) -> Item | None:
    return with_importance(text, reader, _plain_errand)


def _errand_alone(text: str, reader: TimeReader) -> list[Item] | None:
    return [item] if (item := _errand(text, reader)) else None


def _plain_errand(text: str, reader: TimeReader) -> Item | None:
    phrase, rest = opening_time(text, reader)
    return read_errand(rest, reader, phrase)


def _one_request(text: str, reader: TimeReader) -> list[Item] | None:
    return with_deadlines(text, reader, _reminder_or_items)


def _reminder(text: str, reader: TimeReader) -> list[Item] | None:
    return [item] if (item := with_importance(text, reader, read_reminder)) else None


def _reminder_or_items(text: str, reader: TimeReader) -> list[Item] | None:
    return _reminder(text, reader) or read_list_items(text, reader)
