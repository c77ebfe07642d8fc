"""What a request must pass before FastAPI reads it: who sent it, how often, and how much."""

import asyncio
import codecs
import re
import time
from urllib.parse import unquote, urlsplit

from pydantic_core import from_json
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from actions.tokens import hide_secrets
from bot.api.identity import identify, matches_secret
from bot.api.open_requests import OpenRequests
from bot.api.problems import STORE_DOWN, refusal
from bot.api.rates import Rate, Rates
from bot.telegram.gateway import webhook_secret
from bot.turns.app import App
from configuration import Settings
from store.errors import StoreDown

MAX_BODY_BYTES = 1024 * 1024
BODY_SECONDS = 30
MAX_CHANGES_A_MINUTE = 1200
OPEN_PATHS = ("/", "/health", "/docs", "/openapi.json")
# The app's shell and files hold nothing of anyone's, and a browser asks for them without a header.
APP_SHELL = re.compile(r"/app(/|/static/[\w.-]+)?")
FEED = re.compile(r"/feed/[^/]+\.ics")  # its route checks the token in the path
HOOK, LOCATION = re.compile(r"/hooks/[^/]+"), re.compile(r"/owntracks/[^/]+")  # likewise
# There is nothing here. An MCP client that was refused looks for OAuth, and would report a 401 as a fault of that.
DISCOVERY = "/.well-known/"
SIGN_IN_PATH = "/app/session"
WEBHOOK_PATH = "/telegram"
SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"


class Guard:
    """Middleware that checks a request's credential, rate and body before FastAPI sees it."""

    def __init__(self, app: ASGIApp, keepword: App) -> None:
        self._api, self._keepword, self._settings = app, keepword, keepword.settings
        self._rates, self._watched = Rates(), OpenRequests(app, keepword)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        try:
            if self._is_from_telegram(request):
                _check_secret(request, self._settings)
                scope["path"] = WEBHOOK_PATH
            elif (request.method, scope["path"]) == ("POST", SIGN_IN_PATH):
                self._check_rate(None)
            elif not _is_open(request):
                await self._admit(request)
            # What a webhook's caller sends along is never read.
            if request.method in ("POST", "PUT", "PATCH") and not HOOK.fullmatch(scope["path"]):
                receive = _replaying(await _json_body(request), receive)
                # curl and phone shortcuts label JSON as a form unless they are told otherwise.
                MutableHeaders(scope=scope)["content-type"] = "application/json"
        except HTTPException as refused:
            await refusal(refused.status_code, refused.detail, dict(refused.headers or {}))(scope, receive, send)
        except StoreDown:
            await refusal(503, STORE_DOWN, {"Retry-After": "5"})(scope, receive, send)
        except ClientDisconnect:
            return
        else:
            may_stay_open = hasattr(request.state, "identity") and (request.method == "GET" or scope["path"] == "/mcp")
            await (self._watched if may_stay_open else self._api)(scope, receive, send)

    def _is_from_telegram(self, request: Request) -> bool:
        """Whether the request is for the Telegram webhook.

        Its secret header counts as well as its path, since a proxy may have changed the path.
        """
        if not self._settings.webhook_url or request.method != "POST":
            return False
        registered = unquote(urlsplit(self._settings.webhook_url).path) or "/"
        return SECRET_HEADER in request.headers or request.scope["path"] in (registered, WEBHOOK_PATH)

    async def _admit(self, request: Request) -> None:
        request.state.identity = identity = await identify(self._keepword, request.headers.get("authorization", ""))
        # MCP reads by POST too, so its server checks each tool call itself.
        if request.method not in ("GET", "HEAD") and request.scope["path"] != "/mcp":
            if identity.read_only:
                raise HTTPException(403, "This token can only read.")
            self._check_rate(identity.address.user)

    def _check_rate(self, user: int | None) -> None:
        """Counts a change against the member's allowance. Those who have yet to sign in share one allowance."""
        self._rates.spend(user, time.monotonic(), Rate(MAX_CHANGES_A_MINUTE, 60, "changes in a minute"))


def _is_open(request: Request) -> bool:
    """Whether the request needs no Authorization header."""
    path = request.scope["path"]
    if HOOK.fullmatch(path) or LOCATION.fullmatch(path):
        return True
    return request.method in ("GET", "HEAD") and (
        path in OPEN_PATHS or path.startswith(DISCOVERY) or bool(APP_SHELL.fullmatch(path) or FEED.fullmatch(path))
    )


def _check_secret(request: Request, settings: Settings) -> None:
    if not matches_secret(request.headers.get(SECRET_HEADER, ""), webhook_secret(settings)):
        raise HTTPException(403, f"The header {SECRET_HEADER} is missing or wrong.")


async def _json_body(request: Request) -> bytes:
    body = (await _bounded_body(request)).removeprefix(codecs.BOM_UTF8)
    try:
        # Stricter than the parser in FastAPI, which takes NaN and half characters, and recurses without a limit.
        from_json(body or b"null", allow_inf_nan=False)
    except ValueError as error:
        is_deep = "recursion" in str(error)
        detail = "The body is nested more than 200 levels deep." if is_deep else f"The body is not UTF-8 JSON: {error}."
        raise HTTPException(400, detail) from None
    return hide_secrets(body.decode()).encode()  # or a token's secret in a to-do would reach the chat and the model


async def _bounded_body(request: Request) -> bytes:
    too_large = HTTPException(413, f"The body is larger than {MAX_BODY_BYTES:,} bytes.")
    if int(request.headers.get("content-length", 0)) > MAX_BODY_BYTES:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > MAX_BODY_BYTES:
                    raise too_large
    except TimeoutError:
        raise HTTPException(408, f"The body did not arrive within {BODY_SECONDS} seconds.") from None
    return bytes(body)


def _replaying(body: bytes, receive: Receive) -> Receive:
    """A `receive` that gives the application the body which the guard has already read."""
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay
