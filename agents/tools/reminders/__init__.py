"""Following a reminder through, for the agent and the everyday path alike."""

from agents.tools.base import Tool
from agents.tools.reminders.tools import ChangeReminder, ReminderHistory, TimeSettings, Travel

TOOLS: list[type[Tool]] = [ReminderHistory, ChangeReminder, Travel, TimeSettings]
