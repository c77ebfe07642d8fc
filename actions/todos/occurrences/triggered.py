"""What a trigger does to a to-do's rings. Whatever sets it off, the ring itself comes from the clock's own path."""

from datetime import datetime, timedelta
from typing import Literal

from actions.context import ActionContext
from actions.todos.occurrences import changes, lifecycle
from store.kinds.alarms import Alarm
from store.kinds.todos import Todo
from store.kinds.triggers import Check
from store.queues.inbox import Inbox
from store.queues.messages import Event
from when import Schedule

CHECK_EVENT = "trigger-check"
CHECK_MAY_TAKE = timedelta(minutes=1)


def with_trigger_changed(todo: Todo, **fields: object) -> Todo:
    return todo.but(trigger=todo.trigger.but(**fields)) if todo.trigger else todo


def ended(todo: Todo, how: Literal["happened", "lapsed"], at: datetime) -> Todo:
    """The to-do with its trigger ended."""
    return with_trigger_changed(todo, ended=how, ended_at=at, check=None)


def _is_own_time(alarm: Alarm) -> bool:
    """Whether an alarm is a single time that was set for the reminder itself, and no notice of its deadline."""
    return alarm.lead is None and not alarm.schedule.repeats


def set_off(todo: Todo, now: datetime) -> Todo:
    """The to-do once its trigger has happened: due now, in place of the time that it would have fallen back on."""
    kept = [alarm for alarm in todo.alarms if not _is_own_time(alarm)]
    at = now.replace(microsecond=0)
    due = Alarm(schedule=Schedule.once(at), next_at=at)
    return with_trigger_changed(
        todo.but(alarms=[*kept, due], snoozed_until=None), ended="happened", ended_at=at, check=None
    )


def passed_over(todo: Todo, now: datetime) -> Todo:
    """The to-do with its due ring skipped, since its condition does not hold.

    With nothing more to come, it is archived.
    """
    todo = changes.answered(lifecycle.rung(todo, now), "skipped", now).but(rang_at=todo.rang_at)
    if todo.next_reminder:
        return with_trigger_changed(todo, check=None)
    todo = ended(todo, "lapsed", now)
    return todo if todo.deadline else todo.but(status="archived", done_at=now)


def _has_a_time_due(todo: Todo, now: datetime) -> bool:
    """Whether one of a to-do's alarms is due, as opposed to a nag or the end of a snooze."""
    return any(alarm.next_at and alarm.next_at <= now for alarm in todo.alarms)


def hold_for_check(context: ActionContext, todo: Todo) -> bool:
    """Holds a ring that depends on its trigger, and asks for the check. That has a lane of its own: it may be slow."""
    trigger, now = todo.awaited, context.now
    if not trigger or todo.check or trigger.mode == "when" or (trigger.mode == "if" and not _has_a_time_due(todo, now)):
        return False
    check = Check(due=todo.next_reminder or now, began=now, until=now + CHECK_MAY_TAKE)
    context.changes.put(with_trigger_changed(todo, check=check))
    event = Event(kind=CHECK_EVENT, address=context.address, at=now, data={"todo": todo.id})
    Inbox.of(context.address).queue(context.changes, event, f"check:{context.address.chat}:{todo.id}")
    return True


def after_ring(before: Todo, after: Todo, now: datetime) -> Todo:
    """The to-do with its trigger brought up to date after a ring.

    A trigger ends with the time that it fell back on, or with the last time that it was a condition of.
    """
    if not (trigger := after.awaited):
        return after
    rang = [alarm for alarm in before.alarms if alarm.next_at and alarm.next_at <= now]
    if trigger.mode == "when" and any(map(_is_own_time, rang)):
        return ended(after, "lapsed", after.unanswered or now)
    if trigger.mode == "if" and rang and not lifecycle.next_alarm(after):
        return ended(after, "happened", after.unanswered or now)
    return with_trigger_changed(after, check=None)
