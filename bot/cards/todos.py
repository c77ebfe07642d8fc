"""To-dos in words."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from markupsafe import Markup

from actions.todos.occurrences.quiet import hush_end, hush_holds, quiet_hours_for
from actions.todos.tree import SubtaskCount
from bot.cards import deadlines, triggers
from bot.cards.buttons import bold, button, italic, lines
from memory_schemas import Priority
from store.kinds.alarms import Alarm
from store.kinds.preferences import Preferences
from store.kinds.todos import Todo
from store.queues.messages import Button
from when import QuietHours
from wording.catalogue import N_, _
from wording.repeats import show_every, show_repeat
from wording.text import clip, dotted
from wording.times import show_clock, show_dated, show_due, show_duration, show_time, zone_name

NEXT_DATES = 3
LONGEST_TASK_IN_LIST = 120
LONGEST_DETAIL = 300
LONGEST_ASIDE = 60

EMPTY_LIST = N_("Your list is empty. Tell me what needs doing.")
ASK_EDIT = N_(
    "What should change? Send new wording, a time such as “8pm” or “2 days later”, “high priority”, “@tag” or "
    "“escalate”. /cancel leaves it as it is."
)
RENAME, AS_NOTE, ASK_ASSISTANT = N_("✏️ Rename"), N_("🗒 Add as a note"), N_("💬 Ask the assistant")
LEFT_AS_IT_IS = N_("I left it as it is.")
THIS_TIME, FOR_GOOD = N_("✅ Just this time"), N_("🏁 End the repeat")
_REPEATS_WAIT = N_("🌙 Repeats wait during quiet hours, {hours}.")
_NAGS_WAIT = N_("🌙 Nags wait during quiet hours, {hours}.")
PRIORITIES: dict[Priority | None, N_] = {
    "high": N_("High priority"),
    "medium": N_("Medium priority"),
    "low": N_("Low priority"),
    None: N_("No priority"),
}


def deadline(todo: Todo, now: datetime) -> str | None:
    return _("📅 Due {time}", time=show_due(todo.deadline, now, todo.all_day)) if todo.deadline else None


def reminders(todo: Todo, now: datetime) -> list[str]:
    """A card's lines on when and how the to-do rings."""
    said = triggers.details(todo, now)
    said += [text for alarm in todo.alarms for text in _alarm(alarm, now, is_paused=todo.paused)]
    if todo.snoozed_until:
        said.append(_("💤 Snoozed until {time}", time=show_time(todo.snoozed_until, now)))
    if todo.nag_every and not todo.escalate:
        said.append(_("🔔 Again {every} until done", every=show_every(todo.nag_every)))
    if todo.ignores_quiet_hours:
        said.append(_("🌙 Rings in quiet hours too"))
    if todo.escalate:
        said.append(_("🚨 Important: it escalates until someone taps Done"))
    if todo.paused:
        said.append(_("⏸ Paused. {resuming}", resuming=resume_sentence(todo, now)))
    return said


def resume_sentence(todo: Todo, now: datetime) -> str:
    until = todo.paused_until
    return _("It resumes {time}.", time=show_time(until, now)) if until else _("/reminders can resume it.")


def stamp(todo: Todo) -> str:
    """The timestamp of the to-do's next ring, by which the Skip button of an older card names that occurrence."""
    return str(int(min((alarm.next_at.timestamp() for alarm in todo.alarms if alarm.next_at), default=0)))


def hours(quiet: QuietHours) -> str:
    return f"{show_clock(quiet.start)}–{show_clock(quiet.end)}"


