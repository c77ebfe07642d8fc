"""Which addresses a model or a user may send the bot to: public ones, and those that the owner lists."""

import asyncio
import re
import socket
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx

from actions.errors import NotSent
from wording.catalogue import _

Resolver = Callable[[str], Awaitable[list[str]]]

MAX_URL_LENGTH = 8000
_SCHEME = re.compile(r"[a-zA-Z]+:(?!\d)")
_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
_IETF_PROTOCOLS = ip_network("192.0.0.0/24")  # some Python versions call most of it global


def parse_url(text: str) -> httpx.URL:
    """A web address as people write it: "example.com/page" means https."""
    text = text.strip()
    if len(text) > MAX_URL_LENGTH:
        raise NotSent(_("An address may have at most {limit} characters.", limit=MAX_URL_LENGTH))
    with suppress(httpx.InvalidURL, ValueError):
        url = httpx.URL(text if _SCHEME.match(text) else f"https://{text}")
        if url.scheme in ("http", "https") and url.host and b"%" not in url.raw_host and 0 < port_of(url) < 65536:
            return url
    raise NotSent(_("That is not a web address. It must look like https://example.com/page."))


def port_of(url: httpx.URL) -> int:
    return url.port if url.port is not None else 443 if url.scheme == "https" else 80


def is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv4Address):
        return address.is_global and not address.is_multicast and address not in _IETF_PROTOCOLS
    if address in _NAT64:
        return is_public(IPv4Address(address.packed[-4:]))
    # Mapped and compatible addresses lie outside global unicast; tunnels may end anywhere.
    return address in _GLOBAL_UNICAST and address.is_global and not address.sixtofour and not address.teredo


async def look_up(host: str) -> list[str]:
    found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(entry[4][0]) for entry in found))


async def checked_addresses(url: httpx.URL, allowed: Iterable[str], resolve: Resolver | None) -> list[str]:
    """A URL's IP addresses.

    Refuses a private one that the owner has not listed. The caller must connect to these, since a second look-up could
    answer differently.
    """
    try:
        addresses = await (resolve or look_up)(url.raw_host.decode())
    except (OSError, UnicodeError) as error:
        passing = isinstance(error, OSError) and error.errno == socket.EAI_AGAIN
        raise NotSent(_("The name {host} could not be looked up.", host=url.host[:80]), passing=passing) from None
    for address in map(ip_address, addresses):
        if not is_public(address) and not any(_covers(entry, url, address) for entry in allowed):
            raise NotSent(
                _(
                    "{host} is a private or local address, so it is refused. "
                    "The owner can list it in KEEPWORD_ALLOWED_HOSTS.",
                    host=url.host[:80],
                )
            )
    return addresses


def _covers(entry: str, url: httpx.URL, address: IPv4Address | IPv6Address) -> bool:
    """Whether an entry of the allowed hosts covers this address.

    An entry is a name, a name with a port, an address or a network.
    """
    with suppress(ValueError):
        return address in ip_network(entry, strict=False)
    with suppress(httpx.InvalidURL, ValueError):
        listed = httpx.URL("//" + entry.rpartition("://")[2])
        return listed.raw_host.rstrip(b".") == url.raw_host.rstrip(b".") and listed.port in (None, port_of(url))
    return False
