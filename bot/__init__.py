"""The ways in and out: command line, Telegram, turns, cards, reminders, the HTTP API, import and export."""

import sys

# httpx imports its own command line, and rich, click and pygments with it, unless that import fails.
sys.modules.setdefault("httpx._main", None)  # type: ignore[arg-type]
