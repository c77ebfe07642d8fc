"""What is on over some days: reminders, deadlines and events, read from a bounded part of each index."""

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from itertools import takewhile
from typing import Literal

from actions.calendar.agenda import Agenda, agenda
from actions.calendar.entries import DAY, AgendaEntry
from actions.context import ActionContext
from actions.todos.occurrences import timeline
from actions.todos.occurrences.timeline import Occurrence
from store.connection import together
from store.kinds.alarms import Alarm
from store.kinds.todos import Todo
from when import Schedule
from when.due_dates import local_due
from when.zones import locate

MAX_SERIES = 150  # that ring before the first day, and may come round again on it
MAX_A_DAY = 24  # occurrences of one alarm
SECOND = timedelta(seconds=1)

Kind = Literal["deadline", "reminder", "repeat", "snoozed", "unanswered", "event"]


@dataclass(frozen=True)
class DayEntry:
    """One row of a day: a deadline, a ring or an event."""

    at: datetime  # in the person's zone
    kind: Kind
    title: str
    all_day: bool = False
    todo: Todo | None = None  # None for an event
    frequent: Schedule | None = None  # a repeat by the hour stands once, at its first ring
    outside: bool = False  # its words are not the person's
    occurrence: Occurrence | None = None  # None for an event, and for a notice of a deadline
    since: datetime | None = None  # when it rang, if that was on an earlier day and it still waits for an answer
    event: AgendaEntry | None = None


@dataclass(frozen=True)
class Days:
    entries: dict[date, list[DayEntry]]  # without the empty days
    problems: list[str]  # calendars that are missing or stale, which must be said with any answer
    cut_at: datetime | None  # from then on, to-dos may be missing


def midnight(context: ActionContext, day: date) -> datetime:
    return locate(datetime.combine(day, time()), context.zone)


async def overdue(context: ActionContext, count: int, *, by: datetime | None = None, skip: int = 0) -> list[Todo]:
    """The overdue to-dos, the most recently due first."""
    high = (by or context.now).timestamp()
    return await context.changes.find(Todo, "overdue", count, skip=skip, high=high, highest_first=True)


async def read_days(context: ActionContext, first: date, count: int, most: int, *, events: bool = True) -> Days:
    """What is on for `count` days from `first`, of the earliest `most` reminders and deadlines.

    Without `events`, no calendar server is asked.
    """
    days = [first + DAY * ahead for ahead in range(count)]
    start, end = midnight(context, first), midnight(context, first + DAY * count)
    now, opens, closes = context.now.timestamp(), start.timestamp(), end.timestamp() - 1
    # A date that was set in a zone further west ends later than this day does.
    ranges = [("reminders", opens, closes, most), ("deadline", max(now, opens), closes + DAY.total_seconds(), most)]
    ranges += [("series", 0, opens - 1, MAX_SERIES), ("unanswered", opens, closes, most)]
    found = await together(
        *(context.changes.find(Todo, index, limit, low=low, high=high) for index, low, high, limit in ranges)
    )
    if first == context.now.date():  # what rang on an earlier day stays in sight until it is dealt with
        earlier = await context.changes.find(Todo, "unanswered", MAX_SERIES, high=opens, highest_first=True)
    else:
        earlier = []
    calendars = await agenda(context, start, end) if events else Agenda([], [])
    todos = list({todo.id: todo for each in (*found, earlier) for todo in each}.values())
    cuts = [
        max(opens, each[-1].indexes()[index])
        for each, (index, _, _, limit) in zip(found, ranges, strict=True)
        if len(each) == limit and each[-1].indexes()[index] <= closes
    ]
    return Days(
        await asyncio.to_thread(_by_day, context, todos, calendars.entries, days),
        calendars.problems,
        datetime.fromtimestamp(min(cuts), context.zone) if cuts else None,
    )


