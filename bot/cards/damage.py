"""Telling a person that something of theirs could not be read."""

from contextlib import suppress
from typing import Any

from markupsafe import Markup
from pydantic_core import from_json

from bot.cards.buttons import lines
from store.damage import Damaged
from store.set_aside import INBOX, JOURNAL, OUTBOX, fields_of
from wording.catalogue import N_, _

MOST_LISTED = 5
LONGEST_QUOTE = 80

# What it was, the field that has its words, and what follows from losing it.
_KINDS: dict[str, tuple[N_, str, N_ | None]] = {
    "todo": (N_("A to-do"), "task", N_("It is off your list and will not ring. Please add it again.")),
    "errand": (N_("A reminder for someone else"), "task", N_("It may not reach them. Please ask again.")),
    "event": (N_("A calendar event"), "title", N_("It is off your calendar. Please add it again.")),
    "routine": (N_("A schedule"), "", N_("It will not run. Please set it again.")),
    "fact": (N_("A fact"), "text", N_("Please tell me again.")),
    "instruction": (N_("An instruction"), "text", N_("Please tell me again.")),
    "profile": (N_("Your profile"), "", N_("Please tell me again.")),
    "preferences": (N_("Some of your settings"), "", N_("Please check /settings and /timezone.")),
    "member": (N_("A member's details"), "", None),
    "group": (N_("A group's details"), "", N_("If I stay silent there, add me to it again.")),
    "undo": (N_("An earlier change"), "", N_("It can no longer be undone.")),
    "exchange": (N_("A part of our conversation"), "", None),
    "file": (N_("A file"), "id", None),
    INBOX: (N_("A message to me"), "text", N_("I did not act on it. Please send it again.")),
    OUTBOX: (N_("A message from me"), "", N_("It was not sent. /reminders shows what is set.")),
    JOURNAL: (N_("A line of a reminder's history"), "", None),
}
_OTHER = (N_("An item"), "title", N_("If it was to remind you or run at a set time, it will not."))


def _before_the_cut(text: str) -> dict[str, Any]:
    """The fields that can be read from JSON that was cut short.

    They are good enough to quote, but not to mend from: a number may have lost digits.
    """
    with suppress(ValueError):
        if isinstance(fields := from_json(text.encode(errors="replace"), allow_partial=True), dict):
            return fields
    return {}


def _line(entry: Damaged) -> str:
    what, field, sequel = _KINDS.get(entry.kind, _OTHER)
    fields = fields_of(entry.text) or _before_the_cut(entry.text)
    words = fields.get(field) if field and fields.get("kind", "message") == "message" else None
    quote = f": “{' '.join(words.split())[:LONGEST_QUOTE]}”" if isinstance(words, str) and words.strip() else ""
    return f"• {what()}{quote}. {sequel() if sequel else ''}".strip().encode(errors="replace").decode()


def set_aside(entries: list[Damaged]) -> Markup:
    """The notice of damaged records. Every to-do is named, since each may be a reminder that will not ring."""
    todos = [_line(entry) for entry in entries if entry.kind == "todo"]
    others = list(dict.fromkeys(_line(entry) for entry in entries if entry.kind != "todo"))
    more = [_("…and {count} more.", count=len(others) - MOST_LISTED)] if len(others) > MOST_LISTED else []
    return lines(
        _("⚠️ I could not read something that I had stored, so I set it aside:"),
        *todos,
        *others[:MOST_LISTED],
        *more,
        _("It is kept, and whoever runs this bot may be able to repair it."),
    )
