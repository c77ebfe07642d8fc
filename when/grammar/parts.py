"""What a phrase can be made of, and the search that covers a phrase with pieces."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from itertools import islice
from typing import Any

from dateutil.relativedelta import relativedelta

from when.rules import Rule

# Steps of the search. The longest phrases that people write take under a hundred.
MAX_STEPS = 1_000


@dataclass(frozen=True)
class Setting:
    """What the grammar needs to know of the speaker."""

    today: date
    day_first: bool
    lenient: bool = False  # accept 31 February, to find out whether that is all that is wrong
    zone: str = ""  # for a holiday that countries keep on different days


@dataclass(frozen=True)
class Clock:
    """A time of day as it was said, perhaps without am or pm."""

    hour: int
    minute: int = 0  # negative for "ten to"
    second: int = 0
    certain: bool = False  # am or pm is settled
    digital: bool = False  # written as 7:30
    day_end: bool = False  # "midnight" belongs to the evening before it
    continental: bool = False  # said in a language of the 24-hour clock, where "6:00" is seldom the evening


@dataclass(frozen=True)
class Period:
    first: date
    last: date


@dataclass(frozen=True)
class Parts:
    """Everything that a phrase has named, before it is turned into times."""

    clock: Clock | None = None
    more_clocks: tuple[Clock, ...] = ()
    day_part: str | None = None
    dates: tuple[date, ...] = ()  # several when the user should choose
    weekday: int | None = None
    which_week: str | None = None  # "this" or "next", before a weekday
    month_day: int | None = None  # negative counts from the month's end
    nth_weekday: tuple[int, int] | None = None
    period: Period | None = None
    offset: relativedelta | None = None  # from now
    shift: relativedelta | None = None  # from the date or time that the other parts name
    lasting: relativedelta | None = None
    rule: Rule | None = None
    on_days: Rule | None = None  # the days of a repeat, when named apart from its interval
    implies_repeat: bool = False  # "on Mondays"
    except_days: tuple[tuple[int, int], ...] = ()
    from_completion: bool = False
    maybe_once: bool = False
    workday_stride: int | None = None
    by_quarter: bool = False
    on_the_hour: bool = False
    starts: "Parts | None" = None
    ends: "Parts | None" = None
    count: int | None = None
    impossible: str | None = None  # words that only a lenient search accepts

    @property
    def names_day(self) -> bool:
        return bool(self.dates or self.month_day or self.nth_weekday or self.period or self.weekday is not None)

    @property
    def names_time(self) -> bool:
        return bool(self.clock or self.day_part)


Found = dict[str, Any]  # fields of Parts
Meaning = Callable[[re.Match[str], Setting], Found | None]


@dataclass
class Grammar:
    """Patterns with their meanings, from which whole phrases are put together."""

    pieces: list[tuple[str, Meaning]] = field(default_factory=list)

    def piece(self, *patterns: str) -> Callable[[Meaning], Meaning]:
        """A decorator for the meaning of some patterns, which gives None or a ValueError if they make no sense."""

        def register(meaning: Meaning) -> Meaning:
            self.pieces += [(pattern, meaning) for pattern in patterns]
            return meaning

        return register

    def __add__(self, other: "Grammar") -> "Grammar":
        return Grammar(self.pieces + other.pieces)

    def covers(self, text: str, setting: Setting) -> Iterator[Parts]:
        """Each way to account for every word, those with the longest pieces first."""
        matches: dict[int, list[tuple[int, Found]]] = {}

        def search(position: int, found: Found) -> Iterator[Found | None]:
            yield found if position == len(text) else None
            if position not in matches:
                matches[position] = sorted(self._pieces_at(text, position, setting), key=lambda match: -match[0])
            for end, more in matches[position]:
                if (merged := _merged(found, more)) is not None:
                    yield from search(end, merged)

        return (Parts(**found) for found in islice(search(0, {}), MAX_STEPS) if found)

    def _pieces_at(self, text: str, position: int, setting: Setting) -> Iterator[tuple[int, Found]]:
        if text[position : position + 2] in (", ", "- ", ","):
            yield min(position + 2, len(text)), {}
        for pattern, meaning in self.pieces:
            if (match := _compiled(pattern).match(text, position)) and match.end() > position:
                try:
                    found = meaning(match, setting)
                except (ValueError, OverflowError):  # 31 February, 25 o'clock
                    found = {"impossible": match[0]} if setting.lenient else None
                if found is not None:
                    yield match.end(), found


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    """Compiles a piece's pattern. That happens on first use, to keep the bot's start quick."""
    return re.compile(f"(?:{pattern})(?: |$)")


def _merged(found: Found, more: Found) -> Found | None:
    """Joins what two pieces found, or None if they disagree. Only days may be named twice, as in "tomorrow, 2 May"."""
    merged = found | more
    for name in found.keys() & more.keys():
        if name == "more_clocks":
            merged[name] = found[name] + more[name]
        elif name not in ("dates", "day_part", "rule") or found[name] != more[name]:
            return None
    return merged
