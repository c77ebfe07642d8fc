"""Takes a mail's body apart: the words that its reader sees, its invitations, and its schema.org markup.

Strangers choose what this costs, so it runs as a job of `isolated.py`.
"""

import json
import quopri
import re
from collections.abc import Iterator
from contextlib import suppress
from email import message_from_bytes
from email.message import EmailMessage, Message
from email.policy import default
from typing import Any

from textfiles.decoding import decode
from textfiles.mail_headers import read_headers, visible
from textfiles.mail_html import markup_in, parse_html, shown_text
from textfiles.storable import storable_json

MAX_TEXT = 20_000  # characters

_FORWARD = re.compile(r"(?i)(?:fwd?|wg|tr|rv|i|enc) ?:")
_HISTORY = re.compile(
    r"^(?:-{2,} ?(?:Original Message|Ursprüngliche Nachricht|Message d'origine|Mensaje original)"
    r"|(?:On|Am|Le|El|Il|Em) [^\n]{0,80}\d[^\n]{0,160}\n?[^\n]{0,80}"
    r"(?:wrote|schrieb[^\n]{0,160}|a écrit|escribió|ha scritto|escreveu) ?:$"
    r"|(?:From|Von|De|Da|От) ?: [^\n]+\n+(?:Sent|Gesendet|Envoyé|Enviado(?: el| em)?|Inviato|Отправлено) ?: )",
    re.M,
)
_STILL_QUOTED_PRINTABLE = re.compile(rb"^[A-Z-]+;[A-Z-]+=3D", re.M)


def read_body(raw: bytes) -> str:
    """A mail's body as JSON, with `text`, `calendars`, `markup` and `has_broken_markup`."""
    mail = message_from_bytes(raw.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=default)
    assert isinstance(mail, EmailMessage)
    calendars, markup = list[str](), list[Any]()
    for part in mail.walk():
        if _is_calendar(part):
            calendars.append(_text_of(part))
        elif part.get_content_type() == "text/html":
            markup += markup_in(parse_html(_text_of(part)))
    is_forward = bool(_FORWARD.match(read_headers(raw).subject))
    found = {
        "text": "\n".join(_texts(mail, keeps_history=is_forward)).strip()[:MAX_TEXT],
        "calendars": list(dict.fromkeys(calendars)),
        "markup": [each for each in markup if each is not None],
        "has_broken_markup": None in markup,
    }
    return json.dumps(storable_json(found))


def _is_calendar(part: Message) -> bool:
    is_named_so = (part.get_filename() or "").lower().endswith(".ics")
    return not part.is_multipart() and (is_named_so or part.get_content_type() in ("text/calendar", "application/ics"))


def _text_of(part: Message) -> str:
    content = part.get_payload(decode=True)
    assert isinstance(content, bytes)
    if _is_calendar(part) and _STILL_QUOTED_PRINTABLE.search(content):  # it was saved from a mail's source
        content = quopri.decodestring(content)
    with suppress(LookupError, ValueError):
        return content.decode(part.get_content_charset("utf-8")).removeprefix("\ufeff")
    return decoded.text if (decoded := decode(content)) else ""


def _texts(mail: EmailMessage, *, keeps_history: bool) -> Iterator[str]:
    """A mail's own words, then those of mails attached to it. HTML comes first, since that is what a mail app shows."""
    for kind in ("html", "plain"):
        if body := mail.get_body((kind,)):
            text = shown_text(parse_html(_text_of(body)), keeps_history) if kind == "html" else _text_of(body)
            lines = (" ".join(line.split()) for line in visible(text[: 20 * MAX_TEXT]).splitlines())
            text = "\n".join(line for line in lines if line and (keeps_history or not line.startswith(">")))
            if text := text if keeps_history else _HISTORY.split(text[:MAX_TEXT], 1)[0]:
                yield text
                break
    for part in mail.iter_attachments():
        if part.get_content_type() == "message/rfc822":
            yield from _texts(part.get_content(), keeps_history=False)
