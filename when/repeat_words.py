"""A repeat in words. The English is also a phrase that `read` takes, since the model hands it back."""

from collections.abc import Callable
from datetime import datetime, time
from zoneinfo import ZoneInfo

from when.repeat_days import days_in_words, interval_in_words
from when.rules import Rule, parse_rule, spelled_out
from when.saying import Names
from when.schedule import Schedule
from wording.catalogue import Locale, _, ngettext, speaking

MAX_TIMES_LISTED = 6


def say_repeat(
    schedule: Schedule, say_clock: Callable[[time], str] = "{:%H:%M}".format, *, has_time: bool = True
) -> str:
    """A repeat in English, on its own wall clock: "every other Friday at 19:00, until Tue 3 Aug"."""
    with speaking(Locale()):
        return repeat_in_words(schedule, Names(clock=say_clock), has_time)


def repeat_in_words(schedule: Schedule, names: Names, has_time: bool) -> str:
    """A repeat in the reader's language."""
    if schedule.rule is None:
        return _("once")
    rule = spelled_out(parse_rule(schedule.rule), schedule.start)
    if schedule.workday_stride > 1:
        days = ngettext("every {count} workday", "every {count} workdays", schedule.workday_stride)
    elif schedule.from_completion and parse_rule(schedule.rule).is_plain:
        days = interval_in_words(rule)
    else:
        days = days_in_words(rule, names)
    parts = [_with_hours(days, rule, schedule.start, names) if has_time else days]
    if schedule.from_completion:
        parts.append(_("counted from when it is done"))
    if rule.until:
        until = rule.until.astimezone(ZoneInfo(schedule.zone)) if rule.until.tzinfo else rule.until
        parts.append(_("until {date}", date=names.day(until, schedule.start.year)))
        if rule.step and (until.hour, until.minute) != (23, 59):
            parts.append(names.clock(until.time()))
    if rule.count:
        parts.append(ngettext("{count} time", "{count} times", rule.count, count=rule.count))
    return ", ".join(parts)


def _with_hours(days: str, rule: Rule, start: datetime, names: Names) -> str:
    if rule.step:
        hours = sorted(rule.hours)
        if not hours:
            return days
        if hours != list(range(hours[0], hours[-1] + 1)):
            starts = names.listed(names.clock(time(hour)) for hour in hours)
            return _("{repeat} in the hours from {times}", repeat=days, times=starts)
        first, last = names.clock(time(hours[0])), names.clock(time((hours[-1] + 1) % 24))
        return _("{repeat} from {first} to {last}", repeat=days, first=first, last="24:00" if last == "00:00" else last)
    hours, minutes = sorted(rule.hours or [start.hour]), sorted(rule.minutes or [start.minute])
    times = [names.clock(time(hour, minute)) for hour in hours for minute in minutes]
    if len(times) <= MAX_TIMES_LISTED:
        return _("{repeat} at {times}", repeat=days, times=names.listed(times))
    often = ngettext("{count} time", "{count} times", len(times))
    return _("{repeat} from {first} to {last}", repeat=f"{days}, {often}", first=times[0], last=times[-1])
