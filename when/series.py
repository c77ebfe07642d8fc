"""Turns the parts of a phrase that repeats into schedules."""

from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta

from dateutil.relativedelta import relativedelta

from when.causes import Cause, InThePast, Unreadable
from when.grammar.clocks import DAY_PARTS, times_of_day
from when.grammar.parts import Clock, Parts
from when.grammar.repeats import on_dates, on_month_days
from when.moments import DAY, USUAL_HOUR, Speaker, days, instants, likely_times
from when.rules import UNITS, Rule, expand, parse_rule
from when.schedule import Schedule
from when.zones import wall_clock

# As in Todoist. Said of a single day, "afternoon" and "night" have the hours in DAY_PARTS.
REPEATING_HOURS = {"afternoon": 12, "night": 22}
EVERY_DAY = tuple((0, day) for day in range(7))


def is_series(parts: Parts) -> bool:
    """Whether the parts make a repeat. "At 9pm for the next two weeks" does so without saying it."""
    for_days = parts.lasting and not parts.lasting.seconds and (parts.names_time or parts.weekday is not None)
    return bool(parts.rule or parts.implies_repeat or for_days or (parts.on_days and parts.lasting))


def schedules(parts: Parts, speaker: Speaker) -> list[Schedule]:
    """The schedule of a repeat, or one for each reading of an unclear hour."""
    today = speaker.now.date()
    rule, parts = _rule(parts, today)
    first_day = _one_day(parts.starts, today) if parts.starts else today
    if rule.step:
        found = [_hourly(rule, rule.step, parts, first_day, speaker)]
    else:
        found = [_on_days(rule, parts, first_day, times, speaker) for times in _times(parts, speaker)]
    found = [replace(each, from_completion=parts.from_completion) for each in found]
    if found := [each for each in found if each.after(speaker.now)]:
        return found
    raise InThePast(Cause.NO_DATES_LEFT)


def _rule(parts: Parts, today: date) -> tuple[Rule, Parts]:
    """The rule with its days, and the parts with any other day that they name moved into the bounds."""
    named = Parts(dates=parts.dates, weekday=parts.weekday, which_week=parts.which_week, offset=parts.offset)
    named = replace(named, month_day=parts.month_day, nth_weekday=parts.nth_weekday, period=parts.period)
    on_days = parts.on_days
    rule = parts.rule or on_days or Rule("DAILY" if parts.weekday is None else "WEEKLY")
    if parts.shift or (named != Parts() and on_days and not parts.period):
        raise Unreadable(Cause.CLASH)
    if named == Parts(weekday=parts.weekday) and parts.weekday is not None and rule.frequency != "DAILY":
        on_days = Rule("WEEKLY", weekdays=((0, parts.weekday),))
    elif parts.period and named == Parts(period=parts.period) and not (parts.starts or parts.ends):
        ends = None if rule.frequency == "YEARLY" else Parts(dates=(parts.period.last,))  # "every year in March"
        parts = replace(parts, starts=named, ends=ends)
    elif named != Parts():
        has_start = parts.starts and (parts.starts.names_day or not rule.step)
        if has_start or rule.names_days or parts.month_day or parts.nth_weekday:
            raise Unreadable(Cause.CLASH)
        starts = replace(parts.starts or Parts(), dates=(_one_day(named, today),))
        only_that_day = named if rule.step and not parts.ends else parts.ends
        parts = replace(parts, starts=starts, ends=only_that_day)
    if on_days and on_days != rule:
        fits = rule.frequency == on_days.frequency or (on_days.frequency == "WEEKLY" and rule.frequency == "DAILY")
        if rule.step and on_days.frequency == "WEEKLY":
            rule = replace(rule, weekdays=on_days.weekdays)
        elif rule.names_days or not fits or (rule.frequency == "DAILY" and rule.interval > 1):
            raise Unreadable(Cause.CLASH)
        elif parts.by_quarter and not (parts.starts and parts.starts.names_day):
            rule = _in_quarters(on_days)
        else:
            rule = replace(on_days, interval=rule.interval)
    if parts.except_days:
        kept = tuple(day for day in rule.weekdays or EVERY_DAY if day not in parts.except_days)
        if not kept or not (rule.step or rule.frequency == "DAILY" or (rule.frequency == "WEEKLY" and rule.weekdays)):
            raise Unreadable(Cause.CLASH)
        rule = replace(rule, weekdays=kept)
    return rule, parts


