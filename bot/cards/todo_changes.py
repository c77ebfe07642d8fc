"""What changed in a to-do: old → new, for just the fields that did."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from operator import attrgetter

from actions.todos.stranded_reminders import LeftBehind
from bot.cards import deadlines, todos, triggers
from bot.cards.buttons import button
from store.kinds.alarms import DEADLINE, Alarm, Outcome
from store.kinds.todos import Todo
from store.queues.messages import Button
from wording.catalogue import N_, _, pgettext
from wording.repeats import show_every
from wording.text import clip, labelled, old_to_new
from wording.times import show_clock, show_date, show_due, show_duration, show_time

REPEAT_WENT = N_("It no longer repeats")
REMINDER_WENT = N_("No reminder now")
TOO_LATE = N_("⚠️ That is after it is due.")
DONE_TAKEN_BACK = N_("No longer marked as done")
MAX_OUTCOMES = 4
_OUTCOMES = {
    "done": N_("✅ Done for {time}"),
    "skipped": N_("⏭ Skipped {time}"),
    "missed": N_("Missed {time}"),
    None: N_("↺ Open again: {time}"),
}


def changed_fields(before: Todo, after: Todo, now: datetime) -> list[str]:
    """A line for each thing that differs between the two states of a to-do."""

    def due(todo: Todo) -> str | None:
        return show_due(todo.deadline, now, todo.all_day) if todo.deadline else None

    times = _fields(
        before,
        after,
        [(pgettext("of a to-do", "Name"), lambda todo: todo.task), (_("📅 Due"), due), (_("🔁 Due"), deadlines.repeat)],
    )
    on, off = pgettext("a switch", "on"), pgettext("a switch", "off")
    trips = {None: _("my guess"), True: _("goes along"), False: _("stays on home time")}
    priorities = {None: None, "high": _("high"), "medium": _("medium"), "low": _("low")}
    states = {"not started": _("not started"), "in progress": _("in progress")}
    details: list[_Field] = [
        (_("Waits for"), lambda todo: triggers.line(todo, now) if before.is_open and after.is_open else None),
        (_("💤 Snoozed until"), lambda todo: _say(todo.snoozed_until, now)),
        (
            _("🔔 Nag"),
            lambda todo: show_every(todo.nag_every) if todo.nag_every else None,
        ),
        (_("🚨 Escalation"), lambda todo: on if todo.escalate else off),
        (_("⏳ Waiting for someone"), lambda todo: _("yes") if todo.waiting else _("no")),
        (_("👥 Turns"), deadlines.turns),
        (_("🎯 Goal"), deadlines.goal),
        (
            _("🎯 Done this week"),
            lambda todo: str(todo.goal.done_in_week_of(now.date())) if todo.goal and before.goal else None,
        ),
        (_("🌙 Quiet hours"), lambda todo: _("ignored") if todo.ignores_quiet_hours else _("kept")),
        (_("✈️ On trips"), lambda todo: trips[todo.travels]),
        (_("List"), lambda todo: todo.list_name),
        (_("Section"), lambda todo: todo.section),
        (_("Tags"), lambda todo: todos.show_tags(todo.tags) or None),
        (_("Priority"), lambda todo: priorities[todo.priority]),
        (
            _("Takes"),
            lambda todo: show_duration(timedelta(minutes=todo.time_to_complete)) if todo.time_to_complete else None,
        ),
        (_("Status"), lambda todo: states[todo.status] if before.is_open and after.is_open else None),
        (_("💡 Ideas"), lambda todo: "; ".join(todo.solutions) or None),
        (_("🗒 Notes"), lambda todo: todo.notes),
    ]
    return [
        *_outcomes(before, after, now),
        *_moved_deadlines(before, after, now),
        *times,
        *_reminders(before, after, now),
        *_pause(before, after, now),
        *_fields(before, after, details),
    ]


_Field = tuple[str, Callable[[Todo], str | None]]


def _fields(before: Todo, after: Todo, fields: list[_Field]) -> list[str]:
    pairs = ((label, said(before), said(after)) for label, said in fields)
    return [labelled(label, old_to_new(old, new, todos.LONGEST_DETAIL)) for label, old, new in pairs if old != new]


def _say(moment: datetime | None, now: datetime) -> str | None:
    return show_time(moment, now) if moment else None


def _outcomes(before: Todo, after: Todo, now: datetime) -> list[str]:
    """Which occurrences were skipped, put right or reopened. A tick on today's needs no such line once it is due."""
    new = after.outcomes[len(before.outcomes) :]
    is_tick, midnight = after.done_at != before.done_at, now.replace(hour=0, minute=0, second=0, microsecond=0)
    said = [
        _OUTCOMES[each.state](time=show_due(each.due, now, each.reminder == DEADLINE and after.all_day))
        for each in new
        if not (each.state == "done" and is_tick and midnight <= each.due <= now)
    ]
    rest = len(said) - MAX_OUTCOMES
    return [*said[:MAX_OUTCOMES], _("and {count} more", count=rest)] if rest > 0 else said


def taken_back(outcomes: Sequence[Outcome], todo: Todo, now: datetime) -> list[str]:
    """For the receipt of an Undo: the occurrences that are no longer done or skipped."""
    times = (show_due(each.due, now, each.reminder == DEADLINE and todo.all_day) for each in outcomes)
    return [_OUTCOMES[None](time=time) for time in times][:MAX_OUTCOMES]


