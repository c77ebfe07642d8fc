"""The routes of this folder."""

from bot.reminders import acting, agenda, answering, browsing, journal, ringing, settings, travel
from bot.turns.routes import Routes

# The journal comes last, since a change of preferences changes to-dos.
routes = Routes(*(part.routes for part in (agenda, browsing, ringing, acting, answering, travel, settings, journal)))
