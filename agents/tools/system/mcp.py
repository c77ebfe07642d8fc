"""The tools of the MCP servers that the owner lists. Nothing is known of what they do, so they count as critical."""

import asyncio
import hashlib
import importlib
import importlib.util
import json
import logging
import re
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from agents.context import Context
from agents.tools.base import Risk, Tool, ToolError, Unclear
from agents.tools.texts import clip
from configuration import MIN_SECRET_LENGTH, Settings

if TYPE_CHECKING:
    from mcp import ClientSession
    from mcp.types import Tool as Listed

LIST_SECONDS = 20
CALL_SECONDS = 120
ASK_AGAIN_SECONDS = 300  # after a server failed to list its tools
MAX_TOOLS_A_SERVER = 60
MAX_DESCRIPTION_LENGTH = 500
MAX_ARGUMENTS_LENGTH = 2500  # they must fit on the approval card

log = logging.getLogger(__name__)


class Server(BaseModel):
    """An entry of `mcpServers`, as other MCP clients write it."""

    command: str = ""
    args: list[str] = []
    env: dict[str, str] = Field({}, repr=False)
    url: str = Field("", repr=False)
    headers: dict[str, str] = Field({}, repr=False)
    type: str = ""
    disabled: bool = False
    everyone: bool = False  # members besides the owner may use it

    @model_validator(mode="after")
    def _is_reachable(self) -> Self:
        if bool(self.command) == bool(self.url):
            raise ValueError("needs either command or url")
        return self

    def connection(self) -> Any:
        if self.command:
            return {"transport": "stdio", "command": self.command, "args": self.args, "env": self.env}
        return {
            "transport": "sse" if self.type == "sse" else "streamable_http",
            "url": self.url,
            "headers": self.headers,
        }

    def without_secrets(self, text: str) -> str:
        keys = [value for name, value in self.env.items() if re.search("key|token|secret|pass", name, re.IGNORECASE)]
        for secret in [*keys, *(value.rpartition(" ")[2] for value in self.headers.values())]:
            text = text.replace(secret, "[hidden]") if len(secret) >= MIN_SECRET_LENGTH else text
        return text


class _Config(BaseModel):
    servers: dict[str, Server] = Field(alias="mcpServers")


class McpTool(Tool):
    model_config = ConfigDict(extra="allow")  # the server checks the arguments against its own schema

    private_only = True
    errors_quote = True
    verbs = frozenset({"add", "book", "cancel", "create", "delete", "move", "save", "send", "set", "update"})
    server: ClassVar[Server]
    server_name: ClassVar[str]
    listed: ClassVar["Listed"]

    @classmethod
    def model_json_schema(cls, *_: Any, **__: Any) -> dict[str, Any]:
        return {"properties": {}, **cls.listed.inputSchema, "description": cls.__doc__}

    def risk(self) -> Risk:
        return Risk.CRITICAL

    def acts_outside(self) -> bool:
        return True

    async def reads_outside(self, context: Context) -> bool:
        return True

    async def preview(self, context: Context) -> str:
        details = "".join(
            f"\n{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in self.model_dump().items()
        )
        if len(details) > MAX_ARGUMENTS_LENGTH:
            raise ToolError(f"The arguments may have at most {MAX_ARGUMENTS_LENGTH} characters.")
        return f"Use {self.listed.name} of {self.server_name}{details}"

    async def run(self, context: Context) -> str:
        async with _session(self.server_name, self.server, CALL_SECONDS) as session:
            result = await session.call_tool(self.listed.name, self.model_dump())
        parts = [part.text if part.type == "text" else f"({part.type}, not shown)" for part in result.content]
        text = "\n".join(parts) or json.dumps(result.structuredContent or "It returned nothing.")
        text = clip(self.server.without_secrets(text))
        if result.isError:
            raise ToolError(text)
        return text


class McpSetup(Tool):
    """Stands in the catalogue while there are no MCP tools, to say why."""

    name = "mcp"
    owner_only = True
    private_only = True

    @classmethod
    def missing(cls, settings: Settings) -> str:
        return mcp_missing(settings) or "No server in KEEPWORD_MCP_CONFIG has listed a tool. The log says why."


def mcp_missing(settings: Settings) -> str | None:
    """How to turn MCP on or mend its settings, or None when it is ready."""
    try:
        _servers(settings)
    except ToolError as error:
        return str(error)
    return None


@dataclass(frozen=True)
class _Listing:
    tools: list[type[Tool]]
    good_until: float


_listings: dict[str, _Listing] = {}


async def mcp_tools(settings: Settings) -> list[type[Tool]]:
    """Each server is asked once. One that fails is left out for a while, and the others still work."""
    if mcp_missing(settings):
        return []
    lists = await asyncio.gather(*(_tools_of(name, server) for name, server in _servers(settings).items()))
    return [tool for tools in lists for tool in tools]


def _servers(settings: Settings) -> dict[str, Server]:
    if settings.mcp_config is None:
        raise ToolError("Install keepword[mcp], and set KEEPWORD_MCP_CONFIG to a JSON file that lists mcpServers.")
    if importlib.util.find_spec("langchain_mcp_adapters") is None:
        raise ToolError("Install keepword[mcp].")
    try:
        config = _Config.model_validate_json(settings.mcp_config.read_bytes().removeprefix(b"\xef\xbb\xbf"))
    except OSError as error:
        raise ToolError(f"The file in KEEPWORD_MCP_CONFIG cannot be read: {error.strerror}.") from None
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(map(str, problem["loc"])) or "the file"
        raise ToolError(f"Mend KEEPWORD_MCP_CONFIG: {place}: {problem['msg']}.") from None
    return {name: server for name, server in config.servers.items() if not server.disabled}


async def _tools_of(name: str, server: Server) -> list[type[Tool]]:
    key = name + server.model_dump_json()
    if key not in _listings or _listings[key].good_until < time.monotonic():
        try:
            async with _session(name, server, LIST_SECONDS) as session:
                page = await session.list_tools()
                listed = list(page.tools)
                while page.nextCursor and len(listed) < MAX_TOOLS_A_SERVER:
                    page = await session.list_tools(page.nextCursor)
                    listed += page.tools
            tools = [_tool_class(name, server, tool) for tool in listed[:MAX_TOOLS_A_SERVER]]
            _listings[key] = _Listing(tools, float("inf"))
        except ToolError as error:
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
    """Within what model servers accept, and still different for different names."""
    usable = re.sub(r"[^a-zA-Z0-9_-]", "_", name)[:48]
    return name if usable == name else f"{usable[:41]}_{hashlib.sha256(name.encode()).hexdigest()[:6]}"


@asynccontextmanager
async def _session(name: str, server: Server, seconds: float) -> AsyncIterator["ClientSession"]:
    adapters = await asyncio.to_thread(importlib.import_module, "langchain_mcp_adapters.client")
    failure = ToolError
    try:
        async with asyncio.timeout(seconds):
            async with adapters.MultiServerMCPClient({name: server.connection()}).session(name) as session:
                failure = Unclear  # from here on a call may have arrived
                yield session
    except TimeoutError:
        raise failure(f"The MCP server {name} did not answer within {seconds} seconds.") from None
    except Exception as error:  # the transports raise nested groups of anything, and their text may hold a secret
        cause: BaseException = error
        while isinstance(cause, BaseExceptionGroup):
            cause = cause.exceptions[0]
        raise failure(f"The MCP server {name} failed ({type(cause).__name__}).") from None
