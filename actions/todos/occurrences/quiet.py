"""Which rings quiet hours and “do not disturb” hold back, and until when. Pure."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from store.kinds.alarms import Alarm
from store.kinds.preferences import USUAL_QUIET_HOURS, Preferences
from store.kinds.todos import Todo
from when import QuietHours
from when.rules import parse_rule

DOSES_APART = timedelta(hours=4)  # "every 6 hours" is how medicine is taken, at night too


def hush_end(preferences: Preferences, now: datetime) -> datetime | None:
    """When “do not disturb” ends, if it is on."""
    return preferences.hush_until if preferences.hush_until and preferences.hush_until > now else None


def hush_holds(todo: Todo, until: datetime) -> bool:
    """Whether “do not disturb” holds a to-do's ring.

    The notice of an event that begins before the hush ends would come too late afterwards.
    """
    return not (todo.breaks_a_hush or (todo.is_of_an_event and todo.deadline and todo.deadline <= until))


def _keeps_to_waking_hours(alarm: Alarm) -> bool:
    """Whether an alarm repeats by the hour or the minute for days, and nothing says that it is meant for the night."""
    rule = parse_rule(alarm.schedule.rule) if alarm.schedule.rule else None
    if not (rule and rule.step) or rule.step >= DOSES_APART or rule.hours:
        return False
    return not (rule.count or rule.until) or bool(alarm.schedule.after(alarm.schedule.first + timedelta(days=1)))


def quiet_hours_for(todo: Todo, preferences: Preferences) -> QuietHours | None:
    """The quiet hours that can hold some of a to-do's rings. The usual ones, which nobody chose, hold fewer."""
    if todo.ignores_quiet_hours or preferences.quiet_hours == "off":
        return None
    is_frequent = any(alarm.is_frequent for alarm in todo.alarms)
    if todo.escalate and not is_frequent:
        return None
    if preferences.quiet_hours == "usual":
        if is_frequent:
            is_by_day = all(_keeps_to_waking_hours(alarm) for alarm in todo.alarms if alarm.is_frequent)
            return USUAL_QUIET_HOURS if is_by_day and not todo.escalate else None
        return USUAL_QUIET_HOURS if todo.nag_every else None
    return preferences.quiet_hours if todo.nag_every or is_frequent else None


def held_until(todo: Todo, preferences: Preferences, now: datetime, zone: ZoneInfo) -> datetime | None:
    """The end of the quiet hours, if they hold back what is due now."""
    quiet = quiet_hours_for(todo, preferences)
    if quiet is None or (todo.next_set_time and todo.next_set_time <= now):
        return None
    end = quiet.release(now, zone)
    # "Wake me at 6 and nag" must not be silenced by hours that the user never chose.
    starts = [alarm.schedule.first for alarm in todo.alarms if alarm.is_frequent] or filter(None, [todo.unanswered])
    meant_for_the_night = any(quiet.release(at, zone).timestamp() == end.timestamp() for at in starts)
    return None if end == now or (preferences.quiet_hours == "usual" and meant_for_the_night) else end


def unhushed(todo: Todo, now: datetime) -> Todo:
    """The to-do released from quiet hours. What they were holding is due now, and so is not late."""
    return todo.but(hushed_until=now) if todo.hushed_until else todo


def overriding(todo: Todo, now: datetime, *, ignore: bool) -> Todo:
    """The to-do set to ignore quiet hours, or to keep them again."""
    return (unhushed(todo, now) if ignore else todo).but(ignores_quiet_hours=ignore)


def next_ring_heard(todo: Todo, preferences: Preferences, zone: ZoneInfo) -> datetime | None:
    """When a to-do will really ring next. `next_reminder` may be a time that quiet hours are going to hold back."""
    if not (planned := todo.next_reminder):
        return None
    held = held_until(todo, preferences, planned, zone)
    return min(filter(None, [held, todo.next_set_time])) if held else planned
