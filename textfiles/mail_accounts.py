"""A mailbox's address, as KEEPWORD_MAIL_URLS holds it."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import ip_address
from urllib.parse import quote, unquote

# Not `urlsplit`: people leave the @ of their login, and the / or # of a password, as they are.
_URL = re.compile(
    r"(?P<scheme>imaps?)://(?P<login>[^:]+):(?P<password>.+)@(?P<host>[\w.-]+|\[[0-9a-f:]+\])"
    r"(?::(?P<port>[0-9]{1,5}))?/(?P<folder>.*[^/])/?",
    re.I,
)
TLS_PORT, PLAIN_PORT = 993, 143


@dataclass(frozen=True)
class MailAccount:
    login: str
    password: str = field(repr=False)
    host: str
    port: int
    folder: str
    uses_tls: bool = True

    @property
    def is_inbox(self) -> bool:
        return self.folder.upper() == "INBOX"

    @property
    def url(self) -> str:
        login, password, folder = (quote(each, safe="") for each in (self.login, self.password, self.folder))
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{'imaps' if self.uses_tls else 'imap'}://{login}:{password}@{host}:{self.port}/{folder}"


def read_account(url: str) -> MailAccount:
    """Reads a mailbox's URL.

    Raises `ValueError`, in words that follow the setting's name and quote nothing of the address.
    """
    if not (match := _URL.fullmatch(url)) or not 0 < int(match["port"] or 1) < 2**16:
        raise ValueError("must hold entries like 123456=imaps://LOGIN:PASSWORD@HOST/FOLDER, with %20 for a space")
    host, uses_tls = match["host"].strip("[]").lower(), match["scheme"].lower() == "imaps"
    if not (uses_tls or is_loopback(host)):
        raise ValueError("must use imaps://. Plain imap:// would expose the password, and is only for this machine")
    login, password, folder = (unquote(match[name]) for name in ("login", "password", "folder"))
    if re.search(r"[\x00-\x1f]", login + password + folder):
        raise ValueError("must hold no line break or other control character")
    port = int(match["port"] or (TLS_PORT if uses_tls else PLAIN_PORT))
    return MailAccount(login, password, host, port, folder, uses_tls)


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"