def quiet_note(todo: Todo, preferences: Preferences, now: datetime) -> list[str]:
    """A receipt's notes on what quiet hours will do to the to-do."""
    notes, chosen, at = [], preferences.quiet_hours, todo.next_set_time
    if not todo.next_reminder or todo.ignores_quiet_hours:
        return []
    if isinstance(chosen, QuietHours) and at and chosen.release(at, str(now.tzinfo)) != at:
        notes.append(_("🌙 That is in your quiet hours. It rings anyway, since you chose the time."))
    if quiet := quiet_hours_for(todo, preferences):
        waiting = _REPEATS_WAIT if any(alarm.is_frequent for alarm in todo.alarms) else _NAGS_WAIT
        if quiet == chosen or not at or quiet.release(at, str(now.tzinfo)) == at:
            notes.append(waiting(hours=hours(quiet)))
    return notes


def hush_and_trip_notes(todo: Todo, preferences: Preferences, now: datetime) -> list[str]:
    """A receipt's notes for a next ring that “do not disturb” will hold, or that falls during a planned trip."""
    if not (at := todo.next_reminder):
        return []
    notes, end, trip = [], hush_end(preferences, now), preferences.next_trip
    if end and at < end and hush_holds(todo, end):
        notes.append(_("🔕 Do not disturb holds it until {time}.", time=show_time(end, now)))
    if trip and trip.since and trip.since <= at <= trip.until and not todo.repeats:
        there = show_clock(at.astimezone(ZoneInfo(trip.zone)))
        notes.append(_("✈️ That is during your trip, at {time} in {place}.", time=there, place=trip.place))
    return notes


def quiet_override(todo: Todo, preferences: Preferences) -> Button | None:
    """The button that makes the to-do ignore or keep quiet hours. None if they do not affect it."""
    if not todo.next_reminder or not quiet_hours_for(todo.but(ignores_quiet_hours=False), preferences):
        return None
    if todo.ignores_quiet_hours:
        return button(_("🌙 Keep quiet hours"), "quiet", todo.id, "keep")
    return button(_("🔔 Ignore quiet hours"), "quiet", todo.id, "ignore")


def _alarm(alarm: Alarm, now: datetime, *, is_paused: bool) -> list[str]:
    if not alarm.schedule.repeats:
        return [f"⏰ {single(alarm, now)}"]
    # While it is paused, its dates would be promises that it will not keep.
    return [f"🔁 {repeat(alarm, now)}", *([] if is_paused and alarm.next_at else [next_dates(alarm, now)])]


def repeat(alarm: Alarm, now: datetime) -> str:
    """How a reminder repeats, with its zone if that is not the reader's."""
    schedule = alarm.schedule
    is_local = schedule.zone == str(now.tzinfo) or alarm.is_frequent
    said = show_repeat(schedule)
    return said if is_local else _("{repeat} ({zone} time)", repeat=said, zone=zone_name(schedule.zone))


def next_dates(alarm: Alarm, now: datetime) -> str:
    upcoming = [alarm.next_at, *alarm.schedule.upcoming(alarm.next_at, NEXT_DATES - 1)] if alarm.next_at else []
    dates = "; ".join(show_time(moment, now) for moment in upcoming[: 1 if alarm.schedule.from_completion else None])
    return _("⏰ Next: {dates}", dates=dates) if dates else _("No more to come")


def single(alarm: Alarm, now: datetime) -> str:
    """The time of a reminder that does not repeat, with a note if it is past or will not ring."""
    said = show_time(alarm.schedule.first, now)
    if ahead := deadlines.lead(alarm):
        said = f"{said} ({ahead})"
    if alarm.instead_of:
        said = _("{time} (instead of {usual})", time=said, usual=show_dated(alarm.instead_of, now))
    if alarm.next_at:
        return said
    is_past = alarm.schedule.first.timestamp() <= now.timestamp()
    return _("{time} (past)", time=said) if is_past else _("{time} (will not ring)", time=said)


def priority_name(priority: Priority | None) -> str:
    return PRIORITIES[priority]()


def show_tags(tags: Iterable[str]) -> str:
    return clip(" ".join(f"@{tag}" for tag in tags), LONGEST_DETAIL)


def show_progress(progress: SubtaskCount) -> str:
    return f"{progress.done}/{progress.total}"


