"""The commands in the order of /help and of Telegram's menu."""

from markupsafe import Markup

from bot.cards.buttons import bold, lines
from wording.catalogue import N_

_GROUPS = {
    N_("📅 Every day"): {
        ("today", "tomorrow", "week"): N_("what is on"),
        ("plan", "now"): N_("what to do, and when"),
        ("habits",): N_("streaks and misses"),
        ("hush",): N_("do not disturb"),
        ("list", "lists", "waiting"): N_("what is open"),
        ("reminders", "calendar"): N_("what is set"),
        ("done", "review"): N_("looking back"),
        ("undo", "cancel"): N_("take back, or stop"),
        ("mail",): N_("what came by mail"),
        ("share", "household"): N_("with others"),
    },
    N_("🧠 Memory"): {
        ("find", "memory"): N_("search, or correct"),
        ("import", "export", "forget"): N_("your data"),
        ("files", "places"): N_("what I keep for you"),
    },
    N_("🔎 Longer work"): {
        ("research", "reports"): N_("with sources"),
        ("jobs",): N_("running and scheduled"),
    },
    N_("⚙️ Setup"): {
        ("settings", "timezone"): N_("your hours"),
        ("language",): N_("language and clock"),
        ("contact",): N_("if you miss a reminder"),
        ("tools", "rules", "approvals"): N_("my limits"),
        ("tokens",): N_("for other programs"),
        ("usage", "stats"): N_("tokens and tool calls"),
        ("help",): N_("this card"),
    },
}

MENU = [name for rows in _GROUPS.values() for names in rows for name in names]
# Telegram's menu and the first page of /help have only these.
EVERYDAY = ("today", "plan", "list", "reminders", "habits", "hush", "find", "undo", "settings", "help")


def grouped(menu: list[tuple[str, str]]) -> Markup:
    """The commands under their groups' headings.

    A command that is in no group comes last, with its own summary, so that a new one is never missing.
    """
    left = dict(menu)
    parts: list[str] = []
    for title, rows in _GROUPS.items():
        parts += ["", bold(title())]
        for names, purpose in rows.items():
            if offered := [f"/{name}" for name in names if left.pop(name, None)]:
                parts.append(f"{' '.join(offered)} – {purpose()}")
    return lines(*parts, *(f"/{name} – {summary}" for name, summary in left.items()))
