"""The routes of this folder."""

from bot.jobs import listing, routines, serving, starting, steering, telling
from bot.turns.routes import Routes

routes = Routes(starting.routes, listing.routes, steering.routes, routines.routes, telling.routes, serving.routes)
