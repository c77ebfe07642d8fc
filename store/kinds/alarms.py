"""The times of a to-do: when it rings, how its deadline repeats, and how one such time ended."""

from datetime import time, timedelta
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, NaiveDatetime

from store.record import Instant, Value, Whole
from when import Schedule
from when.rules import parse_rule

MAX_ALARMS = 20
DEADLINE = 0  # stands where a reminder's id would, for an occurrence of the deadline

ReminderId = Annotated[int, Field(ge=0, lt=10**6)]
Ending = Literal["done", "skipped", "missed"]


class Alarm(Value):
    """One reminder of a to-do, or one occurrence that was moved out of a repeating reminder."""

    id: ReminderId = 0  # within its to-do, which gives it one. A moved occurrence has the id of its repeat
    schedule: Whole[Schedule]
    next_at: Instant | None  # None once it has rung for the last time
    lead: timedelta | None = None  # set when it follows the deadline: "an hour before"
    hour: time | None = None  # of a lead of whole days, when it is not the deadline's own
    fixed_zone: bool = False  # the user named the zone
    left_trip: Instant | None = None  # the planned end of a trip that it came home from early, in case that is undone
    unanswered: Instant | None = None  # when the occurrence was due that has rung and waits for Done
    instead_of: Instant | None = None  # the occurrence of a series that it stands for

    @property
    def is_frequent(self) -> bool:
        """It repeats by the hour or the minute, not at times of day that the user chose."""
        return bool(self.schedule.rule and parse_rule(self.schedule.rule).step)


def _numbered(alarms: tuple[Alarm, ...]) -> tuple[Alarm, ...]:
    """Gives each new reminder an id of its own, and each moved occurrence the id of its repeat."""
    taken, numbered = set[int](), []
    highest = max((alarm.id for alarm in alarms), default=0)
    for alarm in alarms:
        if not alarm.instead_of:
            if not alarm.id or alarm.id in taken:
                alarm = alarm.model_copy(update={"id": (highest := highest + 1)})
            taken.add(alarm.id)
        numbered.append(alarm)
    repeat = next((alarm.id for alarm in numbered if alarm.schedule.repeats), highest + 1)
    return tuple(alarm if alarm.id else alarm.model_copy(update={"id": repeat}) for alarm in numbered)


Alarms = Annotated[tuple[Alarm, ...], AfterValidator(_numbered)]


class MovedDeadline(Value):
    """An occurrence of a repeating deadline that waits its turn apart from the rule."""

    planned: Instant
    due: Instant


class DeadlineSeries(Value):
    """How a deadline repeats. The to-do's `deadline` is the occurrence that is to be done next."""

    schedule: Whole[Schedule]
    current: Instant  # the rule's occurrences up to this one have had their turn
    all_day: bool = False
    is_occasion: bool = False  # like a birthday, it passes by itself and is never overdue
    moved: tuple[MovedDeadline, ...] = ()
    instead_of: Instant | None = None  # what `deadline` stands for when it came from `moved`; else that is `current`

    @property
    def planned(self) -> Instant:
        """When the occurrence that is to be done next was first planned."""
        return self.instead_of or self.current


class Outcome(Value):
    """How one occurrence ended."""

    reminder: ReminderId  # or DEADLINE
    planned: Instant | None  # None for a reminder that does not repeat
    due: Instant  # differs from `planned` when it was moved
    wall: NaiveDatetime | None = None  # `planned` on the repeat's clock, which stays true when its zone changes
    state: Ending | None  # None takes an earlier outcome back
    at: Instant


def occurrence_id(reminder: int, planned: Instant | None) -> str:
    """Names an occurrence within its to-do, however often it is moved: "2-1799852400", or "2" with no repeat."""
    return f"{reminder}-{int(planned.timestamp())}" if planned else str(reminder)
