"""What a trip does to a person's to-dos."""

import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from actions.context import ActionContext
from actions.errors import Refused
from actions.preferences import set_preferences
from actions.todos.times.new_clock import alarm_in_zone, deadline_in_zone, with_moved_alarms
from store.changes import Edit
from store.kinds.alarms import Alarm
from store.kinds.preferences import Departure, Homecoming, Preferences, Trip
from store.kinds.todos import Todo
from store.record import HOUSEHOLD
from when.due_dates import END_OF_DAY
from when.rules import parse_rule
from when.zones import wall_clock
from wording.catalogue import _

# Errands that other people, or the house, keep on home time even if they come every day.
_TIED_TO_HOME = re.compile(
    r"\b(?:school|nursery|daycare|kids?|pick.?up|drop.?off|call|phone|meeting|stand.?up|office|class|bins?|market)\b",
    re.IGNORECASE,
)
PLANNED_AHEAD = timedelta(days=1)  # "in 3 hours" is right on any clock; "on Monday at 9" is not


def follows_trips(todo: Todo) -> bool:
    """Whether a to-do's reminders move to a trip's clock.

    The user's choice counts, or else a guess: a habit of every day goes along, and the week's appointments stay.
    """
    if todo.travels is not None:
        return todo.travels and todo.repeats
    return todo.space != HOUSEHOLD and not _TIED_TO_HOME.search(todo.task) and any(map(_is_habit, todo.alarms))


def _is_habit(alarm: Alarm) -> bool:
    if alarm.fixed_zone or not alarm.schedule.rule:
        return False
    rule = parse_rule(alarm.schedule.rule)
    return (rule.frequency == "DAILY" or bool(rule.step)) and not rule.weekdays


def is_on_clock_of(alarm: Alarm, zone: str) -> bool:
    """Whether an alarm is still to ring by that zone's clock.

    A lead hangs on its deadline, and "every two hours" on no clock at all.
    """
    is_elapsed = alarm.is_frequent and parse_rule(alarm.schedule.rule or "").is_plain
    return alarm.schedule.zone == zone and alarm.next_at is not None and alarm.lead is None and not is_elapsed


def moved(todo: Todo, old: str, new: str, now: datetime) -> Todo:
    """The to-do with the reminders that keep the old zone's clock put on the new one's."""
    alarms = [alarm_in_zone(alarm, new, now) if is_on_clock_of(alarm, old) else alarm for alarm in todo.alarms]
    return with_moved_alarms(todo, alarms)


def _pinned(todo: Todo, zone: str) -> Todo:
    """The to-do with its alarms on the trip's clock fixed to that zone.

    They were there before the trip, as a member there set them, and must not come home afterwards.
    """
    alarms = tuple(each.but(fixed_zone=True) if is_on_clock_of(each, zone) else each for each in todo.alarms)
    return todo if alarms == todo.alarms else todo.but(alarms=alarms)


def comes_home(todo: Todo, trip: Trip, now: datetime) -> bool:
    """Whether a to-do's reminders go back to the home clock when a trip ends.

    What went along returns, and so does what was set on the trip for life after it, however early it ends.
    """
    after = max(min(trip.until, now), todo.origin.at + PLANNED_AHEAD)
    alarms = [alarm for alarm in todo.alarms if is_on_clock_of(alarm, trip.zone)]
    return any(
        todo.travels or (not alarm.fixed_zone and (alarm.schedule.repeats or alarm.schedule.first > after))
        for alarm in alarms
    )


def _cut_short(todo: Todo, trip: Trip, now: datetime) -> Todo:
    """The to-do with a note on each reminder that would have rung again on the trip, had it not ended early.

    What follows trips anyway needs none.
    """
    if follows_trips(todo):
        return todo

    def would_ring(alarm: Alarm) -> bool:
        return is_on_clock_of(alarm, trip.zone) and max(now, alarm.next_at or now) < trip.until

    return todo.but(alarms=[each.but(left_trip=trip.until) if would_ring(each) else each for each in todo.alarms])


