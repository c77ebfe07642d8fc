"""Reads a whole English phrase as a schedule, or declines it."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo

from when.causes import Cause, InThePast, NoSuchTime, Unreadable
from when.courses import as_daily, doses_in, times_a_day, usual_times
from when.grammar.hour_spans import start_and_length
from when.grammar.parts import Parts, Setting
from when.grammar.repeats import PHRASE
from when.grammar.words import LIST_JOINER, normalise
from when.moments import Speaker, instants
from when.rules import WORKDAYS, parse_rule
from when.schedule import Schedule
from when.series import is_series, schedules
from when.zones import ALSO_WORDS, day_first_in, find_zone, is_abbreviation

MAX_PHRASE_LENGTH = 200
MAX_YEARS_AHEAD = 100
MAX_READINGS = 3
MAX_SEVERAL = 12
LONGEST_ABBREVIATION = 4

_ISO_TIME = re.compile(r"(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d)?)(?:\.\d+)? ?(Z|[+-]\d\d(?::?\d\d)?)?", re.I)
_HAS_A_CLOCK = re.compile(r"\d|noon|midnight|clock|\b[ap]\.?m\b|\bat \w|eod", re.I)
_ZONES = (
    *(re.compile(rf"(?<!\S)\(?(?:in )?(?=((?:[^\W\d]+ ){{{words}}}time)\b(\)?))", re.I) for words in (4, 3, 2, 1)),
    re.compile(
        r"(?<!\S)\(?(?=((?:utc|gmt) ?[+-]\d\d?(?::00)?|[a-z]+/[a-z_/+\d-]+|[a-z]{1,3}t|utc|msk|eastern|pacific"
        r"|central)\b(\)?))",
        re.I,
    ),
)


@dataclass(frozen=True)
class Reading:
    """One thing that a phrase about time may mean."""

    schedule: Schedule
    has_time: bool = True  # False for a bare date, which is given the usual hour
    fixed_zone: bool = False  # the phrase named a zone
    course: str = ""  # the phrase, when it said how often a day and these hours are only an offer
    length: timedelta | None = None  # of "3-4pm", whose schedule is the start
    phrase: str = field(default="", compare=False)  # that was read, for `when.rereading`


def read(phrase: str, now: datetime, day_first: bool | None = None, *, waking: bool = False) -> list[Reading]:
    """Reads a phrase as a time or a repeat.

    Raises Unreadable or InThePast. It gives one reading, or several if the user should be asked, the likeliest first.
    `waking` says that the time is for getting up, so that "at 6" is in the morning.
    """
    text, speaker, fixed_zone = prepare(phrase, now, day_first, waking)
    try:
        if doses_in(phrase):
            return _course(phrase, now, day_first)
        if iso := _ISO_TIME.fullmatch(phrase.strip()):
            if iso[3]:
                return [Reading(_exactly(f"{iso[1]}T{iso[2]}{iso[3].upper()}", now))]
            text = f"{iso[1]} {iso[2]}" + (" am" if iso[2][:2] in ("10", "11") else " pm" if iso[2][:2] == "12" else "")
        if candidates := covers(text, speaker):
            return [replace(each, phrase=phrase) for each in readings_of(candidates, speaker, fixed_zone)]
        if _covers(text, replace(speaker.setting, lenient=True)):
            raise NoSuchTime(Cause.NO_SUCH_TIME)
        raise Unreadable(Cause.UNKNOWN)
    except Unreadable as error:
        raise error.quoting(phrase) from None


def read_several(
    phrase: str, now: datetime, day_first: bool | None = None, *, waking: bool = False
) -> list[list[Reading]]:
    """The readings of each time in "tomorrow at 9 and Friday at 5pm". Times share a day or hour that is said once."""
    if readings := _start_of_span(phrase, now, day_first, waking):
        return [readings]
    try:
        return [read(phrase, now, day_first, waking=waking)]
    except Unreadable:
        text, speaker, fixed_zone = prepare(as_daily(phrase), now, day_first, waking)
        for separator in (r"(?: ,)? and (?:again |also |then )?", LIST_JOINER):
            pieces = re.split(separator, text)
            each = [next(iter(covers(piece, speaker)), None) for piece in pieces[: MAX_SEVERAL + 1]]
            if 1 < len(pieces) <= MAX_SEVERAL and all(each):
                with suppress(Unreadable):
                    shared = _shared(_with_one_length([parts for parts in each if parts]))
                    found = [readings_of([parts], speaker, fixed_zone) for parts in shared]
                    if doses_in(phrase) in (0, times_a_day(choices[0].schedule for choices in found)):
                        return [[replace(each, phrase=phrase) for each in choices] for choices in found]
        raise


def _start_of_span(phrase: str, now: datetime, day_first: bool | None, waking: bool) -> list[Reading]:
    """The readings of "tomorrow 3-4pm" or "1pm for an hour", and none for any other phrase."""
    text, speaker, fixed_zone = prepare(phrase, now, day_first, waking)
    try:
        start, length = start_and_length(text) or ("", None)
    except ValueError:  # "for 0 minutes"
        return []
    if not (candidates := [parts for parts in covers(start, speaker) if parts.clock]):
        return []
    try:
        readings = readings_of(candidates, speaker, fixed_zone)
    except Unreadable as error:
        raise error.quoting(phrase) from None
    return [replace(each, length=length, phrase=phrase if fixed_zone else start) for each in readings]


def _course(phrase: str, now: datetime, day_first: bool | None) -> list[Reading]:
    """Reads "twice a day" at the times that it names, or else gives the usual ones to choose from."""
    readings = read(as_daily(phrase), now, day_first)
    if not readings[0].has_time:
        return [replace(read(each, now, day_first)[0], course=phrase) for each in usual_times(phrase)]
    if times_a_day([readings[0].schedule]) != doses_in(phrase):
        raise Unreadable(Cause.DOSES_DIFFER)
    return readings


def _with_one_length(each: list[Parts]) -> list[Parts]:
    """Shares one repeat and its length among times, as in "every day at 8 and 8:30pm for a week"."""
    first, last = each[0], each[-1]
    bounds = Parts(starts=last.starts, ends=last.ends, lasting=last.lasting)
    rests = [replace(parts, clock=None, day_part=None) for parts in each]
    only_times = all(parts.names_time for parts in each) and all(rest == Parts() for rest in rests[1:-1])
    if not only_times or rests[-1] != bounds:
        return each
    whole = replace(
        first, starts=last.starts or first.starts, ends=last.ends or first.ends, lasting=last.lasting or first.lasting
    )
    return [replace(whole, clock=parts.clock, day_part=parts.day_part) for parts in each] if is_series(whole) else each


def prepare(phrase: str, now: datetime, day_first: bool | None, waking: bool = False) -> tuple[str, Speaker, bool]:
    """The phrase's words without any zone, the speaker as if in that zone, and whether there was one."""
    if len(phrase) > MAX_PHRASE_LENGTH:
        raise Unreadable(Cause.TOO_LONG, count=MAX_PHRASE_LENGTH)
    if not isinstance(now.tzinfo, ZoneInfo):
        now = now.astimezone(ZoneInfo("UTC"))
    day_first = day_first_in(str(now.tzinfo)) if day_first is None else day_first
    phrase, zone = _without_zone(" ".join(phrase.split()))
    now = now.replace(microsecond=0).astimezone(ZoneInfo(zone) if zone else now.tzinfo)
    return normalise(phrase), Speaker(now, day_first, waking), zone is not None


