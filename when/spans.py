"""Reads lengths and stretches of time: durations, lead times, calendar spans and quiet hours."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta

from when.grammar.clocks import CLOCKS, DAY_PARTS, times_of_day
from when.grammar.durations import DURATION, duration
from when.grammar.parts import Parts, Setting, Unreadable
from when.grammar.repeats import ONE_TIME
from when.grammar.words import normalise
from when.moments import Speaker, days, likely_times
from when.reading import MAX_PHRASE_LENGTH, prepare
from when.zones import locate, wall_clock

MAX_DURATION = timedelta(days=36_500)
DAY = timedelta(days=1)
_STRETCHES = {"morning": (6, 12), "afternoon": (12, 18), "evening": (17, 24), "night": (18, 24), "lunch": (12, 14)}
_BEFORE = r"(?: before(?:hand)?| earlier| early| ahead| prior| in advance)(?: (?:to )?(?:it|that|then))?"
_TO = r" (?:to|until|through|and|-) "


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
    """ "22:00-07:00" or "from 10 to 7", in which an open start is in the evening and an open end follows it."""
    text = _words(re.sub(r"\s*[-–—]\s*", " to ", phrase[: MAX_PHRASE_LENGTH + 1]))
    halves = re.split(_TO, re.sub(r"^(?:from|between) ", "", text))
    both = [next(CLOCKS.covers(f"at {half}", Setting(date.min, True)), Parts()) for half in halves[:3]]
    options = [times_of_day(parts.clock, parts.day_part) if parts.clock else [] for parts in both]
    if len(options) != 2 or not all(options):
        return None
    start = options[0][0 if both[0].clock and both[0].clock.hour == 12 else -1] % DAY
    end = min(options[1], key=lambda each: (each - start) % DAY or DAY) % DAY
    return QuietHours((datetime.min + start).time(), (datetime.min + end).time()) if start != end else None


def read_duration(phrase: str) -> timedelta | None:
    """ "15 min", "an hour and a half" or "every 15 minutes". A month counts as 30 days and a year as 365."""
    text = re.sub(r"^(?:(?:every|for|in|around|by) )+", "", _words(phrase))
    text = {"hourly": "hour", "daily": "day", "weekly": "week"}.get(text, text)
    text = re.sub(r"^(\d+):([0-5]\d)$", r"\1 hour \2 min", re.sub(r"^(?:the )?(?=min|hour|day|week)", "a ", text))
    with suppress(ValueError, OverflowError):
        if re.fullmatch(DURATION, text):
            length = duration(text)
            total = timedelta(days=length.years * 365 + length.months * 30 + length.days, seconds=length.seconds)
            return total if total <= MAX_DURATION else None
    return None


def read_leads(phrase: str) -> list[timedelta] | None:
    """ "A day before and an hour before", longest first. "And at the time" adds a lead of zero."""
    text = re.sub(r" and a (half|quarter)\b", r" plus a \1", _words(phrase))
    if not re.search(_BEFORE, text):
        return None
    leads = []
    for piece in re.split(r" (?:, and|and|,) (?:again |also |then )?", text):
        if re.fullmatch(r"(?:at the|on) time|when it(?:s| is) due|when it starts|when it starting", piece):
            leads.append(timedelta())
        elif lead := read_duration(re.sub(f"{_BEFORE}$", "", piece).replace(" plus a ", " and a ")):
            leads.append(lead)
        else:
            return None
    return sorted(set(leads), reverse=True)


def read_span(phrase: str, now: datetime, day_first: bool | None = None) -> tuple[datetime, datetime]:
    """The start and the exclusive end of "next week" or "from 3 to 5 May", in now's zone. It may lie in the past."""
    text, speaker, _ = prepare(phrase, now, day_first)
    text = re.sub(
        r"^(?:(?:from|between|all of|all|the rest of|rest of) )|(?:from|between) (?=\d.*(?: to|and|-))", "", text
    )
    text = re.sub(r"^the (day|week|month|year)$", r"this \1", text)
    with suppress(ValueError, OverflowError):
        if span := _counted_span(text, speaker) or _range(text, speaker) or _span(_cover(text, speaker), speaker):
            return span[0].astimezone(now.tzinfo), span[1].astimezone(now.tzinfo)
    raise Unreadable(f"I can't use “{phrase.strip()}”: it is not a day or a stretch of time that I know.")


