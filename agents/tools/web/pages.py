"""The readable text of whatever an address answers with."""

import re
from dataclasses import dataclass

from actions.errors import Refused
from actions.http.client import MAX_BYTES, Reply, fetch
from agents.tools.process import run_isolated
from configuration import Settings
from wording.catalogue import _

MAX_TITLE_LENGTH = 200
_BINARY_TYPES = ("image/", "audio/", "video/", "font/", "application/zip", "application/gzip")


@dataclass(frozen=True)
class Page:
    url: str  # after redirects
    title: str
    text: str


async def read_page(settings: Settings, url: str) -> Page:
    """Fetches an address as text. Raises `Refused` for one that is refused, fails or holds no text."""
    return await page_of((await fetch(settings, url)).checked())


def is_html(reply: Reply) -> bool:
    start = reply.content[:1024].removeprefix(b"\xef\xbb\xbf").lstrip().lower()
    if "html" in reply.media_type:
        return not start.startswith((b"{", b"["))  # many small APIs label their JSON as HTML
    return not reply.media_type and start.startswith((b"<!doctype html", b"<html"))


def text_of(reply: Reply) -> str | None:
    return None if reply.media_type.startswith(_BINARY_TYPES) else reply.text


async def page_of(reply: Reply) -> Page:
    if reply.content.startswith(b"%PDF-"):
        found = await run_isolated("pdf", reply.url, reply.content, keep_bytes=MAX_BYTES)
    elif (text := text_of(reply)) is None:
        if re.fullmatch(r"\w{1,12}/\w{1,12}", reply.media_type):
            why = _("That is not text but {media_type}.", media_type=reply.media_type)
        else:
            why = _("That is not text but a file.")
        raise Refused(why, advice="It can be saved with save_to.")
    elif is_html(reply):
        found = await run_isolated("html", reply.url, text.encode(errors="replace"), keep_bytes=MAX_BYTES)
    else:
        found = f"\n{text}"
    title, _break, body = found.partition("\n")
    if not body.strip():
        raise Refused(
            _("{name} answered with no readable text. The page may be empty or need a browser.", name=reply.name)
        )
    return Page(reply.url, title[:MAX_TITLE_LENGTH], body.strip())
