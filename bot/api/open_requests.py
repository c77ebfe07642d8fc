"""Requests that stay open, as event streams and waits for an approval do. They end when their credential does."""

import asyncio
from collections import Counter
from contextlib import suppress

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bot.api.identity import identify
from bot.api.problems import refusal
from bot.turns.app import App
from store.errors import StoreDown
from store.withdrawals import REVOKED_TOPIC

MAX_STREAMS = 32  # of one member


class OpenRequests:
    """Middleware that cuts a request off when its credential is revoked, and limits each member's event streams."""

    def __init__(self, api: ASGIApp, keepword: App) -> None:
        self._api, self._keepword = api, keepword
        self._streams = Counter[int]()  # by member

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Answers a request that the guard has admitted."""
        user, authorization = scope["state"]["identity"].address.user, Headers(scope=scope)["authorization"]
        has_started = is_stream = is_over = False
        checks: set[asyncio.Task[None]] = set()
        refused: HTTPException | None = None

        def cut(why: HTTPException) -> None:
            nonlocal refused
            if refused is None:
                refused = why
                cutoff.reschedule(0)

        async def check() -> None:
            try:
                with suppress(StoreDown):  # without Redis there is nothing new to tell
                    await identify(self._keepword, authorization)
            except HTTPException as why:
                cut(why)

        async def checked_send(message: Message) -> None:
            nonlocal has_started, is_stream, is_over
            if is_stream:  # a signal can be lost or late, so each event is checked too
                await check()
            elif Headers(raw=message.get("headers", [])).get("content-type", "").startswith("text/event-stream"):
                is_stream = True
                self._streams[user] += 1
                if self._streams[user] > MAX_STREAMS:
                    why = f"A member can have {MAX_STREAMS} event streams open. Close one first."
                    cut(HTTPException(429, why, {"Retry-After": "30", "Connection": "close"}))
            if refused is None:
                has_started, is_over = True, "body" in message and not message.get("more_body")
                await send(message)

        try:
            async with asyncio.timeout(None) as cutoff:
                with self._keepword.signals.on(REVOKED_TOPIC, lambda _: checks.add(asyncio.create_task(check()))):
                    await self._api(scope, receive, checked_send)
        except TimeoutError:
            if refused is None:
                raise
        finally:
            self._streams[user] -= is_stream
            for task in checks:
                task.cancel()
        if refused and not has_started:
            await refusal(refused.status_code, refused.detail, dict(refused.headers or {}))(scope, receive, send)
        elif refused and not is_over:
            await send({"type": "http.response.body"})
