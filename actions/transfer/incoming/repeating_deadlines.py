"""An app's repeating due date as a deadline that repeats, with its reminders as notices."""

from datetime import datetime, time, timedelta
from itertools import pairwise

from actions.todos.occurrences.deadlines import all_armed, with_series
from actions.todos.occurrences.occasions import names_an_occasion
from actions.transfer.incoming.alarms import MAX_LEADS, usual_lead
from actions.transfer.items import ImportItem
from actions.transfer.marks import Exact, Notice
from store.kinds.alarms import Alarm
from store.kinds.todos import Todo
from when import Schedule
from when.notices import DAY, MORNING


def is_repeating_deadline(item: ImportItem, now: datetime) -> bool:
    """Whether an item's repeat becomes a repeating deadline.

    A nudge such as "every day at 8am" does not, nor does anything more often than daily, or what rings after it is due.
    """
    if not (item.repeat and item.due and item.is_open) or item.occasion or item.deadline or item.only_reminds:
        return False
    timed = isinstance(item.due, datetime)
    if (timed and item.due_words) or len(item.leads) > MAX_LEADS:
        return False
    upcoming = item.repeat.upcoming(now, 2)
    if not upcoming or any(one.date() == other.date() for one, other in pairwise(upcoming)):
        return False
    return all(lead >= timedelta() if timed else lead > -DAY for lead in item.leads)


def with_repeating_deadline(todo: Todo, item: ImportItem, now: datetime) -> Todo:
    assert item.repeat and item.due
    all_day = not isinstance(item.due, datetime)
    # A whole day's occurrence is at its midnight, and today's is still to be done.
    since = datetime.combine(now, time(), now.tzinfo) - timedelta(seconds=1) if all_day else now
    notices = [_notice(lead, all_day) for lead in dict.fromkeys(item.leads or [usual_lead(item.due)])]
    # A birthday passes by itself. "Buy a present for Mum's birthday" does not.
    words, is_yearly = todo.task.split(), all_day and "YEARLY" in (item.repeat.rule or "")
    is_occasion = item.passes or (is_yearly and len(words) <= 2 and names_an_occasion(words[-1]))
    return _with_notices(with_series(todo, item.repeat, since, all_day=all_day, is_occasion=is_occasion), notices, now)


def with_exact(todo: Todo, exact: Exact, now: datetime) -> Todo:
    """The to-do with the details that Keepword's own CSV and iCalendar files carry."""
    todo = todo.but(position=exact.position, waiting=exact.waiting, turns=exact.turns)
    if not (series := exact.deadline_series):
        return todo
    todo = todo.but(deadline_series=series)
    if todo.deadline is None:
        todo = with_series(todo, series.schedule, now, all_day=series.all_day, is_occasion=series.is_occasion)
    return _with_notices(todo, list(exact.notices), now)


def _notice(lead: timedelta, all_day: bool) -> Notice:
    """A file's lead as a notice.

    A file counts back from a day's midnight. A notice counts whole days, and has an hour.
    """
    if not all_day:
        return Notice(lead=lead)
    days, since_midnight = divmod(-lead, DAY)
    hour = (datetime.min + since_midnight).time()
    return Notice(lead=-days * DAY, hour=None if hour == MORNING else hour)


def _with_notices(todo: Todo, notices: list[Notice], now: datetime) -> Todo:
    unarmed = (Alarm(schedule=Schedule.once(now), next_at=None, lead=each.lead, hour=each.hour) for each in notices)
    return all_armed(todo.but(alarms=[*unarmed, *todo.alarms]), now)
