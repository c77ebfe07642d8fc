"""A turn's uncommitted records, indexed as Redis will index them, so that a query need not look at each one."""

from collections import defaultdict
from collections.abc import Mapping

from store.indexes import TWINS
from store.pacing import paced
from store.record import Record

Key = tuple[str, str, str]  # space, kind, id
_ByIndex = defaultdict[tuple[str, str], dict[Key, float]]  # by kind and index: each member with its score


def key_of(record: Record) -> Key:
    return record.space, record.kind, record.id


def twins_index(fingerprint: str) -> str:
    return f"{TWINS} {fingerprint}"


def _indexes(record: Record | None) -> dict[str, float]:
    fingerprint = record.fingerprint() if record else ""
    return (record.indexes() if record else {}) | ({twins_index(fingerprint): 0} if fingerprint else {})


class Staged(dict[Key, Record | None]):
    """What each staged record becomes. None stands for a removal."""

    def __init__(self, read: Mapping[Key, Record | None]) -> None:
        super().__init__()
        self._read = read
        self._start_indexing()

    def _start_indexing(self) -> None:
        self._entered: _ByIndex = defaultdict(dict)
        self._superseded: _ByIndex = defaultdict(dict)
        self._indexed: dict[Key, list[str]] = {}
        # By kind. Most turns never query, so indexing waits for the first query of that kind.
        self._unindexed: defaultdict[str, dict[Key, None]] = defaultdict(dict)
        for key in self:
            self._unindexed[key[1]][key] = None

    def __setitem__(self, key: Key, outcome: Record | None) -> None:
        super().__setitem__(key, outcome)
        self._unindexed[key[1]][key] = None

    def go_back_to(self, earlier: Mapping[Key, Record | None]) -> None:
        self.clear()
        self.update(earlier)
        self._start_indexing()

    def entered(self, kind: str, index: str) -> Mapping[Key, float]:
        """The staged records that stand in the index."""
        self._catch_up(kind)
        return self._entered.get((kind, index), {})

    def superseded(self, kind: str, index: str) -> Mapping[Key, float]:
        """The index's entries in Redis that belong to the stored version of a staged record."""
        self._catch_up(kind)
        return self._superseded.get((kind, index), {})

    async def catch_up(self, kind: str) -> None:
        """Indexes ahead of a query, with pauses, which thousands of staged records need."""
        async for key in paced(list(self._unindexed[kind])):
            if key in self._unindexed[kind]:
                self._index(key)

    def _catch_up(self, kind: str) -> None:
        for key in list(self._unindexed[kind]):
            self._index(key)

    def _index(self, key: Key) -> None:
        kind = key[1]
        del self._unindexed[kind][key]
        if key not in self._indexed:
            for index, score in _indexes(self._read.get(key)).items():
                self._superseded[kind, index][key] = score
        for index in self._indexed.get(key, ()):
            del self._entered[kind, index][key]
        entries = _indexes(self[key])
        for index, score in entries.items():
            self._entered[kind, index][key] = score
        self._indexed[key] = list(entries)
