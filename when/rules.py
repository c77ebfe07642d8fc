"""RRULE text, checked, and expanded into wall-clock times. dateutil does the calendar work."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime, time, timedelta
from functools import lru_cache

from dateutil import rrule
from dateutil.relativedelta import relativedelta

MAX_COUNT = 10_000
MAX_INTERVAL = 100_000
MAX_RULE_LENGTH = 2_000
# An hourly rule whose steps miss its own hours on this many days running has no occurrences left.
MAX_EMPTY_DAYS = 400

DAY_CODES = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
WORKDAYS = tuple((0, day) for day in range(5))
UNITS = {
    "YEARLY": relativedelta(years=1),
    "MONTHLY": relativedelta(months=1),
    "WEEKLY": relativedelta(weeks=1),
    "DAILY": relativedelta(days=1),
    "HOURLY": relativedelta(hours=1),
    "MINUTELY": relativedelta(minutes=1),
}
_NUMBER_LISTS = {
    "BYMONTH": ("months", 1, 12),
    "BYWEEKNO": ("weeks", -53, 53),
    "BYYEARDAY": ("year_days", -366, 366),
    "BYMONTHDAY": ("month_days", -31, 31),
    "BYHOUR": ("hours", 0, 23),
    "BYMINUTE": ("minutes", 0, 59),
    "BYSECOND": ("seconds", 0, 59),
    "BYSETPOS": ("positions", -366, 366),
}


@dataclass(frozen=True)
class Rule:
    """A parsed RRULE. `str` gives its text."""

    frequency: str
    interval: int = 1
    count: int | None = None
    until: datetime | None = None  # naive when the text gives a local time or a date
    weekdays: tuple[tuple[int, int], ...] = ()  # (which one in the month or year, or 0 for each; Monday is 0)
    months: tuple[int, ...] = ()
    weeks: tuple[int, ...] = ()
    year_days: tuple[int, ...] = ()
    month_days: tuple[int, ...] = ()
    hours: tuple[int, ...] = ()
    minutes: tuple[int, ...] = ()
    seconds: tuple[int, ...] = ()
    positions: tuple[int, ...] = ()
    week_start: int = 0

    @property
    def step(self) -> timedelta | None:
        """The interval of an hourly or minutely rule."""
        minutes = {"HOURLY": 60, "MINUTELY": 1}.get(self.frequency)
        return timedelta(minutes=minutes * self.interval) if minutes else None

    @property
    def names_days(self) -> bool:
        return bool(self.weekdays or self.month_days or self.year_days or self.weeks)

    @property
    def is_plain(self) -> bool:
        """True when the rule is only an interval."""
        return not (self.names_days or self.months or self.hours or self.minutes)

    def __str__(self) -> str:
        parts = {
            "FREQ": self.frequency,
            "INTERVAL": self.interval if self.interval > 1 else None,
            "BYDAY": ",".join(f"{which or ''}{DAY_CODES[day]}" for which, day in self.weekdays),
            **{key: ",".join(map(str, getattr(self, name))) for key, (name, _, _) in _NUMBER_LISTS.items()},
            "WKST": DAY_CODES[self.week_start] if self.week_start else None,
            "COUNT": self.count,
            "UNTIL": self.until and self.until.strftime("%Y%m%dT%H%M%S") + ("Z" if self.until.tzinfo else ""),
        }
        return ";".join(f"{key}={value}" for key, value in parts.items() if value)


@lru_cache(maxsize=1024)
def parse_rule(text: str) -> Rule:
    """Parses RRULE text. Raises ValueError, naming the part at fault."""
    if len(text) > MAX_RULE_LENGTH:
        raise ValueError(f"a repeat rule can have at most {MAX_RULE_LENGTH:,} characters")
    pairs = (part.partition("=") for part in text.strip().upper().removeprefix("RRULE:").split(";") if part)
    parts = {key: value for key, _, value in pairs if not key.startswith("X-")}
    rule = Rule(parts.pop("FREQ", ""))
    if rule.frequency not in UNITS:
        raise ValueError(f"a repeat rule needs a FREQ out of {', '.join(UNITS)}")
    for key, value in parts.items():
        try:
            rule = _with_part(rule, key, value)
        except ValueError:
            raise ValueError(f"the repeat rule's {key}={value} is not valid, or is past its limit") from None
    if rule.step and rule.positions:
        raise ValueError("an hourly or minutely repeat rule cannot have BYSETPOS")
    if (rule.frequency == "MONTHLY" or rule.months) and any(abs(which) > 5 for which, _ in rule.weekdays):
        raise ValueError("the repeat rule's BYDAY counts more weeks than a month has")
    return rule


def _with_part(rule: Rule, key: str, value: str) -> Rule:
    if key == "INTERVAL" and 1 <= int(value) <= MAX_INTERVAL:
        return replace(rule, interval=int(value))
    if key == "COUNT" and 1 <= int(value) <= MAX_COUNT:
        return replace(rule, count=int(value))
    if key == "WKST":
        return replace(rule, week_start=DAY_CODES.index(value))
    if key == "UNTIL" and re.fullmatch(r"\d{8}(T\d{6}Z?)?", value):
        until = datetime.strptime((value + "T235959")[:15], "%Y%m%dT%H%M%S")
        until = min(max(until, datetime(1000, 1, 1)), datetime(9000, 1, 1))  # so that any zone can show it
        return replace(rule, until=until.replace(tzinfo=UTC) if value.endswith("Z") else until)
    if key == "BYDAY":
        weekdays = tuple((int(day[:-2] or 0), DAY_CODES.index(day[-2:])) for day in value.split(","))
        if all(abs(which) <= 53 for which, _ in weekdays):
            return replace(rule, weekdays=weekdays)
    if key in _NUMBER_LISTS:
        name, lowest, highest = _NUMBER_LISTS[key]
        numbers = tuple(dict.fromkeys(int(number) for number in value.split(",")))
        if all(lowest <= number <= highest and (number or not lowest) for number in numbers):
            return replace(rule, **{name: numbers})  # type: ignore[arg-type]
    raise ValueError(key)


def spelled_out(rule: Rule, start: datetime) -> Rule:
    """The rule with the days that RFC 5545 takes from its start written in."""
    if rule.names_days:
        return rule
    if rule.frequency == "WEEKLY":
        return replace(rule, weekdays=((0, start.weekday()),))
    if rule.frequency == "MONTHLY":
        return replace(rule, month_days=(start.day,))
    if rule.frequency == "YEARLY":
        return replace(rule, month_days=(start.day,), months=rule.months or (start.month,))
    return rule


def expand(rule: Rule, start: datetime, since: datetime) -> Iterator[datetime]:
    """The rule's wall-clock times from `since` on, in order. COUNT and UNTIL are left to the caller."""
    since = max(start, since)
    times = _within_days(rule, rule.step, start, since) if rule.step else _by_calendar(rule, start, since)
    return (wall for wall in times if wall >= since)


