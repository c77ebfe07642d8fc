"""The ways in and out: command line, Telegram, turns, cards, reminders, the HTTP API, import and export."""
