"""Sessions with MCP servers. One outlives its call, since a server such as a browser keeps state between calls."""

import asyncio
import importlib
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import TYPE_CHECKING, Any

from actions.errors import Refused, Unclear
from agents.tools.system.mcp_servers import Server
from wording.catalogue import _

if TYPE_CHECKING:
    from mcp import Client

IDLE_SECONDS = 1800
CHECK_SECONDS = 10


class _Session:
    """A connection to one server. A task of its own holds it, because the SDK must be entered and left in one task."""

    def __init__(self, server: Server) -> None:
        self.client: asyncio.Future[Client] = asyncio.get_running_loop().create_future()
        self.used = asyncio.Event()
        self.holder = asyncio.create_task(self._hold(server))

    async def _hold(self, server: Server) -> None:
        try:
            async with _connect(server) as client:
                self.client.set_result(client)
                with suppress(TimeoutError):
                    while True:
                        async with asyncio.timeout(IDLE_SECONDS):  # `wait_for` can swallow a cancellation
                            await self.used.wait()
                        self.used.clear()
        except Exception as error:  # the transports raise nested groups of anything
            if not self.client.done():
                self.client.set_exception(error)

    async def answers(self) -> bool:
        """Whether the server is alive. Asked before a call, so that one that died idle leaves no outcome unknown."""
        if self.holder.done():
            return False
        self.used.set()
        try:
            async with asyncio.timeout(CHECK_SECONDS):
                await (await asyncio.shield(self.client)).list_tools()
        except Exception:
            return False
        return True

    async def close(self) -> None:
        self.holder.cancel()
        await asyncio.wait([self.holder])


_kept: dict[tuple[int, str, str], _Session] = {}
_turns: dict[tuple[int, str, str], asyncio.Lock] = {}


@asynccontextmanager
async def kept_session(name: str, server: Server, person: int, seconds: float) -> AsyncIterator["Client"]:
    """Lends a person's lasting session with a server, to one call at a time.

    Each person has their own, so that nobody sees the page that another left open.
    """
    key = person, name, server.model_dump_json()
    async with _turns.setdefault(key, asyncio.Lock()):
        if key in _kept and not await _kept[key].answers():
            await _kept.pop(key).close()
        if key not in _kept:
            _kept[key] = _Session(server)
        async with _within(name, _kept[key], seconds) as client:
            yield client


@asynccontextmanager
async def short_session(name: str, server: Server, seconds: float) -> AsyncIterator["Client"]:
    session = _Session(server)
    try:
        async with _within(name, session, seconds) as client:
            yield client
    finally:
        await session.close()


async def close_sessions() -> None:
    sessions = list(_kept.values())
    _kept.clear()
    _turns.clear()
    await asyncio.gather(*(session.close() for session in sessions))


@asynccontextmanager
async def _within(name: str, session: _Session, seconds: float) -> AsyncIterator["Client"]:
    failure = Refused
    try:
        async with asyncio.timeout(seconds):
            client = await asyncio.shield(session.client)
            failure = Unclear  # from here on a call may have arrived
            yield client
    except TimeoutError:
        text = _("The MCP server {name} did not answer within {seconds} seconds.", name=name, seconds=seconds)
        raise failure(text) from None
    except Exception as error:  # its text may hold a secret
        cause: BaseException = error
        while isinstance(cause, BaseExceptionGroup):
            cause = cause.exceptions[0]
        raise failure(_("The MCP server {name} failed ({error}).", name=name, error=type(cause).__name__)) from None


@asynccontextmanager
async def _connect(server: Server) -> AsyncIterator["Client"]:
    await asyncio.to_thread(importlib.import_module, "mcp")  # it takes most of a second
    import httpx2
    from mcp import Client, StdioServerParameters
    from mcp.client.sse import sse_client
    from mcp.client.streamable_http import streamable_http_client

    async with AsyncExitStack() as stack:
        transport: Any
        if server.command:
            transport = StdioServerParameters(command=server.command, args=server.args, env=server.env)
        elif server.type == "sse":
            transport = sse_client(server.url, server.headers, sse_read_timeout=IDLE_SECONDS)
        else:
            http = httpx2.AsyncClient(headers=server.headers, timeout=IDLE_SECONDS)  # each call has its own limit
            transport = streamable_http_client(server.url, http_client=await stack.enter_async_context(http))
        yield await stack.enter_async_context(Client(transport, cache=None))
