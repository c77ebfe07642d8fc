"""Checks that the indexes know every record."""

from collections import defaultdict
from collections.abc import AsyncIterator

from store.audit.stock import Fault, Promise, Stock
from store.connection import Store
from store.indexes import due_member, index_key
from store.layout import DUE_KEY
from store.record import Record

BATCH = 1000


async def records_can_be_found(store: Store, stock: Stock) -> AsyncIterator[Fault]:
    """Checks that each record is in its indexes. One that is missing is stored, but no list or view shows it."""
    expected = defaultdict[str, dict[str, Record]](dict)
    for record in stock.records:
        for name in record.indexes():
            expected[index_key(record.space, record.kind, name)][record.id] = record
    missing = {record.id: record for key in expected async for record in _absent(store, key, expected[key])}
    for record in missing.values():
        yield Fault.of(Promise.STORED, record, "is missing from an index, so some views leave it out")


async def whatever_wakes_is_due(store: Store, stock: Stock) -> AsyncIterator[Fault]:
    """Checks that each record with a time is in the due index, the only place where the dispatcher looks.

    An entry's time may be later than the record's, after a failure.
    """
    waking = {due_member(each.space, each.kind, each.id): each for each in stock.records if each.wakes_at()}
    async for record in _absent(store, DUE_KEY, waking):
        yield Fault.of(Promise.RINGS, record, "has a time, and nothing will wake it then")


async def _absent(store: Store, key: str, expected: dict[str, Record]) -> AsyncIterator[Record]:
    members = list(expected)
    for start in range(0, len(members), BATCH):
        batch = members[start : start + BATCH]
        for member, score in zip(batch, await store.one("ZMSCORE", key, *batch), strict=True):
            if score is None:
                yield expected[member]
