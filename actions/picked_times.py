"""Times that were picked, not said: a day, perhaps a time of day, and perhaps one of the usual repeats."""

from dataclasses import replace
from datetime import date, datetime, time
from typing import Literal

from actions.context import ActionContext
from actions.errors import Refused
from when import Reading, Schedule, Unreadable
from when.changes import Shift, TimeChange
from when.grammar.parts import Clock, Parts
from when.moments import Speaker
from when.notices import MORNING
from when.rules import parse_rule
from when.series import schedules
from when.zones import locate
from wording.catalogue import _
from wording.unreadable import show_unreadable

Repeat = Literal["daily", "workdays", "weekly", "fortnightly", "monthly", "yearly"]
_RULES: dict[Repeat, str] = {
    "daily": "FREQ=DAILY",
    "workdays": "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR",
    "weekly": "FREQ=WEEKLY",
    "fortnightly": "FREQ=WEEKLY;INTERVAL=2",
    "monthly": "FREQ=MONTHLY",
    "yearly": "FREQ=YEARLY",
}


def _speaker(context: ActionContext) -> Speaker:
    return Speaker(context.now, day_first=True)


def _clock(at: time) -> Clock:
    return Clock(at.hour, at.minute, certain=True)


def schedule_of(context: ActionContext, day: date, at: time | None, repeat: Repeat | None) -> Schedule:
    """The schedule of a picked day, time and repeat. With no time of day it starts at the usual hour."""
    if repeat is None:
        return Schedule.once(locate(datetime.combine(day, at or MORNING), context.zone).astimezone(context.zone))
    parts = Parts(rule=parse_rule(_RULES[repeat]), starts=Parts(dates=(day,)), clock=_clock(at or MORNING))
    # As if said just before that day, so that the repeat takes its weekday or date even when the hour has passed.
    before = min(context.now, datetime.combine(day, time(), context.zone))
    try:
        return schedules(parts, Speaker(before, day_first=True))[0]
    except Unreadable as error:
        raise Refused(show_unreadable(error)) from None


def exactly(
    context: ActionContext, day: date, at: time | None, repeat: Repeat | None, *, may_be_past: bool = False
) -> TimeChange:
    """The change that sets just the picked time, whatever was stored."""
    schedule = schedule_of(context, day, at, repeat)
    has_passed = schedule.first.timestamp() <= context.now.timestamp() if at else day < context.now.date()
    if has_passed and not (repeat or may_be_past):
        raise Refused(_("That time has passed. Pick another."))
    return TimeChange(_speaker(context), readings=(Reading(schedule, bool(at)),), exact=True, all_day=not at)


def this_time_on(context: ActionContext, day: date, at: time | None) -> TimeChange:
    """The change that moves one occurrence of a repeat to that day, and leaves the rest."""
    parts = Parts(dates=(day,), clock=_clock(at) if at else None)
    return replace(exactly(context, day, at, None), exact=False, all_day=False, parts=parts, reach="one")


def every_time_at(context: ActionContext, at: time | None) -> TimeChange:
    """The change that gives a repeat another time of day, or none."""
    return TimeChange(_speaker(context), parts=Parts(clock=_clock(at)) if at else None, all_day=not at)


def shifted(context: ActionContext, old: datetime, day: date, at: time | None) -> TimeChange:
    """The change that moves a whole repeat by as much as lies between one of its times and the picked one."""
    by = datetime.combine(old, at or old.time()) - datetime.combine(old, old.time())
    return TimeChange(_speaker(context), shift=Shift(days=(day - old.date()).days, seconds=int(by.total_seconds())))
