"""The occurrences of a to-do that have not ended, worked out from its reminders and its deadline. Pure."""

import heapq
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Literal

from actions.todos.occurrences.deadlines import later_deadlines
from store.kinds.alarms import DEADLINE, Alarm, Ending, Outcome, occurrence_id
from store.kinds.todos import Todo

OccurrenceState = Literal["upcoming", "rang", "done", "skipped", "missed"]

OCCURRENCE_ID = re.compile(r"([0-9]{1,6})(?:-([0-9]{1,11}))?")
EVER = datetime(1970, 1, 1, tzinfo=UTC)
JUST_BEFORE = timedelta(microseconds=1)


@dataclass(frozen=True)
class Occurrence:
    """One time of one reminder or deadline. Times are in UTC."""

    reminder: int  # the alarm's id, or DEADLINE
    planned: datetime | None  # None for what does not repeat
    due: datetime
    state: OccurrenceState
    all_day: bool = False

    @property
    def id(self) -> str:
        return occurrence_id(self.reminder, self.planned)

    @property
    def has_ended(self) -> bool:
        return self.state not in ("upcoming", "rang")


def ended_as(todo: Todo, outcome: Outcome, state: Ending) -> Occurrence:
    """The occurrence that an outcome records, in that state."""
    all_day = outcome.reminder == DEADLINE and todo.all_day
    return Occurrence(outcome.reminder, outcome.planned, outcome.due, state, all_day)


def own_reminders(todo: Todo) -> list[Alarm]:
    """The alarms that have occurrences of their own. The others only announce an occurrence of the deadline."""
    return [] if todo.deadline_series else [each for each in todo.alarms if each.lead is None or not todo.deadline]


def of_alarm(alarm: Alarm, due: datetime, state: OccurrenceState) -> Occurrence:
    """An alarm's occurrence at `due`."""
    due = due.astimezone(UTC)
    return Occurrence(alarm.id, due if alarm.schedule.repeats else alarm.instead_of, due, state)


def current_deadline(todo: Todo, now: datetime) -> Occurrence | None:
    """The occurrence of the deadline that is to be done next.

    It counts as rung once it was announced, or has passed.
    """
    if todo.deadline is None:
        return None
    own, series = own_reminders(todo), todo.deadline_series
    has_rung = todo.deadline <= now or any(alarm.unanswered for alarm in todo.alarms if alarm not in own)
    planned = series.planned if series else None
    return Occurrence(DEADLINE, planned, todo.deadline, "rang" if has_rung else "upcoming", todo.all_day)


def ringing(todo: Todo) -> list[Occurrence]:
    """The occurrences of a to-do's own reminders that wait for an answer, the latest first."""
    found = [of_alarm(alarm, alarm.unanswered, "rang") for alarm in own_reminders(todo) if alarm.unanswered]
    found.sort(key=lambda each: each.due, reverse=True)
    if found and todo.snoozed_until:
        found[0] = Occurrence(found[0].reminder, found[0].planned, todo.snoozed_until, "rang")
    return found


def next_ring(todo: Todo) -> Occurrence | None:
    """The first occurrence of a to-do's own reminders that has not rung."""
    coming = [of_alarm(alarm, alarm.next_at, "upcoming") for alarm in own_reminders(todo) if alarm.next_at]
    return min(coming, key=lambda each: each.due, default=None)


def rings_of(alarm: Alarm, since: datetime) -> Iterator[Occurrence]:
    """An alarm's occurrences that are still to ring, from `since` on.

    A repeat that counts from completion has only one known date.
    """
    moment, schedule = alarm.next_at, alarm.schedule
    goes_on = schedule.repeats and not schedule.from_completion
    if moment and moment < since:
        moment = schedule.after(since - JUST_BEFORE) if goes_on else None
    while moment:
        yield of_alarm(alarm, moment, "upcoming")
        moment = schedule.after(moment) if goes_on else None


def deadlines_of(todo: Todo, since: datetime, now: datetime) -> Iterator[Occurrence]:
    """The occurrences of a to-do's deadline that are due from `since` on."""
    if (current := current_deadline(todo, now)) and current.due >= since:
        yield current
    if (series := todo.deadline_series) and not series.schedule.from_completion:
        for planned, due in later_deadlines(todo, since - JUST_BEFORE, now):
            due = due.astimezone(UTC)
            state: OccurrenceState = "rang" if due <= now else "upcoming"
            yield Occurrence(DEADLINE, planned.astimezone(UTC), due, state, series.all_day)


def pending(todo: Todo, now: datetime, since: datetime = EVER) -> Iterator[Occurrence]:
    """A to-do's occurrences from `since` on that have not ended, in the order of time. They may be endless."""
    if not todo.is_open:
        return iter(())
    since = since.astimezone(UTC)
    waiting = sorted((each for each in ringing(todo) if each.due >= since), key=lambda each: each.due)
    rings = (
        rings_of(alarm, max(since, todo.paused_until or since) if alarm.schedule.repeats else since)
        for alarm in own_reminders(todo)
        if todo.paused_until or not (todo.paused and alarm.schedule.repeats)
    )
    return heapq.merge(waiting, *rings, deadlines_of(todo, since, now), key=lambda each: each.due)


def next_up(todo: Todo, now: datetime) -> Occurrence | None:
    """The occurrence that "the next one" means: the first that lies ahead, whatever still waits for an answer."""
    return next(deadlines_of(todo, now.astimezone(UTC), now), None) if todo.deadline_series else next_ring(todo)


def at_hand(todo: Todo, now: datetime) -> Occurrence | None:
    """The occurrence that a row for the whole to-do stands for: what waits for an answer, or else the next."""
    return current_deadline(todo, now) if todo.deadline_series else next(iter(ringing(todo)), None) or next_ring(todo)


def pending_by_id(todo: Todo, occurrence: str, now: datetime) -> Occurrence | None:
    if not (todo.is_open and (match := OCCURRENCE_ID.fullmatch(occurrence))):
        return None
    planned, series = datetime.fromtimestamp(int(match[2] or 0), UTC), todo.deadline_series
    # Near its plan, or where it was moved to. A deadline that is a date is due up to a day from its plan.
    times = {planned, planned - timedelta(days=1), *(each.due for each in (series.moved if series else ()))}
    found = [*ringing(todo), current_deadline(todo, now)]
    found += [each for since in times for each, _ in zip(deadlines_of(todo, since, now), range(3), strict=False)]
    found += [next(rings_of(alarm, since), None) for alarm in own_reminders(todo) for since in (EVER, planned)]
    return next((each for each in found if each and each.id == occurrence), None)
