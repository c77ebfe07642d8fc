"""Changing a person's preferences, and reading the phrases for them. Each reader raises `Unreadable`."""

from datetime import datetime, time, timedelta
from typing import Literal, TypedDict, Unpack

from actions.context import ActionContext
from store.kinds.preferences import PREFERENCES_ID, USUAL_QUIET_HOURS, Preferences, Trip
from when import QuietHours, Unreadable, day_first_in, read, read_duration, read_quiet_hours
from when.rules import parse_rule
from wording.catalogue import _

USUAL_BRIEF = time(8)
USUAL_NAG = timedelta(minutes=15)
NAG_RANGE = timedelta(minutes=1), timedelta(days=1)
OFF = ("off", "none", "no", "never")


class PreferenceChange(TypedDict, total=False):
    zone: str
    day_first: bool
    quiet_hours: QuietHours | Literal["off"]
    brief_at: time | None
    weekly_review: bool
    trip: Trip | None
    next_trip: Trip | None
    hush_until: datetime | None
    nag_every: timedelta | None
    language: str | None
    twelve_hour: bool


async def set_preferences(context: ActionContext, **fields: Unpack[PreferenceChange]) -> bool:
    """Stages a change to the person's preferences. False when they are like that already."""
    stored = await context.changes.get(Preferences, PREFERENCES_ID) or Preferences()
    if (
        fields.get("trip") or fields.get("next_trip")
    ) and stored.day_first is None:  # 3/4 must not change its meaning abroad
        fields["day_first"] = day_first_in(context.home_zone.key)
    if (changed := stored.but(**fields)) != stored:
        context.preferences = context.changes.put(changed)
    return changed != stored


def quiet_hours_in(phrase: str) -> QuietHours | Literal["off"]:
    word = phrase.strip().lower()
    if word in OFF:
        return "off"
    if quiet := USUAL_QUIET_HOURS if word == "on" else read_quiet_hours(phrase):
        return quiet
    raise Unreadable(_("Quiet hours need a start and a different end, such as “22:00 to 7:00”."))


def brief_time_in(context: ActionContext, phrase: str) -> time | None:
    word = phrase.strip().lower().removeprefix("at ")
    if word in (*OFF, "on"):
        return USUAL_BRIEF if word == "on" else None
    try:
        readings = read(f"every day at {word}", context.said_at, waking=True)
    except Unreadable:
        readings = []
    if not readings or readings[0].fixed_zone or not parse_rule(readings[0].schedule.rule or "").is_plain:
        raise Unreadable(_("The brief needs one time of day, such as “7:30”."))
    return readings[0].schedule.start.time()


def nag_in(phrase: str) -> timedelta | None:
    word = phrase.strip().lower()
    if word in (*OFF, "on"):
        return USUAL_NAG if word == "on" else None
    if (every := read_duration(word)) and NAG_RANGE[0] <= every <= NAG_RANGE[1]:
        return every
    raise Unreadable(_("A nag needs an interval between a minute and a day, such as “15 minutes”."))
