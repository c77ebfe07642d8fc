"""To-dos and events as an iCalendar file."""

import asyncio
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from zoneinfo import ZoneInfo

import icalendar

from actions.calendar import ics
from actions.calendar.reminders import ALL_DAY_BEGINS
from actions.todos.occurrences.deadlines import notice_at
from actions.transfer.items import start_of
from actions.transfer.marks import (
    DETAILS_PROPERTY,
    LIST_PROPERTY,
    SCHEDULES,
    SCHEDULES_PROPERTY,
    SECTION_PROPERTY,
    TODO_UID_ENDING,
    details_of,
    own_schedules,
)
from actions.transfer.written import Written, oldest_first, write_all, write_each
from store.batches import in_batches
from store.kinds.alarms import DeadlineSeries
from store.kinds.calendar import CalendarEvent, reminder_id
from store.kinds.todos import Todo
from store.view import View
from when import Schedule, say_repeat
from when.due_dates import local_due
from when.rules import parse_rule

LISTED_DATES = 100
ORDER_STEPS = 2**12  # other apps order by whole numbers
_STATUSES = {"not started": "NEEDS-ACTION", "in progress": "IN-PROCESS", "done": "COMPLETED", "archived": "CANCELLED"}
_PRIORITIES = {"high": 1, "medium": 5, "low": 9}


async def write_ics(view: View, now: datetime) -> bytes:
    file, events, of_events = ics.CalendarFile(), Written(), set[str]()
    async for batch in in_batches(view, CalendarEvent):
        ids = [reminder_id(event.uid) for event in batch]
        reminders = {todo.id: todo for todo in await View(view.store, view.scope).get_many(Todo, ids)}
        of_events.update(reminders)
        events += await write_each(batch, partial(_event, file, reminders, now))
    tasks = await write_all(view, Todo, lambda todo: b"" if todo.id in of_events else file.part([_task(todo, now)]))
    return await asyncio.to_thread(file.whole, [*oldest_first(events), *tasks])


def _event(file: ics.CalendarFile, reminders: dict[str, Todo], now: datetime, event: CalendarEvent) -> bytes:
    series, *overrides = ics.components(event, now)
    begins = ALL_DAY_BEGINS if event.all_day else timedelta()
    triggers: list[datetime | timedelta] = [begins - lead for lead in event.leads]
    if (reminder := reminders.get(reminder_id(event.uid))) and reminder.is_open:
        triggers += (
            alarm.schedule.first.astimezone(UTC) if alarm.lead is None else begins - alarm.lead
            for alarm in reminder.alarms
        )
    for trigger in dict.fromkeys(triggers):
        _add_alarm(series, event.title, trigger)
    return file.part([series, *overrides])


def _task(todo: Todo, now: datetime) -> icalendar.Todo:
    task = icalendar.Todo()
    # A task can have one repeat. Any other is told in words.
    repeats = [alarm.schedule for alarm in todo.alarms if alarm.schedule.repeats]
    series = None if todo.deadline_series else min(repeats, key=lambda schedule: schedule.workday_stride, default=None)
    notes = [todo.notes, *todo.solutions, *(f"Also {say_repeat(each)}" for each in repeats if each is not series)]
    deadline = todo.deadline and local_due(todo.deadline, now.tzinfo, todo.all_day)
    if series and series.workday_stride > 1:
        notes.append(f"Repeats {say_repeat(series)}. The next {LISTED_DATES} dates are listed.")
    if series and deadline:
        notes.append(f"Deadline: {deadline:%Y-%m-%d %H:%M}")
    values = {
        "UID": todo.id + TODO_UID_ENDING,
        "DTSTAMP": now.astimezone(UTC),
        "CREATED": todo.origin.at,
        "SUMMARY": todo.task,
        "DESCRIPTION": "\n".join(filter(None, notes)),
        "STATUS": _STATUSES[todo.status],
        "COMPLETED": todo.done_at if todo.status == "done" else None,
        "PRIORITY": _PRIORITIES.get(todo.priority or ""),
        "ESTIMATED-DURATION": todo.time_to_complete and icalendar.vText(f"PT{todo.time_to_complete}M"),
        LIST_PROPERTY: todo.list_name and icalendar.vText(todo.list_name),  # or it would go unescaped
        SECTION_PROPERTY: todo.section and icalendar.vText(todo.section),
        DETAILS_PROPERTY: (details := details_of(todo)) and icalendar.vText(details),
        "CATEGORIES": list(todo.tags),
        "RELATED-TO": todo.parent and todo.parent + TODO_UID_ENDING,
        "X-APPLE-SORT-ORDER": todo.position is not None and str(round(todo.position * ORDER_STEPS)),
        "DUE": None if series or not deadline else deadline.date() if todo.all_day else deadline,
    }
    for name, value in values.items():
        if value:
            task.add(name, value)
    if series:
        _add_repeat(task, series, now)
        _add_alarm(task, todo.task, timedelta())
    if deadline and todo.deadline_series:
        _add_repeating_deadline(task, todo, todo.deadline_series, deadline)
    for schedule in own_schedules(todo):
        if not schedule.repeats:
            _add_alarm(task, todo.task, schedule.first.astimezone(UTC))
    return task


