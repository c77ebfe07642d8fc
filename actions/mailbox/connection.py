"""One connection to each mailbox, on a thread of its own. The only module that knows IMAPClient."""

import asyncio
import socket
import ssl
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from actions.context import ActionContext
from actions.errors import Refused
from store.people import owner_id
from textfiles.mail_accounts import MailAccount
from wording.catalogue import N_, _

T = TypeVar("T")
Client = Any  # IMAPClient has no type annotations

TIMEOUT_SECONDS = 30
NOT_SET_UP = N_("I read no mailbox of yours yet. Whoever runs this bot can add one with “keepword setup mail”.")


class NoSuchFolder(Exception):
    pass


class Mailbox:
    def __init__(self, account: MailAccount) -> None:
        self.account = account
        self._client: Client = None
        self._thread = ThreadPoolExecutor(1, "mail")

    async def ask(self, work: Callable[[Client], T]) -> T:
        """Runs `work` with the IMAP client, on the mailbox's thread.

        A failure raises `Refused`, in our words alone, since a server's could repeat the password.
        """
        from imapclient.exceptions import IMAPClientError, LoginError

        host = self.account.host
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, self._do, work)
        except NoSuchFolder:
            why = _(
                "{host} has no folder “{folder}”. Create it in your mail app.", host=host, folder=self.account.folder
            )
        except ssl.SSLCertVerificationError:
            why = _("The certificate of {host} is not trusted, so the password was not sent.", host=host)
        except LoginError as error:
            if "[UNAVAILABLE]" in str(error) or "socket error" in str(error):
                raise _out_of_reach(host) from None
            why = _("{host} refuses the login. Most providers need an app password, and IMAP switched on.", host=host)
        except (OSError, IMAPClientError, UnicodeError):
            raise _out_of_reach(host) from None
        raise Refused(why)

    def _do(self, work: Callable[[Client], T]) -> T:
        from imapclient.exceptions import IMAPClientError

        while True:
            is_new = self._client is None
            try:
                if is_new:
                    self._log_in()
                return work(self._client)
            except (OSError, IMAPClientError):
                self._drop()
                if is_new or _OPEN.get(self.account) is not self:
                    raise
                # Servers end connections that have been open for long, so an old one gets a second try.

    def _log_in(self) -> None:
        from imapclient import IMAPClient

        account = self.account
        trust = ssl.create_default_context() if account.uses_tls else None
        client = IMAPClient(
            account.host, account.port, ssl=account.uses_tls, ssl_context=trust, timeout=TIMEOUT_SECONDS
        )
        self._client, client.normalise_times = client, False
        log_in = client.login if (account.login + account.password).isascii() else client.plain_login
        log_in(account.login, account.password)

    def _drop(self) -> None:
        client, self._client = self._client, None
        with suppress(OSError):
            client and client.shutdown()

    def close(self) -> None:
        """Closes the connection without blocking, and ends any wait for the server."""
        _OPEN.pop(self.account, None)
        if client := self._client:
            with suppress(OSError):
                client.socket().shutdown(socket.SHUT_RDWR)
        self._thread.submit(self._drop)


_OPEN: dict[MailAccount, Mailbox] = {}


def _out_of_reach(host: str) -> Refused:
    return Refused(_("The mail server {host} cannot be reached.", host=host), passing=True)


def mailbox_for(account: MailAccount) -> Mailbox:
    if account not in _OPEN:
        _OPEN[account] = Mailbox(account)
    return _OPEN[account]


async def account_of(context: ActionContext) -> MailAccount | None:
    accounts, user = context.settings.mail_accounts, context.address.user
    is_owner = None in accounts and user == await owner_id(context.changes, context.settings)
    return accounts.get(user) or (accounts[None] if is_owner else None)


async def mailbox_of(context: ActionContext) -> Mailbox:
    """The person's own mailbox. Refuses in a group, or if they have none."""
    if context.seat.in_group:
        raise Refused(_("Your mail is private, so ask in our private chat."))
    if not (account := await account_of(context)):
        raise Refused(NOT_SET_UP())
    return mailbox_for(account)


def examine(client: Client, folder: str) -> dict[bytes, Any]:
    """Opens a folder read-only, so that the server itself refuses any change."""
    from imapclient.exceptions import IMAPClientAbortError, IMAPClientError

    try:
        return dict(client.select_folder(folder, readonly=True))
    except IMAPClientAbortError:
        raise
    except IMAPClientError:
        if client.folder_exists(folder) and b"\\Noselect" not in client.list_folders(pattern=folder)[0][0]:
            raise
        raise NoSuchFolder from None
