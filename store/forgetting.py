"""Forgetting one memory everywhere: in the quotes under other records, in the conversation, and after a restore."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, partial

from store.batches import in_batches
from store.changes import Changes, Edit, retry_on_conflict
from store.connection import Store
from store.indexes import digest
from store.kinds.conversation import Exchange
from store.kinds.memory import (
    MAX_QUOTE,
    PROFILE_FIELDS,
    PROFILE_ID,
    FactRecord,
    InstructionRecord,
    Note,
    Origin,
    ProfileRecord,
)
from store.kinds.todos import Todo
from store.layout import keys_under
from store.record import Record, Scope
from store.withdrawals import FORGOTTEN_PREFIX
from store.words import terms

LEFT_OUT = "…"  # in place of a quote
IN_HISTORY = "[Something that the user has since asked to forget]"
TODOS_OF_A_MESSAGE = 200
_NOTES = (FactRecord, InstructionRecord)
_FILLER = frozenset(terms("user"))  # models write facts as "The user is…"


@dataclass(frozen=True)
class Memory:
    """A fact, an instruction, or one value in the profile."""

    mark: str  # names it without its words
    text: str
    origin: Origin | None
    field: str = ""  # of the profile

    def is_in(self, text: str) -> bool:
        """Whether the text has the message that it came from, or most of its words."""
        if self.origin and self.origin.quote == text[:MAX_QUOTE] and text not in ("", LEFT_OUT):
            return True
        return 2 * len(self._words.intersection(terms(text))) > len(self._words)

    @cached_property
    def _words(self) -> set[str]:
        return set(terms(self.text)) - _FILLER


def _memories(record: Record | None) -> dict[str, Memory]:
    if isinstance(record, Note):
        return {record.id: Memory(record.id, record.text, record.origin)}
    if not isinstance(record, ProfileRecord):
        return {}
    found = (
        Memory(digest(f"{name} {text}"), text, record.origins.get(name), name)
        for name in PROFILE_FIELDS
        if (value := getattr(record, name))
        for text in (value if isinstance(value, tuple) else [value])
    )
    return {memory.mark: memory for memory in found}


async def erase_forgotten(changes: Changes, edits: Iterable[Edit[Record]], *, is_meant: bool) -> None:
    """Stages erasing the traces of memories that these edits remove. `is_meant` is false for a removal by Undo."""
    key, forgotten = FORGOTTEN_PREFIX + changes.scope.own, list[Memory]()
    for edit in edits:
        before, after = _memories(edit.before), _memories(edit.after)
        added = [after[mark] for mark in after.keys() - before.keys()]
        changes.also(*(("SREM", key, memory.mark) for memory in added))
        # A value that another replaces was corrected, and a note with a twin is still known.
        corrected = {memory.field for memory in added}
        gone = [before[mark] for mark in before.keys() - after.keys() if before[mark].field not in corrected]
        if is_meant and gone and not await changes.twins(edit.record):
            forgotten += gone
    if forgotten:
        changes.also(("SADD", key, *(memory.mark for memory in forgotten)))
        await _erase_traces(changes, forgotten)


async def _erase_traces(changes: Changes, forgotten: list[Memory]) -> None:
    def tells(text: str) -> bool:
        return any(memory.is_in(text) for memory in forgotten)

    def gives_away(origin: Origin) -> bool:
        return origin.via != "import" and tells(origin.quote)

    marks, mentioned = {memory.mark for memory in forgotten}, list[str]()
    async for exchanges in in_batches(changes, Exchange):
        ids = [each.id for each in exchanges if marks & set(each.about) or tells(each.said) or tells(each.answer)]
        for exchange in await changes.get_many(Exchange, ids):
            mentioned += exchange.about
            changes.put(exchange.but(said="", answer=IN_HISTORY))
    quoting: list[Note | Todo] = [*await changes.get_many(Todo, mentioned)]
    for at in {memory.origin.at.timestamp() for memory in forgotten if memory.origin}:
        quoting += await changes.find(Todo, "recent", TODOS_OF_A_MESSAGE, low=at, high=at + 1)
    for kind in _NOTES:
        quoting += await changes.all(kind)
    for record in quoting:
        if gives_away(record.origin):
            changes.put(record.but(origin=record.origin.but(quote=LEFT_OUT)))
    if profile := await changes.get(ProfileRecord, PROFILE_ID):
        blanked = {name: each.but(quote=LEFT_OUT) for name, each in profile.origins.items() if gives_away(each)}
        changes.put(profile.but(origins=profile.origins | blanked))


async def forget_again(store: Store) -> None:
    """Takes out of restored data what has been forgotten since its backup."""
    for key in await keys_under(store, FORGOTTEN_PREFIX):
        await retry_on_conflict(partial(_forget_again_in, store, key.removeprefix(FORGOTTEN_PREFIX)))


async def _forget_again_in(store: Store, space: str) -> None:
    changes, marks = Changes(store, Scope(space)), set(await store.one("SMEMBERS", FORGOTTEN_PREFIX + space))
    for kind in _NOTES:
        for note in await changes.get_many(kind, marks):
            changes.remove(note)
    if profile := await changes.get(ProfileRecord, PROFILE_ID):
        for memory in _memories(profile).values():
            if memory.mark in marks:
                value = getattr(profile, memory.field)
                rest = tuple(each for each in value if each != memory.text) if isinstance(value, tuple) else None
                profile = changes.put(profile.but(**{memory.field: rest}))
    await erase_forgotten(changes, changes.edits(), is_meant=True)
    await changes.commit()
