"""An export's records as the bytes that the file holds, which are far smaller than the records themselves."""

import asyncio
from collections.abc import Callable
from operator import itemgetter

from store.batches import in_batches
from store.record import Record
from store.view import R, View

Written = list[tuple[float, bytes]]  # each record's age, and its part of the file


def age_of(record: Record) -> float:
    origin = getattr(record, "origin", None)
    at = origin.at if origin else getattr(record, "at", None)
    return at.timestamp() if at else 0.0


async def write_each(records: list[R], write: Callable[[R], bytes]) -> Written:
    """Writes the records in a thread, each with its age. A record that gives no bytes is left out."""
    return await asyncio.to_thread(lambda: [(age_of(each), part) for each in records if (part := write(each))])


def oldest_first(written: Written) -> list[bytes]:
    """The written parts by their records' age. Those of one age stay in the order of their ids."""
    written.sort(key=itemgetter(0))
    return [part for _, part in written]


async def write_all(view: View, kind: type[R], write: Callable[[R], bytes]) -> list[bytes]:
    written: Written = []
    async for records in in_batches(view, kind):
        written += await write_each(records, write)
    return oldest_first(written)


async def joined(parts: list[bytes]) -> bytes:
    """The parts as one file, joined in a thread since they may be hundreds of megabytes."""
    return await asyncio.to_thread(b"".join, parts)
