"""The routes of this folder."""

from bot.reminders import ringing
from bot.turns.routes import Routes

routes = Routes(ringing.routes)
