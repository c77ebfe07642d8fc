"""The rule, the exceptions and the extra dates of a task or an event.

They mean what recurring-ical-events makes of them, so that a calendar is the same imported as subscribed to. A rule is
stored as a rule, since it may have no end. What no one rule can say, the library lists date by date.
"""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from actions.transfer.incoming.alarms import ringing_once
from actions.transfer.items import ImportItem, Moment, start_of
from actions.transfer.marks import SCHEDULES, SCHEDULES_PROPERTY
from actions.transfer.readers import labels
from actions.transfer.readers.ical.blocks import Block
from actions.transfer.readers.ical.times import Times
from actions.transfer.readers.read_context import ReadContext
from store.kinds.calendar import Deviation
from when import Schedule
from when.rules import parse_rule
from wording.catalogue import _
from wording.times import show_day_of_year

MAX_LISTED_SERIES = 50  # in one file, since the library counts each from its beginning
MAX_LISTED_DATES = 200
_NO_COUNT = re.compile(r"(?i)COUNT=-\d+;?")  # some apps' way to say "for ever"


def set_repeat(item: ImportItem, block: Block, times: Times, context: ReadContext) -> None:
    if exact := block.text(SCHEDULES_PROPERTY):  # of a repeat that other apps get as a list of dates
        with suppress(ValueError):
            (item.repeat,) = SCHEDULES.validate_json(exact)
            item.due = item.repeat.first
            block.take_all("RDATE")
            return
    zone = item.due.tzinfo if isinstance(item.due, datetime) and isinstance(item.due.tzinfo, ZoneInfo) else context.zone
    rule, *other_rules = dict.fromkeys(_NO_COUNT.sub("", each.text) for each in block.take_all("RRULE")) or [""]
    context.set_repeat(item, rule, zone)
    extras = list(times.periods(item, block.take_all("RDATE")))
    if item.due and (item.repeat or extras):
        series = item.repeat or Schedule.once(start_of(item.due, zone))
        if item.occasion and item.repeat:
            extras[:0] = _beyond_the_rule(item, series, other_rules, context)
            other_rules = []
        excepted = times.moments(item, labels.EXCEPTION, block.take_all("EXDATE"))
        skipped = tuple(on_clock_of(series, moment) for moment in excepted)
        item.repeat = item.repeat and replace(series, skipped=skipped)
        gone = set(skipped)
        extras = [(start, length) for start, length in extras if on_clock_of(series, start) not in gone]
        if item.occasion and not item.repeat and series.start in gone:
            item.occasion.deviations.append(Deviation(original=series.first, cancelled=True))
    _add_extra_dates(item, extras, zone)
    for label, rules in (
        (labels.SECOND_REPEAT, other_rules),
        (labels.EXCEPTION_RULE, [each.value for each in block.take_all("EXRULE")]),
    ):
        if rules:
            context.unread(item, label, rules)


def _beyond_the_rule(
    item: ImportItem, series: Schedule, other_rules: list[str], context: ReadContext
) -> list[tuple[Moment, timedelta | None]]:
    """An event's dates that its rule lacks: a start on a day that the rule does not name, and further rules' dates."""
    start = series.start.replace(tzinfo=ZoneInfo(series.zone))
    starts = [start] if on_clock_of(series, series.first) > series.start and series.first > start else []
    for rule in other_rules:
        if (dates := listed_dates(item, series, rule, context)) is None:
            context.unread(item, labels.SECOND_REPEAT, rule)
        starts += [each for each in dates or () if each != start]
    return [(each, None) for each in starts]


def _add_extra_dates(item: ImportItem, extras: list[tuple[Moment, timedelta | None]], zone: ZoneInfo) -> None:
    for start, length in dict(extras).items():
        at = start_of(start, zone)
        if item.occasion is None:
            item.reminders += ringing_once(start, [], zone)
        elif start != item.due or length is not None or (item.repeat and item.repeat.first != at):
            item.occasion.deviations.append(Deviation(original=at, start=at, duration=length))


def listed_dates(item: ImportItem, series: Schedule, rule: str, context: ReadContext) -> list[datetime] | None:
    """A rule's dates from last year on, counted from the start of a series. None when that would take too long."""
    import recurring_ical_events  # slow to load, and seldom needed
    from icalendar import Event

    from actions.calendar.ics import recurrence

    zone, since = ZoneInfo(series.zone), context.now - timedelta(days=366)
    context.series_listed += 1
    try:
        parsed = parse_rule(rule)
        if context.series_listed > MAX_LISTED_SERIES or parsed.step or parsed.hours or parsed.minutes or parsed.seconds:
            return None
        event = Event()
        event.add("dtstart", start := series.start.replace(tzinfo=zone))
        event.add("rrule", recurrence(rule, zone, all_day=False))
        last = max(start, context.now) + timedelta(days=3660)
        dates = sorted(each["DTSTART"].dt for each in recurring_ical_events.of(event).between(since, last))
    except (ValueError, OverflowError):
        return None
    if len(dates) > MAX_LISTED_DATES or (dates and replace(series, rule=rule).after(last)):
        dates = dates[:MAX_LISTED_DATES]
        day = show_day_of_year(dates[-1], year=True)
        context.problem(item.place, _("no one rule can say its repeat, so its dates are listed up to {day}", day=day))
    return dates


def on_clock_of(series: Schedule, moment: Moment) -> datetime:
    """A moment as the series writes its own times. A date stands for that day's occurrence."""
    if isinstance(moment, datetime):
        return moment.astimezone(ZoneInfo(series.zone)).replace(tzinfo=None)
    return datetime.combine(moment, series.start.time())
