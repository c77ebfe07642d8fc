"""What is stored of a to-do."""

from datetime import date, timedelta
from typing import Any, Self

from pydantic import Field

from memory_schemas import Priority, Status
from store.kinds.alarms import Alarms, DeadlineSeries, Outcome
from store.kinds.lists import TodoList
from store.kinds.memory import Origin
from store.kinds.triggers import Trigger
from store.record import HOUSEHOLD, Addressed, Instant, Record, Value


class TurnTaker(Value):
    user: int
    name: str


class TurnSwap(Value):
    """Two members have changed places for one round of a chore."""

    usual: tuple[TurnTaker, ...]  # the order without it
    turns_left: int  # until that holds again
    between: tuple[int, int]


class WeeklyGoal(Value):
    """“Three times a week”, on any days. Its reminder rests for the rest of a week in which the goal is met."""

    times: int = Field(ge=1, le=6)
    first_weekday: int = Field(0, ge=0, le=6)
    done_on: tuple[date, ...] = ()  # the latest days, so that a tick needs no look at the records of occurrences

    def week_of(self, day: date) -> date:
        return day - timedelta(days=(day.weekday() - self.first_weekday) % 7)

    def done_in_week_of(self, day: date) -> int:
        return sum(self.week_of(each) == self.week_of(day) for each in self.done_on)


class TodoFields(Addressed):
    """The fields of a `Todo`, and the copies that keep its list's id and name in step."""

    task: str
    origin: Origin
    status: Status = "not started"
    deadline: Instant | None = None
    all_day: bool = False  # the deadline is a date, stored as 23:59 of that day
    deadline_series: DeadlineSeries | None = None
    waiting: bool = False  # for someone else to act; its reminder is when to chase them
    turns: tuple[TurnTaker, ...] = ()  # who does a shared to-do, in order. It rings for the first
    swap: TurnSwap | None = None
    time_to_complete: int | None = None
    solutions: tuple[str, ...] = ()
    list_id: str | None = None
    # Every read replaces this with the list's present name. Without `list_id`, it asks to be filed under that name.
    list_name: str | None = None
    on_checklist: bool = False  # as its list says
    section: str | None = None  # within its list
    parent: str | None = None  # the id of the to-do that it is a subtask of
    position: float | None = None  # among its siblings, once they have been put in order by hand
    tags: tuple[str, ...] = ()
    priority: Priority | None = None
    notes: str | None = None
    done_at: Instant | None = None
    kept_at: Instant | None = None  # when a review last found it still wanted
    alarms: Alarms = ()
    trigger: Trigger | None = None  # what it waits for, besides the clock
    outcomes: tuple[Outcome, ...] = ()  # of the change under way. The commit files them as records, and empties this
    snoozed_until: Instant | None = None
    nag_every: timedelta | None = None
    escalate: bool = False  # it nags, then uses the second channel, then tells the contact
    paused: bool = False
    paused_until: Instant | None = None
    rang_at: Instant | None = None
    ignores_quiet_hours: bool = False
    hushed_until: Instant | None = None  # quiet hours hold its nags and frequent repeats until then
    held_until: Instant | None = None  # it fell due during “do not disturb”, which ends then
    goal: WeeklyGoal | None = None
    set_as_timer: bool = False
    silent: bool = False  # its reminder was switched off on purpose, so its deadline does not ring by default
    deadline_rung: Instant | None = None  # the deadline for which it has rung by default
    travels: bool | None = None  # whether it follows the person to another zone; None leaves that to a guess

    def but(self, **fields: Any) -> Self:
        """A changed copy. Giving a list's name alone takes the to-do off its list, and new turns end a swap."""
        fields = ({"swap": None} if "turns" in fields else {}) | fields
        return super().but(**({"list_id": None, "on_checklist": False} if "list_name" in fields else {}) | fields)

    def on(self, home: TodoList | None) -> Self:
        """A copy that is filed on that list, or on none."""
        place = (home.id, home.name, home.is_checklist) if home else (None, None, False)
        # A list tells only its open to-dos that it has become a checklist. A finished one learns it when it reopens.
        if place[:2] == (self.list_id, self.list_name) and (place[2] == self.on_checklist or not self.is_open):
            return self
        return self.model_copy(update=dict(zip(("list_id", "list_name", "on_checklist"), place, strict=True)))

    def name_source(self) -> tuple[type[Record], str] | None:
        return (TodoList, self.list_id) if self.list_id else None

    def with_name_from(self, source: Record) -> Self:
        if isinstance(source, TodoList) and source.name != self.list_name:
            return self.model_copy(update={"list_name": source.name})
        return self

    @property
    def is_open(self) -> bool:
        return self.status not in ("done", "archived")

    @property
    def whose_turn(self) -> TurnTaker | None:
        return self.turns[0] if self.turns and self.space == HOUSEHOLD else None
