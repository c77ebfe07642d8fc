"""Habits and doses: what became of the days of a repeating to-do. All of it is counted from its occurrences."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from itertools import islice, takewhile
from typing import Literal

from actions.calendar.entries import DAY
from actions.context import ActionContext
from actions.day.agenda import midnight
from actions.day.busy import is_theirs
from actions.errors import Refused
from actions.todos.occurrences import timeline
from actions.todos.occurrences.timeline import Occurrence
from actions.todos.save import new_todo, save_todo
from actions.todos.times.setting import with_alarms
from store.connection import together
from store.kinds.alarms import Alarm
from store.kinds.occurrences import MAX_KEPT, EndedOccurrence, outcomes_index
from store.kinds.todos import Todo, WeeklyGoal
from when import Schedule
from when.notices import MORNING
from wording.catalogue import _, current_locale

MAX_HABITS = 50
MAX_SERIES = 500  # repeating to-dos that are searched for habits
MAX_DAYS = 366
MAX_PENDING = 24  # of one day
WEEK = 7 * DAY

DayState = Literal["done", "partly", "missed", "skipped", "open"]


@dataclass(frozen=True)
class Dose:
    """One occurrence of a habit, with when it was ticked."""

    occurrence: Occurrence
    ticked_at: datetime | None = None


@dataclass(frozen=True)
class Habit:
    todo: Todo
    days: dict[date, DayState]  # without the days on which it was not due
    done: int  # occurrences on those days, like `missed`
    missed: list[datetime]
    streak: int  # occurrences in a row, or weeks for a weekly goal. A skip does not break it


def is_habit(todo: Todo) -> bool:
    return todo.repeats and not (todo.is_occasion or todo.is_of_an_event or todo.waiting)


def _can_be_missed(todo: Todo) -> bool:
    """Whether a habit's unticked occurrences count as missed.

    Nobody ticks every ring of an hourly repeat, and a weekly goal has no fixed days.
    """
    return not (todo.goal or any(alarm.is_frequent for alarm in todo.alarms))


async def doses_between(context: ActionContext, todo: Todo, first: date, last: date) -> list[Dose]:
    """A to-do's occurrences from `first` to `last`, in order. Of those still to come, it gives only the first few."""
    start, end = midnight(context, first), midnight(context, last + DAY)
    stored = await context.changes.find(
        EndedOccurrence, outcomes_index(todo.id), MAX_KEPT, low=start.timestamp(), high=end.timestamp()
    )
    # Outcomes that are staged come last, so that a card can be drawn again before the commit.
    outcomes = {(each.reminder, each.planned): each for each in (*(one.outcome for one in stored), *todo.outcomes)}
    ended = [
        Dose(timeline.ended_as(todo, each, each.state), each.at if each.state == "done" else None)
        for each in outcomes.values()
        if each.state and start <= each.due < end
    ]
    pending = takewhile(lambda each: each.due < end, timeline.pending(todo, context.now, start))
    doses = [*ended, *map(Dose, islice(pending, MAX_PENDING))]
    if not _can_be_missed(todo):
        doses = [each for each in doses if each.occurrence.state not in ("missed", "skipped")]
    return sorted(doses, key=lambda each: each.occurrence.due)


def _state_of(todo: Todo, states: set[str]) -> DayState:
    if "done" in states:
        return "partly" if states - {"done", "skipped"} and _can_be_missed(todo) else "done"
    return "missed" if "missed" in states else "skipped" if states == {"skipped"} else "open"


async def habit_of(context: ActionContext, todo: Todo, first: date, last: date) -> Habit:
    if not timedelta() <= last - first < MAX_DAYS * DAY:
        raise Refused(_("I can show 1 to {limit} days at a time.", limit=MAX_DAYS))
    doses, streak = await together(doses_between(context, todo, first, last), _streak(context, todo))
    states: dict[date, set[str]] = {}
    for each in (dose.occurrence for dose in doses):
        day = each.due.astimezone(context.zone).date()
        if each.state == "done" or _can_be_missed(todo) or day >= context.now.date():
            states.setdefault(day, set()).add(each.state)
    return Habit(
        todo,
        {day: _state_of(todo, each) for day, each in states.items()},
        sum(each.occurrence.state == "done" for each in doses),
        [each.occurrence.due for each in doses if each.occurrence.state == "missed"],
        streak,
    )


async def _streak(context: ActionContext, todo: Todo) -> int:
    changes, done = context.changes, outcomes_index(todo.id, "done")
    if _can_be_missed(todo):
        missed = await changes.find(EndedOccurrence, outcomes_index(todo.id, "missed"), 1, highest_first=True)
        return await changes.count(EndedOccurrence, done, low=missed[0].outcome.due.timestamp() if missed else 0)
    if not (goal := todo.goal):
        return 0
    days = {
        each.outcome.due.astimezone(context.zone).date() for each in await changes.find(EndedOccurrence, done, MAX_KEPT)
    }
    in_week, week = Counter(map(goal.week_of, days)), goal.week_of(context.now.date())
    streak = int(in_week[week] >= goal.times)  # the week that is under way breaks nothing
    while in_week[week := week - WEEK] >= goal.times:
        streak += 1
    return streak


async def habits(context: ActionContext, first: date, last: date) -> list[Habit]:
    """The person's repeating to-dos that are due on those days or the next, or have a weekly goal. Oldest first."""
    series = await context.changes.find(Todo, "series", MAX_SERIES)
    todos = [todo for todo in series if is_habit(todo) and is_theirs(context, todo)][:MAX_HABITS]
    found = await together(*(habit_of(context, todo, first, last) for todo in todos))

    def is_shown(habit: Habit) -> bool:
        todo, rings = habit.todo, habit.todo.next_reminder
        is_due = habit.days or (rings and rings < midnight(context, last + 2 * DAY))  # a new one has had no day yet
        return bool(habit.done or todo.goal or habit.streak or (is_due and _can_be_missed(todo)))

    return sorted(filter(is_shown, found), key=lambda each: (each.todo.origin.at, each.todo.id))


async def set_weekly_goal(context: ActionContext, task: str | Todo, times: int, at: time | None = None) -> Todo:
    """Makes a to-do ring every day, until it has been done so many times that week.

    Given a name, a stored to-do of that name gets the goal, or else a new one.
    """
    if not 1 <= times <= 6:
        raise Refused(_("A weekly goal is 1 to 6 times. For 7, say “every day”."))
    todo = await new_todo(context, task) if isinstance(task, str) else task
    if isinstance(task, str):
        twins = await context.changes.twins(todo)
        todo = next((each for each in twins if each.space == context.seat.scope.own and not each.deadline), todo)
    if todo.deadline or not todo.is_open:
        raise Refused(_("Only an open to-do with no deadline can have a weekly goal."))
    now, repeat = context.now, next((each for each in todo.alarms if each.schedule.repeats), None)
    at = at or (repeat.schedule.start.time() if repeat and not repeat.is_frequent else MORNING)
    goal = (todo.goal or WeeklyGoal(times=times, first_weekday=current_locale().first_weekday)).but(times=times)
    daily = Schedule(datetime.combine(now, at), context.zone.key, "FREQ=DAILY")
    since = now
    if goal.done_in_week_of(now.date()) >= times:
        since = midnight(context, goal.week_of(now.date()) + WEEK)
    elif now.date() in goal.done_on:
        since = midnight(context, now.date() + DAY)
    alarm = Alarm(id=repeat.id if repeat else 0, schedule=daily, next_at=daily.after(since))
    return await save_todo(context, with_alarms(todo, [alarm]).but(goal=goal), merges=False)