def _in_quarters(days: Rule) -> Rule:
    """Limits days to calendar quarters: to the first month if they count from the start, or else to the last."""
    places = days.month_days or days.positions or tuple(which for which, _ in days.weekdays)
    if min(places) < 0 < max(places):
        raise Unreadable(Cause.CLASH)
    return replace(days, months=(1, 4, 7, 10) if places[0] > 0 else (3, 6, 9, 12))


def _one_day(parts: Parts, today: date) -> date:
    day = days(parts, today)[0]
    if parts.weekday not in (None, day.weekday()) and not parts.shift:
        raise Unreadable(Cause.WRONG_WEEKDAY)
    return day


def _times(parts: Parts, speaker: Speaker) -> list[list[timedelta]]:
    """For each reading, the times of day at which the series fires."""
    if parts.starts and parts.starts.names_time:
        if parts.clock and parts.starts.clock:
            raise Unreadable(Cause.CLASH)
        parts = replace(
            parts, clock=parts.clock or parts.starts.clock, day_part=parts.day_part or parts.starts.day_part
        )
    elif parts.ends and parts.ends.clock and not parts.clock:  # "every day until May 3 at 8pm"
        parts = replace(parts, clock=parts.ends.clock, day_part=parts.day_part or parts.ends.day_part)
    if not parts.clock:
        hour = REPEATING_HOURS.get(parts.day_part, DAY_PARTS[parts.day_part][0]) if parts.day_part else USUAL_HOUR
        return [[timedelta(hours=hour)]]
    firsts = likely_times(parts.clock, parts.day_part, speaker.waking)
    if not parts.more_clocks:
        return [[first] for first in firsts]
    times = firsts[:1]
    for clock in parts.more_clocks:
        options = times_of_day(clock, None)
        times.append(next((option for option in options if option > times[-1]), options[0]))
    if len({each % timedelta(hours=1) for each in times}) > 1 or max(times) >= DAY:
        raise Unreadable(Cause.UNEVEN_TIMES)
    return [sorted(times)]


