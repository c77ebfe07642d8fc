"""Reading records within a scope, with a turn's staged changes laid over what Redis holds."""

import math
from collections.abc import Iterable
from typing import TypeVar, cast

from store.connection import Store
from store.indexes import TWINS, digest, index_key, records_key, twin_mark
from store.record import Record, Scope

R = TypeVar("R", bound=Record)
Key = tuple[str, str, str]  # space, kind, id

FETCH_BATCH = 1000


def key_of(record: Record) -> Key:
    return record.space, record.kind, record.id


class View:
    def __init__(self, store: Store, scope: Scope) -> None:
        self.store = store
        self.scope = scope
        self._read: dict[Key, Record | None] = {}
        self._versions: dict[Key, str] = {}
        self._staged: dict[Key, Record | None] = {}

    async def get(self, kind: type[R], record_id: str) -> R | None:
        return next(iter(await self.get_many(kind, [record_id])), None)

    async def get_many(self, kind: type[R], ids: Iterable[str]) -> list[R]:
        """Those that exist, in the order asked for."""
        return await self._load(kind, [(space, kind.kind, id_) for id_ in ids for space in self.scope.spaces(kind)])

    async def all(self, kind: type[R]) -> list[R]:
        """Every record of a kind, in no order. Not for the everyday path, unless the kind is bounded."""
        spaces = self.scope.spaces(kind)
        replies = await self.store.many([("HKEYS", records_key(space, kind.kind)) for space in spaces])
        stored = [(space, kind.kind, id_) for space, ids in zip(spaces, replies, strict=True) for id_ in ids]
        return await self._load(kind, list(dict.fromkeys([*stored, *self._staged_keys(kind)])))

    async def find(
        self,
        kind: type[R],
        index: str,
        count: int,
        *,
        skip: int = 0,
        low: float = -math.inf,
        high: float = math.inf,
        highest_first: bool = False,
    ) -> list[R]:
        """A page of one of the kind's `indexes`, by score."""
        spaces, staged = self.scope.spaces(kind), self._staged_keys(kind)
        bounds = (high, low, "BYSCORE", "REV") if highest_first else (low, high, "BYSCORE")
        limit = ("LIMIT", 0, skip + count + len(staged), "WITHSCORES")
        replies = await self.store.many([("ZRANGE", index_key(s, kind.kind, index), *bounds, *limit) for s in spaces])
        scores = {
            (space, kind.kind, id_): float(score)
            for space, reply in zip(spaces, replies, strict=True)
            for id_, score in zip(reply[::2], reply[1::2], strict=True)
        }
        for key in staged:
            scores.pop(key, None)
            record = self._staged[key]
            score = record.indexes().get(index) if record else None
            if score is not None and low <= score <= high:
                scores[key] = score
        ordered = sorted(scores, key=lambda key: (scores[key], key[2]), reverse=highest_first)
        return await self._load(kind, ordered[skip : skip + count])

    async def count(self, kind: type[Record], index: str) -> int:
        spaces = self.scope.spaces(kind)
        total: int = sum(await self.store.many([("ZCARD", index_key(space, kind.kind, index)) for space in spaces]))
        for key in self._staged_keys(kind):
            for record, sign in ((self._read.get(key), -1), (self._staged[key], 1)):
                total += sign * bool(record and index in record.indexes())
        return total

    async def twins(self, record: R) -> list[R]:
        """Other records with this one's fingerprint."""
        kind, fingerprint = type(record), record.fingerprint()
        if not fingerprint:
            return []
        spaces, mark = self.scope.spaces(kind), twin_mark(fingerprint)
        replies = await self.store.many(
            [("ZRANGEBYLEX", index_key(space, kind.kind, TWINS), f"[{mark} ", f"({mark}!") for space in spaces]
        )
        stored = [
            (space, kind.kind, member.split(" ", 1)[1])
            for space, members in zip(spaces, replies, strict=True)
            for member in members
        ]
        candidates = await self._load(kind, list(dict.fromkeys([*stored, *self._staged_keys(kind)])))
        return [twin for twin in candidates if twin.id != record.id and twin.fingerprint() == fingerprint]

    def _staged_keys(self, kind: type[Record]) -> list[Key]:
        spaces = self.scope.spaces(kind)
        return [key for key in self._staged if key[1] == kind.kind and key[0] in spaces]

    async def _load(self, kind: type[R], keys: list[Key]) -> list[R]:
        unread = [key for key in keys if key not in self._read and key not in self._staged]
        batches = [
            (space, ids[start : start + FETCH_BATCH])
            for space in self.scope.spaces(kind)
            for ids in [[key[2] for key in unread if key[0] == space]]
            for start in range(0, len(ids), FETCH_BATCH)
        ]
        replies = await self.store.many([("HMGET", records_key(space, kind.kind), *ids) for space, ids in batches])
        for (space, ids), texts in zip(batches, replies, strict=True):
            for id_, text in zip(ids, texts, strict=True):
                key = space, kind.kind, id_
                if key not in self._read:  # a read that ran beside this one may have got there first
                    self._read[key] = None if text is None else kind.model_validate_json(text)
                    self._versions[key] = digest(text)
        found = (self._staged[key] if key in self._staged else self._read[key] for key in keys)
        return [cast(R, record) for record in found if record is not None]
