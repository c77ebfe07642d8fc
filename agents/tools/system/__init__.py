"""Tools that run on the owner's machine. Those of MCP servers are found at run time: see `mcp.mcp_tools`."""

from agents.tools.base import Tool
from agents.tools.system.shell import Shell

TOOLS: list[type[Tool]] = [Shell]
