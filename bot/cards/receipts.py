"""Receipts, written from the records that changed and from nothing else."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, Literal

from markupsafe import Markup

from actions.todos.stranded_reminders import left_behind
from bot.cards import deadlines, todos
from bot.cards.buttons import bold, lines
from bot.cards.todo_changes import (
    DONE_TAKEN_BACK,
    REPEAT_WENT,
    TOO_LATE,
    changed_fields,
    left_behind_note,
    rings_too_late,
)
from store.changes import Edit
from store.kinds.files import File
from store.kinds.memory import InstructionRecord, Note, ProfileRecord
from store.kinds.todos import Todo
from wording.catalogue import N_, _, show_number
from wording.text import dotted, labelled, old_to_new, say_size

Verb = Literal[
    "add", "remind", "remember", "change", "finish", "reopen", "archive", "delete", "forget", "write", "wait", "offer"
]

# As a receipt says it, and as a card that asks first does.
_VERBS: dict[Verb, tuple[N_, N_]] = {
    "add": (N_("📝 Added"), N_("Add")),
    "remind": (N_("📝 Reminder set"), N_("Remind")),
    "wait": (N_("⏳ Waiting for"), N_("Wait for")),
    "offer": (N_("📨 Offered"), N_("Offer")),
    "remember": (N_("🧠 Saved"), N_("Save")),
    "change": (N_("✏️ Changed"), N_("Change")),
    "finish": (N_("✅ Done"), N_("Tick off")),
    "reopen": (N_("📝 Reopened"), N_("Reopen")),
    "archive": (N_("🗄 Archived"), N_("Archive")),
    "delete": (N_("🗑 Deleted"), N_("Delete")),
    "forget": (N_("🗑 Forgotten"), N_("Forget")),
    "write": (N_("📄 Written"), N_("Write")),
}
PROFILE_LABELS = {
    "name": N_("Name"),
    "location": N_("Home"),
    "job": N_("Job"),
    "connections": N_("People"),
    "interests": N_("Interests"),
}
MAX_LINES = 15
ITS_REMINDER = N_("its reminder")
LONGEST_VALUE = 300

NOTHING_TO_UNDO = N_("There is nothing to undo.")
UNDO_GONE = N_("That was undone already, or is over a week old.")
UNDO_NOT_YOURS = N_("Only the person who made this change can undo it.")


@dataclass(frozen=True)
class ReceiptLine:
    """One change in a receipt: what was done, to what, and the lines under that."""

    verb: Verb
    subject: str
    details: Sequence[str] = ()


class LazyDetails(Sequence[str]):
    """Details that are worded when first read. A receipt for thousands of to-dos shows those of only a few."""

    def __init__(self, word: Callable[[], list[str]]) -> None:
        self._word = word

    @cached_property
    def _worded(self) -> list[str]:
        return self._word()

    def __getitem__(self, at: Any) -> Any:
        return self._worded[at]

    def __len__(self) -> int:
        return len(self._worded)


def verb_name(verb: Verb) -> str:
    return _VERBS[verb][0]()


def receipt(described: list[ReceiptLine]) -> Markup:
    shown = [
        lines(labelled(_VERBS[line.verb][0](), bold(line.subject)), *line.details) for line in described[:MAX_LINES]
    ]
    if rest := Counter(_VERBS[line.verb][0]() for line in described[MAX_LINES:]):
        shown.append(
            lines(
                dotted(_("{verb}: {count} more", verb=verb, count=show_number(count)) for verb, count in rest.items())
            )
        )
    return Markup("\n\n" if any(line.details for line in described) else "\n").join(shown)


def proposal(described: list[ReceiptLine]) -> Markup:
    """The changes that an approval asks for. Every line is shown, however many: the person agrees to these."""
    return lines(*(f"• {_proposed(line)}" for line in described))


def _proposed(line: ReceiptLine) -> str:
    if line.verb == "change" and not line.details:  # it goes along with its list
        return line.subject
    return f"{_VERBS[line.verb][1]()}: {dotted([line.subject, *line.details])}"


def undone(described: list[ReceiptLine]) -> Markup:
    return lines(bold(_("↩️ Undone")), receipt(described) if described else None)


def already_stored(subjects: list[str]) -> Markup:
    return lines(_("Nothing changed: I have this already."), *subjects[:MAX_LINES])


def todo_verb(edit: Edit[Todo], *, is_undo: bool) -> Verb:
    before, after = edit.before, edit.after
    if after is None:
        return "delete"
    if after.status == "archived" and (not before or before.status != "archived"):
        return "archive"
    is_back = is_undo and before is None and after.is_open  # a repeat's last tick is no news then
    if after.done_at and not (is_back or (before and before.done_at and before.done_at >= after.done_at)):
        return "finish"
    if before is None:
        return "wait" if after.waiting else "remind" if after.next_reminder or after.awaited else "add"
    return "reopen" if after.is_open and not before.is_open else "change"


def todo_details(edit: Edit[Todo], now: datetime, *, is_undo: bool) -> list[str]:
    before, after, verb = edit.before, edit.after, todo_verb(edit, is_undo=is_undo)
    ended = _ended_repeats(before, now) if not (after and after.is_open) else []
    if after is None or verb == "archive":
        return ended
    if verb == "finish":
        # What was changed along with it, apart from the reminders that being done moves on.
        others = changed_fields(before.but(alarms=(), snoozed_until=None), after.but(alarms=()), now) if before else []
        return [*(todos.reminders(after, now) if after.is_open else ended), *others]
    if before is None or verb == "reopen":
        return list(todos.details(after.but(waiting=False) if verb == "wait" else after, now))
    notes = [DONE_TAKEN_BACK()] if before.done_at and before.done_at != after.done_at else []
    if not is_undo and (left := left_behind(before, after, now)):
        notes.append(left_behind_note(left, now))
    if not is_undo and after.deadline and after.deadline > now and rings_too_late(before, after):
        notes.append(TOO_LATE())
    return [*changed_fields(before, after, now), *notes]


def _ended_repeats(todo: Todo | None, now: datetime) -> list[str]:
    if not (todo and todo.is_open):
        return []
    rings = (todos.repeat(each, now) for each in todo.alarms if each.schedule.repeats and each.next_at)
    repeats = [deadlines.repeat(todo), *rings]
    return [labelled(REPEAT_WENT(), each) for each in repeats if each]


def profile_value(profile: ProfileRecord | None, field: str) -> str:
    value = getattr(profile, field, None)
    return ", ".join(value) if isinstance(value, tuple) else value or ""


def profile_line(edit: Edit[ProfileRecord]) -> ReceiptLine | None:
    details = []
    for field, label in PROFILE_LABELS.items():
        old, new = profile_value(edit.before, field), profile_value(edit.after, field)
        if old != new:
            details.append(labelled(label(), old_to_new(old, new or _("forgotten"), LONGEST_VALUE) if old else new))
    return ReceiptLine("remember" if edit.after else "forget", _("your profile"), details) if details else None


def note_line(edit: Edit[Note]) -> ReceiptLine:
    kind = _("an instruction") if isinstance(edit.record, InstructionRecord) else _("a fact")
    if edit.before and edit.after:
        return ReceiptLine("change", kind, [old_to_new(edit.before.text, edit.after.text, LONGEST_VALUE)])
    return ReceiptLine("remember" if edit.after else "forget", kind, [edit.record.text])


def file_line(edit: Edit[File]) -> ReceiptLine:
    if edit.after is None:
        return ReceiptLine("delete", edit.record.id)
    replaced = _("replaces the earlier file of {size}", size=say_size(edit.before.size)) if edit.before else None
    return ReceiptLine("write", edit.after.id, [dotted([say_size(edit.after.size), replaced])])
