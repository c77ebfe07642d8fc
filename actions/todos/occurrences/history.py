"""A reminder's history in words."""

from datetime import datetime
from itertools import groupby

from actions.context import ActionContext
from actions.todos.occurrences.quiet import next_ring_heard
from store import journal
from store.kinds.todos import Todo
from when.due_dates import END_OF_DAY
from wording.catalogue import N_, _, pgettext
from wording.text import labelled, old_to_new
from wording.times import show_dated, show_time

RUNGS = {
    "copied-untaken": N_("Telegram had not taken it, so sent to the second channel"),
    "copied-unanswered": N_("No answer, so sent to the second channel"),
    "copy-failed": N_("The second channel did not take it; trying again"),
    "copy-abandoned": N_("Gave up on the second channel"),
    "no-channel": N_("No answer, and no second channel to use"),
    "told": N_("No answer, so told the contact"),
    "no-contact": N_("No answer, and no contact to tell"),
    "answered": N_("Answered by the contact"),
}
_MOMENTS = {
    "set": N_("for {time}"),
    "reminder-added": N_("for {time}"),
    "reminder-removed": N_("for {time}"),
    "paused": N_("until {time}"),
    "snoozed": N_("until {time}"),
    "held": N_("by quiet hours, until {time}"),
    "hushed": N_("by do not disturb, until {time}"),
    "late": N_("due {time}"),
}
_NEXT = N_("next {time}")
_SET_TIMES = ("set", "reopened", "resumed", "moved", "skipped", "changed")
_WHY_LATE = {
    "paused": N_("it was paused"),
    "passed": N_("that time had passed when it was set, moved or resumed"),
    "stopped": N_("Keepword was stopped, asleep or cut off from its store"),
}


async def recent_reminders(context: ActionContext, count: int) -> list[Todo]:
    """The to-dos whose history to show: those that rang last, then the newest, which may never have got a reminder."""
    rang = await context.changes.find(Todo, "rang", count, highest_first=True)
    newest = await context.changes.find(Todo, "recent", count, highest_first=True)
    return list({todo.id: todo for todo in [*rang, *newest]}.values())[:count]


async def history(context: ActionContext, todo: Todo, count: int, *, with_edits: bool = False) -> list[str]:
    """A to-do's history as lines: the latest entries, oldest first, and then how things stand."""
    entries = [entry for entry in await journal.read(context.changes, todo) if with_edits or not entry.fields]
    if not entries or entries[0].what not in ("set", "waits"):  # imported, or older than what the journal keeps
        entries.insert(0, journal.JournalEntry(at=todo.origin.at, what="added"))
    # "Fell due" says nothing when "Sent" follows within the minute.
    told = [
        entry
        for entry, following in zip(entries, [*entries[1:], None], strict=True)
        if not (entry.what == "due" and following and following.what == "sent" and _close(entry.at, following.at))
    ]
    if len(told) > count and any(entry.what in RUNGS for entry in told):  # nags must not crowd out the rungs
        told = _without_nags(told)
    said = [_say(entry, context.now) for entry in told]
    shown = said if len(said) <= count else [said[0], "…", *said[1 - count :]]
    waiting = [entry.what for entry in entries if not (entry.what in RUNGS or entry.fields)][-1] in ("due", "late")
    return [*shown, *([_("It is still waiting to be delivered.")] if waiting else []), _state(context, todo)]


def _without_nags(entries: list[journal.JournalEntry]) -> list[journal.JournalEntry]:
    """The entries with only the first of each run of rings."""
    runs = groupby(entries, lambda entry: entry.what in ("due", "late", "sent"))
    return [entry for is_ring, run in runs for entry in list(run)[: 1 if is_ring else None]]


