"""The routes of this folder."""

from bot.calendar import receipts, showing
from bot.turns.routes import Routes

routes = Routes(showing.routes, receipts.routes)
