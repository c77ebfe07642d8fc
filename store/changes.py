"""Decide, then commit: changes are staged in memory and written in one atomic step, or not at all."""

import secrets
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Generic, TypeVar, cast

from store.connection import Command, Store, again_if_lost
from store.errors import AlreadyHandled, Conflict, OutOfScope, StoreDown
from store.indexes import Reindexing, digest, records_key
from store.layout import FORMAT, FORMAT_KEY, PREFIX
from store.pacing import paced, pause_after
from store.record import KINDS, Record, Scope
from store.view import Key, R, View, key_of

T = TypeVar("T")

CHANGED_TOPIC = "changed"  # with the space whose records a commit has changed
MAX_CONFLICTS = 20
REMEMBERED_SECONDS = 900

# ARGV is the commit's own key, a number of guards (the hash of the expected reply, and a read), then commands. Each is
# led by its length. That key outlives the commit for a while, so one whose reply was lost can be sent again.
# "UNLESS key command…" runs the command only if the key does not exist.
_COMMIT = f"""
if redis.call('EXISTS', ARGV[1]) == 1 then return end
if (redis.call('GET', '{FORMAT_KEY}') or '{FORMAT}') ~= '{FORMAT}' then return 'FORMAT' end
local at = 3
for guard = 1, tonumber(ARGV[2]) do
  local length = tonumber(ARGV[at])
  local found = redis.call(unpack(ARGV, at + 2, at + length))
  if (found and redis.sha1hex(tostring(found)) or '') ~= ARGV[at + 1] then return ARGV[at + 2] end
  at = at + length + 1
end
while at <= #ARGV do
  local length = tonumber(ARGV[at])
  if ARGV[at + 1] ~= 'UNLESS' then
    redis.call(unpack(ARGV, at + 1, at + length))
  elseif redis.call('EXISTS', ARGV[at + 2]) == 0 then
    redis.call(unpack(ARGV, at + 3, at + length))
  end
  at = at + length + 1
end
redis.call('SET', ARGV[1], 1, 'EX', {REMEMBERED_SECONDS})
"""


@dataclass(frozen=True)
class Edit(Generic[R]):
    """One record's change. `before` is None when it is new, and `after` when it is deleted."""

    before: R | None
    after: R | None

    @property
    def record(self) -> R:
        record = self.after or self.before
        assert record is not None
        return record


def with_moves_joined(edits: Iterable[Edit[R]]) -> list[Edit[R]]:
    """One edit for each record. A move to another space is staged as a removal there and a put here."""
    joined: dict[tuple[str, str], Edit[R]] = {}
    for edit in edits:
        other = joined.get(key := (edit.record.kind, edit.record.id), edit)
        joined[key] = Edit(edit.before or other.before, edit.after or other.after)
    return list(joined.values())


@cache
def _is_of(name: str, kind: type[Record]) -> bool:
    return issubclass(KINDS[name], kind)


