"""Records from Keepword's own export, made fit for this person and this installation. Nothing is overwritten."""

import asyncio
import hashlib
from datetime import UTC, datetime
from itertools import pairwise
from pathlib import PurePosixPath

from actions.jobs.routines import MAX_ROUTINES, SHORTEST_INTERVAL
from actions.todos.occurrences.deadlines import armed
from actions.transfer.incoming.records import Arrival
from actions.transfer.items import MEGABYTE, ImportProblem, quoted
from store import workspace
from store.bulk import existing_ids
from store.kinds.alarms import Alarm
from store.kinds.files import File, FileContent
from store.kinds.jobs import Routine
from store.kinds.todos import Todo
from store.record import HOUSEHOLD, Address, Record
from store.view import View
from wording.catalogue import _

RUNS_COMPARED = 10


async def settle_own(
    view: View, records: list[Record], arrival: Arrival, workspace_mb: int, problems: list[ImportProblem]
) -> tuple[list[Record], int]:
    """Sorts an export's records into those to store and a count of those already here. `records` is emptied."""
    by_kind = await asyncio.to_thread(_by_kind, records, problems)
    records.clear()  # so that each is freed as soon as its settled copy is made
    contents = by_kind.pop(FileContent, {})
    fresh, already_here = list[Record](), 0
    files, routines = list[File](), list[Routine]()

    def move_in(by_id: dict[str, Record], here: set[str]) -> None:
        for id_ in [id_ for id_ in by_id if id_ not in here]:
            record = _moved_in(by_id.pop(id_), view, arrival)
            if isinstance(record, File):
                files.append(record)
            elif isinstance(record, Routine):
                routines.append(record)
            else:
                fresh.append(record)

    for kind, by_id in by_kind.items():
        await asyncio.to_thread(move_in, by_id, await existing_ids(view, kind, by_id))
        already_here += len(by_id)
        for id_, record in by_id.items() if is_only_one(kind) else ():
            if (stored := await view.get(kind, id_)) and (filled := fill(stored, record)):
                fresh.append(filled)
                already_here -= 1
    listing, scheduled = await workspace.listing(view), await view.count(Routine, "all")
    fresh += await asyncio.to_thread(_fitting_files, files, contents, listing, workspace_mb, problems)
    fresh += await asyncio.to_thread(_fitting_routines, routines, scheduled, arrival.now, problems)
    return fresh, already_here


def _by_kind(records: list[Record], problems: list[ImportProblem]) -> dict[type[Record], dict[str, Record]]:
    by_kind: dict[type[Record], dict[str, Record]] = {}
    for record in records:
        first = by_kind.setdefault(type(record), {}).setdefault(record.id, record)
        if first is not record and first != record:
            problems.append(ImportProblem(f"{record.kind} {record.id[:60]}", _("left out: another one has its id")))
    return by_kind


def is_only_one(kind: type[Record]) -> bool:
    """Whether a space has only one record of that kind, under a fixed id, as with the profile."""
    return isinstance(kind.model_fields["id"].default, str)


def fill(stored: Record, given: Record) -> Record | None:
    """The stored record with its blanks filled from the given one, or None if that adds nothing."""
    blanks = {
        name: getattr(given, name)
        for name, field in type(stored).model_fields.items()
        if name != "space" and getattr(stored, name) == field.default
    }
    filled = stored.but(**blanks)
    return None if filled == stored else filled


def _moved_in(record: Record, view: View, arrival: Arrival) -> Record:
    # Whatever the file says, a record speaks only to whoever imports it.
    updates: dict[str, object] = {name: arrival.address for name, value in record if isinstance(value, Address)}
    if record.space != HOUSEHOLD or HOUSEHOLD not in view.scope.spaces(type(record)):
        updates["space"] = ""
    if isinstance(record, Todo) and record.next_reminder and record.next_reminder < arrival.now:
        updates |= _without_missed_rings(record, arrival.now)
    return record.model_copy(update=updates)


def _without_missed_rings(todo: Todo, now: datetime) -> dict[str, object]:
    alarms = tuple(
        _next_ring(todo, alarm, now) if alarm.next_at and alarm.next_at < now else alarm for alarm in todo.alarms
    )
    snoozed = todo.snoozed_until
    return {
        "alarms": alarms,
        "snoozed_until": snoozed if snoozed and snoozed >= now else None,
        "rang_at": todo.rang_at and now,  # a nag counts afresh
    }


def _next_ring(todo: Todo, alarm: Alarm, now: datetime) -> Alarm:
    if todo.deadline_series and alarm.lead is not None:
        return armed(todo, alarm, now)
    return alarm.but(next_at=alarm.schedule.after(now))


def _fitting_routines(
    routines: list[Routine], stored: int, now: datetime, problems: list[ImportProblem]
) -> list[Record]:
    """The routines that may be imported.

    Each run costs tokens, so a file gets no more than a person could ask for, and no missed run is made up.
    """
    fitting = list[Record]()
    for routine in routines:
        upcoming = [moment.astimezone(UTC) for moment in routine.schedule.upcoming(now, RUNS_COMPARED)]
        if not upcoming and routine.next_at < now:
            fault = _("left out: its time has passed")
        elif any(later - earlier < SHORTEST_INTERVAL for earlier, later in pairwise(upcoming)):
            fault = _("left out: it repeats too often")
        elif stored + len(fitting) >= MAX_ROUTINES:
            fault = _("left out: at most {limit} jobs can be scheduled", limit=MAX_ROUTINES)
        else:
            fitting.append(routine if routine.next_at >= now else routine.but(next_at=upcoming[0]))
            continue
        problems.append(ImportProblem(_("Job {name}", name=quoted(routine.prompt)), fault))
    return fitting


def _fitting_files(
    files: list[File], contents: dict[str, Record], stored: list[File], quota_mb: int, problems: list[ImportProblem]
) -> list[Record]:
    """The files that the workspace's rules allow, checked all at once. Each file comes after its content."""
    fitting, used = list[Record](), sum(file.size for file in stored)
    paths = {file.id for file in stored}
    folders = {str(folder) for path in paths for folder in PurePosixPath(path).parents}
    for file in files:
        content, parents = contents.get(file.id), set(map(str, PurePosixPath(file.id).parents))
        if not isinstance(content, FileContent) or not _is_whole(file, content.content):
            fault = _("left out: its content is missing or damaged")
        elif not _is_clean(file.id) or file.id in folders or parents & paths:
            fault = _("left out: the workspace cannot have that path")
        elif file.size > workspace.MAX_FILE_BYTES:
            fault = _("left out: a file may hold at most {size} MB", size=workspace.MAX_FILE_BYTES // MEGABYTE)
        elif used + file.size > quota_mb * MEGABYTE or len(paths) >= workspace.MAX_FILES:
            fault = _("left out: the workspace is full")
        else:
            fitting += [content.but(space=""), file]
            used += file.size
            paths.add(file.id)
            folders |= parents
            continue
        problems.append(ImportProblem(_("File {name}", name=file.id[:60]), fault))
    return fitting


def _is_whole(file: File, content: bytes) -> bool:
    return (file.size, file.sha256) == (len(content), hashlib.sha256(content).hexdigest())


def _is_clean(path: str) -> bool:
    try:
        return workspace.clean_path(path) == path
    except workspace.WorkspaceError:
        return False
