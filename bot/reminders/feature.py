"""The routes of this folder."""

from bot.reminders import acting, agenda, answering, browsing, journal, ringing
from bot.turns.routes import Routes

routes = Routes(agenda.routes, browsing.routes, ringing.routes, acting.routes, answering.routes, journal.routes)
