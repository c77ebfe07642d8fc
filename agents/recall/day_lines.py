"""What is on, and what was finished, as lines for the model."""

from datetime import date, timedelta

from actions.day.agenda import DayEntry, midnight, read_days
from actions.day.finished import Finished, finished
from agents.context import Context, Run
from agents.marks import as_data
from store.connection import together
from when import say_time
from wording.text import clip

TODAY_ENTRIES, TODAY_FINISHED, LONGEST_TITLE = 6, 3, 40
MAX_DAYS, MAX_LISTED, LONGEST_LISTED = 31, 60, 120


async def today(run: Run) -> list[str]:
    """Today's to-dos and what was finished, as lines for every prompt. It asks no calendar server."""
    context, day = run.context, run.context.now.date()
    days, done = await together(
        read_days(context, day, 1, TODAY_ENTRIES + 1, events=False),
        finished(context, midnight(context, day), midnight(context, day + timedelta(days=1)), TODAY_FINISHED + 1),
    )
    entries = days.entries.get(day, [])
    run.agenda = [entry.todo for entry in entries if entry.todo]
    run.carried += [entry.title for entry in entries[:TODAY_ENTRIES] if entry.outside]
    run.carried += [each.task for each in done[:TODAY_FINISHED] if each.outside]
    return [
        *_line("Today, without events", [_entry(entry, LONGEST_TITLE) for entry in entries], TODAY_ENTRIES),
        *_line("Finished today", [f"{e.at:%H:%M} {clip(e.task, LONGEST_TITLE)}" for e in done], TODAY_FINISHED),
    ]


def _line(label: str, items: list[str], most: int) -> list[str]:
    shown = [*items[:most], "more (recall days)"] if len(items) > most else items
    return [f"{label}: {'; '.join(shown)}".replace("<", "‹")] if items else []


def _entry(entry: DayEntry, length: int) -> str:
    kind = {"deadline": "due ", "event": "event ", "unanswered": "rang "}.get(entry.kind, "")
    kind += f"{entry.since:%a %d %b} " if entry.since else ""
    return f"{kind}{'' if entry.all_day else f'{entry.at:%H:%M} '}{clip(entry.title, length)}"


async def days_listed(context: Context, first: date, last: date) -> list[str]:
    """The reminders, deadlines and events of some days, and what was finished, as lines for the model."""
    count = min((last - first).days + 1, MAX_DAYS)
    days = await read_days(context, first, count, MAX_LISTED)
    done = await finished(context, midnight(context, first), midnight(context, last + timedelta(1)), MAX_LISTED + 1)
    entries = [entry for of_day in days.entries.values() for entry in of_day]
    lines = [f"{first:%a %d %b %Y} to {last:%a %d %b %Y}:"]
    for entry in entries[:MAX_LISTED]:
        text = f"{entry.at:%a %d %b}: {_entry(entry, LONGEST_LISTED)}" + (f" id={entry.todo.id}" if entry.todo else "")
        lines.append(_marked(context, text, entry))
        if context.run and entry.todo:
            context.run.shortlist[entry.todo.id] = entry.todo
    for each in done[:MAX_LISTED]:
        lines.append(_marked(context, f"Finished {say_time(each.at, context.now)}: {each.task[:LONGEST_LISTED]}", each))
    if days.cut_at or max(len(entries), len(done)) > MAX_LISTED or count <= (last - first).days:
        lines.append("There may be more. Ask for fewer days.")
    return [*lines, *["Nothing is planned or finished."] * (len(lines) == 1), *days.problems]


def _marked(context: Context, text: str, source: DayEntry | Finished) -> str:
    if source.outside and context.run:
        context.run.saw_outside_text()
    return as_data(text) if source.outside else text
