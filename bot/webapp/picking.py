"""What the pickers for a time offer, and what they send."""

from datetime import date, time, timedelta
from typing import Annotated, Literal

from pydantic import Field

from actions.picked_times import Repeat
from bot.turns.turn import Turn
from bot.webapp.changing import Form
from wording.catalogue import N_, _
from wording.times import show_date, show_duration, show_weekday

SATURDAY = 5
REPEATS: dict[Repeat | Literal[""], N_] = {
    "": N_("Never"),
    "daily": N_("Every day"),
    "workdays": N_("Every weekday"),
    "weekly": N_("Every week"),
    "fortnightly": N_("Every 2 weeks"),
    "monthly": N_("Every month"),
    "yearly": N_("Every year"),
}

Day = Annotated[date, Field(gt=date(1900, 1, 1), lt=date(9000, 1, 1))]


class PickedTime(Form):
    day: Day | Literal[""] = ""
    clock: Annotated[str, Field(pattern=r"^(([01][0-9]|2[0-3]):[0-5][0-9])?$")] = ""
    repeat: Repeat | Literal["", "same"] = ""

    @property
    def at(self) -> time | None:
        return time.fromisoformat(self.clock) if self.clock else None

    @property
    def new_repeat(self) -> Repeat | None:
        return None if self.repeat == "" or self.repeat == "same" else self.repeat


def usual_days(turn: Turn) -> list[tuple[str, str, date, str]]:
    """The days that a picker offers. Each has an icon, a name, the day, and its date in words."""
    today = turn.now.date()

    def coming(weekday: int) -> date:
        return today + timedelta(days=(weekday - today.weekday() - 1) % 7 + 1)

    days = {coming(0): ("next", _("Next week")), coming(SATURDAY): ("upcoming", show_weekday(SATURDAY).capitalize())}
    days |= {today: ("today", _("Today")), today + timedelta(days=1): ("move", _("Tomorrow"))}
    return [(*days[day], day, show_date(day, today.year)) for day in sorted(days)]


def lengths(minutes: tuple[int, ...], present: timedelta | None) -> dict[str, str]:
    """The options of a select for a duration, by their seconds. The stored one is among them, however odd."""
    offered = {*(timedelta(minutes=each) for each in minutes), *filter(None, [present])}
    return {seconds_of(each): show_duration(each) for each in sorted(offered)}


def seconds_of(length: timedelta | None) -> str:
    return str(int(length.total_seconds())) if length else ""