def _moved_deadlines(before: Todo, after: Todo, now: datetime) -> list[str]:
    """The occurrences of a repeating deadline that have another date now, apart from the one that is due next."""

    def dates(todo: Todo) -> dict[datetime, datetime]:
        series = todo.deadline_series
        return (
            {each.planned: each.due for each in series.moved} | {series.planned: todo.deadline}
            if series and todo.deadline
            else {}
        )

    old, series = dates(before), after.deadline_series
    pairs = ((old.get(each.planned, each.planned), each.due) for each in (series.moved if series else ()))
    said = ((show_due(was, now, after.all_day), show_due(at, now, after.all_day)) for was, at in pairs)
    return [_("📅 This time only: {old} → {new}", old=was, new=at) for was, at in said if was != at]


def _pause(before: Todo, after: Todo, now: datetime) -> list[str]:
    if (before.paused, before.paused_until) == (after.paused, after.paused_until):
        return []
    return [
        _("⏸ Paused. {resumes}", resumes=todos.resume_sentence(after, now)) if after.paused else _("▶️ No longer paused")
    ]


def _reminders(before: Todo, after: Todo, now: datetime) -> list[str]:
    if moved := _moved_occurrence(before, after, now):
        usual = (_words(alarm, now) for alarm in after.alarms if alarm.schedule.repeats)
        return [moved, *(_("🔁 Otherwise {repeat}", repeat=each) for each in usual)]
    # When a repeat ends, an occurrence that was moved goes with it, and needs no words of its own.
    shown = [alarm for alarm in before.alarms if after.repeats or not alarm.instead_of]
    # In the order of their ids, so that each old time is paired with its own new one.
    old, new = (
        [_words(each, now) for each in sorted(alarms, key=attrgetter("id"))] for alarms in (shown, after.alarms)
    )
    if after.outcomes[len(before.outcomes) :] and {each.id for each in shown} == {each.id for each in after.alarms}:
        is_moved = [each.schedule.first for each in shown] != [each.schedule.first for each in after.alarms]
        new = new if is_moved and not any(each.state for each in after.outcomes) else old  # its outcome says it
    gone, added = [each for each in old if each not in new], [each for each in new if each not in old]
    is_series = any(alarm.schedule.repeats and _words(alarm, now) in added for alarm in after.alarms)
    pairs = zip(gone, added, strict=True) if len(gone) == len(added) else [("; ".join(gone), "; ".join(added))]
    said = [f"{'🔁' if is_series else '⏰'} {old or _('none')} → {new or _('none')}" for old, new in pairs]
    if gone and not added and after.alarms:
        said = [_("⏰ Reminder removed: {time}", time="; ".join(gone))]
    elif added and not gone and before.alarms:
        said = [_("⏰ Reminder added: {time}", time="; ".join(added))]
    elif not (gone or added):
        was, coming = (
            min(filter(None, (each.next_at for each in todo.alarms)), default=None) for todo in (before, after)
        )
        said = [_("⏰ Next: {time}", time=old_to_new(_say(was, now), _say(coming, now)))] * (was != coming)
    said += [
        todos.next_dates(each, now) for each in after.alarms if each.schedule.repeats and _words(each, now) in added
    ]
    if is_series:  # the series' next dates leave these out
        said += [
            _("⏰ Also: {time}", time=_words(each, now)) for each in after.alarms if each.instead_of and each.next_at
        ]
    if before.repeats and not after.repeats:
        said.append(REPEAT_WENT())
    due = after.deadline
    is_due_anew = after.rings_by_default and due and due != before.deadline and due > now  # and so rings on its day
    if (gone or added) and not (
        after.next_reminder or after.paused or is_due_anew or (after.awaited and after.awaited.mode == "when")
    ):
        said.append(REMINDER_WENT())
    return said


def _moved_occurrence(before: Todo, after: Todo, now: datetime) -> str | None:
    """The line for one occurrence of a series that has moved, or has come back to its place. Otherwise None."""
    old, new = ({each.instead_of: each.next_at for each in todo.alarms if each.instead_of} for todo in (before, after))
    series = [[_words(each, now) for each in todo.alarms if not each.instead_of] for todo in (before, after)]
    for usual in old.keys() | new.keys() if series[0] == series[1] else ():
        is_back = any(alarm.next_at and alarm.next_at <= usual for alarm in after.alarms)
        if (was := old.get(usual, usual)) and (at := new.get(usual, usual)) and was != at and (usual in new or is_back):
            return _("⏰ This time only: {old} → {new}", old=show_time(was, now), new=show_time(at, now))
    return None


def _words(alarm: Alarm, now: datetime) -> str:
    return todos.repeat(alarm, now) if alarm.schedule.repeats else todos.single(alarm, now)


def left_behind_note(left: LeftBehind, now: datetime) -> str:
    """Warns that a reminder did not move with its deadline."""
    if left.is_too_late:
        return _("⚠️ The reminder stays at {time}, after the deadline.", time=show_time(left.at, now))
    return _("⚠️ The reminder stays at {time}.", time=show_time(left.at, now))


def left_behind_button(todo: Todo, left: LeftBehind, now: datetime, *, named: bool) -> Button | None:
    """Offers to move a reminder along with its deadline. With `named`, the label names the to-do."""
    if left.to is None or todo.deadline is None:
        return None
    to = left.to.astimezone(now.tzinfo)
    where = show_clock(to) if to.date() == left.at.date() else show_date(to, now.year)
    label = _("⏰ Move: {task}", task=clip(todo.task, 16)) if named else _("⏰ Move reminder to {time}", time=where)
    return button(label, "bring-along", todo.id, *(int(at.timestamp()) for at in (left.at, left.to, todo.deadline)))


def rings_too_late(before: Todo, after: Todo) -> bool:
    """Whether a reminder has just been set for after the deadline."""
    singles = (alarm for alarm in after.alarms if not alarm.schedule.repeats and alarm.lead is None)
    new = (alarm.next_at for alarm in singles if alarm not in before.alarms)
    return any(at and after.deadline and at > after.deadline for at in new)
