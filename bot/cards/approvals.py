"""Approval cards."""

import re

from markupsafe import Markup, escape

from actions.consent.effects import Effect
from bot.cards.buttons import bold, italic, lines
from bot.cards.receipts import ReceiptLine, proposal
from store.kinds.runs import Approval, Program
from store.kinds.todos import Todo
from wording.catalogue import N_, _, ngettext, translated

MOST_LISTED = 50  # of more changes, like ones share a line

NOT_YOURS = N_("Only the person who asked can answer this.")
ANSWERED = N_("That was answered already.")
CLOSED = N_("A backup was restored since, so this may have been done already. Check, and ask me again if need be.")
TOO_LATE = N_("That was approved, and has started already.")

_REORDERING = re.compile("[\u202d\u202e]")  # these would make a card read differently from what runs
_HEADINGS = {
    "pending": N_("❓ Approve this?"),
    "expired": N_("⌛ Expired, and not done"),
    "done": N_("✅ Approved and done"),
    "denied": N_("🚫 Denied, and not done"),
    "failed": N_("⚠️ Approved, but it failed"),
    "closed": N_("⌛ Closed by a restore"),
    "unknown": N_("⚠️ Approved, outcome unknown"),
}

# Keepword does nothing on a program's behalf, so these say nothing of what was done.
_HEADINGS_FOR_PROGRAMS = _HEADINGS | {
    "expired": N_("⌛ Expired, and not approved"),
    "done": N_("✅ Approved"),
    "denied": N_("🚫 Denied"),
}


def _quoted(text: str) -> Markup:
    """A program's text as a block quote, so that its words cannot pass for Keepword's."""
    return Markup("<blockquote>{}</blockquote>").format(_REORDERING.sub("\ufffd", text))


def asked_by(program: Program, text: str) -> Markup:
    return lines(_("{name} asks:", name=bold(program.name)), _quoted(text))


def message_from(program: Program, text: str) -> Markup:
    return lines(_("📨 From {name}", name=bold(program.name)), _quoted(text))


def effect(staged: Effect, described: list[ReceiptLine]) -> Markup:
    """What an approval would change. Totals come first, since they count subtasks too, and then each change."""
    shared, deleted = len(staged.shared), sum(isinstance(record, Todo) for record in staged.deleted)
    sharing = ngettext(
        "👥 Everyone in the household will see {count} to-do that is private now.",
        "👥 Everyone in the household will see {count} to-dos that are private now.",
        shared,
    )
    deleting = ngettext("Delete {count} to-do", "Delete {count} to-dos", deleted)
    return lines(sharing if shared else None, deleting if deleted > 1 else None, proposal(described))


def card(approval: Approval, what: str, state: str = "") -> Markup:
    """An approval's card: a heading for its state, `what` it is about, and the reason or the result."""
    state = state or approval.status
    if approval.program:
        return lines(bold(_HEADINGS_FOR_PROGRAMS[state]()), what)
    note = approval.result if state in ("failed", "unknown") else ""
    note = {"pending": translated(approval.reason), "closed": CLOSED()}.get(state, note)
    shown = Markup(_REORDERING.sub("\ufffd", escape(what)))
    return lines(bold(_HEADINGS[state]()), shown, italic(note) if note else None)