def place_in_tree(todo: Todo, parent: Todo | None) -> str:
    if parent:
        return _("↳ Subtask of {task}", task=clip(parent.task, LONGEST_ASIDE))
    return _("↳ A subtask") if todo.parent else _("No longer a subtask")


def _length(todo: Todo) -> str | None:
    return show_duration(timedelta(minutes=todo.time_to_complete)) if todo.time_to_complete else None


def details(todo: Todo, now: datetime) -> list[str]:
    """Every field that is filled in, a line each."""
    about = dotted(
        [
            todo.list_name and _("List: {name}", name=" / ".join(filter(None, [todo.list_name, todo.section]))),
            todo.priority and priority_name(todo.priority),
            _("Takes {length}", length=length) if (length := _length(todo)) else None,
            _("In progress") if todo.status == "in progress" else None,
            show_tags(todo.tags),
        ]
    )
    ideas = f"💡 {clip('; '.join(todo.solutions), LONGEST_DETAIL)}" if todo.solutions else None
    notes = todo.notes and f"🗒 {clip(todo.notes, LONGEST_DETAIL)}"
    times = reminders(todo, now) if todo.is_open else []
    return list(filter(None, [deadline(todo, now), *deadlines.details(todo), *times, about, ideas, notes]))


def card(todo: Todo, now: datetime) -> Markup:
    return lines(bold(todo.task), *details(todo, now))


def row(
    number: int,
    todo: Todo,
    now: datetime,
    *,
    with_list: bool = True,
    progress: SubtaskCount | None = None,
    parent: Todo | None = None,
) -> Markup:
    about = dotted(
        [
            *_times_in_row(todo, now),
            f"👤 {todo.whose_turn.name}" if todo.whose_turn else None,
            f"⏱ {length}" if (length := _length(todo)) else None,
            _("in progress") if todo.status == "in progress" else None,
            f"↳ {clip(parent.task, LONGEST_ASIDE)}" if parent else None,
            clip(todo.list_name, LONGEST_ASIDE) if with_list and todo.list_name else None,
            clip(show_tags(todo.tags), LONGEST_ASIDE),
        ]
    )
    ideas = f"💡 {clip('; '.join(todo.solutions), LONGEST_ASIDE)}" if todo.solutions and todo.is_open else None
    mark = "🚨" if todo.escalate else "❗" if todo.priority == "high" else ""
    title = dotted(
        [f"{number}. {mark}{clip(todo.task, LONGEST_TASK_IN_LIST)}", show_progress(progress) if progress else None]
    )
    return lines(title, *("     " + italic(line) for line in (about, ideas) if line))


def _times_in_row(todo: Todo, now: datetime) -> list[str | None]:
    if not todo.is_open:
        day = show_time(todo.done_at or todo.origin.at, now, has_time=False)
        return [_("done {day}", day=day) if todo.status == "done" else _("archived {day}", day=day)]
    deadline, rings = todo.deadline, todo.next_reminder
    due = deadline and show_due(deadline, now, todo.all_day)
    return [
        (_("was due {time}", time=due) if deadline < now else _("due {time}", time=due)) if deadline else None,
        f"{'🔁' if todo.repeats else '⏰'} {show_time(rings, now)}" if rings else None,
        triggers.line(todo, now),
        _("paused") if todo.paused else None,
    ]


def unclear_edit(todo: Todo, text: str) -> Markup:
    return lines(
        bold(todo.task),
        _("What shall I do with “{text}”?", text=clip(text, LONGEST_DETAIL)),
        _("Nothing has changed yet."),
    )


def ask_once_or_for_good(todo: Todo, now: datetime) -> Markup:
    """Asks whether a repeating to-do is done this time or for good."""
    repeats = (f"🔁 {repeat(alarm, now)}" for alarm in todo.alarms if alarm.schedule.repeats)
    return lines(bold(todo.task), *repeats, _("Is it done this time, or finished for good?"))
