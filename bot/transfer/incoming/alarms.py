"""An item's reminders as alarms. What is already past never rings."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from bot.transfer.items import Item, Moment
from bot.transfer.readers.sitting import USUAL_HOUR, start_of
from store.kinds.todos import Alarm
from when import Schedule
from when.rules import parse_rule

MAX_ALARMS = 50


def ringing_once(due: Moment, leads: list[timedelta], zone: ZoneInfo) -> list[Schedule]:
    return [Schedule.once(_before(start_of(due, zone), lead)) for lead in leads or [_usual_lead(due)]]


def alarms_of(item: Item, now: datetime, zone: ZoneInfo) -> tuple[tuple[Alarm, ...], bool]:
    """Also whether a reminder had to be moved to the time of the item itself."""
    schedules: list[tuple[Schedule, timedelta | None]] = []
    moved, leads = False, list(dict.fromkeys(item.leads))
    if item.due and item.repeat:
        # Only a reminder can carry a task's repeat. An event has its own.
        for lead in leads or ([] if item.occasion else [_usual_lead(item.due)]):
            earlier = _earlier(item.repeat, lead)
            moved |= earlier is None
            fallback = _earlier(item.repeat, _usual_lead(item.due)) or item.repeat
            schedules.append((earlier or fallback, lead if earlier and item.occasion else None))
    elif item.due and leads:
        follows = isinstance(item.due, datetime) or item.occasion is not None
        once = zip(ringing_once(item.due, leads, zone), leads, strict=True)
        schedules += [(schedule, lead if follows and lead > timedelta() else None) for schedule, lead in once]
    schedules += [(schedule, None) for schedule in item.reminders]
    alarms = (
        Alarm(schedule=schedule, next_at=schedule.after(now), lead=lead, fixed_zone=schedule.zone != zone.key)
        for schedule, lead in dict.fromkeys(schedules)
    )
    return tuple(sorted(alarms, key=lambda alarm: alarm.next_at is None)[:MAX_ALARMS]), moved


def _usual_lead(due: Moment) -> timedelta:
    return timedelta() if isinstance(due, datetime) else -timedelta(hours=USUAL_HOUR.hour)


def _before(moment: datetime, lead: timedelta) -> datetime:
    """Whole days keep to the clock; hours are real hours."""
    if lead % timedelta(days=1) and lead > timedelta():
        return (moment.astimezone(UTC) - lead).astimezone(moment.tzinfo)
    return moment - lead


def _earlier(series: Schedule, lead: timedelta) -> Schedule | None:
    """The series with every occurrence earlier by `lead`. None when no rule says that."""
    if not lead:
        return series
    rule, start = parse_rule(series.rule or ""), series.start - lead
    days = (series.start.date() - start.date()).days
    if rule.hours or rule.minutes or (rule.step and not rule.is_plain):
        return None
    if days and not rule.step:
        if rule.frequency in ("DAILY", "WEEKLY") and replace(rule, weekdays=()).is_plain:
            weekdays = tuple((which, (day - days) % 7) for which, day in rule.weekdays)
            rule = replace(rule, weekdays=weekdays, week_start=(rule.week_start - days) % 7 if weekdays else 0)
        elif (
            not replace(rule, month_days=(), months=()).is_plain
            or rule.positions
            or rule.month_days not in ((), (series.start.day,))
            or rule.months not in ((), (series.start.month,))
        ):
            return None
        elif rule.frequency == "YEARLY" and (start.month, start.day) != (2, 29):
            rule = replace(rule, month_days=(), months=())
        elif rule.frequency == "MONTHLY" and not rule.months and 0 < days < 28 and series.start.day <= 28:
            # The day before the 1st is the last of the month before.
            day = series.start.day - days
            rule = replace(rule, month_days=(day if day > 0 else day - 1,))
        else:
            return None
    rule = replace(rule, until=rule.until and rule.until - lead)
    return replace(series, start=start, rule=str(rule), skipped=tuple(wall - lead for wall in series.skipped))
