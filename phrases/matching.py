"""Tries a message against the rows of a language's table."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from phrases.folding import fold, pattern
from phrases.intents import AboutTodo, Intent
from phrases.quick_add.english.courtesies import without_courtesies as without_english_courtesies
from phrases.quick_add.translated.requests import without_courtesies
from phrases.quick_add.translated.vocabulary import language_of
from phrases.situation import Situation
from phrases.slots import KINDS, Slot
from phrases.table import Row, Table, table_of
from store.words import words

MAX_CUTS = 24  # places at which a pattern's first slot may end

_SLOT = re.compile(r"\{([a-z_]+)(?::([a-z_]+))?\}")
_CUT = "\0"
_EMOJI_VARIANTS = re.compile("[\ufe0f\U0001f3fb-\U0001f3ff\0]")
_DECORATION = re.compile(r"(?<=\w)[ ,.!]*(?:[\u2190-\u2bff\U0001f000-\U0001faff\u200d]|[:;]-?[()DP](?!\w))+$")


@dataclass(frozen=True)
class Match:
    intent: Intent
    row: Row


@dataclass(frozen=True)
class _Pattern:
    whole: re.Pattern[str]
    slots: dict[str, str]  # the field that each fills, and its kind


def tidied(text: str) -> str:
    """The text on one line, without the punctuation at its ends."""
    text = " ".join(_EMOJI_VARIANTS.sub("", text).split()).strip("¿¡!?… ")
    return text if re.search(r"\b[ap]\.m\.$", text) else text.rstrip(".!?… ")


def bare(text: str, language: str) -> str:
    """The text without courtesies, corrections and decoration: "ok, actually make it 3 please 🙂" is "make it 3"."""
    table, vocabulary, before = table_of(language), language_of(language), ""
    for _ in range(4):  # they come in any order
        if text == before:
            break
        before, text = text, _DECORATION.sub("", text)
        if re.search(r"\w\W?$", text):  # quick add would take off a tick
            text = without_courtesies(text, vocabulary) if vocabulary else without_english_courtesies(text)
        if opening := table.regex(r"(?:<polite>|<correction>|<filler>)[,.!:]* (?:[-–—] )?").match(fold(text)):
            text = text[opening.end() :]
        if closing := table.regex(r"[,.]? <closing>$").search(fold(text)):
            text = text[: closing.start()]
    return text


def matches(text: str, language: str, situation: Situation, rows: list[Row]) -> Iterator[Match]:
    """Every way in which these rows read the text, in their order. `text` is tidied."""
    table = table_of(language)
    wordings = [(each, fold(each)) for each in dict.fromkeys((bare(text, language), text)) if each]

    @cache  # many rows catch the same words
    def read_slot(kind: str, said: str) -> object:
        return KINDS[kind](Slot(said, language, situation))

    for row in rows:
        for source in row.patterns:
            regex = compiled(table, source)
            # A title or a note keeps its "please" and its emoji.
            is_verbatim = regex.slots.get("value") in ("title", "text") or "fact" in regex.slots
            if "members" in regex.slots and table.regex(" <me>$").search(fold(text)):
                is_verbatim = True  # this "for me" is no courtesy
            for wording, folded in wordings[:: -1 if is_verbatim else 1]:
                filled = [_filled(row, each, regex, wording, read_slot) for each in _cuts(regex, folded)]
                yield from (Match(intent, row) for intent in filled if intent)
                if any(filled):
                    break


@cache
def compiled(table: Table, source: str) -> _Pattern:
    """A row's pattern as a regular expression, with the kind of each slot."""
    slots: dict[str, str] = {}

    def group(slot: re.Match[str]) -> str:
        field, kind = slot[1], slot[2] or slot[1]
        is_first, slots[field] = not slots, kind
        caught = table.expanded("<past>|<did>|<pasts>") if kind == "deed" else r"[^\0]+?"
        return f"(?P<{field}>{caught})" + (r"\0?" if is_first else "")

    return _Pattern(pattern(_SLOT.sub(group, table.expanded(source))), slots)


def _cuts(regex: _Pattern, folded: str) -> Iterator[dict[str, tuple[int, int]]]:
    """Where the slots lie, for each place at which the first may end: "move trip to Rome to Friday" has two."""
    if not (match := regex.whole.fullmatch(folded)):
        return
    spans = {field: match.span(field) for field in regex.slots if match[field] is not None}
    yield spans
    first = next(iter(regex.slots), "")
    if not first or match.end(first) == len(folded):
        return
    ends = [end.start() for end in re.finditer(r"[ ,]|$", folded) if end.start() > max(0, match.end(first))]
    for end in ends[:MAX_CUTS]:
        if (other := regex.whole.fullmatch(f"{folded[:end]}{_CUT}{folded[end:]}")) and other.end(first) == end:
            found = {field: other.span(field) for field in regex.slots if other[field] is not None}
            yield {field: (start - (start > end), stop - (stop > end)) for field, (start, stop) in found.items()}


def _filled(
    row: Row, spans: dict[str, tuple[int, int]], regex: _Pattern, text: str, read_slot: Callable[[str, str], object]
) -> Intent | None:
    values: dict[str, Any] = {}
    for field, (start, end) in reversed(spans.items()):  # a time declines sooner than a target
        said = text[start:end].strip()
        values[field] = read_slot(regex.slots[field], said) if said else None
        if values[field] is None:
            return None
    intent = replace(row.intent, **values)
    if row.or_new and isinstance(intent, AboutTodo) and intent.target.words and not intent.target.is_reminder:
        verbs = (word for word in words(text) if word not in words(intent.target.said))
        return replace(intent, target=replace(intent.target, errand_verb=next(verbs, "")))
    return intent
