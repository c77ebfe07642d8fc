"""Files on their way to a chat. A large one waits in pieces, outside the queue."""

from store import pieces
from store.connection import Command, Store
from store.layout import chat_key
from store.queues.messages import Outgoing, Upload
from store.record import new_id


async def prepare_upload(store: Store, chat: int, name: str, content: bytes) -> Upload:
    if len(content) <= pieces.MAX_INLINE_BYTES:
        return Upload(name=name, content=content)
    return Upload(name=name, pieces=await pieces.write(store, chat_key(chat, "upload", new_id()), content))


async def with_content(store: Store, outgoing: Outgoing) -> Outgoing:
    """The message with its upload's pieces read in. If they are gone it stays empty, which the sender reports."""
    if not (outgoing.upload and outgoing.upload.pieces):
        return outgoing
    return outgoing.but(upload=outgoing.upload.but(content=await pieces.read(store, outgoing.upload.pieces) or b""))


def keeping(outgoing: Outgoing) -> list[Command]:
    """The commands that keep a queued upload's pieces."""
    return pieces.claiming(outgoing.upload.pieces) if outgoing.upload else []


def dropping(outgoing: Outgoing) -> list[Command]:
    """The commands that delete a sent upload's pieces."""
    return pieces.releasing(outgoing.upload.pieces, seconds=0) if outgoing.upload else []
