"""Which of many records exist, without reading them."""

from collections.abc import Iterable

from store.indexes import records_key
from store.record import Record
from store.view import View


async def present(view: View, kind: type[Record], ids: Iterable[str]) -> set[str]:
    stored = await view.store.many([("HKEYS", records_key(space, kind.kind)) for space in view.scope.spaces(kind)])
    return set(ids) & {id_ for each in stored for id_ in each}
