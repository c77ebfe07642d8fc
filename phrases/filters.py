"""Reads "Work @calls p1 overdue" into a filter. /list, the plain bulk wordings and the agent share it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from actions.todos.filters import TodoFilter, is_known, list_to_show
from memory_schemas import Priority
from phrases.table import table_of
from store.connection import together
from store.todo_indexes import State
from store.view import View
from wording.catalogue import current_locale

MAX_WORDS = 16
MAX_READINGS = 24

PRIORITY_WORDS: dict[str, Priority] = {
    **dict.fromkeys(("p1", "high", "urgent"), "high"),
    **dict.fromkeys(("p2", "medium"), "medium"),
    **dict.fromkeys(("p3", "low"), "low"),
}
_STATES: dict[str, State] = {"overdue": "overdue", "done": "done", "finished": "done", "completed": "done"}


@dataclass(frozen=True)
class _Reading:
    list_name: str | None = None
    tag: str | None = None
    priority: Priority | None = None
    state: State = "open"

    async def as_filter(self, view: View) -> TodoFilter:
        return TodoFilter(await list_to_show(view, self.list_name), self.tag, self.priority, self.state)


async def read_filter(view: View, text: str) -> TodoFilter:
    """Reads words as a filter. Names in use win over keywords, so a list may be called "High school" or "Done".

    What fits no reading is taken whole as a list's name. No word is ever dropped.
    """
    words = text.replace(",", " ").split()
    readings = list(dict.fromkeys(_readings(words, _Reading())))[:MAX_READINGS] if len(words) <= MAX_WORDS else []
    whole = _Reading(" ".join(text.split()).removeprefix("#") or None)
    bare_tags = [replace(each, list_name=None, tag=each.list_name) for each in readings if not each.tag]
    candidates = [whole, *readings, *([] if "#" in text else bare_tags)]
    filters: dict[_Reading, TodoFilter] = dict(
        zip(candidates, await together(*(each.as_filter(view) for each in candidates)), strict=True)
    )
    known = await together(*(is_known(view, each) for each in filters.values()))
    likeliest = min(readings, key=lambda each: len(f"{each.list_name or ''}{each.tag or ''}"), default=whole)
    return next((each for each, fits in zip(filters.values(), known, strict=True) if fits), filters[likeliest])


def _as_english(word: str) -> str:
    """The English word for a state or a priority that is named in the person's language."""
    table = table_of(current_locale().language)
    return next((english for english, own in table.filters.items() if table.says(own, word)), word.casefold())


def _readings(words: list[str], so_far: _Reading) -> Iterator[_Reading]:
    """Every way to divide the words into a list, a tag, a priority and a state, with longer names first."""
    if not words:
        yield so_far
        return
    first, is_tag = _as_english(words[0]), words[0].startswith("@")
    if not (so_far.tag if is_tag else so_far.list_name):
        marked = next((at for at, word in enumerate(words[1:], 1) if word[0] in "@#"), len(words))
        for end in range(marked, 0, -1):
            if name := " ".join(words[:end]).lstrip("@#").strip():
                named = replace(so_far, tag=name) if is_tag else replace(so_far, list_name=name)
                yield from _readings(words[end:], named)
    if first in PRIORITY_WORDS and not so_far.priority:
        length = 2 if [word.casefold() for word in words[1:2]] == ["priority"] else 1
        yield from _readings(words[length:], replace(so_far, priority=PRIORITY_WORDS[first]))
    if first in _STATES and so_far.state == "open":
        yield from _readings(words[1:], replace(so_far, state=_STATES[first]))
