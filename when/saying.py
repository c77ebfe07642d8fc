"""Times and lengths in the fixed English that the model, the API and exports get."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

# Spelled out here because strftime follows the host's locale.
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
SECONDS_MATTER_WITHIN = timedelta(minutes=3)


def say_time(instant: datetime, now: datetime, has_time: bool = True) -> str:
    """A time in English, in now's zone: "Fri 31 Jan 2031, 09:00" or "today, Fri 25 Dec, 17:00"."""
    local = instant.astimezone(now.tzinfo)
    nearby = {-1: "yesterday, ", 0: "today, ", 1: "tomorrow, "}.get((local.date() - now.date()).days, "")
    day = nearby + say_date(local, now.year)
    if not has_time:
        return day
    soon = timedelta() <= instant.astimezone(UTC) - now.astimezone(UTC) < SECONDS_MATTER_WITHIN
    return f"{day}, {local:%H:%M:%S}" if soon and local.second else f"{day}, {local:%H:%M}"


def say_duration(duration: timedelta) -> str:
    """A length in English, by its two largest units: "1 hour 30 minutes", "2 weeks"."""
    return " ".join(_counted(amount, unit) for amount, unit in largest_units(duration))


def largest_units(duration: timedelta) -> list[tuple[int, str]]:
    left = round(abs(duration.total_seconds()))
    if left and left % 604_800 == 0:
        return [(left // 604_800, "week")]
    amounts: list[tuple[int, str]] = []
    for unit, seconds in (("day", 86_400), ("hour", 3_600), ("minute", 60), ("second", 1)):
        amount, left = divmod(left, seconds)
        if amount or amounts:
            amounts.append((amount, unit))
    return [each for each in amounts[:2] if each[0]] or [(0, "second")]


def say_date(day: date, this_year: int) -> str:
    year = "" if day.year == this_year else f" {day.year}"
    return f"{WEEKDAYS[day.weekday()][:3]} {day.day} {MONTHS[day.month - 1][:3]}{year}"


def _counted(amount: int, unit: str) -> str:
    return f"{amount} {unit}" + ("" if amount == 1 else "s")


def _ordinal(number: int) -> str:
    return f"{number}{'th' if 10 < number % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def _listed(words: Iterable[str]) -> str:
    """Lists phrases without the words that each would repeat: "on the 1st and 15th", "on the 1st and last workday"."""
    first, *others = [*words] or [""]
    openings = ("on ",) if " of " in first else ("on the ", "on ", "every ")
    opening = next(filter(first.startswith, openings), "")
    *most, last = [first, *(each.removeprefix(opening) for each in others)]
    return f"{', '.join(each.removesuffix(' workday') for each in most)} and {last}" if most else last


@dataclass(frozen=True)
class Names:
    """How the parts of a repeat are written. These are the English ones."""

    clock: Callable[[time], str] = "{:%H:%M}".format
    weekday: Callable[[int], str] = WEEKDAYS.__getitem__
    short_weekday: Callable[[int], str] = lambda weekday: WEEKDAYS[weekday][:3]
    month: Callable[[int], str] = lambda month: MONTHS[month - 1]
    day: Callable[[date, int], str] = say_date
    day_of_year: Callable[[date], str] = lambda day: f"{day.day} {MONTHS[day.month - 1]}"
    ordinal: Callable[[int], str] = _ordinal
    listed: Callable[[Iterable[str]], str] = _listed
