"""The routes of this folder."""

from bot.household import asking, errands, favours, groups, lists, members
from bot.turns.routes import Routes

routes = Routes(members.routes, lists.routes, asking.routes, errands.routes, favours.routes, groups.routes)
