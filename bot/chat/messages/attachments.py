"""Fetching what came with a message: sound becomes text, pictures go to the model, files to the workspace."""

import asyncio
from collections.abc import Coroutine
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import count
from pathlib import PurePosixPath
from typing import Any, TypeVar

from actions.errors import Refused
from actions.files import write_file
from agents.media import images, transcribe
from agents.model.failures import ModelError
from agents.tools.process import run_isolated
from bot.cards import messages as cards
from bot.cards.agent import reason_and_what_works
from bot.cards.buttons import lines
from bot.chat.agent.cancel import until_stopped
from bot.chat.agent.streaming import showing_progress
from bot.turns.messenger import DownloadError
from bot.turns.receipts import receipt_of
from bot.turns.turn import Turn
from store import workspace
from store.kinds.files import File
from store.kinds.incoming import Transcript
from store.queues.messages import Attachment, Event
from textfiles.decoding import decode
from textfiles.documents import format_of

T = TypeVar("T")

SPOKEN = ("voice", "video_note")
MAX_PICTURES = 10
MAX_PICTURE_MB = 12  # together
OPENING_CHARACTERS = 6000
OPENING_BYTES = 64 * 1024
LONGEST_NAME_BYTES = 150
TRANSCRIPT_LASTS = timedelta(days=2)


class AttachmentFailed(Exception):
    """An attachment could not be fetched, read or kept. `card` says why, and `lasting` that Retry will not help."""

    def __init__(self, what: str, why: str, *, lasting: bool = False) -> None:
        self.card, self.lasting = cards.failed(what, why), lasting


@dataclass(frozen=True)
class SentDocument:
    name: str
    content: bytes
    text: str | None  # at least its start; None when it cannot be read
    trouble: str = ""

    @property
    def opening(self) -> str:
        """The start of the document's text, as the model is shown it."""
        text = self.text or "(no readable text)"
        return text[:OPENING_CHARACTERS] + "\n[read_file has the rest]" * (len(text) > OPENING_CHARACTERS)


@dataclass
class Pictures:
    """The pictures of one request, as data URLs, within the limits on number and size."""

    urls: list[str] = field(default_factory=list)
    size: int = 0

    def add(self, content: bytes) -> None:
        self.size += len(content)
        if len(self.urls) == MAX_PICTURES or self.size > MAX_PICTURE_MB * workspace.MEGABYTE:
            raise AttachmentFailed(
                cards.NOT_SEEN(), cards.too_many_pictures(MAX_PICTURES, MAX_PICTURE_MB), lasting=True
            )
        self.urls.append(images.data_url(content, images.image_type(content) or "image/jpeg"))


def is_sound(attachment: Attachment) -> bool:
    return attachment.kind in (*SPOKEN, "audio") or attachment.mime.startswith("audio/")


async def download(turn: Turn, attachment: Attachment, what: str) -> bytes:
    assert turn.app.telegram is not None
    try:
        return await _slowly(turn, turn.app.telegram.download(attachment), what)
    except DownloadError as error:
        raise AttachmentFailed(what, str(error), lasting=error.lasting) from None


async def transcript_of(turn: Turn, message: Event, sound: Attachment, *, elsewhere: bool = False) -> str:
    """Transcribes a recording. The transcript is stored and shown at once, before anything is made of it."""
    transcript_id = f"{message.address.chat}:{message.message_id}" + ":elsewhere" * elsewhere
    if known := await turn.changes.get(Transcript, transcript_id):
        return known.text
    content = await download(turn, sound, cards.NOT_TRANSCRIBED())
    name = "note.mp4" if sound.kind == "video_note" else sound.name
    try:
        text = await _slowly(turn, transcribe.transcribe(turn, content, name), cards.NOT_TRANSCRIBED())
    except transcribe.NotHeard as error:
        raise AttachmentFailed(cards.NOT_TRANSCRIBED(), str(error)) from None
    if not text:
        raise AttachmentFailed(cards.NOT_TRANSCRIBED(), cards.NO_WORDS())
    async with turn.separate_commit() as separate:
        await separate.changes.get(Transcript, transcript_id)
        separate.changes.put(Transcript(id=transcript_id, text=text, expires_at=turn.now + TRANSCRIPT_LASTS))
        separate.say(
            cards.heard(text, message.forward.sender if message.forward else None), reply_to=message.message_id
        )
    return text


async def read_document(name: str, content: bytes) -> SentDocument:
    if not (format_ := await asyncio.to_thread(format_of, content)):
        decoded = await asyncio.to_thread(decode, content[:OPENING_BYTES])
        return SentDocument(name, content, decoded.text if decoded else None, "" if decoded else cards.CANNOT_READ())
    try:
        text = (await run_isolated(format_, "", content, keep_bytes=5 * OPENING_CHARACTERS)).strip()
    except Refused as error:
        return SentDocument(name, content, None, str(error))
    return SentDocument(name, content, text or None, "" if text else cards.NO_TEXT_IN_PDF())


async def save_documents(turn: Turn, documents: list[SentDocument]) -> list[str]:
    """Stage the files and their receipt, and return their paths. A file never replaces another of its name."""
    paths = []
    try:
        for document in documents:
            paths.append(path := await _free_path(turn, document))
            await write_file(turn, path, document.content, outside=True)
    except (Refused, workspace.WorkspaceError) as error:
        raise AttachmentFailed(cards.NOT_KEPT(), str(error)) from None
    if receipt := await receipt_of(turn):
        hint = cards.ASK_ABOUT_IT() if turn.settings.has_model and not turn.event.text else None
        troubles = dict.fromkeys(document.trouble for document in documents if document.trouble)
        text = lines(receipt.text, *(troubles or [hint]))
        turn.say(text, [[receipt.undo]], card=f"receipt:{receipt.undo_id}")
    return paths


async def _free_path(turn: Turn, document: SentDocument) -> str:
    name = "".join(filter(str.isprintable, document.name.replace("\\", "/").rpartition("/")[2])).strip(" .~")
    given = PurePosixPath(name or "file")
    stem = given.stem.encode()[:LONGEST_NAME_BYTES].decode(errors="ignore")
    sha256 = await workspace.sha256_of(document.content)
    for number in count(1):
        path = workspace.clean_path(stem + (f" ({number})" if number > 1 else "") + given.suffix[:10])
        if (file := await turn.changes.get(File, path)) is None or file.sha256 == sha256:
            break
    return path


async def _slowly(turn: Turn, work: Coroutine[Any, Any, T], what: str) -> T:
    """Awaits slow work with typing shown, within the turn's time limit, and open to /cancel."""
    results: list[T] = []

    async def run() -> None:
        results.append(await work)

    try:
        async with showing_progress(turn):
            await until_stopped(turn, run(), turn.settings.turn_seconds)
    except ModelError as error:
        raise AttachmentFailed(what, reason_and_what_works(error.cause)) from None
    finally:
        work.close()
    return results[0]
