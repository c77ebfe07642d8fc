"""The tools of the MCP servers that the owner lists. Nothing is known of what they do, so they count as critical."""

import asyncio
import hashlib
import json
import logging
import re
import time
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

from pydantic import ConfigDict

from actions.errors import Refused
from agents.context import Context
from agents.tools.base import Facts, Risk, Tool
from agents.tools.system.mcp_servers import Server, configured_servers
from agents.tools.system.mcp_sessions import kept_session, short_session
from agents.tools.texts import cut_result
from configuration import Settings
from wording.catalogue import _

if TYPE_CHECKING:
    from mcp.types import Tool as Listed

LIST_SECONDS = 20
CALL_SECONDS = 120
ASK_AGAIN_SECONDS = 300  # after a server failed to list its tools
MAX_TOOLS_A_SERVER = 60
MAX_DESCRIPTION_LENGTH = 500
MAX_ARGUMENTS_LENGTH = 2500  # they must fit on the approval card

log = logging.getLogger(__name__)


def _argument_lines(arguments: dict[str, Any]) -> str:
    return "".join(f"\n{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in arguments.items())


class McpTool(Tool):
    model_config = ConfigDict(extra="allow")  # the server checks the arguments against its own schema

    private_only = True
    errors_quote = True
    verbs = frozenset({"add", "book", "cancel", "create", "delete", "move", "save", "send", "set", "update"})
    server: ClassVar[Server]
    server_name: ClassVar[str]
    listed: ClassVar["Listed"]

    @classmethod
    def model_json_schema(cls, *_given: Any, **_options: Any) -> dict[str, Any]:
        return {"properties": {}, **cls.listed.input_schema, "description": cls.__doc__}

    def risk(self) -> Risk:
        return Risk.CRITICAL

    def acts_outside(self) -> bool:
        return True

    async def reads_outside(self, context: Context) -> bool:
        return True

    async def facts(self, context: Context) -> Facts:
        if len(_argument_lines(self.model_dump())) > MAX_ARGUMENTS_LENGTH:
            raise Refused(_("The arguments may have at most {limit} characters.", limit=MAX_ARGUMENTS_LENGTH))
        return {"tool": self.listed.name, "server": self.server_name}

    def card(self, facts: Facts, context: Context) -> str:
        return _("Use {tool} of {server}", **facts) + _argument_lines(self.model_dump())

    async def run(self, context: Context) -> str:
        async with kept_session(self.server_name, self.server, context.address.user, CALL_SECONDS) as session:
            result = await session.call_tool(self.listed.name, self.model_dump())
        parts = [part.text if part.type == "text" else f"({part.type}, not shown)" for part in result.content]
        text = "\n".join(parts) or json.dumps(result.structured_content or "It returned nothing.")
        text = cut_result(self.server.without_secrets(text))
        if result.is_error:
            raise Refused(text)
        return text


class McpSetup(Tool):
    """Stands in the catalogue while there are no MCP tools, to say why."""

    name = "mcp"
    owner_only = True
    private_only = True

    @classmethod
    def missing(cls, settings: Settings) -> str:
        return mcp_missing(settings) or _("No server in KEEPWORD_MCP_CONFIG has listed a tool. The log says why.")


def mcp_missing(settings: Settings) -> str | None:
    """How to turn MCP on or mend its settings, or None when it is ready."""
    try:
        configured_servers(settings)
    except Refused as error:
        return str(error)
    return None


@dataclass(frozen=True)
class _Listing:
    tools: list[type[Tool]]
    good_until: float


_listings: dict[str, _Listing] = {}


async def mcp_tools(settings: Settings) -> list[type[Tool]]:
    """The tools of all servers, each asked once. One that fails is left out for a while, and the others still work."""
    if mcp_missing(settings):
        return []
    lists = await asyncio.gather(*(_tools_of(name, server) for name, server in configured_servers(settings).items()))
    return [tool for tools in lists for tool in tools]


async def _tools_of(name: str, server: Server) -> list[type[Tool]]:
    key = name + server.model_dump_json()
    if key not in _listings or _listings[key].good_until < time.monotonic():
        try:
            async with short_session(name, server, LIST_SECONDS) as session:
                page = await session.list_tools()
                listed = list(page.tools)
                while page.next_cursor and len(listed) < MAX_TOOLS_A_SERVER:
                    page = await session.list_tools(cursor=page.next_cursor)
                    listed += page.tools
            tools = [_tool_class(name, server, tool) for tool in listed[:MAX_TOOLS_A_SERVER]]
            _listings[key] = _Listing(tools, float("inf"))
        except Refused as error:
            log.warning("%s Its tools are left out for now.", error)
            _listings[key] = _Listing([], time.monotonic() + ASK_AGAIN_SECONDS)
    return _listings[key].tools


def _tool_class(server_name: str, server: Server, listed: "Listed") -> type[Tool]:
    attributes = {
        "__module__": __name__,
        "__doc__": (listed.description or listed.name).strip()[:MAX_DESCRIPTION_LENGTH],
        "name": _function_name(f"mcp_{server_name}_{listed.name}"),
        "group": _function_name(f"mcp_{server_name}"),
        "owner_only": not server.everyone,
        "server": server,
        "server_name": server_name,
        "listed": listed,
    }
    return type(listed.name, (McpTool,), attributes)


def _function_name(name: str) -> str:
    """A tool name that model servers accept, and that still differs for different names."""
    usable = re.sub(r"[^a-zA-Z0-9_-]", "_", name)[:48]
    return name if usable == name else f"{usable[:41]}_{hashlib.sha256(name.encode()).hexdigest()[:6]}"
