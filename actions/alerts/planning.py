"""Bringing the stored alerts into line with the calendars, as meetings are added, moved and cancelled."""

import hashlib
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta

from actions.alerts.looks import queue_alert_planning
from actions.alerts.reading import FEEDS_EVERY, Findings, Wanted, read_calendars
from actions.alerts.rules import stored_rules
from actions.calendar.agenda import BOOKING
from actions.calendar.entries import DAY, AgendaEntry
from actions.calendar.reminders import ALL_DAY_BEGINS
from actions.context import ActionContext, Agency
from store import journal
from store.changes import Changes
from store.kinds.calendar_alerts import ALL_CALENDARS, BUILT_IN, AlertRule, CalendarWatch, EventAlert
from store.record import Address
from wording.catalogue import _

MAX_PLANNED = 500  # the soonest. Later ones get their turn as these pass
JUST_READ = timedelta(seconds=20)
LAST_CALL = timedelta(hours=1)  # before an event that came too late for all of its alerts
REPORTED_AFTER = timedelta(hours=1)


async def plan_alerts(context: ActionContext) -> list[str]:
    """Reads the calendars and plans their alerts.

    Returns warnings about calendars that have been failing for a while.
    """
    changes, now, context.agency = context.changes, context.now, Agency.UPKEEP
    rules = await stored_rules(context)
    # Read apart, or any ring during the wait for a server would make this turn start again.
    owed = [each for each in await Changes(changes.store, changes.scope).all(EventAlert) if _is_owed(each, now)]
    since = min([now, *(each.start for each in owed)])
    found = await read_calendars(context, rules, since, JUST_READ if owed else FEEDS_EVERY - JUST_READ)
    stored = {alert.id: alert for alert in await changes.all(EventAlert)}
    planned = {}
    for id_, wanted in _each_once(found.wanted).items():
        old = stored.get(id_)
        if old or wanted.entry.start + wanted.entry.all_day * ALL_DAY_BEGINS > now:
            planned[id_] = changes.put(_alert(context, id_, wanted, old, _address(context, rules, wanted.calendar)))
    for alert in stored.values():
        if alert.id in planned:
            continue
        if alert.calendar in found.unread or (alert.start <= now and not alert.next_ring):
            changes.put(_released(alert, now))
        else:
            drop_alert(context, alert)
    return await _watch_on(context, found)


def drop_alert(context: ActionContext, alert: EventAlert) -> None:
    """Removes an alert and its history."""
    context.changes.remove(alert)
    journal.clear(context.changes, alert)


def _is_owed(alert: EventAlert, now: datetime) -> bool:
    return bool(alert.next_ring and alert.next_ring <= now)


def _released(alert: EventAlert, now: datetime) -> EventAlert:
    """The alert, set to ring at once if it is due: the calendar that it waited for has just been read."""
    return alert.but(waits_until=now) if _is_owed(alert, now) else alert


def _each_once(wanted: list[Wanted]) -> dict[str, Wanted]:
    """The wanted alerts by id, without duplicates. A meeting in two calendars rings once, at the times of both."""
    same: dict[tuple[str, datetime], Wanted] = {}
    for each in sorted(wanted, key=lambda each: (each.entry.start, each.calendar != BUILT_IN, each.calendar)):
        key = each.entry.title.casefold(), each.entry.start
        first = same.setdefault(key, each)
        same[key] = Wanted(first.calendar, first.entry, (*first.leads, *each.leads))
    return {_id_of(each.entry): each for each in list(same.values())[:MAX_PLANNED]}


def _id_of(entry: AgendaEntry) -> str:
    """The id of an entry's alert. A renamed meeting keeps its alert, and a moved one gets a new one."""
    name = f"{entry.uid or entry.title} {entry.start.timestamp()}"
    return "a" + hashlib.sha256(name.encode(errors="replace")).hexdigest()[:11]


def _address(context: ActionContext, rules: Mapping[str, AlertRule], calendar: str) -> Address:
    """The chat that an alert rings in: where its setting was made, which in a group may be one topic."""
    rule = rules.get(calendar) or rules.get(ALL_CALENDARS)
    return rule.address if rule else context.address


def _alert(context: ActionContext, id_: str, wanted: Wanted, old: EventAlert | None, address: Address) -> EventAlert:
    entry, now = wanted.entry, context.now.astimezone(UTC)
    local = entry.start.astimezone(context.zone) + entry.all_day * ALL_DAY_BEGINS
    begins = local.astimezone(UTC)
    # Whole days keep to the clock across a clock change.
    times = {(begins - lead if lead % DAY else local - lead).astimezone(UTC) for lead in wanted.leads}
    since = max(now, old.rang_at or now) if old else now  # it may have rung while a slow server was asked
    times = {each for each in times if each > since} | {each for each in (old.times if old else ()) if each <= now}
    if not (times or (old and old.rang_at)) and begins > now:
        times = {max(now, begins if entry.all_day else begins - LAST_CALL)}
    fields = {
        name: getattr(entry, name) for name in ("title", "start", "end", "all_day", "location", "link", "outside")
    }
    source = "" if entry.source == BOOKING else entry.source
    fields |= {"calendar": wanted.calendar, "source": source, "address": address, "times": sorted(times)}
    return _released(old.but(**fields) if old else EventAlert(id=id_, **fields), now)


async def _watch_on(context: ActionContext, found: Findings) -> list[str]:
    """Schedules the next reading of the calendars. Returns new warnings about those that keep failing."""
    changes, now = context.changes, context.now.astimezone(UTC)
    old = await changes.get(CalendarWatch, CalendarWatch.ID)
    if found.again_in is None:
        if old:
            changes.remove(old)
        return []
    since = {each: old.failing_since.get(each, now) if old else now for each in found.failures}
    lasting = tuple(each for each in since if now - since[each] >= REPORTED_AFTER)
    changes.put(CalendarWatch(address=context.address, at=now + found.again_in, failing_since=since, reported=lasting))
    return [
        _("⚠️ I cannot read {calendar}, so its alerts may be wrong or missing. {reason}", calendar=name, reason=reason)
        for calendar, (name, reason) in found.failures.items()
        if calendar in lasting and not (old and calendar in old.reported)
    ]


async def wake_calendar_watch(context: ActionContext, watch: CalendarWatch) -> None:
    """Has the calendars read when the watch falls due. The watch stays set, in case that turn is lost."""
    context.changes.put(watch.but(at=context.now + FEEDS_EVERY))
    queue_alert_planning(context)
