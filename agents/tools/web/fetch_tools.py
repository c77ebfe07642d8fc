"""Reading an address, and calling one with any method."""

import json
import re
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, field_validator

from actions.errors import NotSent, Refused, Unclear
from actions.files import write_file
from actions.http.addresses import parse_url
from actions.http.client import PASSING_STATUSES, Reply, fetch
from agents.context import Context
from agents.tools.base import Facts, Risk, Tool
from agents.tools.texts import MAX_RESULT_CHARACTERS, cut_result
from agents.tools.web.pages import Page, is_html, page_of, text_of
from wording.catalogue import _

SAVED_EXCERPT_LENGTH = 1500
# A request must fit on its approval card, which shows all of it.
MAX_BODY_LENGTH = 2500
MAX_HEADERS = 20
_FRAMING_HEADERS = frozenset({"host", "content-length", "transfer-encoding", "connection", "upgrade"})
_SHOWN_HEADERS = ("content-type", "location", "link", "allow", "last-modified", "retry-after")


class FetchUrl(Tool):
    """Read a web page, PDF or API."""

    name = "fetch_url"
    verbs = frozenset({"fetch"})
    url: str
    save_to: str = Field("", description="File to save all of it in")
    start: int = Field(0, ge=0)

    def risk(self) -> Risk:
        return Risk.MODERATE if self.save_to else Risk.SAFE

    def claims(self) -> frozenset[str]:
        return self.verbs | {"save"} if self.save_to else self.verbs

    async def reads_outside(self, context: Context) -> bool:
        return True

    def visits(self) -> str:
        return self.url

    def source_text(self, result: str) -> str:
        """The result without the file's name or the address's fragment on its first line, which the model chose."""
        first, _break, rest = result.partition("\n")
        return rest if self.save_to else re.sub(r"#\S*", "", first) + f"\n{rest}"

    def card(self, facts: Facts, context: Context) -> str:
        if self.save_to:
            return _("Open {address}\nand save it as {path}", address=parse_url(self.url), path=self.save_to)
        return _("Open {address}", address=parse_url(self.url))

    async def run(self, context: Context) -> str:
        reply = (await fetch(context.settings, self.url)).checked()
        return await self._save(context, reply) if self.save_to else self._part(await page_of(reply))

    async def _save(self, context: Context, reply: Reply) -> str:
        name, content, text = self.save_to.strip().lower(), reply.content, text_of(reply)
        if not content:
            raise Refused(_("{name} answered with nothing, so nothing was saved.", name=reply.name))
        if content.startswith(b"%PDF-"):
            wants_text, text = name.endswith((".txt", ".md")), None
        else:
            wants_text = is_html(reply) and not name.endswith((".html", ".htm"))
        if wants_text:
            text = (await page_of(reply)).text
            content = text.encode()
        path = (await write_file(context, self.save_to, content, outside=True)).id
        excerpt = f"\n{cut_result(text, SAVED_EXCERPT_LENGTH)}" if text else ""
        return f"Saved all {len(content)} bytes to {path}.{excerpt}"

    def _part(self, page: Page) -> str:
        if self.start >= len(page.text):
            raise Refused(_("The text has only {count} characters.", count=len(page.text)))
        end = self.start + MAX_RESULT_CHARACTERS
        rest = f"\n[{len(page.text) - end} more characters: use start={end}, or save_to for all of it.]"
        heading = f"{page.title} {page.url}".strip()
        return f"{heading}\n{page.text[self.start : end]}{rest if end < len(page.text) else ''}"


class HttpRequest(Tool):
    """Call an HTTP API."""

    name = "http_request"
    group = "http"
    verbs = frozenset({"fetch"})
    errors_quote = True
    method: Annotated[
        Literal["GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE"],
        BeforeValidator(lambda method: str(method).strip().upper()),
    ]
    url: str
    headers: dict[str, str] = Field({}, max_length=MAX_HEADERS)
    body: str = Field("", max_length=MAX_BODY_LENGTH)

    @field_validator("body", mode="before")
    @classmethod
    def _as_text(cls, body: object) -> object:
        return json.dumps(body, ensure_ascii=False) if isinstance(body, dict | list) else body

    @field_validator("headers")
    @classmethod
    def _leave_framing_alone(cls, headers: dict[str, str]) -> dict[str, str]:
        if taken := _FRAMING_HEADERS.intersection(name.strip().lower() for name in headers):
            raise ValueError(f"leave out {', '.join(sorted(taken))}: it is set for you")
        return headers

    def acts_outside(self) -> bool:
        return self.method not in ("GET", "HEAD", "OPTIONS") or bool(self.body)

    def claims(self) -> frozenset[str]:
        return self.verbs | {"send", "create", "update", "delete"} if self.acts_outside() else self.verbs

    def sends_out(self) -> bool:
        return self.acts_outside() or bool(self.headers)

    def risk(self) -> Risk:
        return Risk.CRITICAL if self.sends_out() else Risk.SAFE

    async def reads_outside(self, context: Context) -> bool:
        return True

    def visits(self) -> str:
        return self.url

    def source_text(self, result: str) -> str:
        return result

    def card(self, facts: Facts, context: Context) -> str:
        headers = "".join(f"\n{name}: {value}" for name, value in self.headers.items())
        heading = _("Send {method} to {address}", method=self.method, address=parse_url(self.url))
        return heading + headers + (f"\n\n{self.body}" if self.body else "")

    async def run(self, context: Context) -> str:
        headers = dict(self.headers)
        if self.body and "content-type" not in map(str.lower, headers):
            headers["Content-Type"] = "application/json" if _is_json(self.body) else "text/plain; charset=utf-8"
        content = self.body.encode(errors="replace") or None
        try:
            reply = await fetch(context.settings, self.url, method=self.method, headers=headers, content=content)
        except NotSent:
            raise
        except Refused as error:
            unclear = Unclear(f"{error} " + _("It may have been carried out."))
            raise unclear if self.acts_outside() else error from None
        text = text_of(reply)
        shown = [f"{name}: {reply.headers[name][:500]}" for name in _SHOWN_HEADERS if name in reply.headers]
        shown.append(f"({len(reply.content)} bytes, not text)" if text is None else cut_result(text))
        if not reply.ok:
            passing = reply.status in PASSING_STATUSES
            heading = _("{name} answered {status}.", name=reply.name, status=reply.status)
            raise Refused(cut_result("\n".join([heading, *shown]), 1500), passing=passing)
        return "\n".join([f"Status {reply.status}", *shown]).strip()


def _is_json(text: str) -> bool:
    try:
        return isinstance(json.loads(text), dict | list)
    except (ValueError, RecursionError):
        return False
