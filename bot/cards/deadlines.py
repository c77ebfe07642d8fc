"""Deadlines that repeat or would not ring, and what others owe, in words."""

from datetime import datetime, timedelta

from markupsafe import Markup

from actions.todos.occurrences.deadlines import is_silent, with_ring_before_deadline
from bot.cards.buttons import bold, button, italic, lines, page_of
from store.kinds.alarms import Alarm
from store.kinds.todos import Todo
from store.queues.messages import Button
from wording.catalogue import N_, _, ngettext, show_number
from wording.repeats import show_repeat
from wording.text import clip
from wording.times import show_clock, show_date, show_due, show_duration, show_time

GOT_IT, WAIT_LONGER, WAIT_FOR_IT = N_("✅ Got it"), N_("⏳ Wait longer"), N_("⏳ Wait for it")
NOTHING_AWAITED = N_("You are not waiting for anything. Try “waiting for the invoice, chase on Thursday”.")
NO_REMINDER = N_("🔕 No reminder")
LONGEST_TASK = 120


def repeat(todo: Todo) -> str | None:
    """How the to-do's deadline repeats, in words. None if it does not."""
    series = todo.deadline_series
    return show_repeat(series.schedule, has_time=not series.all_day) if series else None


def lead(alarm: Alarm) -> str | None:
    """How long before the deadline a reminder rings, in words."""
    if alarm.lead:
        return _("{length} before", length=show_duration(alarm.lead))
    return _("on the day") if alarm.hour else None


def details(todo: Todo) -> list[str]:
    """A card's lines on how the to-do's deadline repeats, its weekly goal, and who is to act."""
    said = [f"🔁 {words}"] if (words := repeat(todo)) else []
    if todo.goal:
        said.append(_("🎯 {goal}, on any days. Once that is done, it rests until the next week.", goal=goal(todo)))
    if todo.waiting:
        said.append(_("⏳ Waiting for someone else. /waiting lists it."))
    if todo.whose_turn:
        said.append(_("👥 Turns: {names}", names=turns(todo)))
    return said


def goal(todo: Todo) -> str | None:
    return ngettext("{count} time a week", "{count} times a week", todo.goal.times) if todo.goal else None


def goal_progress(todo: Todo, now: datetime) -> str | None:
    if not todo.goal:
        return None
    return _("🎯 {done} of {goal} this week", done=todo.goal.done_in_week_of(now.date()), goal=todo.goal.times)


def turns(todo: Todo) -> str | None:
    """The names of the members who take turns at the to-do. Whoever is next comes first."""
    names = ", ".join(each.name for each in todo.turns) if todo.whose_turn else None
    return _("{names} (swapped this once)", names=names) if names and todo.swap else names


def falls_silent(before: Todo | None, after: Todo, now: datetime) -> bool:
    """Whether a change has left a deadline with no ring. It is said once, not with every later change."""
    is_news = not (before and before.deadline == after.deadline and is_silent(before, now))
    return is_news and is_silent(after, now) and not any(alarm.fixed_zone for alarm in after.alarms)


def default_ring(at: datetime, now: datetime) -> str:
    """Says when a deadline that has no reminder will ring."""
    return _("🔔 I'll remind you {time}.", time=show_time(at, now))


def due_together(count: int, left_out: int) -> str:
    """The heading of the one message for a day's deadlines."""
    heading = _("📅 Deadlines: {count}", count=show_number(count + left_out))
    return _("{heading}. These are the first, and /today has the rest.", heading=heading) if left_out else heading


def silence_note(todo: Todo) -> str:
    """Warns that the to-do will not ring before its deadline."""
    return _("🔕 It will not ring before it is due.") if todo.next_reminder else _("🔕 It will not ring.")


def silence_button(todo: Todo, now: datetime, *, named: bool) -> Button:
    """Offers a reminder for a deadline that would not ring. With `named`, the label names the to-do."""
    ring = with_ring_before_deadline(todo, now).alarms[-1]
    if named:
        label = _("⏰ Remind me: {task}", task=clip(todo.task, 16))
    elif ring.lead is None:
        label = _("⏰ Remind me at {time}", time=show_clock(ring.schedule.first.astimezone(now.tzinfo)))
    else:
        label = _("⏰ Remind me on the day")
    return button(label, "ring-on-the-day", todo.id)


def never_ticked(todo: Todo, now: datetime) -> Markup | None:
    """Says that an occurrence of the deadline was not ticked off. None for an occasion."""
    if todo.deadline is None or todo.is_occasion:
        return None
    return italic(
        _(
            "The one due {time} was not ticked off.",
            time=show_due(todo.deadline, now, todo.all_day),
        )
    )


def waiting_list(numbered: list[tuple[int, Todo]], total: int, page: int, pages: int, now: datetime) -> Markup:
    def row(number: int, todo: Todo) -> Markup:
        since = _("since {date}", date=show_date(todo.origin.at.astimezone(now.tzinfo), now.year))
        if todo.next_reminder:
            since = _("chase {time}", time=show_time(todo.next_reminder, now))
        elif todo.unanswered:
            since = _("time to chase")
        return lines(f"{number}. {clip(todo.task, LONGEST_TASK)}", "     " + italic(since))

    title = bold(_("⏳ Waiting for")) + f" · {show_number(total)}" + page_of(page, pages)
    return lines(title, *(row(*each) for each in numbered)) if numbered else lines(NOTHING_AWAITED())


def wait_choices(todo: Todo, occurrence: int | str, mornings: dict[timedelta, datetime]) -> list[list[Button]]:
    """The buttons for how much longer to wait for what someone else owes."""
    choices = [
        button(show_duration(length), "snooze", todo.id, occurrence, int(moment.timestamp()))
        for length, moment in mornings.items()
    ]
    other = button(_("Other…"), "snooze", todo.id, occurrence, "ask")
    return [choices, [button(GOT_IT(), "done", todo.id, occurrence), other]]


def how_much_longer(todo: Todo) -> Markup:
    return lines("⏳ " + bold(todo.task), _("How much longer?"))
