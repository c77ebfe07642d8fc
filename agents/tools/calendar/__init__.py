"""The calendar: built in, with subscriptions and the owner's CalDAV account beside it."""

from agents.tools.base import Tool
from agents.tools.calendar.changing import CancelEvent, CreateEvent, MoveEvent
from agents.tools.calendar.looking import ExportCalendar, FreeSlots, ListEvents
from agents.tools.calendar.subscribing import Subscribe, Unsubscribe

TOOLS: list[type[Tool]] = [
    ListEvents,
    FreeSlots,
    CreateEvent,
    MoveEvent,
    CancelEvent,
    Subscribe,
    Unsubscribe,
    ExportCalendar,
]
