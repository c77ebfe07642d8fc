"""Events and dated to-dos for a phone's calendar. Import it only when needed: icalendar is slow to load.

To-dos are written as events, since calendar apps leave out a feed's tasks. Nothing has an alarm: Keepword rings.
"""

import asyncio
from datetime import UTC, datetime, timedelta
from itertools import islice, takewhile

from icalendar import Event

from actions.calendar import ics
from actions.context import ActionContext
from actions.todos.occurrences.deadlines import later_deadlines
from store.batches import in_batches
from store.kinds.calendar import CalendarEvent
from store.kinds.todos import UNDATED, Todo
from store.view import View
from when.due_dates import local_due

MAX_TODOS = 2000
MAX_OCCURRENCES = 60
AHEAD = timedelta(days=366)
TIMED_LENGTH = timedelta(minutes=15)
BATCH = 100
NAME = b"X-WR-CALNAME:Keepword\r\nREFRESH-INTERVAL;VALUE=DURATION:PT1H\r\nX-PUBLISHED-TTL:PT1H\r\n"


async def write_feed(context: ActionContext) -> bytes:
    view, now, file, parts = context.changes, context.now, ics.CalendarFile(), list[bytes]()

    def write_events(events: list[CalendarEvent]) -> None:
        parts.extend(file.part(ics.components(event, now)) for event in events)

    def write_todos(todos: list[Todo]) -> None:
        parts.extend(_events(todo, now) for todo in todos if not todo.is_of_an_event)

    async for events in in_batches(view, CalendarEvent):
        await asyncio.to_thread(write_events, events)
    for index in ("open", "waiting"):
        # Where there are too many, those that are long overdue give way to those that are coming.
        past = await view.count(Todo, index, high=now.timestamp())
        first = max(0, past - MAX_TODOS // 2)
        last = min(first + MAX_TODOS, await view.count(Todo, index, high=UNDATED))
        for skip in range(first, last, BATCH):
            page = await View(view.store, view.scope).find(Todo, index, min(BATCH, last - skip), skip=skip)
            await asyncio.to_thread(write_todos, page)
    whole = await asyncio.to_thread(file.whole, parts)
    return whole.replace(b"VERSION:2.0\r\n", b"VERSION:2.0\r\n" + NAME, 1)


def _moments(todo: Todo, now: datetime) -> list[datetime]:
    """When a to-do shows in the feed: at its deadlines or, where it has none, at its reminders.

    A repeat by the hour stands only at its next time.
    """
    if todo.deadline:
        is_known = todo.deadline_series and not todo.deadline_series.schedule.from_completion
        later = (due for _, due in later_deadlines(todo, now, now)) if is_known else ()
        return [todo.deadline, *takewhile(lambda due: due < now + AHEAD, islice(later, MAX_OCCURRENCES - 1))]
    moments = {todo.next_reminder or todo.overdue_since}
    for alarm in () if todo.paused else todo.alarms:
        moments.add(alarm.next_at)
        if alarm.next_at and alarm.schedule.repeats and not (alarm.is_frequent or alarm.schedule.from_completion):
            moments.update(at for at in alarm.schedule.upcoming(alarm.next_at, MAX_OCCURRENCES) if at < now + AHEAD)
    return sorted({moment.astimezone(UTC) for moment in moments if moment})[:MAX_OCCURRENCES]


def _events(todo: Todo, now: datetime) -> bytes:
    """A to-do's VEVENTs, one for each of its moments.

    Only what they share goes through icalendar, once: it is too slow to write them all.
    """
    shared = Event()
    shared.add("dtstamp", now.astimezone(UTC))
    shared.add("summary", todo.task if todo.is_occasion else f"☐ {todo.task}")
    shared.add("transp", "TRANSPARENT")
    opening = ics.CalendarFile().part([shared]).decode().removesuffix("END:VEVENT\r\n")
    events = []
    for number, moment in enumerate(_moments(todo, now)):
        if todo.deadline and todo.all_day:
            day = local_due(moment, now.tzinfo, all_day=True).date()
            start, end = (f";VALUE=DATE:{each:%Y%m%d}" for each in (day, day + timedelta(days=1)))
        else:
            instant = moment.astimezone(UTC)
            start, end = (f":{each:%Y%m%dT%H%M%SZ}" for each in (instant, instant + TIMED_LENGTH))
        events.append(
            f"{opening}UID:{todo.id}-{number}@todo.keepword\r\nDTSTART{start}\r\nDTEND{end}\r\nEND:VEVENT\r\n"
        )
    return "".join(events).encode()
