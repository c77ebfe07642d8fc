"""The routes of this folder."""

from bot.memory import files, forgetting, listing, questions, receipts, remembered
from bot.turns.routes import Routes

routes = Routes(listing.routes, receipts.routes, remembered.routes, questions.routes, forgetting.routes, files.routes)
