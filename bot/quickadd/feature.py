"""The routes of this folder."""

from bot.quickadd import acting, fallback
from bot.turns.routes import Routes

routes = Routes(acting.routes, fallback.routes)
