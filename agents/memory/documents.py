"""Records as the documents that the model reads and patches."""

import json
from datetime import datetime
from typing import Any

import memory_schemas as schemas
from store.kinds.alarms import Alarm
from store.kinds.memory import FactRecord, InstructionRecord, ProfileRecord
from store.kinds.todos import Todo
from store.record import Record
from when import say_duration, say_repeat, say_time
from when.due_dates import local_due
from when.saying import say_date

SCHEMA_OF: dict[type[Record], type[schemas.Document]] = {
    ProfileRecord: schemas.Profile,
    Todo: schemas.ToDo,
    InstructionRecord: schemas.Instruction,
    FactRecord: schemas.Fact,
}
SCHEMA_NAMED = {schema.__name__: schema for schema in SCHEMA_OF.values()}
LONGEST_VALUE = 400
BY_DEFAULT = "(by default)"


def say_alarm(alarm: Alarm, now: datetime) -> str:
    if alarm.lead is not None:
        lead = f"{say_duration(alarm.lead)} before" if alarm.lead else "on the day" if alarm.hour else "when it is due"
        return f"{lead} at {alarm.hour:%H:%M}" if alarm.hour else lead
    return say_repeat(alarm.schedule) if alarm.schedule.repeats else say_time(alarm.schedule.first, now)


def document(record: Record, now: datetime) -> dict[str, Any]:
    """A record as the document that the model patches.

    It has every field, since a patch cannot replace a missing one.
    """
    fields = record.model_dump(mode="json", include=set(SCHEMA_OF[type(record)].model_fields))
    if isinstance(record, Todo):
        fields |= _phrases(record, now)
    return {
        name: _fitted(value, schemas.MAX_NOTE if name == "notes" else schemas.MAX_LINE)
        for name, value in fields.items()
    }


def _fitted(value: Any, length: int) -> Any:
    """A value cut to the schema's limits. An imported record may be larger, and must still take a patch elsewhere."""
    if isinstance(value, list):
        return list(filter(None, (_fitted(each, length) for each in value[: schemas.MAX_ITEMS])))
    return value[:length].strip() or None if isinstance(value, str) else value


def _phrases(record: Todo, now: datetime) -> dict[str, Any]:
    due, series = (
        record.deadline and say_time(local_due(record.deadline, now.tzinfo, record.all_day), now, not record.all_day),
        record.deadline_series,
    )
    return {
        "deadline": say_repeat(series.schedule, has_time=not series.all_day) if series else due,
        "remind": " and ".join(say_alarm(alarm, now) for alarm in record.alarms) or _usual_ring(record),
        "nag": record.nag_every and f"every {say_duration(record.nag_every)}",
        "list": record.list_name,
        "done": None,
        "event": False,
        "subtasks": [],
    }


def _usual_ring(todo: Todo) -> str | None:
    """A stand-in for a deadline's default ring, so that a patch can remove it. The prompt leaves it out."""
    return BY_DEFAULT if todo.rings_by_default else None


def record_line(record: Record, now: datetime) -> str:
    """One record for the prompt: only what is filled in, and cut to a bounded length."""

    def clipped(value: Any) -> Any:
        too_long = len(str(value)) > LONGEST_VALUE and isinstance(record, Todo)
        return str(value)[:LONGEST_VALUE] + "…" if too_long else value

    filled = ((name, value) for name, value in document(record, now).items() if value)
    fields = {name: clipped(value) for name, value in filled if value not in ("not started", BY_DEFAULT)}
    text = json.dumps(fields, ensure_ascii=False, separators=(",", ":")).replace("<", "‹")
    under = f" (subtask of {record.parent})" if isinstance(record, Todo) and record.parent else ""
    state = _state(record, now) + _awaited(record)
    remarks = f"{_next_due(record, now)}{state}{_finished(record, now)}{said_on(record, now)}{under}"
    return f"{SCHEMA_OF[type(record)].__name__} id={record.id} {text}{remarks}"


def said_on(record: Record, now: datetime) -> str:
    """The day of a fact, without which "the move is next week" would stay true for ever."""
    if not isinstance(record, FactRecord):
        return ""
    return f" (said {say_date(record.origin.at.astimezone(now.tzinfo), now.year)})"


def _next_due(record: Record, now: datetime) -> str:
    if not (isinstance(record, Todo) and record.deadline_series and record.deadline):
        return ""
    return f" (due {say_time(local_due(record.deadline, now.tzinfo, record.all_day), now, not record.all_day)})"


def _finished(record: Record, now: datetime) -> str:
    if not (isinstance(record, Todo) and record.done_at) or record.status == "archived":
        return ""
    return f" ({'last done' if record.is_open else 'finished'} {say_time(record.done_at, now)})"


def _awaited(record: Record) -> str:
    if not (isinstance(record, Todo) and (trigger := record.awaited)):
        return ""
    about = trigger.model_dump(include={"who", "on", "place", "weather", "threshold", "name"})
    about |= {"by": "by mail"} if trigger.source == "mail" else {}
    words = " ".join(str(value) for value in about.values() if value != "").replace("<", "‹")
    return f" (rings {trigger.mode} {trigger.kind}: {words})"


def _state(record: Record, now: datetime) -> str:
    if not isinstance(record, Todo) or not record.alarms or not record.is_open:
        return ""
    if record.paused or not record.next_reminder:
        return " (paused)" if record.paused else " (has rung)"
    return f" (next: {say_time(record.next_reminder, now)})" if record.repeats or record.snoozed_until else ""
