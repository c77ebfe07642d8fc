"""A to-do or an event as one row of a screen."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

from actions.day.agenda import DayEntry
from actions.day.finished import Finished
from actions.day.ticks import row_occurrence, row_ref, tick_ref
from actions.todos.occurrences.quiet import next_ring_heard
from actions.todos.queries import TodoRow, rows_of
from actions.todos.tree import children_of
from bot.cards.todos import show_progress
from bot.turns.app_links import route
from bot.turns.turn import Turn
from store.kinds.alarms import DEADLINE
from store.kinds.todos import Todo
from store.record import HOUSEHOLD
from when.due_dates import local_due
from wording.catalogue import _
from wording.repeats import show_repeat
from wording.text import clip
from wording.times import nearby_day, show_clock, show_date

LONGEST_TITLE = 160
LONGEST_ASIDE = 30
MAX_TAGS_SHOWN = 3
MAX_STEPS_SHOWN = 20
MAX_ROWS_UNFOLDED = 100
_ICONS = {"deadline": "flag", "repeat": "repeat", "snoozed": "moon"}


@dataclass(frozen=True)
class Chip:
    """A small icon and text under a row's title."""

    icon: str
    text: str = ""
    tone: str = ""  # "late" or "soon"


@dataclass(frozen=True)
class ShownRow:
    """All that a template needs to draw one row."""

    key: str  # unique on its screen, and the same in the next drawing
    title: str
    chips: tuple[Chip, ...]
    todo: Todo | None = None  # None for an event
    tick: str | None = None  # what `tick_off` takes, if it can be ticked
    moves: bool = False  # whether it can be moved to another day
    mark: Literal["later", "event", "past"] = "later"  # what stands in place of a tick
    occurrence: str = ""  # the id of the one that a move or a skip takes, when that is not the whole to-do
    sheet: str = ""  # that a tap on an event opens
    steps: tuple["ShownRow", ...] = ()  # its subtasks, which unfold in place
    more_steps: int = 0
    found: str = ""  # the words that a search matched, when they are not in the title


def short_time(moment: datetime, now: datetime, *, has_time: bool = True) -> str:
    local = moment.astimezone(now.tzinfo)
    day = nearby_day(local.date(), now.date()) or show_date(local, now.year)
    return f"{day}, {show_clock(local)}" if has_time else day


def _tone(moment: datetime, now: datetime) -> str:
    return "late" if moment <= now else "soon" if moment.astimezone(now.tzinfo).date() == now.date() else ""


def _times(turn: Turn, todo: Todo) -> list[Chip]:
    now = turn.now
    if not todo.is_open:
        day = short_time(todo.done_at or todo.origin.at, now, has_time=False)
        return [Chip("", _("done {day}", day=day) if todo.status == "done" else _("archived {day}", day=day))]
    chips, occurrence = [], row_occurrence(todo)
    rings = next_ring_heard(todo, turn.preferences, turn.zone) or todo.unanswered
    if occurrence and occurrence.state == "rang":
        rings = occurrence.due
    if todo.deadline:
        chips.append(
            Chip(
                "flag",
                short_time(local_due(todo.deadline, now.tzinfo, todo.all_day), now, has_time=not todo.all_day),
                _tone(todo.deadline, now),
            )
        )
    if rings and not todo.paused:
        text = "" if rings == todo.deadline else short_time(rings, now)
        chips.append(Chip("repeat" if todo.repeats else "bell", text, _tone(rings, now)))
    if trigger := todo.awaited:
        about = trigger.model_dump(include={"place", "who", "name"})
        chips.append(Chip(trigger.kind, clip("".join(about.values()), LONGEST_ASIDE)))
    return [*chips, Chip("pause", _("paused"))] if todo.paused else chips


def _about(row: TodoRow, *, with_list: bool) -> list[Chip]:
    todo, is_shared = row.todo, row.todo.space == HOUSEHOLD
    chips = [
        Chip("steps", show_progress(row.progress)) if row.progress else None,
        Chip("up", clip(row.parent.task, LONGEST_ASIDE)) if row.parent else None,
        Chip("people", todo.whose_turn.name) if todo.whose_turn else None,
        Chip("note") if todo.notes else None,
        Chip("people" if is_shared else "lists", clip(todo.list_name, LONGEST_ASIDE))
        if with_list and todo.list_name
        else None,
        *(Chip("", f"@{clip(tag, LONGEST_ASIDE)}") for tag in todo.tags[:MAX_TAGS_SHOWN]),
    ]
    return list(filter(None, chips))


def shown_row(turn: Turn, row: TodoRow, *, with_list: bool = True) -> ShownRow:
    """A to-do's row, with chips for its times, list and tags."""
    todo, chips = row.todo, (*_times(turn, row.todo), *_about(row, with_list=with_list))
    title, occurrence = clip(todo.task, LONGEST_TITLE), None if todo.deadline else row_occurrence(todo)
    return ShownRow(
        todo.id, title, chips, todo, row_ref(todo), todo.is_open, occurrence=occurrence.id if occurrence else ""
    )