def _on_days(rule: Rule, parts: Parts, first_day: date, times: list[timedelta], speaker: Speaker) -> Schedule:
    now = wall_clock(speaker.now, speaker.now.tzinfo or UTC)
    if len(times) > 1:
        if rule.positions:
            raise Unreadable(Cause.UNEVEN_TIMES)
        rule = replace(rule, hours=tuple(each.seconds // 3_600 for each in times))
    if times[0] >= DAY and rule.names_days:  # "every Friday at midnight" is early on Saturday
        if rule.frequency != "WEEKLY":
            times = [DAY - timedelta(minutes=1)] if times[0] == DAY else [times[0] - DAY]
        else:
            rule = replace(rule, weekdays=tuple((0, (day + 1) % 7) for _, day in rule.weekdays))
    start = datetime.combine(first_day, time()) + times[0]
    if parts.from_completion and not (parts.starts or rule.names_days):
        start += UNITS[rule.frequency] * rule.interval
    elif rule.is_plain and start.day > 28 and not parts.from_completion:
        if rule.frequency == "MONTHLY":
            rule = replace(on_month_days({start.day}), interval=rule.interval)
        elif rule.frequency == "YEARLY":
            rule = replace(on_dates([start.date()]), interval=rule.interval)
    # "Every other Friday" counts from the first Friday to come, not from this week.
    counts_from_first = rule.names_days and first_day >= now.date()
    search = replace(rule, interval=1) if counts_from_first else rule
    first = next(expand(search, start, now + timedelta(seconds=1)), None)
    if first is None:
        raise Unreadable(Cause.NO_SUCH_DATE)
    if parts.workday_stride and first_day < now.date():
        first = start
    schedule = Schedule(first, str(speaker.now.tzinfo), str(rule), workday_stride=parts.workday_stride or 1)
    return with_end(schedule, parts, speaker)


def _hourly(rule: Rule, step: timedelta, parts: Parts, first_day: date, speaker: Speaker) -> Schedule:
    now, starts, ends = speaker.now, parts.starts or Parts(), parts.ends or Parts()
    if parts.more_clocks or (parts.clock and starts.clock):
        raise Unreadable(Cause.CLASH)
    if starts.clock and ends.clock and not (starts.names_day or ends.names_day):
        return _in_window(rule, step, replace(parts, ends=None), starts.clock, ends.clock, speaker)
    if parts.day_part and not parts.clock:
        raise Unreadable(Cause.WHICH_HOURS)
    starts = replace(starts, clock=parts.clock, day_part=parts.day_part) if parts.clock else starts
    if starts.names_time or starts.offset or first_day > now.date():
        first = instants(starts, speaker)[0]
    elif parts.on_the_hour:
        first = now.replace(minute=0, second=0).astimezone(UTC) + timedelta(hours=1)
    else:
        first = now.astimezone(UTC).replace(second=0) + step
    return with_end(replace(Schedule.once(first.astimezone(now.tzinfo)), rule=str(rule)), parts, speaker)


def _in_window(rule: Rule, step: timedelta, parts: Parts, opens: Clock, closes: Clock, speaker: Speaker) -> Schedule:
    """The schedule of a repeat between two hours. "Every 2 hours from 9 to 5" is a daily rule with several hours."""
    hour = timedelta(hours=1)
    first = likely_times(opens, None, waking=False)[0]
    last = next((each for each in times_of_day(closes, None) if each > first), first)
    ticks = [tick for index in range((last - first) // step + 1) if (tick := first + step * index) < DAY]
    daily = Rule("WEEKLY" if rule.weekdays else "DAILY", weekdays=rule.weekdays)
    if last > first and not step % hour:
        return _on_days(daily, parts, speaker.now.date(), ticks, speaker)
    if last <= first or hour % step or first % hour or last % hour:
        raise Unreadable(Cause.UNEVEN_INTERVAL)
    rule = replace(rule, hours=tuple(range(first // hour, last // hour)))
    midnight = datetime.combine(speaker.now.date(), time())
    start = next(expand(rule, midnight, speaker.now.replace(tzinfo=None) + timedelta(seconds=1)))
    return with_end(Schedule(start, str(speaker.now.tzinfo), str(rule)), parts, speaker)


def with_end(schedule: Schedule, parts: Parts, speaker: Speaker) -> Schedule:
    """The schedule with the end, length or count that the parts name."""
    rule, until = parse_rule(schedule.rule or ""), None
    if sum(map(bool, (parts.ends, parts.lasting, parts.count))) > 1:
        raise Unreadable(Cause.SEVERAL_ENDS)
    if parts.lasting and rule.step:
        has_start = parts.starts or parts.clock  # which rings too, so the same hour at the end does not
        since = schedule.first.astimezone(UTC) - timedelta(seconds=1) if has_start else speaker.now.astimezone(UTC)
        until = since + parts.lasting
    elif parts.lasting and len(rule.hours) > 1 and replace(rule, hours=(), count=None, until=None) == Rule("DAILY"):
        # Seven days of two doses are fourteen doses, even when the first is in the evening.
        length = (schedule.start + parts.lasting - schedule.start).days
        return replace(schedule, rule=str(replace(rule, until=None, count=max(length, 1) * len(rule.hours))))
    elif parts.lasting:
        until = speaker.at((schedule.start + parts.lasting).date(), timedelta(seconds=-1))
    elif parts.ends and rule.step and (parts.ends.names_time or (parts.ends.offset and parts.ends.offset.seconds)):
        until = instants(parts.ends, speaker)[0]
    elif parts.ends:
        today = speaker.now.date()
        first_day = days(parts.starts, today)[0] if parts.starts else today
        until = speaker.at(_last_day(parts.ends, first_day, speaker), DAY - timedelta(seconds=1))
    return replace(schedule, rule=str(replace(rule, until=until, count=parts.count)))


def _last_day(ends: Parts, first_day: date, speaker: Speaker) -> date:
    if not (ends.names_day or ends.offset):
        raise Unreadable(Cause.NO_LAST_DAY)
    if ends.period and ends == Parts(period=ends.period):
        return ends.period.last
    last = days(ends, speaker.now.date() if ends.which_week else first_day)[0]
    # Said on 15 May, "from 10 May until 20 May" starts next year, and so it ends then too.
    is_next_year = speaker.now.date() <= last < first_day
    return last + relativedelta(years=1) if is_next_year else last
