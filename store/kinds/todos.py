"""To-dos. A reminder is a to-do with an alarm."""

from datetime import date, datetime, timedelta
from typing import Any, ClassVar, Self

from pydantic import Field

from memory_schemas import Priority, Status
from store.kinds.alarms import Alarms, DeadlineSeries, Outcome
from store.kinds.lists import TodoList
from store.kinds.memory import Origin
from store.kinds.triggers import Check, Trigger, waiting_index
from store.record import HOUSEHOLD, Addressed, Instant, Record, Value, Visibility
from store.todo_indexes import State, children_index, filter_index, list_index, section_index, tag_number, tags_index
from store.words import gist

# Puts to-dos without a date after all that have one, oldest first.
UNDATED = 1e12
IMPORTANT_NAG = timedelta(minutes=10)
TIMER_LASTS = timedelta(hours=12)  # after its ring. Then it is put away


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


class Todo(Addressed):
    kind: ClassVar[str] = "todo"
    place: ClassVar[Visibility] = Visibility.SHAREABLE
    undoable: ClassVar[bool] = True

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
    def repeats(self) -> bool:
        return bool(self.deadline_series) or any(alarm.schedule.repeats for alarm in self.alarms)

    @property
    def is_done_in_parts(self) -> bool:
        """Whether Done on a ring ends one occurrence only. Reminders of one deadline, or of a wait, are one task."""
        return self.repeats or (len(self.alarms) > 1 and not (self.deadline or self.waiting))

    @property
    def is_timer(self) -> bool:
        """Whether it is a timer. One that has since been given a deadline or a repeat is a to-do like any other."""
        return self.set_as_timer and not (self.deadline or self.repeats)

    @property
    def lapses_at(self) -> datetime | None:
        """When a timer that nobody answered is put away."""
        has_run_out = self.is_timer and self.unanswered and not self.next_set_time
        return self.rang_at + TIMER_LASTS if has_run_out and self.rang_at else None

    @property
    def breaks_a_hush(self) -> bool:
        """Whether it rings even during “do not disturb”."""
        return self.escalate or self.priority == "high" or self.is_timer

    @property
    def is_held(self) -> bool:
        """Whether a ring of it waits for the end of “do not disturb”."""
        due = self.held_until and not self.breaks_a_hush and self.next_reminder
        return bool(due and self.held_until and due <= self.held_until)

    @property
    def is_occasion(self) -> bool:
        return bool(self.deadline_series and self.deadline_series.is_occasion)

    @property
    def passes_at(self) -> datetime | None:
        """When an occasion moves on to its next date: just after a ring at the time itself."""
        return self.deadline + timedelta(minutes=1) if self.deadline and self.is_occasion else None

    @property
    def whose_turn(self) -> TurnTaker | None:
        return self.turns[0] if self.turns and self.space == HOUSEHOLD else None

    @property
    def unanswered(self) -> datetime | None:
        """When the occurrence was due that has rung and waits for Done, if there is one."""
        rang = max(filter(None, (alarm.unanswered for alarm in self.alarms)), default=None)
        if rang or self.deadline_rung is None or self.deadline_rung != self.deadline:
            return rang
        is_answered = self.silent or not self.is_open or any(alarm.next_at for alarm in self.alarms)
        return None if is_answered else self.rang_at

    @property
    def nag_interval(self) -> timedelta | None:
        """How often it rings again until answered. One that escalates nags even if no interval was named."""
        return self.nag_every or (IMPORTANT_NAG if self.escalate else None)

    @property
    def next_set_time(self) -> datetime | None:
        """The next ring at a time that the user chose. Quiet hours never hold one of these."""
        times = (alarm.next_at for alarm in self.alarms if not alarm.is_frequent)
        return min(filter(None, [self.snoozed_until, *times]), default=None)

    @property
    def next_nudge(self) -> datetime | None:
        """The next nag, or ring of a frequent repeat."""
        times = [alarm.next_at for alarm in self.alarms if alarm.next_at and alarm.is_frequent]
        if self.nag_interval and self.rang_at and self.unanswered and not self.snoozed_until:
            times.append(self.rang_at + self.nag_interval)
        return max(filter(None, [min(times), self.hushed_until])) if times else None

    @property
    def next_reminder(self) -> datetime | None:
        if not self.is_open or self.paused:
            return None
        return min(filter(None, [self.next_set_time, self.next_nudge]), default=None)

    @property
    def awaited(self) -> Trigger | None:
        """Its trigger, for as long as that can still ring it or finish it."""
        return self.trigger if self.trigger and self.is_open and not self.trigger.ended else None

    @property
    def check(self) -> Check | None:
        """The check of its trigger that its next ring waits for."""
        check = self.awaited and self.awaited.check
        return check if check and check.due == self.next_reminder else None

    @property
    def rings_by_default(self) -> bool:
        """Whether it has a deadline and no reminder to come. A repeating deadline and an event bring their own."""
        has_own = self.next_reminder or self.deadline_series or self.is_of_an_event
        return bool(self.is_open and self.deadline) and not (has_own or self.silent or self.paused)

    @property
    def is_of_an_event(self) -> bool:
        return any(alarm.fixed_zone and alarm.lead is not None for alarm in self.alarms)

    @property
    def overdue_since(self) -> datetime | None:
        """From when it counts as overdue: its deadline, or its last reminder. Never for an event, timer or wait."""
        if self.waiting or self.is_occasion or self.is_of_an_event or self.is_timer:
            return None
        return self.deadline or (None if self.paused or self.repeats or self.next_set_time else self.unanswered)

    @property
    def left_open_since(self) -> datetime | None:
        """When one of its reminders rang that is unanswered, although that does not make the to-do overdue."""
        goes_on = self.is_done_in_parts and not self.deadline_series and (self.repeats or self.next_set_time)
        return self.unanswered if goes_on else None

    def as_set(self) -> Self:
        """A copy without what ringing changes, so that Undo can still take back a reminder that has rung."""
        alarms = [alarm.but(next_at=None, unanswered=None) for alarm in self.alarms]
        if series := self.deadline_series:  # its notices and its deadline go from one occurrence to the next
            alarms = [each if each.lead is None else each.but(schedule=series.schedule) for each in alarms]
            series = series.but(current=self.origin.at)
        deadline = None if series else self.deadline
        rung = dict.fromkeys(("rang_at", "hushed_until", "held_until", "deadline_rung"))
        return self.but(alarms=alarms, deadline=deadline, deadline_series=series, **rung)

    def wakes_at(self) -> datetime | None:
        if self.is_held and not self.check:
            return self.held_until
        rings = self.paused_until if self.paused else self.check.until if self.check else self.next_reminder
        return min(filter(None, [rings, self.passes_at, self.lapses_at]), default=None) if self.is_open else None

    @property
    def rank(self) -> float:
        """Its sort key: the timestamp of its nearest date. Those with no date come last, oldest first."""
        rang = [alarm.schedule.first for alarm in self.alarms if not alarm.schedule.repeats]
        date = min(filter(None, [self.deadline, self.next_reminder]), default=max(rang, default=None))
        return date.timestamp() if date else UNDATED + self.origin.at.timestamp()

    @property
    def place_in_list(self) -> float:
        """Its sort key within its section: by date, until the list is put in order by hand."""
        return self.rank if self.position is None else self.position

    @property
    def place_among_subtasks(self) -> float:
        return self.origin.at.timestamp() if self.position is None else self.position

    def _filter_indexes(self) -> dict[str, float]:
        if self.is_open and self.waiting:
            return {}
        states: dict[State, float] = {"done": (self.done_at or self.origin.at).timestamp()}
        if self.is_open:
            since = self.overdue_since
            states = {"open": self.rank, "overdue": since.timestamp()} if since else {"open": self.rank}
        found = {
            filter_index(state, list_id, tag, priority): score
            for list_id in {None, self.list_id}
            for tag in (None, *self.tags)
            for priority in {None, self.priority}
            for state, score in states.items()
        }
        if self.parent:  # in an outline it stays under its parent
            found.pop(filter_index("open", self.list_id), None)
        if self.parent or (self.on_checklist and states.get("open", 0) >= UNDATED):
            found.pop(filter_index("open"), None)
        return found

    def _tree_indexes(self) -> dict[str, float]:
        if self.parent:
            names = (children_index(self.parent), children_index(self.parent, only_open=self.is_open))
            return dict.fromkeys(names, self.place_among_subtasks)
        if self.is_open and self.list_id and not self.waiting:
            return {section_index(self.list_id, self.section): self.place_in_list}
        return {}

    def indexes(self) -> dict[str, float]:
        entries = {"rang": self.rang_at.timestamp()} if self.rang_at else {}
        entries |= self._tree_indexes() | self._filter_indexes()
        if not self.is_open:
            return entries | ({"finished": self.done_at.timestamp()} if self.done_at and self.status == "done" else {})
        rings, rank = self.next_reminder, self.rank
        entries |= {"waiting" if self.waiting else "open": rank, "recent": self.origin.at.timestamp()}
        if self.list_id:
            entries[list_index(self.list_id)] = rank
        if not self.waiting:
            entries |= {tags_index(place): tag_number(tag) for place, tag in enumerate(self.tags)}
        if self.awaited:
            entries[waiting_index(self.awaited.kind)] = self.origin.at.timestamp()
        if rings or self.paused or (self.awaited and self.awaited.mode == "when"):
            entries["reminders"] = rings.timestamp() if rings else UNDATED
        moments = {
            "deadline": self.deadline,
            "series": min(filter(None, [rings, self.deadline]), default=None) if self.repeats else None,
            "undated": (self.kept_at or self.origin.at)
            if rank >= UNDATED and not (self.parent or self.paused or self.waiting or self.on_checklist or self.awaited)
            else None,
            "unanswered": self.unanswered and self.rang_at,
            "hushed": self.hushed_until,
            "held": rings if self.is_held else None,
            "paused": self.origin.at if self.paused else None,
        }
        return entries | {name: moment.timestamp() for name, moment in moments.items() if moment}

    def searchable(self) -> str:
        return " ".join(
            filter(None, [self.task, self.list_name, self.section, self.notes, *self.solutions, *self.tags])
        )

    def indexed_text(self) -> str:
        """Without the name of its list, which can change without it. A search finds it through the list."""
        return " ".join(filter(None, [self.task, self.section, self.notes, *self.solutions, *self.tags]))

    def fingerprint(self) -> str:
        return gist(self.task) if self.is_open else ""