def _by_day(
    context: ActionContext, todos: list[Todo], events: list[AgendaEntry], days: list[date]
) -> dict[date, list[DayEntry]]:
    start, end = midnight(context, days[0]), midnight(context, days[-1] + DAY)
    of_todos, by_day = [entry for todo in todos for entry in _entries(context, todo, start, end)], {}
    for day in days:
        opens, closes = midnight(context, day), midnight(context, day + DAY)
        entries = [entry for entry in of_todos if entry.at.date() == day]
        entries += [
            DayEntry(
                max(event.start, opens).astimezone(context.zone),
                "event",
                event.title,
                all_day=event.start < opens or event.all_day,
                outside=event.outside,
                event=event,
            )
            for event in events
            if event.touches(opens, closes)
        ]
        if entries:
            by_day[day] = sorted(entries, key=lambda entry: (not entry.all_day, entry.at.timestamp(), entry.title))
    return by_day


def _entries(context: ActionContext, todo: Todo, start: datetime, end: datetime) -> Iterator[DayEntry]:
    def entry(at: datetime, kind: Kind, occurrence: Occurrence | None, frequent: Schedule | None = None) -> DayEntry:
        all_day, outside = kind == "deadline" and todo.all_day, todo.origin.outside
        return DayEntry(
            local_due(at, context.zone, all_day), kind, todo.task, all_day, todo, frequent, outside, occurrence
        )

    if todo.waiting:
        return
    if todo.overdue_since or todo.deadline_series:
        dues = timeline.deadlines_of(todo, max(start, context.now.astimezone(UTC)), context.now)
        yield from takewhile(lambda each: each.at < end, (entry(each.due, "deadline", each) for each in dues))
    if todo.paused:  # that silences its reminders, and leaves its deadline
        return
    own, rang = timeline.own_reminders(todo), next(iter(timeline.ringing(todo)), None)
    if todo.snoozed_until:
        yield entry(todo.snoozed_until, "snoozed", rang)
    elif (since := todo.left_open_since) and not _needs_no_row(context, todo, since):
        yield _carried_over(context, entry(since, "unanswered", rang))
    elif todo.deadline_series and todo.unanswered and not _rang_on_its_day(context, todo, todo.unanswered):
        yield entry(todo.unanswered, "unanswered", None)
    for alarm in todo.alarms:
        if not alarm.next_at:
            continue
        if alarm.schedule.repeats:
            times, frequent = _occurrences(alarm, start, end), alarm.schedule if alarm.is_frequent else None
        else:
            is_the_deadline = alarm.next_at == todo.deadline or (todo.all_day and alarm.lead == timedelta())
            times, frequent = iter(() if is_the_deadline else (alarm.next_at,)), None
        for at in times:
            occurrence = timeline.of_alarm(alarm, at, "upcoming") if alarm in own else None
            yield entry(at, "repeat" if alarm.schedule.repeats else "reminder", occurrence, frequent)


def _needs_no_row(context: ActionContext, todo: Todo, rang: datetime) -> bool:
    """Whether an unanswered ring is left out of the day.

    It is when the next comes within hours, or it was an earlier day's turn of a weekly goal.
    """
    if todo.goal:
        return rang < midnight(context, context.now.date())
    return bool(todo.next_reminder) and all(alarm.is_frequent for alarm in todo.alarms)


def _carried_over(context: ActionContext, entry: DayEntry) -> DayEntry:
    """The entry, moved to the top of today if it rang on an earlier day."""
    today = midnight(context, context.now.date()).astimezone(context.zone)
    return replace(entry, at=today, all_day=True, since=entry.at) if entry.at < today else entry


def _rang_on_its_day(context: ActionContext, todo: Todo, rang: datetime) -> bool:
    """Whether a repeating deadline rang on the day that it is due, so that the deadline's row stands for the ring."""
    due = todo.deadline if todo.deadline_series else None
    return due is not None and due.astimezone(context.zone).date() == rang.astimezone(context.zone).date()


def _occurrences(alarm: Alarm, start: datetime, end: datetime) -> Iterator[datetime]:
    """The times at which a repeat rings in a range.

    A frequent repeat stands only once. One that is counted from completion has only one known date.
    """
    moment, schedule = alarm.next_at, alarm.schedule
    if moment and moment < start and not schedule.from_completion:
        moment = schedule.after(start - SECOND)
    for _ in range(1 if schedule.from_completion or alarm.is_frequent else MAX_A_DAY * ((end - start).days + 1)):
        if moment is None or moment >= end:
            return
        yield moment
        moment = schedule.after(moment)
