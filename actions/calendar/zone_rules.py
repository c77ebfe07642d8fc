"""A time zone as a VTIMEZONE with yearly rules, which is the only form that desktop Outlook follows.

The rules are those in force now, so a reader that goes by them may misplace an event from before they last changed.
"""

from calendar import monthrange
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta, tzinfo
from functools import lru_cache
from typing import NamedTuple

from dateutil.rrule import rrulestr

YEARS = 28  # in which every date falls on every weekday, so a rule that fits them all is the zone's own
FIRST_YEAR = 1970
_DAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
_WEEK, _SECOND = timedelta(weeks=1), timedelta(seconds=1)


class _Change(NamedTuple):
    onset: datetime  # on the clocks as they were before it
    before: timedelta
    after: timedelta
    name: str


@lru_cache(maxsize=64)
def zone_block(name: str, zone: tzinfo, year: int) -> bytes:
    """A zone's VTIMEZONE, from `year` on.

    A zone that no yearly rule describes, such as Casablanca's, gets a part for each change.
    """
    changes = list(_changes(zone, year))
    halves = [changes[::2], changes[1::2]]
    rules = [_yearly_rule(half) for half in halves] if len(changes) == 2 * YEARS else []
    if rules and all(rules):
        start = datetime(FIRST_YEAR, 1, 1)
        parts = [
            _part(half[0]._replace(onset=_onsets(rule, start, half[0].onset, 1)[0]), rule)
            for half, rule in zip(halves, rules, strict=True)
        ]
    else:
        then = datetime(year, 1, 1, tzinfo=UTC).astimezone(zone)
        at_first = _Change(datetime(FIRST_YEAR, 1, 1), _offset(then, zone), _offset(then, zone), then.tzname() or "")
        parts = [_part(change) for change in (at_first, *changes)]
    lines = ["BEGIN:VTIMEZONE", f"TZID:{name}", *(line for part in parts for line in part), "END:VTIMEZONE", ""]
    return "\r\n".join(lines).encode()


def _offset(instant: datetime, zone: tzinfo) -> timedelta:
    return instant.astimezone(zone).utcoffset() or timedelta()


def _changes(zone: tzinfo, year: int) -> Iterator[_Change]:
    """The zone's clock changes from `year` on. zoneinfo does not list them, so each is searched for."""
    week, end = datetime(year, 1, 1, tzinfo=UTC), datetime(year + YEARS, 1, 1, tzinfo=UTC)
    while week < end:
        low, high, before = week, week + _WEEK, _offset(week, zone)
        week = high
        if _offset(high, zone) == before:
            continue
        while high - low > _SECOND:
            middle = low + (high - low) // _SECOND // 2 * _SECOND
            low, high = (middle, high) if _offset(middle, zone) == before else (low, middle)
        name = high.astimezone(zone).tzname() or ""
        yield _Change((high + before).replace(tzinfo=None), before, _offset(high, zone), name)


def _yearly_rule(changes: list[_Change]) -> str:
    """The plainest rule that gives just these changes, or "" if none does."""
    onsets = [change.onset for change in changes]
    first, weekday = onsets[0], _DAYS[onsets[0].weekday()]
    earliest = min(onset.day for onset in onsets)
    week = range(earliest, min(earliest + 7, monthrange(first.year, first.month)[1] + 1))
    in_month = f"FREQ=YEARLY;BYMONTH={first.month};BYDAY="
    # Counted from the year's end, so that leap years do not move it. Cairo's week spans two months.
    from_end = min(onset.toordinal() - datetime(onset.year + 1, 1, 1).toordinal() for onset in onsets)
    candidates = (
        f"{in_month}-1{weekday}",
        f"{in_month}{(first.day + 6) // 7}{weekday}",
        f"{in_month}{weekday};BYMONTHDAY={','.join(map(str, week))}",
        f"FREQ=YEARLY;BYDAY={weekday};BYYEARDAY={','.join(str(from_end + day) for day in range(7))}",
    )
    start = datetime(first.year, 1, 1)
    is_alike = len({(change.before, change.after) for change in changes}) == 1
    return next((rule for rule in candidates if is_alike and _onsets(rule, start, first, YEARS) == onsets), "")


def _onsets(rule: str, start: datetime, clock: datetime, count: int) -> list[datetime]:
    return list(rrulestr(f"{rule};COUNT={count}", dtstart=datetime.combine(start, clock.time())))


def _part(change: _Change, rule: str = "") -> list[str]:
    kind = "DAYLIGHT" if change.after > change.before else "STANDARD"
    return [
        f"BEGIN:{kind}",
        f"DTSTART:{change.onset:%Y%m%dT%H%M%S}",
        *([f"RRULE:{rule}"] if rule else []),
        f"TZOFFSETFROM:{_written(change.before)}",
        f"TZOFFSETTO:{_written(change.after)}",
        f"TZNAME:{change.name}",
        f"END:{kind}",
    ]


def _written(offset: timedelta) -> str:
    hours, minutes = divmod(abs(offset) // timedelta(minutes=1), 60)
    return f"{'-' if offset < timedelta() else '+'}{hours:02}{minutes:02}"
