"""The routes of this folder."""

from bot.chat.api_clients import tokens_command
from bot.turns.routes import Routes

routes = Routes(tokens_command.routes)