def _add_repeating_deadline(task: icalendar.Todo, todo: Todo, series: DeadlineSeries, deadline: datetime) -> None:
    """Writes a repeating deadline from its present occurrence on, with notices that count back from each."""
    schedule = series.schedule
    dates = schedule.upcoming(series.current, LISTED_DATES)
    rule = parse_rule(schedule.rule) if schedule.rule else None
    start = deadline.date() if todo.all_day else deadline
    task.add("DTSTART", start)
    is_moved = start != (series.current.astimezone(ZoneInfo(schedule.zone)).date() if todo.all_day else series.current)
    has_exceptions = (
        is_moved or schedule.skipped or schedule.workday_stride > 1 or schedule.zone != str(deadline.tzinfo)
    )
    if rule and not (has_exceptions or rule.count or rule.until):
        task.add("RRULE", icalendar.vRecur.from_ical(str(rule)))
    else:
        for moment in dates:
            task.add("RDATE", [moment.date() if todo.all_day else moment])
    begins = start_of(start, ZoneInfo(str(deadline.tzinfo)))
    for alarm in todo.alarms:
        if alarm.lead is not None:
            _add_alarm(task, todo.task, notice_at(deadline, todo.all_day, alarm.lead, alarm.hour) - begins)
            task.subcomponents[-1].add(DETAILS_PROPERTY, "notice")


def _add_repeat(task: icalendar.Todo, series: Schedule, now: datetime) -> None:
    if series.workday_stride > 1:  # no rule can say "every 3 workdays"
        first, *others = series.upcoming(now, LISTED_DATES) or [series.first]
        task.add("DTSTART", first)
        task.add(SCHEDULES_PROPERTY, SCHEDULES.dump_json([series], exclude_defaults=True).decode())
        for moment in others:
            task.add("RDATE", moment)
        return
    zone, rule = ZoneInfo(series.zone), parse_rule(series.rule or "")
    if rule.until and not rule.until.tzinfo:  # iCalendar wants it in UTC when the start has a zone
        rule = replace(rule, until=rule.until.replace(tzinfo=zone).astimezone(UTC))
    task.add("DTSTART", replace(series, skipped=()).first)
    task.add("RRULE", icalendar.vRecur.from_ical(str(rule)))
    for wall in series.skipped:
        task.add("EXDATE", wall.replace(tzinfo=zone))


def _add_alarm(component: icalendar.Component, title: str, trigger: datetime | timedelta) -> None:
    alarm = icalendar.Alarm()
    alarm.add("ACTION", "DISPLAY")
    alarm.add("DESCRIPTION", title)
    alarm.add("TRIGGER", trigger, parameters={"VALUE": "DATE-TIME"} if isinstance(trigger, datetime) else {})
    component.add_component(alarm)