def _say_edit(entry: journal.JournalEntry, now: datetime) -> str:
    def due(moment: datetime | None) -> str | None:
        return show_time(moment, now, moment.astimezone(now.tzinfo).time() != END_OF_DAY) if moment else None

    names = {
        "task": pgettext("of a to-do", "Name"),
        "notes": _("Notes"),
        "list_id": _("List"),
        "section": _("Section"),
        "parent": _("Subtask of"),
        "tags": _("Tags"),
        "priority": _("Priority"),
        "time_to_complete": _("Takes"),
        "solutions": _("💡 Ideas"),
        "status": _("Status"),
        "deadline": labelled(_("Deadline"), old_to_new(due(entry.was), due(entry.moment))),
    }
    edited = ", ".join(names.get(each, each) for each in entry.fields)
    return f"{show_dated(entry.at, now)}: {_happening('changed')} ({edited})"


def _say(entry: journal.JournalEntry, now: datetime) -> str:
    if entry.what == "edited":
        return _say_edit(entry, now)
    detail = _("no reminder to come") if entry.what in _SET_TIMES else ""
    if entry.moment:
        detail = _MOMENTS.get(entry.what, _NEXT)(time=show_dated(entry.moment, now))
    if entry.was and entry.moment:
        detail = old_to_new(show_dated(entry.was, now), show_dated(entry.moment, now))
    if entry.zones:
        detail = _("to {zones} time, {next}", zones=", ".join(entry.zones), next=detail)
    detail = entry.detail or (f"{detail}; {_WHY_LATE[entry.why]()}" if entry.why else detail)
    return f"{show_dated(entry.at, now)}: {_happening(entry.what)}" + (f" ({detail})" if detail else "")


def _happening(what: str) -> str:
    """The word for a history entry's code. A code that another release wrote is shown as it is stored."""
    words = {
        "due": pgettext("history", "Fell due"),
        "sent": pgettext("history", "Sent"),
        "failed": pgettext("history", "Not delivered"),
        "held": pgettext("history", "Held"),
        "hushed": pgettext("history", "Held"),
        "late": pgettext("history", "Late"),
        "added": pgettext("history", "Added"),
        "set": pgettext("history", "Set"),
        "done": pgettext("history", "Done"),
        "archived": pgettext("history", "Archived"),
        "deleted": pgettext("history", "Deleted"),
        "reopened": pgettext("history", "Reopened"),
        "paused": pgettext("history", "Paused"),
        "resumed": pgettext("history", "Resumed"),
        "snoozed": pgettext("history", "Snoozed"),
        "moved": pgettext("history", "Moved"),
        "skipped": pgettext("history", "Skipped"),
        "changed": pgettext("history", "Changed"),
        "reminder-added": pgettext("history", "Reminder added"),
        "reminder-removed": pgettext("history", "Reminder removed"),
        "waits": pgettext("history", "Began to wait"),
        "happened": pgettext("history", "What it waited for happened"),
        "not-met": pgettext("history", "Its condition was not met"),
        "unchecked": pgettext("history", "Could not be checked"),
    }
    return RUNGS[what]() if what in RUNGS else words.get(what, what.capitalize())


def _close(first: datetime, second: datetime) -> bool:
    return (second - first).total_seconds() < 60


def _state(context: ActionContext, todo: Todo) -> str:
    now = context.now
    if not todo.is_open:
        is_done = todo.status == "done"
        return _("It is done, so it will not ring.") if is_done else _("It is archived, so it will not ring.")
    if todo.paused_until and todo.paused:
        return _("It is paused until {time}.", time=show_time(todo.paused_until, now))
    if todo.paused:
        return _("It is paused.")
    if rings := next_ring_heard(todo, context.preferences, context.zone):
        return _("It rings next {time}.", time=show_time(rings, now))
    if todo.awaited and todo.awaited.mode == "when":
        return _("It rings when what it waits for happens.")
    if todo.alarms or todo.rang_at:
        return _("It has no more reminders to come.")
    return _("It has a deadline, but no reminder.") if todo.deadline else _("It has no reminder.")
