"""The routes of this folder."""

from bot.turns.routes import Routes

routes = Routes()