def words_of(phrase: str) -> str:
    """The phrase normalised, or "" if it is too long to read."""
    return normalise(phrase) if len(phrase) <= MAX_PHRASE_LENGTH else ""


def covers(text: str, speaker: Speaker) -> list[Parts]:
    """Each way in which the grammar accounts for the whole of a normalised text."""
    return list(_covers(text, speaker.setting))


@lru_cache(maxsize=64)  # one message's words are tried as a time, a change of time and several times
def _covers(text: str, setting: Setting) -> tuple[Parts, ...]:
    return tuple(PHRASE.covers(text, setting))


def _without_zone(phrase: str) -> tuple[str, str | None]:
    for pattern in _ZONES:
        for match in pattern.finditer(phrase):
            # In "tomorrow, PT at 5" no clock comes before it, so it is no zone.
            is_a_word = match[1].lower() in ALSO_WORDS and not _HAS_A_CLOCK.search(phrase[: match.start()])
            is_a_word = is_a_word or (len(match[1]) <= LONGEST_ABBREVIATION and not is_abbreviation(match[1]))
            if not is_a_word and (zone := find_zone(match[1])):
                return phrase[: match.start()] + phrase[match.end(2) :], zone
    return re.sub(r"(?i) (?:my|local) time\b", "", phrase), None