def _was_on(todo: Todo, trip: Trip | None) -> bool:
    return trip is not None and any(alarm.left_trip == trip.until for alarm in todo.alarms)


def on_same_date(todo: Todo, old: str, new: str, now: datetime) -> Todo:
    """The to-do with an all-day deadline moved to the new zone, so that its date reads the same there."""
    if not todo.deadline or not todo.all_day or todo.space == HOUSEHOLD:
        return todo
    is_on_old_clock = wall_clock(todo.deadline, ZoneInfo(old)).time() == END_OF_DAY
    return deadline_in_zone(todo, old, new, now) if is_on_old_clock else todo


async def own_todos(context: ActionContext, index: str) -> list[Todo]:
    """All of this person's to-dos in an index, which only a trip's start or end can afford to read.

    Another member's shared ones are left out.
    """
    todos = await context.changes.find(Todo, index, await context.changes.count(Todo, index))
    return [todo for todo in todos if context.rings_for_me(todo)]


async def follow_trip(context: ActionContext, edits: list[Edit[Preferences]]) -> None:
    """Moves reminders to the zone that the person is now in, and sets the trip's end."""
    changes, context.preferences = context.changes, edits[0].after or Preferences()
    old, new = edits[0].before and edits[0].before.trip, context.preferences.trip
    if old == new:
        return
    homecoming = await changes.get(Homecoming, Homecoming.ID)
    if new:
        changes.put(Homecoming(address=context.address, at=new.until))
    elif homecoming:
        changes.remove(homecoming)
    was, now_in = old.zone if old else context.home_zone.key, context.zone.key
    if was == now_in:
        return
    for todo in await own_todos(context, "reminders"):
        kept = todo if old else _pinned(todo, now_in)
        if old and comes_home(todo, old, context.now):
            changes.put(moved(_cut_short(todo, old, context.now), was, now_in, context.now))
        elif not old and (follows_trips(todo) or _was_on(todo, new)):
            changes.put(moved(kept, was, now_in, context.now))
        elif kept is not todo:
            changes.put(kept)
    for todo in await own_todos(context, "deadline"):
        changes.put(on_same_date(todo, was, now_in, context.now))


async def follow_next_trip(context: ActionContext, edits: list[Edit[Preferences]]) -> None:
    """Sets the time at which a planned trip begins."""
    old, new = (each and each.next_trip for each in (edits[0].before, edits[0].after))
    if old == new:
        return
    departure = await context.changes.get(Departure, Departure.ID)
    if new and new.since:
        context.changes.put(Departure(address=context.address, at=new.since))
    elif departure:
        context.changes.remove(departure)


async def come_home(context: ActionContext, homecoming: Homecoming) -> None:
    """Ends the trip when its timer falls due."""
    context.changes.remove(homecoming)
    if (trip := context.preferences.trip) and trip.until > context.now:
        context.changes.put(homecoming.but(at=trip.until))
    elif trip:
        await set_preferences(context, trip=None)


def choose_clock(context: ActionContext, todo: Todo, *, follow: bool) -> Todo:
    """Sets whether a to-do follows the person to another zone, on this trip and on later ones."""
    todo = todo.but(travels=follow)
    if trip := context.preferences.trip:
        old, new = (context.home_zone.key, trip.zone) if follow else (trip.zone, context.home_zone.key)
        was, todo = todo, moved(todo, old, new, context.now)
        if not any(alarm.schedule.zone == new for alarm in todo.alarms):
            raise Refused(_("That one is tied to a deadline, an interval or another zone, so it keeps its time."))
        if not todo.repeats and todo.next_reminder and todo.next_reminder <= context.now and todo != was:
            raise Refused(_("That time has passed there, so it keeps its time."))
    return context.changes.put(todo)
