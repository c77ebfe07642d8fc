"""What ringing, snoozing and finishing do to a to-do."""

from datetime import datetime

from store.kinds.todos import Alarm, Todo


def _advanced(alarm: Alarm, now: datetime) -> Alarm:
    return alarm.but(next_at=alarm.schedule.after(now)) if alarm.next_at and alarm.next_at <= now else alarm


def rung(todo: Todo, now: datetime) -> Todo:
    """Past every time that is due, so that occurrences missed in downtime make one message."""
    snoozed_until = todo.snoozed_until if todo.snoozed_until and todo.snoozed_until > now else None
    return todo.but(alarms=[_advanced(alarm, now) for alarm in todo.alarms], snoozed_until=snoozed_until)


def snoozed(todo: Todo, until: datetime) -> Todo:
    return todo.but(snoozed_until=until)


def completed(todo: Todo, now: datetime) -> Todo:
    """A series goes on to its next occurrence; anything else is done."""
    todo = todo.but(done_at=now, snoozed_until=None)
    goes_on = any(alarm.schedule.repeats and alarm.next_at for alarm in todo.alarms)
    return todo if goes_on else todo.but(status="done")
