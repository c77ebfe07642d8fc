"""The check of a mailbox, for `keepword doctor` and `keepword setup mail`."""

import asyncio

from actions.errors import Refused
from actions.mailbox.connection import Client, examine, mailbox_for
from bot.cli.checks import CheckResult
from textfiles.mail_accounts import MailAccount


def check_mailbox(account: MailAccount) -> CheckResult:
    """Checks a mail account by logging in and opening its folder, read-only."""
    mailbox = mailbox_for(account)

    def count(client: Client) -> int:
        return int(examine(client, account.folder)[b"EXISTS"])

    try:
        mails = asyncio.run(mailbox.ask(count))
    except Refused as refusal:
        return CheckResult("FAIL", f"{account.login}: {refusal} See docs/guide/mail.md.")
    finally:
        mailbox.close()
    return CheckResult("ok", f"{account.login} can read “{account.folder}” on {account.host}. Mails in it: {mails}.")
