"""Tools that reach the other people of the household."""

from agents.tools.base import Tool
from agents.tools.household.errands import RemindMember
from agents.tools.household.sharing import ShareList

TOOLS: list[type[Tool]] = [RemindMember, ShareList]
