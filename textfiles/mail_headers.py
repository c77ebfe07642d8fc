"""What a mail's headers say: who wrote it, to whom, what it answers, and whether a machine sent it."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.parser import HeaderParser
from email.policy import default
from email.utils import getaddresses, parsedate_to_datetime

from textfiles.storable import storable

FIELDS = (
    *("From", "To", "Subject", "Date", "Message-ID", "In-Reply-To", "References", "Content-Type", "Received"),
    *("Auto-Submitted", "X-Autoreply", "X-Autorespond", "Precedence", "List-Id", "List-Unsubscribe"),
)
MAX_HEADER_BYTES = 200_000
LONGEST_FIELD = 2000
_ID = re.compile(r"<[!-;=?-~]{1,500}>")
# Invisible marks, among them those that turn the direction of writing and can disguise an address.
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\u034f\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_REPLY_MARKS = re.compile(r"(?i)^(?:(?:re|aw|fwd?|wg|tr|rv|enc|res) ?: *)+")


@dataclass(frozen=True)
class Party:
    name: str = ""
    address: str = ""


@dataclass(frozen=True)
class Headers:
    sender: Party
    recipients: tuple[Party, ...]
    subject: str
    date: datetime | None
    message_id: str
    answers: frozenset[str]  # the Message-IDs that it refers to
    was_delivered: bool  # a sent mail's own copy has passed no server
    is_automatic: bool
    is_bulk: bool  # a newsletter, a mailing list, or an out-of-office reply
    is_bounce: bool

    @property
    def topic(self) -> str:
        """The subject without "Re:" and "Fwd:"."""
        return _REPLY_MARKS.sub("", self.subject)


def visible(text: str) -> str:
    """The text without invisible marks, and fit to store."""
    return _INVISIBLE.sub("", storable(text))


def read_headers(raw: bytes) -> Headers:
    """Reads the headers of a whole mail, or headers alone. It never raises."""
    message = HeaderParser().parsestr(raw[:MAX_HEADER_BYTES].decode("utf-8-sig", "replace").lstrip())

    def field(name: str) -> str:
        return " ".join(str(message.get(name, "")).split())

    sender, content_type = next(iter(_parties(field("From"))), Party()), field("Content-Type").lower()
    automatic, precedence = field("Auto-Submitted").lower(), field("Precedence").lower()
    is_auto_reply = "auto-replied" in automatic or bool(field("X-Autoreply") or field("X-Autorespond"))
    is_auto_reply = is_auto_reply or precedence == "auto_reply" or "disposition-notification" in content_type
    is_listed = bool(field("List-Id") or field("List-Unsubscribe")) or precedence in ("bulk", "list", "junk")
    return Headers(
        sender=sender,
        recipients=_parties(field("To")),
        subject=_words(field("Subject")),
        date=_date(field("Date")),
        message_id=next(iter(_ID.findall(field("Message-ID"))), ""),
        answers=frozenset(_ID.findall(field("In-Reply-To") + field("References"))),
        was_delivered="Received" in message,
        is_automatic=is_auto_reply or not re.match(r"no\b|$", automatic),
        is_bulk=is_auto_reply or is_listed,
        is_bounce="delivery-status" in content_type or sender.address.startswith("mailer-daemon@"),
    )


def _words(encoded: str) -> str:
    text = encoded[:LONGEST_FIELD]
    with suppress(ValueError, LookupError):
        text = str(default.header_factory("Subject", text))
    return " ".join(visible(text).split())


def _parties(text: str) -> tuple[Party, ...]:
    with suppress(RecursionError):  # comments within comments
        found = getaddresses([text[:LONGEST_FIELD]])
        return tuple(Party(_words(name), visible(address).lower()) for name, address in found if "@" in address)
    return ()


def _date(text: str) -> datetime | None:
    with suppress(ValueError, OverflowError):
        moment = parsedate_to_datetime(text)
        return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)
    return None