def _exactly(iso: str, now: datetime) -> Schedule:
    try:
        schedule = Schedule.once(datetime.fromisoformat(iso).astimezone(now.tzinfo))
    except (ValueError, OverflowError):
        raise Unreadable(Cause.NO_SUCH_DATE) from None
    if schedule.first.astimezone(UTC) <= now:
        raise InThePast(Cause.PASSED)
    return schedule


def readings_of(candidates: list[Parts], speaker: Speaker, fixed_zone: bool) -> list[Reading]:
    """The readings of the first candidate that names a real time."""
    errors = []
    for parts in candidates:
        try:
            readings = _readings(parts, speaker)
        except InThePast:
            raise  # it was understood; another way to cut it up would be a guess
        except Unreadable as error:
            errors.append(error)
        except (ValueError, OverflowError):
            errors.append(Unreadable(Cause.NO_SUCH_DATE))
        else:
            if readings[0].schedule.start.year > speaker.now.year + MAX_YEARS_AHEAD:
                raise Unreadable(Cause.TOO_FAR, count=MAX_YEARS_AHEAD)
            return [replace(reading, fixed_zone=fixed_zone) for reading in readings[:MAX_READINGS]]
    raise errors[0]


def _readings(parts: Parts, speaker: Speaker) -> list[Reading]:
    if parts.on_days and parts.on_days.weekdays == WORKDAYS and len(parts.on_days.positions) == 1 and not parts.rule:
        # "The last workday of May" is the first of such a series.
        series = _readings(replace(parts, rule=parts.on_days), speaker)
        return [replace(each, schedule=Schedule.once(each.schedule.first)) for each in series]
    if is_series(parts):
        timed = any(each and each.names_time for each in (parts, parts.starts, parts.ends))
        found = schedules(parts, speaker)
        readings = [Reading(each, timed or bool(parse_rule(each.rule or "").step)) for each in found]
        if parts.maybe_once:  # "after 10 days" is a repeat in Todoist, and a single time in everyday speech
            readings += [replace(each, schedule=Schedule.once(each.schedule.first)) for each in readings]
        return readings
    of_repeats = (parts.on_days, parts.starts, parts.ends, parts.count, parts.except_days, parts.from_completion)
    if any(of_repeats) or parts.more_clocks:
        raise Unreadable(Cause.SEVERAL_TIMES)
    timed = parts.names_time or any(length and length.seconds for length in (parts.offset, parts.lasting))
    zone = speaker.now.tzinfo
    return [Reading(Schedule.once(instant.astimezone(zone)), timed) for instant in instants(parts, speaker)]


def _shared(each: list[Parts]) -> list[Parts]:
    """Lends a day to the times that lack one, and a time to the days that lack one."""
    result = []
    for index, parts in enumerate(each):
        nearest = [*reversed(each[:index]), *each[index + 1 :]]
        if parts.shift and parts == Parts(shift=parts.shift):  # "Friday at 3 and an hour before"
            anchor = next((other for other in nearest if not other.shift), Parts())
            if is_series(anchor) or anchor.offset:
                raise Unreadable(Cause.NO_ANCHOR)
            parts = replace(anchor, shift=parts.shift)
        elif replace(parts, clock=None, day_part=None) == Parts():
            lender = next((other for other in nearest if other.names_day or is_series(other)), Parts())
            parts = replace(lender, clock=parts.clock, day_part=parts.day_part)
        elif not (parts.names_time or parts.offset or parts.lasting):
            lender = next((other for other in each[index + 1 :] + each[:index] if other.names_time), Parts())
            parts = replace(parts, clock=lender.clock, day_part=lender.day_part)
        if parts.weekday is not None and not (parts.period or parts.which_week or parts.dates or parts.month_day):
            parts = replace(parts, period=next((other.period for other in nearest if other.period), None))
        following = each[index + 1].clock if index + 1 < len(each) else None
        clock = parts.clock
        # In "7 and 8 pm" the last "pm" is for both.
        if clock and not clock.certain and following and following.certain and clock.hour <= following.hour % 12:
            parts = replace(parts, clock=replace(clock, hour=clock.hour + following.hour // 12 * 12, certain=True))
        result.append(parts)
    return result
