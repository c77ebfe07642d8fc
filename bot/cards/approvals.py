"""Approval cards."""

from markupsafe import Markup

from bot.cards.buttons import bold, italic, lines
from store.kinds.runs import Approval

NOT_YOURS = "Only the person who asked can answer this."
ANSWERED = "That was answered already."

_HEADINGS = {
    "pending": "❓ Approve this?",
    "expired": "⌛ Expired, and not done",
    "done": "✅ Approved and done",
    "denied": "🚫 Denied, and not done",
    "failed": "⚠️ Approved, but it failed",
    "unknown": "⚠️ Approved, outcome unknown",
}


def card(approval: Approval, what: str, state: str = "") -> Markup:
    state = state or approval.status
    note = approval.reason if state == "pending" else approval.result if state in ("failed", "unknown") else ""
    return lines(bold(_HEADINGS[state]), what, italic(note) if note else None)
