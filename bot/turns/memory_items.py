"""What is remembered, as the items that a person sees, corrects and forgets."""

import re
from dataclasses import dataclass

from actions import listings
from actions.memory import forget, reword_note, set_profile_field
from bot.cards.receipts import PROFILE_LABELS, profile_value
from bot.turns.turn import Turn
from memory_schemas import MAX_ITEMS
from store.kinds.memory import PROFILE_ID, FactRecord, InstructionRecord, Note, Origin, ProfileRecord
from store.search.ranking import search
from store.words import words
from wording.catalogue import _


@dataclass(frozen=True)
class MemoryItem:
    """A note, or one field of the profile."""

    id: str
    label: str
    text: str
    origin: Origin | None
    record: Note | ProfileRecord


def _note_item(note: Note) -> MemoryItem:
    return MemoryItem(
        note.id, _("Fact") if isinstance(note, FactRecord) else _("Instruction"), note.text, note.origin, note
    )


async def _profile_items(turn: Turn) -> list[MemoryItem]:
    profile = await turn.changes.get(ProfileRecord, PROFILE_ID) or ProfileRecord()
    return [
        MemoryItem(field, label(), text, profile.origins.get(field), profile)
        for field, label in PROFILE_LABELS.items()
        if (text := profile_value(profile, field))
    ]


async def item_by_id(turn: Turn, item_id: str) -> MemoryItem | None:
    if note := await turn.changes.get(InstructionRecord, item_id) or await turn.changes.get(FactRecord, item_id):
        return _note_item(note)
    return next((item for item in await _profile_items(turn) if item.id == item_id), None)


async def count_items(turn: Turn) -> int:
    notes = await listings.INSTRUCTIONS.count(turn.changes) + await listings.FACTS.count(turn.changes)
    return len(await _profile_items(turn)) + notes


async def page_of_items(turn: Turn, start: int, count: int) -> list[MemoryItem]:
    """A page of items: the profile, then the instructions, then the facts from the newest."""
    first = await _profile_items(turn)
    first += map(_note_item, await listings.INSTRUCTIONS.reversed().page(turn.changes, start + count))
    facts = await listings.FACTS.page(turn.changes, count, skip=max(0, start - len(first)))
    return [*first[start:], *map(_note_item, facts)][:count]


async def items_matching(turn: Turn, query: str, count: int) -> list[MemoryItem]:
    """The items that fit a query: profile, then instructions, then facts, with each kind's best match first."""
    notes = await search(turn.changes, [InstructionRecord, FactRecord], query, count, is_being_typed=True)
    typed = tuple(words(query))
    profile = [item for item in await _profile_items(turn) if any(each.startswith(typed) for each in words(item.text))]
    found = [_note_item(note) for note in notes if isinstance(note, Note)]
    return [*profile, *sorted(found, key=lambda item: isinstance(item.record, FactRecord))]


async def rewrite(turn: Turn, item: MemoryItem, text: str) -> None:
    """Replaces an item's text. Empty text forgets the item."""
    record = item.record
    if isinstance(record, Note) and text:
        await reword_note(turn, record, text)
    elif isinstance(record, Note):
        forget(turn, record)
    elif text != item.text:
        stored = getattr(record, item.id)
        await set_profile_field(turn, item.id, _entries(text, stored) if isinstance(stored, tuple) else text or None)


def _entries(text: str, stored: tuple[str, ...]) -> list[str]:
    """Splits text into a profile field's entries, by lines or else by commas.

    A stored entry with a comma stays whole.
    """
    whole = "".join(f"{re.escape(entry)}(?= *(?:,|$))|" for entry in sorted(stored, key=len, reverse=True))
    parts = text.splitlines() if "\n" in text else re.findall(f" *({whole}[^,]+)", text)
    return [part.strip() for part in parts if part.strip()][:MAX_ITEMS]
