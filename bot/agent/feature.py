"""The routes of this folder."""

from bot.agent import approvals, conversation, loading, stopping
from bot.turns.routes import Routes

routes = Routes(conversation.routes, approvals.routes, stopping.routes, loading.routes)
