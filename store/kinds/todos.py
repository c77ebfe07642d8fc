"""To-dos. A reminder is a to-do with an alarm."""

from datetime import datetime, timedelta
from typing import ClassVar

from memory_schemas import Priority, Status
from store.indexes import digest
from store.kinds.memory import Origin
from store.record import Addressed, Instant, Place, Record, Value
from store.words import gist
from when import Schedule

# Puts to-dos without a date after all that have one, oldest first.
UNDATED = 1e12


class Alarm(Value):
    schedule: Schedule
    next_at: Instant | None  # None once it has rung for the last time
    lead: timedelta | None = None  # set when it follows the deadline: "an hour before"
    fixed_zone: bool = False  # the user named the zone


class Todo(Addressed):
    kind: ClassVar[str] = "todo"
    place: ClassVar[Place] = Place.SHAREABLE
    undoable: ClassVar[bool] = True

    task: str
    origin: Origin
    status: Status = "not started"
    deadline: Instant | None = None
    all_day: bool = False  # the deadline is a date, stored as 23:59 of that day
    time_to_complete: int | None = None
    solutions: tuple[str, ...] = ()
    list_name: str | None = None
    priority: Priority | None = None
    notes: str | None = None
    done_at: Instant | None = None
    alarms: tuple[Alarm, ...] = ()
    snoozed_until: Instant | None = None
    nag_every: timedelta | None = None
    paused: bool = False

    @property
    def is_open(self) -> bool:
        return self.status not in ("done", "archived")

    @property
    def repeats(self) -> bool:
        return any(alarm.schedule.repeats for alarm in self.alarms)

    @property
    def next_reminder(self) -> datetime | None:
        if not self.is_open or self.paused:
            return None
        return min(filter(None, [self.snoozed_until, *(alarm.next_at for alarm in self.alarms)]), default=None)

    def wakes_at(self) -> datetime | None:
        return self.next_reminder

    def indexes(self) -> dict[str, float]:
        if not self.is_open:
            return {"closed": (self.done_at or self.origin.at).timestamp()}
        rang = [alarm.schedule.first for alarm in self.alarms if not alarm.schedule.repeats]
        date = min(filter(None, [self.deadline, self.next_reminder]), default=max(rang, default=None))
        rank = date.timestamp() if date else UNDATED + self.origin.at.timestamp()
        entries = {"open": rank, "recent": self.origin.at.timestamp()}
        if self.list_name:
            entries[list_index(self.list_name)] = rank
        return entries

    def searchable(self) -> str:
        return " ".join(filter(None, [self.task, self.list_name, self.notes, *self.solutions]))

    def fingerprint(self) -> str:
        return gist(self.task) if self.is_open else ""


def list_id(name: str) -> str:
    """The same for "The Shopping list" and "shopping"."""
    return gist(name).removesuffix(" list")


def list_index(name: str) -> str:
    """Of a fixed length, so that a button can name it."""
    return "list:" + digest(list_id(name))[:12]


class SharedList(Record):
    """In the household's space, under `list_id(name)`. To-dos put on this list are stored there too."""

    kind: ClassVar[str] = "shared_list"
    place: ClassVar[Place] = Place.SHAREABLE

    name: str
