"""Going through a whole kind without ever holding it in memory."""

from collections.abc import AsyncIterator

from store.bulk import stored_ids
from store.view import R, View

BATCH = 100


async def in_batches(
    view: View, kind: type[R], size: int = BATCH, ids: list[str] | None = None
) -> AsyncIterator[list[R]]:
    """Yields a kind's records in batches, with staged changes: all in order of id, or those of `ids`.

    `view` keeps none of them, so read a record again to change it.
    """
    if ids is None:
        ids = sorted(await stored_ids(view, kind) | {id_ for _, _, id_ in view._staged_keys(kind)})
    for start in range(0, len(ids), size):
        passing = View(view.store, view.scope)
        passing._staged = view._staged
        yield await passing.get_many(kind, ids[start : start + size])