def _words(phrase: str) -> str:
    return normalise(phrase) if len(phrase) <= MAX_PHRASE_LENGTH else ""


def _cover(text: str, speaker: Speaker) -> Parts | None:
    return next(ONE_TIME.covers(text, Setting(speaker.now.date(), speaker.day_first)), None)


def _counted_span(text: str, speaker: Speaker) -> tuple[datetime, datetime] | None:
    now = speaker.now
    if match := re.fullmatch(rf"(?:(?:in|for|over) )?(?:the )?(next|coming|last|past) ({DURATION})", text):
        if match[1] in ("last", "past"):
            return now - duration(match[2]), now
        return now, now + duration(match[2])
    if match := re.fullmatch("last (week|weekend|month|year)", text):
        earlier = now - {"month": relativedelta(months=1), "year": relativedelta(years=1)}.get(match[1], DAY * 7)
        return _span(_cover(f"this {match[1]}", replace(speaker, now=earlier)), speaker)
    return None


def _range(text: str, speaker: Speaker) -> tuple[datetime, datetime] | None:
    halves = re.split(_TO, re.sub(r"(?<![\d/-])(\d\d?(?::\d\d)?)-(\d\d?(?::\d\d)? [a-z])", r"\1 to \2", text))
    if len(halves) != 2:
        return None
    first, last = halves
    if re.fullmatch(r"(?:the )?\d\d?(?:th)?", first) and (
        month := re.fullmatch(r"(?:the )?\d+(?:th)?( \D{3}.*)", last)
    ):
        first += month[1]  # "3 to 5 May"
    elif re.fullmatch(r"\d\d?(?:th)?", last) and (month := re.fullmatch(r"([a-z]{3} )\d\d?(?:th)?", first)):
        last = month[1] + last if _cover(first, speaker) != _cover(f"{month[1]}at {first[4:]}", speaker) else last
    opens, closes = _cover(first, speaker), _cover(last, speaker)
    if opens and closes and not opens.names_day and opens.clock and closes.names_day:  # "2 to 4pm tomorrow"
        opens = replace(closes, clock=opens.clock, day_part=opens.day_part)
    start = (speaker.now, speaker.now) if first == "now" else _span(opens, speaker)
    if not (start and closes):
        return None
    from_start = replace(speaker, now=start[0].astimezone(speaker.now.tzinfo))
    end = _span(closes, from_start)
    if end and closes.clock:
        day = end[0].astimezone(speaker.now.tzinfo).date() - DAY * closes.clock.day_end
        ends = (speaker.at(day, each) for each in times_of_day(closes.clock, closes.day_part))
        return next(((start[0], each) for each in ends if each > start[0]), None)
    return (start[0], end[1]) if end and end[1] > start[0] else None


def _span(parts: Parts | None, speaker: Speaker) -> tuple[datetime, datetime] | None:
    if parts is None or parts.lasting or any(length and length.seconds for length in (parts.offset, parts.shift)):
        return None
    if parts.period and parts == Parts(period=parts.period):
        return speaker.at(parts.period.first, timedelta()), speaker.at(parts.period.last, DAY)
    day = days(parts, speaker.now.date())[0]
    if parts.clock:
        start = speaker.at(day, likely_times(parts.clock, parts.day_part, waking=False)[0])
        return start, start.astimezone(UTC) + timedelta(hours=1)
    first, last = (_STRETCHES.get(parts.day_part) or DAY_PARTS[parts.day_part][1:]) if parts.day_part else (0, 24)
    return speaker.at(day, timedelta(hours=first)), speaker.at(day, timedelta(hours=last))
