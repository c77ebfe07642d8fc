"""Gives a repeat other weekdays or another start. Its hour, rhythm and end stay."""

from dataclasses import replace
from datetime import UTC, datetime, time

from when.causes import Cause, Unreadable
from when.changes import TimeChange
from when.grammar.parts import Parts
from when.moments import days
from when.moving import times_meant
from when.rules import Rule, expand, parse_rule, spelled_out
from when.schedule import Schedule
from when.series import EVERY_DAY
from when.zones import wall_clock


def amended(rest: Schedule, coming: datetime, change: TimeChange) -> list[Schedule]:
    """The repeat after a change that `amends_repeat`: one schedule for each hour that the change may mean."""
    parts, rule, now = change.parts or Parts(), parse_rule(rest.rule or ""), change.speaker.now
    if parts.starts and parts.starts.names_time:
        change = replace(change, parts=parts.starts)
    names_time = bool(change.parts and change.parts.names_time)
    if names_time and (rule.hours or (rule.step and not parts.starts)):
        raise Unreadable(Cause.SAY_IT_WHOLE)
    if parts.starts:
        rule = rule if rest.from_completion else spelled_out(rule, rest.start)
        day = days(parts.starts, now.date())[0]
    else:
        rule = _on_weekdays(spelled_out(rule, rest.start), parts, rest)
        day = rest.start.date() if rule.interval > 1 or rule.step or rest.skipped else now.date()
    hours = times_meant(change, coming) if names_time else [rest.start - datetime.combine(rest.start, time())]
    found = []
    for hour in hours:
        start = datetime.combine(day, time()) + hour
        if not rule.step:
            origin = start.replace(hour=0) if rule.hours else start
            start = next(expand(replace(rule, interval=1), origin, wall_clock(now, now.tzinfo or UTC)), start)
        found.append(replace(rest, start=start, fold=0, rule=str(rule), skipped=() if names_time else rest.skipped))
    return found


def _on_weekdays(rule: Rule, parts: Parts, rest: Schedule) -> Rule:
    is_by_weekday = rule.step or rule.frequency == "WEEKLY" or (rule.frequency, rule.interval) == ("DAILY", 1)
    named = parts.on_days.weekdays if parts.on_days else rule.weekdays or EVERY_DAY
    weekdays = tuple(day for day in named if day not in parts.except_days)
    if not (is_by_weekday and weekdays) or rest.workday_stride > 1:
        raise Unreadable(Cause.SAY_IT_WHOLE)
    return replace(rule, weekdays=weekdays)
