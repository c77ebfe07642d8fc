"""Sending to a second channel. The only module that knows Apprise, which loads on first use. Its functions block."""

import logging
from functools import cache
from typing import TYPE_CHECKING

from configuration import Settings

if TYPE_CHECKING:
    from apprise import Apprise

# These log addresses, their tokens and what the services answer.
_SILENCED = ("apprise", "urllib3", "requests_oauthlib", "oauthlib")


def _open(url: str) -> "Apprise | None":
    for logger in map(logging.getLogger, _SILENCED):
        logger.setLevel(logging.CRITICAL + 1)
        logger.propagate = False
    from apprise import Apprise, AppriseAsset

    channel = Apprise(asset=AppriseAsset(app_id="Keepword", app_desc="Keepword", async_mode=False))
    try:
        service = Apprise.instantiate(url, asset=channel.asset)
    except Exception:  # its text may quote the address
        return None
    return channel if service is not None and channel.add(service) else None


def deliver(url: str, title: str, body: str) -> bool:
    """Sends plain text, and says whether the service took it. The title may become a header, so it is made one line."""
    channel = _open(url)
    try:
        return channel is not None and bool(channel.notify(body, " ".join(title.split()), body_format="text"))
    except Exception:  # its text may quote the address
        return False


@cache
def is_usable(url: str) -> bool:
    """Whether Apprise understands an address.

    It sends nothing. Each process asks at its start, so that no receipt has to wait for the answer.
    """
    return _open(url) is not None


def service_of(url: str) -> str:
    """The part of an address that is no secret: "ntfy" or "mailto"."""
    return url.partition("://")[0].lower()


def faults(settings: Settings) -> list[str]:
    """A line for each address that Apprise cannot use."""
    return [
        f"Apprise cannot use address {number} of KEEPWORD_APPRISE_URLS. Check its form in Apprise's list of services."
        for number, (_, url) in enumerate(settings.second_channels, 1)
        if not is_usable(url)
    ]
