"""What the chat's features need from Telegram, so that none of them imports it."""

from typing import Protocol

from store.kinds.invitations import Invitation
from store.queues.messages import Attachment


class DownloadError(Exception):
    """An attachment could not be fetched from Telegram. The message is fit to show."""

    def __init__(self, cause: str, *, lasting: bool) -> None:
        super().__init__(cause)
        self.lasting = lasting  # trying again will not help


class Messenger(Protocol):
    async def username(self) -> str:
        """The bot's own username."""

    async def hears_mentions(self) -> bool:
        """Whether plain mentions in a group reach the bot. In privacy mode they do only where it is an admin."""

    async def download(self, attachment: Attachment) -> bytes:
        """Fetches an attachment's content. Raises `DownloadError`."""


async def link_to(messenger: Messenger, invitation: Invitation) -> str:
    """The link that opens the bot and redeems an invitation."""
    return f"https://t.me/{await messenger.username()}?start={invitation.code}"