def sibling_row(turn: Turn, row: TodoRow) -> ShownRow:
    """A to-do's row among its siblings. Ticked, it keeps its height, so that no row below it moves."""
    as_open = replace(row, parent=None, todo=row.todo if row.todo.is_open else row.todo.but(status="not started"))
    line = shown_row(turn, as_open, with_list=False)
    return line if row.todo.is_open else replace(line, todo=row.todo, tick=row.todo.id, moves=False, occurrence="")


async def shown_rows(turn: Turn, todos: list[Todo], *, with_list: bool = True) -> list[ShownRow]:
    """The rows for these to-dos, each with its subtasks."""
    rows = await rows_of(turn.changes, todos)
    return await with_subtask_rows(turn, [shown_row(turn, row, with_list=with_list) for row in rows])


async def with_subtask_rows(turn: Turn, lines: list[ShownRow]) -> list[ShownRow]:
    """The same rows, each with its subtasks."""
    parents = [line.todo.id for line in lines if line.todo and any(chip.icon == "steps" for chip in line.chips)]
    if not parents:
        return lines
    below = await children_of(turn.changes, list(dict.fromkeys(parents))[:MAX_ROWS_UNFOLDED])
    shown = [todo for todos in below.values() for todo in todos[:MAX_STEPS_SHOWN]]
    steps = {row.todo.id: sibling_row(turn, row) for row in await rows_of(turn.changes, shown)}

    def unfolded(line: ShownRow) -> ShownRow:
        todos = below.get(line.todo.id, []) if line.todo else []
        own = (replace(steps[todo.id], key=f"{line.key}-{todo.id}") for todo in todos[:MAX_STEPS_SHOWN])
        return replace(line, steps=tuple(own), more_steps=len(todos[MAX_STEPS_SHOWN:]))

    return [unfolded(line) for line in lines]


def done_row(done: Finished, todo: Todo | None) -> ShownRow:
    """A row of the Done screen. An occurrence of a series that goes on cannot be reopened there."""
    chips = [Chip("repeat" if done.repeats else "", show_clock(done.at))]
    chips += [Chip("lists", clip(done.list_name, LONGEST_ASIDE))] if done.list_name else []
    tick = todo.id if todo and not todo.is_open and todo.done_at == done.at else None
    return ShownRow(
        f"{done.todo_id}-{done.at.timestamp()}", clip(done.task, LONGEST_TITLE), tuple(chips), todo, tick, mark="past"
    )


def _event_line(entry: DayEntry, number: int) -> ShownRow:
    event, chips = entry.event, [Chip("", _("All day") if entry.all_day else show_clock(entry.at))]
    if event and not entry.all_day and event.end > event.start:
        chips = [Chip("", f"{show_clock(entry.at)}–{show_clock(event.end.astimezone(entry.at.tzinfo))}")]
    chips += [Chip("", clip(event.location, LONGEST_ASIDE))] if event and event.location else []
    sheet = route("/event", id=event.ref, start=int(event.start.timestamp())) if event and event.ref else ""
    return ShownRow(
        f"{entry.at.date()}-e{number}", clip(entry.title, LONGEST_TITLE), tuple(chips), mark="event", sheet=sheet
    )


def day_rows(entries: list[DayEntry], rows: dict[str, TodoRow], now: datetime) -> list[ShownRow]:
    """One day's rows. A to-do that stands twice for one tick, as its reminder and its deadline do, is one row."""
    lines: dict[str, ShownRow] = {}
    for number, entry in enumerate(entries):
        if (todo := entry.todo) is None:
            lines[str(number)] = _event_line(entry, number)
            continue
        text = show_repeat(entry.frequent) if entry.frequent else "" if entry.all_day else show_clock(entry.at)
        text = short_time(entry.since, now) if entry.since else text
        tone = "late" if entry.kind == "unanswered" else "soon" if entry.at.date() == now.date() else ""
        chips, ref = (Chip(_ICONS.get(entry.kind, "bell"), text, tone),) if text else (), tick_ref(entry)
        key = f"{entry.at.date()}-{ref or f'{todo.id}-{entry.at:%H%M}'}"
        if known := lines.get(key):
            lines[key] = replace(known, chips=(*chips, *known.chips))
            continue
        moves_whole = bool(ref) and _moves_whole(entry)
        occurrence = entry.occurrence.id if entry.occurrence and not moves_whole else ""
        title, about = clip(entry.title, LONGEST_TITLE), _about(rows[todo.id], with_list=True)
        lines[key] = ShownRow(
            key, title, (*chips, *about), todo, ref, moves_whole or bool(occurrence), "later", occurrence
        )
    return list(lines.values())


def _moves_whole(entry: DayEntry) -> bool:
    """Whether moving the to-do moves what the row stands for: its deadline, or its only reminder."""
    todo, occurrence = entry.todo, entry.occurrence
    if todo and todo.deadline:
        is_a_repeat = occurrence and occurrence.planned and occurrence.reminder != DEADLINE
        return not is_a_repeat and local_due(todo.deadline, entry.at.tzinfo, todo.all_day).date() == entry.at.date()
    return bool(todo and not todo.is_done_in_parts)