def _by_calendar(rule: Rule, start: datetime, since: datetime) -> Iterator[datetime]:
    rule = spelled_out(rule, start)
    begin = _period_start(rule, start, since)
    # dateutil gives up on a rule that never matches only in the year 9999. The calendar repeats every 400 years,
    # so it runs in the last such cycle and gives up within a second.
    shift = max(0, (9950 - begin.year) // 400 * 400)
    times = rrule.rrule(
        getattr(rrule, rule.frequency),
        dtstart=begin.replace(year=begin.year + shift),
        interval=rule.interval,
        wkst=rule.week_start,
        byweekday=[rrule.weekday(day, which or None) for which, day in rule.weekdays] or None,
        bymonth=rule.months or None,
        byweekno=rule.weeks or None,
        byyearday=rule.year_days or None,
        bymonthday=rule.month_days or None,
        byhour=rule.hours or start.hour,
        byminute=rule.minutes or start.minute,
        bysecond=rule.seconds[0] if rule.seconds else start.second,
        bysetpos=rule.positions or None,
    )
    try:
        for wall in times:
            yield wall.replace(year=wall.year - shift)
    except (ValueError, IndexError):  # how dateutil meets the end of the calendar, or a 53rd weekday
        return


def _period_start(rule: Rule, start: datetime, since: datetime) -> datetime:
    """The start of the series' last period before `since`, so that an old series costs no more than a new one."""
    day = datetime.combine(start, time())
    if rule.frequency == "YEARLY":
        first, passed = day.replace(month=1, day=1), max(0, since.year - start.year - 1)
    elif rule.frequency == "MONTHLY":
        first, passed = day.replace(day=1), (since.year - start.year) * 12 + since.month - start.month
    elif rule.frequency == "WEEKLY":
        first = day - timedelta(days=(day.weekday() - rule.week_start) % 7)
        passed = (since - first).days // 7
    else:
        first, passed = day, (since - day).days
    return first + UNITS[rule.frequency] * (passed - passed % rule.interval)


def _within_days(rule: Rule, step: timedelta, start: datetime, since: datetime) -> Iterator[datetime]:
    """An hourly or minutely rule that is limited to certain hours or days, and so follows the wall clock."""
    midnights = replace(rule, frequency="DAILY", interval=1, hours=(0,), minutes=(0,), seconds=(0,))
    spreads = rule.frequency == "HOURLY" and bool(rule.minutes)
    origin = start.replace(minute=0) if spreads else start
    empty_days = 0
    for day in _by_calendar(midnights, start, since):
        empty_days += 1
        tick = day + (origin - day) % step
        while tick.date() == day.date():
            for wall in [tick.replace(minute=minute) for minute in sorted(rule.minutes)] if spreads else [tick]:
                if wall.hour in (rule.hours or range(24)) and wall.minute in (rule.minutes or range(60)):
                    empty_days = 0
                    yield wall
            tick += step
        if empty_days > MAX_EMPTY_DAYS:
            return