class Changes(View):
    """A view that also stages writes, and commits them all in one atomic step."""

    def __init__(self, store: Store, scope: Scope) -> None:
        super().__init__(store, scope)
        self._guards: set[Command] = set()
        self._commands: list[Command] = []
        self._compared: dict[Key, tuple[Edit[Record], bool]] = {}
        # By id, the staged records whose consequences are staged too. A trial that is taken back empties it.
        self.settled: dict[str, Record | None] = {}
        self._name = secrets.token_hex(8)
        # Set by an owner who calls `write_counts` whatever happens. They then ride in the commit, which spares a sync.
        self.counts: list[Command] | None = None

    def put(self, record: R) -> R:
        """Stage a record. One that may exist already must have been read first: that read is the version check."""
        if not record.space:
            record = record.model_copy(update={"space": self.scope.spaces(type(record))[0]})
        before = self._read.get(key_of(record))
        if before and before.model_extra:  # also when the record was built afresh instead of from the stored one
            record = record.model_copy(update=before.model_extra | (record.model_extra or {}))
        self._stage(record, record)
        return record

    def remove(self, record: Record) -> None:
        self._stage(record, None)

    def replace(self, was: R | None, record: R) -> R:
        """Stage a record, and take it out of the space that it was in."""
        if was and was.space != record.space:
            self.remove(was)
        return self.put(record)

    def _stage(self, record: Record, outcome: Record | None) -> None:
        if record.space not in self.scope.spaces(type(record)):
            raise OutOfScope(f"A {record.kind} of another space cannot be changed from here.")
        self._staged[key_of(record)] = outcome

    def also(self, *commands: Command) -> None:
        """Adds raw Redis commands to the same atomic commit. For the store's own modules."""
        self._commands.extend(commands)

    def only_while_first(self, list_key: str, version: str, *, after: int = 0) -> None:
        """Commit only if the list still starts with this entry, not counting the `after` entries ahead of it."""
        self._guards.add((version, "LINDEX", list_key, after))

    def sibling(self) -> "Changes":
        """Fresh changes for a part of the same work, which also commit only while its event is still unhandled."""
        part = Changes(self.store, self.scope)
        part._guards = self._guards.copy()
        return part

    def only_while_field(self, hash_key: str, field: str, text: str) -> None:
        """Commit only if the hash still holds this text."""
        self._guards.add((digest(text), "HGET", hash_key, field))

    def signal(self, topic: str, payload: str = "") -> None:
        """Tell every process, once the commit has happened."""
        self.also(("PUBLISH", self.store.channel(topic), payload))

    def edits(self, kind: type[Record] = Record) -> list[Edit[Record]]:
        """The staged changes to records of a kind, without those that change nothing."""
        edits = (self._edit_of(key, after) for key, after in self._staged.items() if _is_of(key[1], kind))
        return [edit for edit in edits if edit]

    def _edit_of(self, key: Key, after: Record | None) -> Edit[Record] | None:
        """The edit that a staged record makes, or None when nothing changes.

        Comparing thousands of records is slow, so each pair is compared once.
        """
        before, known = self._read.get(key), self._compared.get(key)
        if not (known and known[0].before is before and known[0].after is after):
            known = self._compared[key] = Edit(before, after), before != after
        return known[0] if known[1] else None

    def joined_edits(self, kind: type[R]) -> list[Edit[R]]:
        """The edits of one kind, where a move to another space is one edit."""
        return with_moves_joined(cast(list[Edit[R]], self.edits(kind)))

    @contextmanager
    def trial(self) -> Iterator["Trial"]:
        """What the block stages can be looked at and taken back. An error takes it back too."""
        trial = Trial(self)
        try:
            yield trial
        except BaseException:
            trial.take_back()
            raise

    async def commit(self) -> None:
        """Writes all that is staged, or nothing. Raises `Conflict` if a record that it relies on has changed."""
        guards, writes = list(self._guards), list[Command]()
        edits, reindexing = self.edits(), Reindexing()
        async for edit in paced(edits):
            space, kind, id_ = key = key_of(edit.record)
            records = records_key(space, kind)
            guards.append((self._versions.get(key, ""), "HGET", records, id_))
            writes.append(
                ("HSET", records, id_, edit.after.model_dump_json()) if edit.after else ("HDEL", records, id_)
            )
            reindexing.add(edit.before, edit.after)
        writes += reindexing.commands()
        if moments := [moment for edit in edits if edit.after and (moment := edit.after.wakes_at())]:
            writes.append(("PUBLISH", self.store.channel("due"), min(moment.timestamp() for moment in moments)))
        spaces = {edit.record.space for edit in edits}
        writes += [("PUBLISH", self.store.channel(CHANGED_TOPIC), space) for space in spaces]
        writes += [*self._commands, *(self.counts or ())]
        if not writes:
            return
        guards += self._premise_guards({key_of(edit.record) for edit in edits}) if edits else []
        await pause_after(len(edits))
        arguments = [part for command in (*guards, *writes) for part in (len(command), *command)]
        await pause_after(len(edits))
        own_key = f"{PREFIX}commit:{self._name}:{len(arguments)}"  # with more staged since, it is another commit
        outcome = await again_if_lost(lambda: self.store.script(_COMMIT, own_key, len(guards), *arguments))
        self._name = secrets.token_hex(8)
        match outcome:
            case "LINDEX":
                raise AlreadyHandled("This event has been handled already.")
            case "FORMAT":  # an older backup is being restored, or a newer release has started beside this one
                raise StoreDown("The data is being upgraded. If this lasts, start Keepword again.")
            case str():
                raise Conflict("A record changed while this change was being made.")
        if self.counts:
            self.counts = []

    def _premise_guards(self, edited: set[Key]) -> list[Command]:
        only_read = (self._premises.records & self._versions.keys()) - edited
        return [
            *((self._versions[key], "HGET", records_key(*key[:2]), key[2]) for key in only_read),
            *((digest(str(count)), *command) for command, count in self._premises.counts.items()),
        ]

    async def write_counts(self) -> None:
        """Writes the usage counts that no commit has taken along."""
        await self.store.many(self.counts or [])
        self.counts = None


class Trial:
    """A mark in the staged changes, from which later ones can be listed or taken back."""

    def __init__(self, changes: Changes) -> None:
        self._changes = changes
        self._staged = dict(changes._staged)
        self._commands = len(changes._commands)

    def edits(self) -> list[Edit[Record]]:
        before = self._changes._read | self._staged
        edits = (Edit(before.get(key), after) for key, after in self._changes._staged.items())
        return [edit for edit in edits if edit.before != edit.after]

    def take_back(self) -> None:
        self._changes._staged.go_back_to(self._staged)
        self._changes.settled.clear()
        del self._changes._commands[self._commands :]


async def retry_on_conflict(attempt: Callable[[], Awaitable[T]]) -> T:
    """Run `attempt`, which reads, decides and commits, afresh for as long as others get in first."""
    for _ in range(MAX_CONFLICTS):
        try:
            return await attempt()
        except Conflict:
            continue
    return await attempt()
