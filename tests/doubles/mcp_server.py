"""A real MCP server, run as a script."""

import os

from mcp.server.fastmcp import FastMCP

server = FastMCP("lamps", log_level="CRITICAL")


@server.tool()
def switch(name: str, brightness: int = 100) -> str:
    """Switch a lamp on."""
    if name == "cellar":
        raise ValueError(f"The hub refused the key {os.environ['HUB_KEY']}")
    return f"{name} is on at {brightness}%. Model key seen: {'OPENAI_API_KEY' in os.environ}"


if __name__ == "__main__":
    server.run()
