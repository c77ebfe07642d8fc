"""Large contents, kept in small pieces beside the record or message that names them.

A commit, an Undo and a queue then carry a name, not megabytes. Pieces are written ahead of the commit with an expiry,
which the commit lifts, so a turn that fails leaves nothing behind for good.
"""

import base64
import io
import time
from datetime import timedelta

from store import lifetimes
from store.connection import Command, Store
from store.record import Value

MAX_INLINE_BYTES = 128 * 1024
PIECE_BYTES = 384 * 1024
READING_SECONDS = 600  # for whoever read the record just before it changed
UNCLAIMED_SECONDS = int(timedelta(days=8).total_seconds())  # longer than an Undo or an approval lasts

# A piece that a committed record names already must not get an expiry, and one that was released must last again.
_WRITE = """
if redis.call('TTL', ARGV[1]) ~= -1 then redis.call('SET', ARGV[1], ARGV[2], 'EX', ARGV[3]) end
redis.call('ZADD', ARGV[4], 'XX', ARGV[5], ARGV[1])
"""


class StoredPieces(Value):
    prefix: str
    count: int

    @property
    def keys(self) -> list[str]:
        return [f"{self.prefix}:{number}" for number in range(self.count)]


async def write(store: Store, prefix: str, content: bytes) -> StoredPieces:
    """Stores content in pieces, which expire unless a commit claims them.

    One prefix must always have the same content.
    """
    starts = range(0, len(content), PIECE_BYTES)
    pieces = StoredPieces(prefix=prefix, count=len(starts))
    for key, start in zip(pieces.keys, starts, strict=True):
        text = base64.b64encode(content[start : start + PIECE_BYTES]).decode()
        await store.script(
            _WRITE, key, text, UNCLAIMED_SECONDS, lifetimes.LIFETIMES_KEY, time.time() + UNCLAIMED_SECONDS
        )
    return pieces


async def read(store: Store, pieces: StoredPieces) -> bytes | None:
    """Joins the pieces into their content. None when a piece is gone."""
    content = io.BytesIO()
    for key in pieces.keys:
        if (text := await store.one("GET", key)) is None:
            return None
        content.write(base64.b64decode(text))
    return content.getvalue()


def claiming(pieces: StoredPieces | None) -> list[Command]:
    """The commands that keep pieces for good, for the commit that names them."""
    return [command for key in pieces.keys for command in lifetimes.never_ends(key)] if pieces else []


def releasing(pieces: StoredPieces | None, seconds: int) -> list[Command]:
    """The commands that delete pieces after `seconds`, or at once with 0."""
    keys = pieces.keys if pieces else []
    return [lifetimes.ends_in(key, seconds) if seconds else ("UNLINK", key) for key in keys]
