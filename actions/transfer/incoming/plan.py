"""What an import would add, given what is there already. It only reads."""

import asyncio
from collections import Counter
from dataclasses import dataclass, field, replace

from actions.transfer.incoming.lists import with_lists
from actions.transfer.incoming.order import ends_of_lists, number_in_order
from actions.transfer.incoming.own import settle_own
from actions.transfer.incoming.records import Arrival, id_of, identity, records_of
from actions.transfer.incoming.trees import mend_trees, stored_ancestors
from actions.transfer.items import Found, ImportItem, ImportProblem
from actions.transfer.marks import RECORD_ID
from store.batches import in_batches
from store.bulk import existing_ids
from store.kinds.calendar import CalendarEvent
from store.kinds.occurrences import EndedOccurrence
from store.kinds.todos import Todo
from store.record import Record
from store.view import View


@dataclass
class ImportPlan:
    source: str
    maybe_document: bool
    problems: list[ImportProblem]
    records: list[Record] = field(default_factory=list)
    already_here: int = 0
    likely_prose: bool = False
    columns: list[tuple[str, str]] = field(default_factory=list)


async def make_plan(view: View, found: Found, arrival: Arrival, workspace_mb: int) -> ImportPlan:
    """Works out what an import would add.

    It empties `found`, so that each item is freed as soon as its record is made.
    """
    plan = _empty_plan(found)
    if is_own_export := bool(found.records):
        plan.records, plan.already_here = await settle_own(view, found.records, arrival, workspace_mb, plan.problems)
    else:
        await _plan_items(view, found, arrival, plan)
    await asyncio.to_thread(mend_trees, plan.records, await stored_ancestors(view, plan.records), plan.problems)
    plan.records = await with_lists(view, plan.records, arrival, is_own_export=is_own_export)
    if is_own_export:
        await asyncio.to_thread(_put_occurrences_with_their_todos, plan.records)
    return plan


def _put_occurrences_with_their_todos(records: list[Record]) -> None:
    """Puts ended occurrences in the space of their to-do.

    A to-do that was shared may come in as a private one, and its past must then be private too.
    """
    spaces = {record.id: record.space for record in records if isinstance(record, Todo)}
    for at, record in enumerate(records):
        if isinstance(record, EndedOccurrence) and record.todo in spaces:
            records[at] = record.model_copy(update={"space": spaces[record.todo]})


def _empty_plan(found: Found) -> ImportPlan:
    return ImportPlan(
        found.source, found.maybe_document, list(found.problems), likely_prose=found.likely_prose, columns=found.columns
    )


async def _plan_items(view: View, found: Found, arrival: Arrival, plan: ImportPlan) -> None:
    ids = await asyncio.to_thread(_ids, found.items)
    here = await existing_ids(view, Todo, [*ids, *(item.record_id for item in found.items)])
    here |= await existing_ids(view, CalendarEvent, ids)
    ids = await _apart_from_namesakes(view, found.items, ids, here, arrival.file_name)
    here |= await existing_ids(view, Todo, ids)
    # An event that was made here, exported and brought back has its uid, but not the id that an import gives.
    any_new_event = any(item.occasion and id_ not in here for item, id_ in zip(found.items, ids, strict=True))
    known = set[str]()
    if any_new_event:
        known = {event.uid async for events in in_batches(view, CalendarEvent) for event in events}
    here |= {id_ for item, id_ in zip(found.items, ids, strict=True) if item.occasion and item.uid in known}
    ends = await ends_of_lists(view, list(dict.fromkeys(item.list_name for item in found.items if item.section)))
    await asyncio.to_thread(number_in_order, found.items, ends)
    await asyncio.to_thread(_add_items, plan, found.items, ids, here, arrival)


def plan_for_empty(found: Found, arrival: Arrival) -> ImportPlan:
    """The plan of an import as if nothing were stored yet."""
    plan = _empty_plan(found)
    plan.records += found.records
    number_in_order(found.items, {})
    _add_items(plan, found.items, _ids(found.items), set(), arrival)
    mend_trees(plan.records, {}, plan.problems)
    return plan


def _add_items(plan: ImportPlan, items: list[ImportItem], ids: list[str], here: set[str], arrival: Arrival) -> None:
    taken, parents = set[str](), {id(item.parent): "" for item in items if item.parent}
    firsts: dict[str, str] = {}  # Keepword's own ids, in place of those that an import gives
    for index, item in enumerate(items):
        if (name := item.record_id or item.uid) in taken:  # a copied row must not take the first one's name
            item.uid = item.record_id = ""
            ids[index] = firsts.get(ids[index], ids[index])
        elif name:
            taken.add(name)
        if RECORD_ID.fullmatch(item.record_id) and ids[index] not in here and not item.occasion:
            firsts[ids[index]] = item.record_id
            ids[index] = item.record_id
        if id(item) in parents:
            parents[id(item)] = ids[index]
    items.reverse()
    for id_ in ids:
        item = items.pop()
        if id_ in here:
            plan.already_here += 1
        else:
            parent = parents[id(item.parent)] if item.parent else None
            plan.records += records_of(item, id_, parent, arrival, plan.problems)
        here.add(id_)


def _ids(items: list[ImportItem]) -> list[str]:
    """An id for each item.

    Equal rows are numbered, and so stay two items. Equal items with one uid are the same one, given twice.
    """
    seen, ids = Counter[str](), []
    first_with_uid: dict[str, ImportItem] = {}
    for item in items:
        mark = identity(item)
        first = first_with_uid.setdefault(item.uid, item)
        repeated = item.uid and first is not item and replace(first, place=item.place) == item
        ids.append(id_of(mark, 0 if repeated else seen[mark]))
        seen[mark] += 1
    return ids


async def _apart_from_namesakes(
    view: View, items: list[ImportItem], ids: list[str], here: set[str], file_name: str
) -> list[str]:
    """The ids, with new ones for items that only share their title with another file's.

    A bare "Buy milk" in this file is not the one that another file brought, unless the whole file is that one.
    """
    bare = [id_ for item, id_ in zip(items, ids, strict=True) if id_ in here and not (item.uid or item.created)]
    if len(bare) * 2 > len(ids):  # mostly the same items: a later copy of the same list
        return ids
    namesakes = {
        todo.id async for todos in in_batches(view, Todo, ids=bare) for todo in todos if todo.origin.quote != file_name
    }
    return await asyncio.to_thread(lambda: [id_of(f"{file_name} {id_}", 0) if id_ in namesakes else id_ for id_ in ids])
