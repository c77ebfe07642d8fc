"""Reads Todoist's marks: p1 to p4, #List, #List/Section and @tag."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from memory_schemas import Priority
from phrases.folding import fold, pattern
from phrases.quick_add.items import Item

MAX_MARK_WORDS = 6
MAX_LONG_MARKS = 12  # in one message

_PRIORITIES: dict[str, Priority | None] = {"1": "high", "2": "medium", "3": "low", "4": None}
_NAME = r"[^\W\d_][\w-]{0,39}"
_MARK = re.compile(
    rf"[pP](?P<priority>[1-4])|#{_NAME}(?:/{_NAME})?|@(?!(?i:noon|midday|midnight|\w+bot)$)"
    rf"{_NAME}"
)
# After these the word is part of the sentence: "park in P2", "post in #general", "text @joe".
_TAKES_AN_OBJECT = re.compile(
    r"to|in|on|at|into|with|for|from|about|of|and|or|the|a|my|call|ring|text|message|msg|dm|ping|ask|tell|thank|invite"
    r"|pay|meet|follow|unfollow|tag|join|leave|mute|cc|e-?mail|remind",
    re.I,
)


@dataclass(frozen=True)
class Marks:
    """What the marks in a line set."""

    priority: str | None = None  # the digit
    list_name: str | None = None
    section: str | None = None
    tags: tuple[str, ...] = ()

    def on(self, item: Item) -> Item:
        """The item with these marks applied."""
        return replace(
            item,
            priority=_PRIORITIES[self.priority] if self.priority else item.priority,
            list_name=item.list_name or self.list_name,
            section=self.section,
            tags=self.tags,
        )


def long_marks(text: str) -> list[str]:
    """The runs of words that may be one mark, such as "#Summer trip". Only the names in use can tell."""
    words = _words(text)
    starts = [at for at, word in enumerate(words) if re.match(r"[#@]\S", word)][:MAX_LONG_MARKS]
    runs = (words[at:end] for at in starts for end in range(at + 2, min(at + MAX_MARK_WORDS, len(words)) + 1))
    return list(dict.fromkeys(" ".join(run).rstrip(",.") for run in runs))


def long_mark(words: str) -> Marks:
    """What one #List, #List/Section or @tag sets."""
    if words.startswith("@"):
        return Marks(tags=(words[1:],))
    name, _, section = words[1:].partition("/")
    return Marks(list_name=name.strip(), section=section.strip() or None)


def _words(text: str) -> list[str]:
    """The text's words, with a section joined to its list, since Todoist also writes "#Work /Meetings"."""
    return re.sub(r"(#[^#@/]{1,60}) /(?=[^\W\d_])", r"\1/", " ".join(text.split())).split()


def _pieces(text: str, long: Collection[str]) -> Iterator[tuple[str, Marks | None]]:
    """Each word, or each run of words that is one mark, with what it would set."""
    words, at = _words(text), 0
    while at < len(words):
        ends = range(min(at + MAX_MARK_WORDS, len(words)), at + 1, -1)
        end = next((end for end in ends if " ".join(words[at:end]).rstrip(",.") in long), at + 1)
        piece = " ".join(words[at:end])
        bare = piece.rstrip(",.")
        if mark := _MARK.fullmatch(bare):
            yield piece, Marks(priority=mark["priority"]) if mark["priority"] else long_mark(bare)
        else:
            yield piece, long_mark(bare) if end > at + 1 else None
        at = end


def without_marks(
    text: str, usernames: Collection[str] = (), long: Collection[str] = (), prepositions: str = "(?!)"
) -> tuple[str, Marks]:
    """The text without its marks, and what they set.

    A second priority or list stays in the text, as does a mention of one of the `usernames` (in lower case).
    `long` are those of `long_marks` that name something. `prepositions` are those of another language.
    """
    kept: list[str] = []
    marks, follows_a_mark = Marks(), False
    for word, mark in _pieces(text, long):
        before = kept[-1] if mark and kept and not follows_a_mark else ""
        if not mark or _TAKES_AN_OBJECT.fullmatch(before) or pattern(prepositions).fullmatch(fold(before)):
            new = None
        elif mark.tags:
            new = None if mark.tags[0].lower() in usernames else replace(marks, tags=marks.tags + mark.tags)
        elif mark.list_name:
            new = None if marks.list_name else replace(marks, list_name=mark.list_name, section=mark.section)
        else:
            new = None if marks.priority else replace(marks, priority=mark.priority)
        kept += [] if new else [word]
        marks, follows_a_mark = new or marks, bool(new)
    return " ".join(kept) if marks != Marks() else " ".join(text.split()), marks
