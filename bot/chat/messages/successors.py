"""Matching what an edited message now says to the records that it created before the edit."""

from collections.abc import Sequence

from phrases.quick_add.items import Item
from store.kinds.memory import Note
from store.kinds.todos import Todo
from store.record import Record
from store.words import gist, terms

Made = Todo | Note


def title(record: Made) -> str:
    return record.task if isinstance(record, Todo) else record.text


def _likeness(one: str, other: str) -> float:
    ours, theirs = set(terms(one)), set(terms(other))
    return 2 if gist(one) == gist(other) else len(ours & theirs) / (len(ours | theirs) or 1)


def pair(items: Sequence[Item], todos: Sequence[Todo]) -> list[Todo | None]:
    """The to-do that each item stands for. The most alike are paired first, and equals in their order."""
    paired: list[Todo | None] = [None] * len(items)
    candidates = [(place, todo) for place in range(len(items)) for todo in todos]
    for place, todo in sorted(candidates, key=lambda each: -_likeness(items[each[0]].task, each[1].task)):
        if paired[place] is None and todo not in paired:
            paired[place] = todo
    return paired


def successor_of(left: list[Made], struck_out: set[str], kind: type[Record], text: str) -> str | None:
    """The id of the earlier record that a new one with this text replaces, if any.

    That record is taken out of `left`. The model may save only what the edit added, so a record is replaced only by a
    similar one, or if the edit struck out some of its words.
    """
    candidates = [
        record
        for record in left
        if type(record) is kind and (_likeness(text, title(record)) > 0.5 or struck_out & set(terms(title(record))))
    ]
    if not candidates:
        return None
    left.remove(record := max(candidates, key=lambda record: _likeness(text, title(record))))
    return record.id
