"""What tools are called on cards."""

from wording.catalogue import N_, _
from wording.text import clip

_TITLES = {
    "ask_user": N_("Ask user"),
    "book_appointment": N_("Book appointment"),
    "booking_slots": N_("Booking slots"),
    "block_day": N_("Block time"),
    "plan_day": N_("Plan the day"),
    "spread_overdue": N_("Spread them out"),
    "move_day": N_("Move a day"),
    "hush": N_("🔕 Do not disturb"),
    "habits": N_("🔁 Habits"),
    "weekly_goal": N_("🎯 Goal"),
    "at_place": N_("Remind at a place"),
    "on_weather": N_("Remind on weather"),
    "on_reply": N_("Remind on a reply"),
    "on_webhook": N_("Remind on a webhook"),
    "drop_trigger": N_("Stop waiting"),
    "calculator": N_("Calculator"),
    "asked_of_others": N_("Asked of others"),
    "calendar_alerts": N_("Calendar alerts"),
    "share_event": N_("Share event"),
    "cancel_booking": N_("Cancel booking"),
    "cancel_event": N_("Cancel event"),
    "change_reminder": N_("Change reminder"),
    "change_todos": N_("Change to-dos"),
    "guide": N_("Guide"),
    "undo": N_("Undo"),
    "hand_over": N_("Hand over"),
    "take_turns": N_("Take turns"),
    "create_event": N_("Create event"),
    "delete_file": N_("Delete file"),
    "delete_reports": N_("Delete reports"),
    "edit_event": N_("Edit event"),
    "export_calendar": N_("Export calendar"),
    "fetch_url": N_("Fetch URL"),
    "free_slots": N_("Free slots"),
    "hold_appointment": N_("Hold appointment"),
    "http_request": N_("HTTP request"),
    "json_query": N_("JSON query"),
    "list_events": N_("List events"),
    "list_files": N_("List files"),
    "list_jobs": N_("List jobs"),
    "more_tools": N_("More tools"),
    "move_event": N_("Move event"),
    "my_bookings": N_("My bookings"),
    "plan": N_("Plan"),
    "read_file": N_("Read file"),
    "read_report": N_("Read report"),
    "recall": N_("Recall"),
    "remind_member": N_("Remind member"),
    "reminder_history": N_("Reminder history"),
    "run_python": N_("Run Python"),
    "save_provider": N_("Save provider"),
    "send_file": N_("Send file"),
    "share_list": N_("Share list"),
    "shell": N_("Shell"),
    "start_job": N_("Start job"),
    "stop_job": N_("Stop job"),
    "subscribe_calendar": N_("Subscribe calendar"),
    "text_statistics": N_("Text statistics"),
    "time_settings": N_("Time settings"),
    "travel": N_("Travel"),
    "unsubscribe_calendar": N_("Unsubscribe calendar"),
    "weather": N_("Weather"),
    "web_search": N_("Web search"),
    "write_file": N_("Write file"),
}
_FAMILIES = {
    family.english: family
    for family in (
        N_("App"),
        N_("Booking"),
        N_("Calendar"),
        N_("Compute"),
        N_("Day"),
        N_("Files"),
        N_("Household"),
        N_("Jobs"),
        N_("Recall"),
        N_("Reminders"),
        N_("System"),
        N_("Triggers"),
        N_("Web"),
    )
} | {"Todos": N_("To-dos")}
_SPELLINGS = {"url": "URL", "http": "HTTP", "json": "JSON", "mcp": "MCP", "python": "Python"}


def tool_title(name: str) -> str:
    """A tool's name as cards show it. An MCP server's tool goes by its own name."""
    if name in _TITLES:
        return _TITLES[name]()
    if name[:1].isupper():
        return _("Change memory")
    title = " ".join(_SPELLINGS.get(word, word) for word in name.replace("_", " ").split())
    return clip(title[:1].upper() + title[1:], 60)


def family_title(family: str) -> str:
    return _FAMILIES[family]() if family in _FAMILIES else family
