"""The routes of this folder."""

from bot.phone import edits, reading
from bot.turns.routes import Routes

routes = Routes(edits.routes, reading.routes)
