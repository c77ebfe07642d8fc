"""When a person is busy: events, and to-dos that have a time of their own."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from itertools import combinations

from actions.calendar.agenda import Agenda, agenda
from actions.calendar.entries import DAY, AgendaEntry, Stretch, gaps
from actions.context import ActionContext
from actions.day.agenda import DayEntry, midnight, read_days
from store.kinds.todos import Todo
from when import QuietHours

USUAL_LENGTH = timedelta(minutes=30)  # of a to-do that does not say how long it takes
DAY_OPENS, DAY_CLOSES = time(9), time(21)
STEP = timedelta(minutes=5)
MAX_READ = 500  # from each index
MAX_COMPARED = 100  # entries of one day, for clashes
TODO = "to-do"  # the source of an entry whose `ref` is a to-do's id


def length_of(todo: Todo) -> timedelta:
    return timedelta(minutes=todo.time_to_complete) if todo.time_to_complete else USUAL_LENGTH


def is_theirs(context: ActionContext, todo: Todo) -> bool:
    """Whether a to-do is this person's to do. A shared one that rings for another member, or is their turn, is not."""
    is_assigned = todo.alarms or todo.whose_turn
    return context.rings_for_me(todo) or not is_assigned


@dataclass(frozen=True)
class Commitments:
    taken: list[AgendaEntry]  # by start
    timed: dict[str, Todo]  # the to-dos among them, by id
    due: dict[date, list[Todo]]  # those that have a deadline on a day, and no time of their own on it
    problems: list[str]  # calendars that are missing or stale, which must be said with any answer


def _takes_time(entry: DayEntry, todo: Todo) -> bool:
    """Whether a day's row occupies time.

    A notice of a deadline does not, nor does a timer, an hourly repeat or a goal for any day.
    """
    if entry.kind == "deadline":  # "dentist at 3, remind me an hour before" is an appointment
        return not entry.all_day and any(alarm.lead for alarm in todo.alarms)
    is_own = entry.kind in ("reminder", "repeat") and entry.occurrence is not None
    return (is_own or entry.kind == "snoozed") and not (entry.frequent or todo.is_timer or todo.goal)


async def commitments(context: ActionContext, first: date, count: int, *, events: bool = True) -> Commitments:
    """What takes up the person's time, and what is due, on `count` days from `first`."""
    start, end = midnight(context, first), midnight(context, first + count * DAY)
    days = await read_days(context, first, count, MAX_READ, events=False)
    calendars = await agenda(context, start, end) if events else Agenda([], [])
    taken = [entry for entry in calendars.entries if entry.busy and not entry.all_day]
    timed, due = dict[str, Todo](), dict[date, list[Todo]]()
    for day, entries in days.entries.items():
        own = [(each, todo) for each in entries if (todo := each.todo) and is_theirs(context, todo)]
        own = [(each, todo) for each, todo in own if not (todo.is_of_an_event or todo.is_occasion)]
        with_a_time = [(each, todo) for each, todo in own if _takes_time(each, todo)]
        taken += [_entry(todo, each.at) for each, todo in with_a_time]
        ids = {todo.id: todo for _each, todo in with_a_time}
        due[day] = [todo for each, todo in own if each.kind == "deadline" and todo.id not in ids]
        timed |= ids
    if start <= context.now < end:
        for todo, since in await under_way(context):
            taken.append(_entry(todo, since))
            timed[todo.id] = todo
    return Commitments(sorted(taken, key=lambda entry: entry.start), timed, due, calendars.problems)


async def under_way(context: ActionContext) -> list[tuple[Todo, datetime]]:
    """The to-dos whose time has come and is not over, each with its start. The latest first."""
    found = await context.changes.find(Todo, "unanswered", MAX_READ, low=(context.now - DAY).timestamp())
    return [
        (todo, since)
        for todo in reversed(found)
        if is_theirs(context, todo) and not (todo.snoozed_until or todo.waiting or todo.is_timer or todo.goal)
        for alarm in todo.alarms
        if (since := alarm.unanswered) and alarm.lead is None and not alarm.is_frequent
        if since <= context.now < since + length_of(todo)
    ]


def _entry(todo: Todo, at: datetime) -> AgendaEntry:
    start = at.astimezone(UTC)
    return AgendaEntry(todo.task, start, start + length_of(todo), ref=todo.id, source=TODO, outside=todo.origin.outside)


def rounded_up(moment: datetime) -> datetime:
    moment = moment.astimezone(UTC)
    return moment + (datetime.min.replace(tzinfo=UTC) - moment) % STEP


def free_on(context: ActionContext, day: date, taken: list[AgendaEntry], since: datetime) -> list[Stretch]:
    """A day's free stretches: within its working hours, outside quiet hours, and not before `since`."""

    def at(clock: time, days_later: int = 0) -> datetime:
        return datetime.combine(day + days_later * DAY, clock, context.zone).astimezone(UTC)

    if isinstance(quiet := context.preferences.quiet_hours, QuietHours):
        nights = (AgendaEntry("", at(quiet.start, n), at(quiet.end, n + (quiet.end <= quiet.start))) for n in (-1, 0))
        taken = [*taken, *nights]
    return list(gaps([(max(at(DAY_OPENS), since.astimezone(UTC)), at(DAY_CLOSES))], taken, STEP))


def clashes_in(busy: Commitments, now: datetime) -> list[tuple[AgendaEntry, AgendaEntry]]:
    """The pairs that overlap and are not over. A to-do counts only if it says how long it takes."""
    known = [each for each in busy.taken if each.source != TODO or busy.timed[each.ref].time_to_complete]
    pairs = combinations([each for each in known if each.end > now][:MAX_COMPARED], 2)
    # One meeting that stands in two calendars is no clash.
    return [(a, b) for a, b in pairs if b.start < a.end and (a.title, a.start) != (b.title, b.start)]
