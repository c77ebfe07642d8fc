"""The connection to the Bot API."""

import asyncio
import os
import ssl
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Any, Self, TypeVar

import httpx
from telegram import Bot, User
from telegram.error import BadRequest, InvalidToken, NetworkError, RetryAfter, TelegramError

from bot.cards import telegram as cards
from bot.telegram.contact import ConnectionHealth
from bot.telegram.flood import FloodGuard
from bot.telegram.outage import Outage
from bot.telegram.request import ForeignAnswer, VerifiedRequest
from bot.turns.app import App
from bot.turns.messenger import DownloadError
from configuration import Settings
from store.queues.messages import Attachment
from store.record import Address

T = TypeVar("T")

MEGABYTE = 1024 * 1024
MAX_DOWNLOAD_BYTES = 20 * MEGABYTE
DOWNLOAD_ATTEMPTS = 3
ATTEMPTS_AT_A_PROXY = 16  # half a minute, for which the chat waits
PAUSE_STEP_SECONDS = 0.25
MAX_CONNECTIONS = 40
REPLY_SECONDS = 20
PROBE_SECONDS = 3
TRANSFER_SECONDS = 120
KEEP_ALIVE_SECONDS = 50  # a new TLS connection costs more than the rest of a reply
LONGEST_BACKOFF_SECONDS = 10
ALBUMS_REMEMBERED = 100
UPDATE_KINDS = (
    "message",
    "edited_message",
    "callback_query",
    "my_chat_member",
    "stopped_message_generation",
    "message_reaction",
    "business_connection",
    "business_message",
)
_too_big = partial(cards.TOO_BIG, megabytes=MAX_DOWNLOAD_BYTES // MEGABYTE)


class _Bot(Bot):
    async def get_raw_updates(self, offset: int | None, seconds: int) -> list[dict[str, Any]]:
        """Polls for updates as plain JSON. `get_updates` fails a whole batch when one does not fit its classes."""
        fields = {"offset": offset, "timeout": seconds, "allowed_updates": UPDATE_KINDS}
        return list(await self._post("getUpdates", fields, read_timeout=seconds + REPLY_SECONDS))

    async def send_blocks(self, chat: int, blocks: list[dict[str, Any]], **fields: Any) -> int:
        """Sends a rich message, which the library does not know yet, and returns its id."""
        message = {"blocks": blocks, "skip_entity_detection": True}  # or an address in the text would become a link
        try:
            sent = await self._post("sendRichMessage", {"chat_id": chat, "rich_message": message, **fields})
        except InvalidToken as error:  # the library's word for any 404, which is how an older server answers
            raise BadRequest(error.message) from None
        return int(sent["message_id"])


class Client:
    """The Bot API's client, with what this process remembers of floods, outages and albums."""

    def __init__(self, settings: Settings) -> None:
        assert settings.telegram_bot_token is not None
        os.environ.setdefault("PTB_TIMEDELTA", "true")  # without it, every flood wait gives a deprecation warning
        token, url = settings.telegram_bot_token.get_secret_value(), settings.telegram_api_url
        self.contact = ConnectionHealth()
        self._request = VerifiedRequest(
            self.contact.note_outcome,
            read_timeout=REPLY_SECONDS,
            write_timeout=REPLY_SECONDS,
            media_write_timeout=TRANSFER_SECONDS,
            pool_timeout=None,
            httpx_kwargs={
                "limits": httpx.Limits(max_connections=MAX_CONNECTIONS, keepalive_expiry=KEEP_ALIVE_SECONDS),
                # A Bot API server on plain HTTP has no use for the certificates, which are slow to load.
                "verify": url.startswith("https") or ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
            },
        )
        self.bot = _Bot(token, f"{url}/bot", f"{url}/file/bot", self._request, self._request)
        self.id = int(token.partition(":")[0])
        self.flood = FloodGuard()
        self.outage = Outage()
        self.albums_for_us: deque[str] = deque(maxlen=ALBUMS_REMEMBERED)
        self.pastes_for_us: deque[tuple[Address, datetime]] = deque(maxlen=ALBUMS_REMEMBERED)
        self.strange_connections: deque[str] = deque(maxlen=ALBUMS_REMEMBERED)  # of chats that are no member's
        self._me: User | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._request.shutdown()

    async def username(self) -> str:
        return (await self._get_me()).username or ""

    async def hears_mentions(self) -> bool:
        """Whether privacy mode is off, so that the bot sees every message in a group."""
        self._me = None  # the owner may have switched privacy mode since
        return bool((await self._get_me()).can_read_all_group_messages)

    async def _get_me(self) -> User:
        self._me = self._me or await _past_pages(self.bot.get_me)
        return self._me

    async def is_reachable(self) -> bool:
        """Whether Telegram answers the smallest of requests just now."""
        try:
            await self.bot.get_me(read_timeout=PROBE_SECONDS, connect_timeout=PROBE_SECONDS)
        except TelegramError:
            return False
        return True

    async def download(self, attachment: Attachment) -> bytes:
        if attachment.size > MAX_DOWNLOAD_BYTES:
            raise DownloadError(_too_big(), lasting=True)
        for attempt in range(DOWNLOAD_ATTEMPTS):
            await asyncio.sleep(attempt * PAUSE_STEP_SECONDS)
            try:
                return await _past_pages(partial(self._fetch, attachment.file_id))
            except BadRequest as error:
                cause = _too_big() if "too big" in error.message else cards.FILE_GONE()
                raise DownloadError(cause, lasting=True) from None
            except ForeignAnswer:
                break
            except (NetworkError, RetryAfter):
                continue
            except TelegramError:
                break
        raise DownloadError(cards.DOWNLOAD_FAILED(), lasting=False)

    async def _fetch(self, file_id: str) -> bytes:
        file = await self.bot.get_file(file_id)
        if (file.file_size or 0) > MAX_DOWNLOAD_BYTES:
            raise DownloadError(_too_big(), lasting=True)
        # Not `download_as_bytearray`, which reads this machine's disk when the path happens to exist there.
        path = (file.file_path or "").removeprefix(self.bot.base_file_url).lstrip("/")
        content = await self._request.retrieve(f"{self.bot.base_file_url}/{path}", read_timeout=TRANSFER_SECONDS)
        if file.file_size and len(content) != file.file_size:  # a page in the file's place
            raise ForeignAnswer(httpx.codes.OK)
        return content


async def _past_pages(request: Callable[[], Awaitable[T]]) -> T:
    """Makes a request that a turn waits for, and tries it again for a while if a proxy answers in Telegram's place."""
    for attempt in range(1, ATTEMPTS_AT_A_PROXY):
        with suppress(ForeignAnswer):
            return await request()
        await asyncio.sleep(attempt * PAUSE_STEP_SECONDS)
    return await request()


def seconds_asked(error: RetryAfter) -> float:
    """How long Telegram's flood control asks the bot to wait."""
    wait = error.retry_after
    return wait if isinstance(wait, int) else wait.total_seconds()


def backoff(failures: int) -> float:
    """Seconds to wait after this many failures in a row."""
    return float(min(0.1 * 2 ** min(failures, 10), LONGEST_BACKOFF_SECONDS))


def client_of(app: App) -> Client:
    assert isinstance(app.telegram, Client)
    return app.telegram
