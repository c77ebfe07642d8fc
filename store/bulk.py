"""Which records exist, without reading them."""

from collections.abc import Iterable

from store.indexes import records_key
from store.record import Record
from store.view import View


async def stored_ids(view: View, kind: type[Record]) -> set[str]:
    stored = await view.store.many([("HKEYS", records_key(space, kind.kind)) for space in view.scope.spaces(kind)])
    return {id_ for each in stored for id_ in each}


async def existing_ids(view: View, kind: type[Record], ids: Iterable[str]) -> set[str]:
    """Which of these exist. No record is read."""
    return await stored_ids(view, kind) & set(ids)
