"""Habits and doses: their days, their streaks, and whether today's was done."""

from datetime import date, datetime, timedelta

from markupsafe import Markup

from actions.day.brief import Outlook
from actions.day.habits import DayState, Dose, Habit
from bot.cards import deadlines
from bot.cards.buttons import bold, italic, lines
from bot.cards.days import LONGEST_TITLE, and_more, show_day
from bot.cards.planning import entry_row
from store.kinds.todos import Todo
from wording.catalogue import N_, _, ngettext, show_number
from wording.text import clip, dotted
from wording.times import show_clock, show_time

TITLE = N_("🔁 Habits")
NONE_YET = N_("No habits yet. Try “remind me every day at 8 to take my tablets” or “remind me to swim 3 times a week”.")
MARKS: dict[DayState | None, str] = {
    "done": "🟩",
    "partly": "🟨",
    "missed": "🟥",
    "skipped": "⬜",
    "open": "🔲",
    None: "▫️",
}
STATES: dict[DayState, N_] = {
    "done": N_("done"),
    "partly": N_("partly done"),
    "missed": N_("missed"),
    "skipped": N_("skipped"),
    "open": N_("not done yet"),
}
MAX_SHOWN, MAX_MISSED, MAX_DOSES = 20, 5, 8
WEEK = 7


def streak(habit: Habit) -> str | None:
    if not habit.streak:
        return None
    if habit.todo.goal:
        return ngettext("🔥 {count} week in a row", "🔥 {count} weeks in a row", habit.streak)
    return _("🔥 {count} in a row", count=habit.streak)


def score(habit: Habit) -> str:
    if habit.missed:
        return _("{done} done, {missed} missed", done=habit.done, missed=len(habit.missed))
    return _("{done} done", done=habit.done)


def summary(habit: Habit, now: datetime) -> str:
    return dotted([deadlines.goal_progress(habit.todo, now) or score(habit), streak(habit)])


def _grid(habit: Habit, first: date, last: date) -> list[str]:
    marks = [MARKS[habit.days.get(first + timedelta(days))] for days in range((last - first).days + 1)]
    return ["".join(marks[start : start + WEEK]) for start in range(0, len(marks), WEEK)]


def _key(found: list[Habit]) -> Markup:
    used = {state for habit in found for state in habit.days.values()}
    return italic("  ".join(f"{MARKS[state]} {words()}" for state, words in STATES.items() if state in used))


def _title(todo: Todo) -> Markup:
    return bold(clip(todo.task, LONGEST_TITLE))


def overview(found: list[Habit], first: date, days: str, now: datetime) -> Markup:
    if not found:
        return lines(NONE_YET())
    rows = (
        lines(f"{number}. " + _title(each.todo), *_grid(each, first, now.date()), summary(each, now))
        for number, each in enumerate(found[:MAX_SHOWN], 1)
    )
    return Markup("\n\n").join(
        [lines(bold(TITLE()), italic(days)), *rows, lines(and_more(len(found) - MAX_SHOWN), _key(found))]
    )


def one(habit: Habit, first: date, days: str, now: datetime) -> Markup:
    """One habit's card: its grid of days, its streak, and the latest times that were missed."""
    missed = [f"• {show_time(at, now, not habit.todo.all_day)}" for at in reversed(habit.missed[-MAX_MISSED:])]
    return lines(
        _title(habit.todo),
        italic(days),
        *_grid(habit, first, now.date()),
        summary(habit, now),
        _key([habit]),
        *(["", bold(_("Missed")), *missed, and_more(len(habit.missed) - MAX_MISSED)] if missed else []),
    )


def _dose(dose: Dose, now: datetime) -> str:
    occurrence = dose.occurrence
    clock = None if occurrence.all_day else show_clock(occurrence.due.astimezone(now.tzinfo))
    if at := dose.ticked_at:
        is_that_day = at.astimezone(now.tzinfo).date() == occurrence.due.astimezone(now.tzinfo).date()
        time = show_clock(at.astimezone(now.tzinfo)) if is_that_day else show_time(at, now)
        return "✅ " + dotted([clock, _("ticked off: {time}", time=time)])
    mark, words = {
        "upcoming": ("⏰", _("still to come")),
        "skipped": ("⏭", STATES["skipped"]()),
    }.get(occurrence.state, ("❌", _("not ticked off")))
    return f"{mark} {dotted([clock, words])}"


def whether_done(todo: Todo, day: date, doses: list[Dose], now: datetime) -> Markup:
    """Answers whether a to-do or its doses were done on a day.

    It tells only what was ticked off, since that is all that is known.
    """
    last = _("Last ticked off: {time}", time=show_time(todo.done_at, now)) if todo.done_at else None
    if not todo.is_done_in_parts:
        return lines(_title(todo), f"✅ {last}" if todo.status == "done" and last else "❌ " + _("not ticked off"))
    past = [each for each in doses if each.occurrence.state != "upcoming"]
    shown = [*past[-MAX_DOSES:], *[each for each in doses if each not in past][:2]]
    return lines(
        _title(todo) + f" · {show_day(day, now)}",
        "…" if len(past) > MAX_DOSES else None,
        *(_dose(each, now) for each in shown),
        None if doses else _("Nothing is on record for that day."),
        None if any(each.ticked_at for each in doses) else last,
        deadlines.goal_progress(todo, now),
    )


def in_review(found: list[Habit], most: int, now: datetime) -> Markup | None:
    """The weekly review's section on habits."""
    rows = [f"• {dotted([clip(each.todo.task, LONGEST_TITLE), summary(each, now)])}" for each in found[:most]]
    return lines(bold(TITLE()), *rows, and_more(len(found) - most)) if found else None


def in_brief(ahead: Outlook, most: int, now: datetime) -> list[Markup]:
    """The daily brief's sections on clashes, habits missed yesterday, and what others owe."""

    def part(title: str, rows: list[str], count: int) -> list[Markup]:
        return [lines(bold(title) + f" · {show_number(count)}", *rows[:most], and_more(count - most))] if rows else []

    clashes = [f"• {entry_row(one, now)} ↔ {entry_row(other, now)}" for one, other in ahead.clashes]
    missed = [f"• {clip(each.todo.task, LONGEST_TITLE)}" for each in ahead.missed]
    awaited = [f"• {clip(todo.task, LONGEST_TITLE)}" for todo in ahead.awaited]
    return [
        *part(_("⚠️ Clashes"), clashes, len(clashes)),
        *part(_("Missed yesterday"), missed, len(missed)),
        *part(_("⏳ Waiting for"), awaited, ahead.awaited_count),
    ]
