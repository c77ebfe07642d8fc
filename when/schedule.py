"""When something happens: once, or by a rule in local time."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from itertools import count, islice
from zoneinfo import ZoneInfo

from when.rules import UNITS, Rule, expand, parse_rule
from when.zones import locate, wall_clock

YEARS = range(1000, 9000)


@dataclass(frozen=True)
class Schedule:
    """One local time, or a repeat from it, in a zone. Raises ValueError for an unknown zone or a faulty rule.

    Results are in the schedule's zone. Python compares datetimes of one zone by their wall clocks, so convert
    them to UTC before comparing or subtracting.
    """

    start: datetime  # naive, on the zone's wall clock
    zone: str
    rule: str | None = None  # RRULE text
    skipped: tuple[datetime, ...] = ()  # naive, like start
    from_completion: bool = False
    fold: int = 0  # 1 when start is the second of two equal wall-clock times; JSON drops a datetime's own fold
    workday_stride: int = 1  # "every 3 workdays", which no RRULE can say: take every third day of a workday rule

    def __post_init__(self) -> None:
        if any(wall.tzinfo for wall in (self.start, *self.skipped)):
            raise ValueError("a schedule's start and skipped times are local, without an offset")
        if self.start.year not in YEARS:
            raise ValueError(f"the year {self.start.year} is out of range")
        try:
            ZoneInfo(self.zone)
        except (KeyError, ValueError, OSError):
            raise ValueError(f"{self.zone!r} is not a time zone") from None
        if self.rule is not None:
            parse_rule(self.rule)

    @classmethod
    def once(cls, instant: datetime) -> "Schedule":
        """The schedule of a single instant. One whose tzinfo is not a ZoneInfo is kept in UTC."""
        zone = instant.tzinfo if isinstance(instant.tzinfo, ZoneInfo) else ZoneInfo("UTC")
        local = instant.astimezone(UTC).astimezone(zone)
        return cls(local.replace(tzinfo=None, fold=0), zone.key, fold=local.fold)

    @property
    def repeats(self) -> bool:
        return self.rule is not None

    @property
    def first(self) -> datetime:
        """The first occurrence, or the start if there is none."""
        return self.after(self._origin - timedelta(microseconds=1)) or self._origin.astimezone(self._tzinfo)

    def after(self, instant: datetime) -> datetime | None:
        """The next occurrence strictly after an instant."""
        return next(self._occurrences_after(instant), None)

    def upcoming(self, instant: datetime, count: int) -> list[datetime]:
        return list(islice(self._occurrences_after(instant), count))

    def in_zone(self, zone: str) -> "Schedule":
        """The same wall-clock times in another zone."""
        moved = replace(self, zone=zone, fold=0)
        rule = parse_rule(self.rule) if self.rule else None
        if rule and rule.until and rule.until.tzinfo:
            until = locate(wall_clock(rule.until, self._tzinfo), moved._tzinfo)
            return replace(moved, rule=str(replace(rule, until=until)))
        return moved

    def restarted(self, done_at: datetime) -> "Schedule":
        """The series counted afresh from a completion. `.after(done_at)` is None if that has ended it."""
        if self.rule is None:
            return self
        rule = parse_rule(self.rule)
        if rule.count:
            used = max(1, sum(instant <= done_at for instant in self._instants(rule, self._origin, rule.count)))
            if used >= rule.count:
                return replace(self, rule=str(replace(rule, count=None, until=done_at.astimezone(UTC))))
            rule = replace(rule, count=rule.count - used)
        if rule.step:
            anew = Schedule.once((done_at.astimezone(UTC).replace(microsecond=0) + rule.step).astimezone(self._tzinfo))
            return replace(self, start=anew.start, fold=anew.fold, rule=str(rule))
        day = datetime.combine(wall_clock(done_at, self._tzinfo), self.start.time())
        if self.workday_stride > 1:
            day -= timedelta(days=max(0, day.weekday() - 4))
            start = next(islice(expand(rule, day, day), self.workday_stride, None), day)
        elif rule.names_days:
            start = self._next_named_day(rule, day)
        else:
            start = day + UNITS[rule.frequency] * rule.interval
        return replace(self, start=start, fold=0, rule=str(rule))

    def _next_named_day(self, rule: Rule, done: datetime) -> datetime:
        """The rule's day that is nearest to a whole interval after `done`, and later than the one that was done."""
        named, soonest = replace(rule, interval=1, count=None, until=None), max(done, self.start) + timedelta(days=1)
        is_one_day = len(rule.weekdays) <= 1 and (len(rule.month_days) <= 1 or bool(rule.positions))
        target = done + UNITS[rule.frequency] * (rule.interval - (not (is_one_day or rule.positions)))
        since = max(soonest, target - UNITS[rule.frequency])
        days = islice(expand(named, done, datetime.combine(since, done.time())), 2 if is_one_day else 31)
        return min(days, key=lambda day: abs(day - target), default=done)

    @property
    def _tzinfo(self) -> ZoneInfo:
        return ZoneInfo(self.zone)

    @property
    def _origin(self) -> datetime:
        return locate(self.start.replace(fold=self.fold), self._tzinfo)

    def _occurrences_after(self, instant: datetime) -> Iterator[datetime]:
        latest = instant.astimezone(UTC)
        skipped = {locate(wall, self._tzinfo) for wall in self.skipped}
        end = _end_of(self)
        for occurrence in self._instants(parse_rule(self.rule), latest) if self.rule else [self._origin]:
            if end and occurrence > end:
                return
            # Times that a clock change jumps over all land on one instant, which counts once.
            if occurrence > latest and occurrence not in skipped:
                latest = occurrence
                yield occurrence.astimezone(self._tzinfo)

    def _instants(self, rule: Rule, since: datetime, limit: int | None = None) -> Iterator[datetime]:
        """UTC instants, beginning at or a little before `since`."""
        if rule.step and rule.is_plain:
            origin, step = self._origin, rule.step
            return islice((origin + step * index for index in count(max(0, (since - origin) // step))), limit)
        walls = expand(rule, self.start, self.start if since <= self._origin else wall_clock(since, self._tzinfo))
        if self.workday_stride > 1:
            first = _workday_number(self.start)
            walls = (wall for wall in walls if (_workday_number(wall) - first) % self.workday_stride == 0)
        return islice((locate(wall, self._tzinfo) for wall in walls), limit)


@lru_cache(maxsize=1024)
def _end_of(schedule: Schedule) -> datetime | None:
    """The instant after which COUNT and UNTIL allow nothing."""
    if schedule.rule is None:
        return None
    rule = parse_rule(schedule.rule)
    ends = []
    if rule.until:
        ends.append(rule.until if rule.until.tzinfo else locate(rule.until, schedule._tzinfo))
    days = {"DAILY": 1, "WEEKLY": 7}.get(rule.frequency, 0) * rule.interval * ((rule.count or 1) - 1)
    is_even = rule.is_plain and schedule.workday_stride == 1
    is_even &= not (rule.positions or rule.seconds or schedule.start.microsecond)
    if is_even and 0 < days < (YEARS.stop - schedule.start.year) * 365:  # no need to count them out
        ends.append(locate(schedule.start + timedelta(days), schedule._tzinfo))
    elif rule.count:
        last = schedule._origin
        for last in schedule._instants(rule, schedule._origin, rule.count):
            if last.year not in YEARS:
                break
        ends.append(last)
    return min(ends, default=None)


def _workday_number(day: date) -> int:
    weeks, weekday = divmod(day.toordinal() - 1, 7)
    return weeks * 5 + min(weekday, 5)
