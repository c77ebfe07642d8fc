"""The routes of this folder."""

from bot.control import accounts, plans, questions, rules
from bot.turns.routes import Routes

routes = Routes(rules.routes, accounts.routes, plans.routes, questions.routes)
