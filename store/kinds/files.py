"""Workspace files. Their facts are kept apart from their bytes, so listing reads no content."""

from typing import ClassVar

from store.pieces import StoredPieces
from store.record import Instant, Record


class File(Record):
    """A workspace file's size, hash and date. Its id is its path."""

    kind: ClassVar[str] = "file"
    undoable: ClassVar[bool] = True

    size: int
    sha256: str
    changed_at: Instant
    outside: bool = False  # holds text that the user did not write

    def indexes(self) -> dict[str, float]:
        return {"recent": self.changed_at.timestamp()}


class FileContent(Record):
    """A workspace file's bytes, under the same id as its `File`."""

    kind: ClassVar[str] = "file_content"
    undoable: ClassVar[bool] = True

    content: bytes = b""
    pieces: StoredPieces | None = None  # holds a large file's content instead
