"""Storing an import, and taking it back, in batches: a large one must not hold up Redis or other chats.

The list of what will be added is committed first, and each batch skips what is there. So both ways are safe to
repeat after a crash, and Undo never misses a record.
"""

import asyncio
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain

from actions.commit import commit_in_batches
from actions.context import ActionContext, Agency
from actions.errors import Refused
from actions.todos.filters import is_unused
from actions.todos.tree import children_of
from actions.transfer.incoming.own import fill, is_only_one
from actions.transfer.incoming.records import Arrival
from store import undo, workspace
from store.bulk import existing_ids
from store.changes import Changes, Edit, retry_on_conflict
from store.indexes import digest
from store.kinds.files import File, FileContent
from store.kinds.imports import Import
from store.kinds.lists import TodoList
from store.kinds.todos import Todo
from store.kinds.undo import Undo
from store.record import KINDS, Record
from wording.catalogue import _

BATCH_RECORDS = 25  # other chats wait for one batch at each of their calls to Redis
BATCH_FILE_BYTES = 5_000_000
_UNMARKED = {"space", "address", "next_at", "position", "list_id", "on_checklist"}


def _mark(record: Record) -> str:
    """A digest that shows whether a record was changed after its import.

    Ringing or running does not change it, since that is not the user's doing.
    """
    if isinstance(record, FileContent):  # its File's mark stands for it
        return ""
    as_set = record.as_set() if isinstance(record, Todo) else record
    return digest(as_set.model_dump_json(exclude=_UNMARKED, exclude_defaults=True))[:8]


def _is_filling(record: Record) -> bool:
    """Whether this is a stored record whose blanks the import fills, rather than a new one."""
    return bool(record.space) and is_only_one(type(record))


async def store_import(
    context: ActionContext, import_id: str, records: list[Record], arrival: Arrival
) -> Import | None:
    """Commits an import's records, and stages an Undo of the same id.

    Returns all that the import has added, on this try and earlier ones.
    """
    new = [record for record in records if not _is_filling(record)]

    def marks() -> dict[str, dict[str, str]]:
        added: dict[str, dict[str, str]] = {}
        for record in new:
            added.setdefault(record.kind, {})[record.id] = _mark(record)
        return added

    async def begin() -> None:
        changes = context.changes.sibling()
        earlier = await changes.get(Import, import_id) or await _unfinished(changes, arrival)
        if not (records or earlier):
            return
        # A record that an earlier try did not get to is made anew, at another time, and so has another mark.
        added = await asyncio.to_thread(marks)
        for kind, marked in earlier.added.items() if earlier else ():
            here = await existing_ids(changes, KINDS[kind], marked)
            added[kind] = marked | added.get(kind, {}) | {id_: marked[id_] for id_ in here}
        for record in filter(_is_filling, records):
            if (stored := await changes.get(type(record), record.id)) and (filled := fill(stored, record)):
                changes.put(filled)
        ledger = Import(
            id=import_id,
            user=arrival.address.user,
            at=arrival.now,
            expires_at=arrival.now + undo.UNDO_LASTS,
            file_name=arrival.file_name,
            added=added,
            filled=(earlier and earlier.filled)
            or undo.swaps_for([Edit(edit.after, edit.before) for edit in changes.edits()]),
        )
        if earlier:
            changes.remove(earlier)
        changes.put(ledger)
        await changes.commit()

    await retry_on_conflict(begin)
    if records:
        await commit_in_batches(context, (partial(_add, batch) for batch in _batches(new)))
    if (ledger := await context.changes.get(Import, import_id)) and not await context.changes.get(Undo, import_id):
        undo.remember(context.changes, [Edit(None, ledger)], context.address.user, context.now, import_id)
    return ledger


async def _unfinished(changes: Changes, arrival: Arrival) -> Import | None:
    """An import of the same file that was cut short, and so never got its Undo."""
    for latest in await changes.find(Import, f"by:{arrival.address.user}", 1, highest_first=True):
        if latest.file_name == arrival.file_name and not await changes.get(Undo, latest.id):
            return latest
    return None


def _batches(records: list[Record]) -> Iterator[list[Record]]:
    batch, size = list[Record](), 0
    for record in records:
        batch.append(record)
        if isinstance(record, FileContent):  # its File follows, and belongs in the same commit
            size += len(record.content)
        elif len(batch) >= BATCH_RECORDS or size >= BATCH_FILE_BYTES:
            yield batch
            batch, size = [], 0
    yield batch


async def _add(batch: list[Record], context: ActionContext) -> None:
    changes = context.changes
    for kind in {type(record) for record in batch}:
        of_kind = [record for record in batch if type(record) is kind]
        here = {record.id for record in await changes.get_many(kind, [record.id for record in of_kind])}
        for record in of_kind:
            if record.id not in here:
                changes.put(await workspace.as_stored(changes, record) if isinstance(record, FileContent) else record)


async def undo_latest_import(context: ActionContext) -> tuple[Import, int]:
    """Takes back the person's latest import. Returns what `remove_import` does."""
    latest = await context.changes.find(Import, f"by:{context.address.user}", 1, highest_first=True)
    if not latest:
        raise Refused(_("There is no recent import to take back."))
    context.agency = Agency.UNDO
    for record in (latest[0], *await context.changes.get_many(Undo, [latest[0].id])):
        context.changes.remove(record)
    return await remove_import(context, latest[0])


async def remove_import(context: ActionContext, ledger: Import) -> tuple[Import, int]:
    """Removes what the import added.

    Returns the ledger with only what went, and how many records stay because they have been changed since.
    """
    kept: set[tuple[str, str]] = set()
    lists_in_use: set[tuple[str, str]] = set()

    async def remove(kind: str, ids: Sequence[str], batch: ActionContext) -> None:
        records = await batch.changes.get_many(KINDS[kind], ids)
        untouched = {record.id: record for record in records if _mark(record) == ledger.added[kind][record.id]}
        kept.update((kind, record.id) for record in records if record.id not in untouched)
        contents = await batch.changes.get_many(FileContent, untouched if kind == File.kind else ())
        # A subtask that stays would be in no list without its parent.
        for children in (await children_of(batch.changes, list(untouched))).values() if kind == Todo.kind else ():
            for child in children:
                if _mark(child) != ledger.added[kind].get(child.id):
                    batch.changes.put(child.but(parent=None, position=None))
        for record in (*untouched.values(), *contents):
            batch.changes.remove(record)

    async def remove_lists(ids: Sequence[str], batch: ActionContext) -> None:
        with batch.changes.deciding():
            for home in await batch.changes.get_many(TodoList, ids):
                if await is_unused(batch.changes, home):
                    batch.changes.remove(home)
                else:
                    lists_in_use.add((home.kind, home.id))

    apart = (FileContent.kind, TodoList.kind)
    ids_by_kind = {kind: list(marks) for kind, marks in ledger.added.items() if kind not in apart}
    batches = (
        partial(remove, kind, ids[start : start + BATCH_RECORDS])
        for kind, ids in ids_by_kind.items()
        for start in range(0, len(ids), BATCH_RECORDS)
    )
    await commit_in_batches(context, chain(batches, [partial(remove_lists, list(ledger.added.get(TodoList.kind, ())))]))
    await undo.apply(context.changes, ledger.filled)
    stay = kept | lists_in_use
    went = {
        kind: {id_: mark for id_, mark in marks.items() if (kind, id_) not in stay}
        for kind, marks in ledger.added.items()
    }
    return ledger.but(added=went), len(kept)
