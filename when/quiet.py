"""Quiet hours: reading them from a phrase, and holding an instant until they end."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from when.grammar.clocks import CLOCKS, times_of_day
from when.grammar.parts import Parts, Setting
from when.grammar.words import RANGE_JOINER
from when.moments import DAY
from when.reading import MAX_PHRASE_LENGTH, words_of
from when.zones import locate, wall_clock


@dataclass(frozen=True)
class QuietHours:
    start: time
    end: time

    def release(self, instant: datetime, zone: str | ZoneInfo) -> datetime:
        """The instant itself, or the end of the quiet hours that it falls in."""
        tzinfo = ZoneInfo(zone) if isinstance(zone, str) else zone
        wall = wall_clock(instant, tzinfo)
        start, end = (datetime.combine(wall, each) for each in (self.start, self.end))
        if (wall - start) % DAY >= (end - start) % DAY:
            return instant
        end += DAY if end <= wall else timedelta()
        ends = (locate(end.replace(fold=fold), tzinfo) for fold in (0, 1))
        return next((each for each in ends if each > instant), instant).astimezone(tzinfo)


def read_quiet_hours(phrase: str) -> QuietHours | None:
    """Reads quiet hours such as "22:00-07:00". In "from 10 to 7" the start is in the evening and the end follows it."""
    text = words_of(re.sub(r"\s*[-–—]\s*", " to ", phrase[: MAX_PHRASE_LENGTH + 1]))
    halves = re.split(RANGE_JOINER, re.sub(r"^(?:from|between) ", "", text))
    both = [next(CLOCKS.covers(f"at {half}", Setting(date.min, True)), Parts()) for half in halves[:3]]
    options = [times_of_day(parts.clock, parts.day_part) if parts.clock else [] for parts in both]
    if len(options) != 2 or not all(options):
        return None
    start = options[0][0 if both[0].clock and both[0].clock.hour == 12 else -1] % DAY
    if len(options[1]) == 1 and options[1][0] % DAY >= DAY / 2:  # no night ends after noon: "10 to 13"
        start = min(options[0], key=lambda each: (options[1][0] - each) % DAY or DAY) % DAY
    end = min(options[1], key=lambda each: (each - start) % DAY or DAY) % DAY
    return QuietHours((datetime.min + start).time(), (datetime.min + end).time()) if start != end else None
