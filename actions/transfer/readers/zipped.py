"""A .zip of exports, as Google Takeout, Google Calendar and Todoist's backups give them. It is read in memory."""

import io
import zipfile
import zlib
from collections.abc import Callable
from pathlib import PurePosixPath

from actions.transfer.items import (
    MAX_FILE_BYTES,
    MEGABYTE,
    DayOrMonth,
    Found,
    ImportRefused,
    NotTasks,
)
from wording.catalogue import _, show_number
from wording.text import listed

MAX_MEMBERS = 10_000  # Google Keep has a file for each note
ENDINGS = (".csv", ".tsv", ".json", ".ics", ".txt", ".vcf")


def read(content: bytes, read_member: Callable[[bytes, str], Found]) -> Found:
    joined, sources = Found(""), list[str]()
    for name, member in _members(content):
        try:
            found = read_member(member, name)
        except DayOrMonth:
            raise
        except ImportRefused as refusal:
            joined.leave_out(name, _("left out. {reason}", reason=refusal))
            continue
        if found.maybe_document or found.records:
            joined.leave_out(name, _("left out. Send it by itself to import it."))
            continue
        sources.append(found.source)
        joined.add(found, name)
    if not sources:
        raise NotTasks(_("It holds no export of an app that Keepword reads. Unpack it, and import a file by itself."))
    joined.source = listed(dict.fromkeys(sources))
    return joined


def _members(content: bytes) -> list[tuple[str, bytes]]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            wanted = [
                info
                for info in archive.infolist()
                if info.filename.lower().endswith(ENDINGS) and not info.filename.startswith("__MACOSX")
                if not info.filename.endswith("Keep/Labels.txt")  # each note names its own
            ]
            if len(wanted) > MAX_MEMBERS or sum(info.file_size for info in wanted) > MAX_FILE_BYTES:
                raise ImportRefused(
                    _(
                        "It unpacks to more than {files} files or {size} MB.",
                        files=show_number(MAX_MEMBERS),
                        size=MAX_FILE_BYTES // MEGABYTE,
                    )
                )
            return [(PurePosixPath(info.filename).name, _unpacked(archive, info)) for info in wanted]
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError):
        raise ImportRefused(_("The archive is damaged, has a password, or is packed in an unusual way.")) from None


def _unpacked(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    """One file of an archive, up to its stated size.

    Only deflate can be told to stop at the stated size, which may be a lie.
    """
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile
    with archive.open(info) as member:
        return member.read(info.file_size)
