"""A file's text, tidied for the readers."""

import re
from collections.abc import Iterator

from actions.transfer.items import ImportProblem, NotTasks, line_at
from textfiles.decoding import CERTAIN, decode
from wording.catalogue import _

_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\ufeff\u200b\x00-\x08\x0e-\x1f\x7f]")
_LINE_END = re.compile(r"\r\r\n|\r\n?")
_FOLDED_LETTER = re.compile(rb"\r?\n[ \t](?=[\x80-\xbf])")


def read_text(content: bytes) -> tuple[str, list[ImportProblem]]:
    """The text, with plain line ends, and a warning if the encoding had to be guessed."""
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")):
        raise NotTasks(_("It is packed, or is not a table that Keepword reads. Unpack it, or save it as .xlsx or CSV."))
    if b"BEGIN:VCALENDAR" in content[:100]:  # some calendars fold a line in the middle of a letter
        content = _FOLDED_LETTER.sub(b"", content)
    if not (decoded := decode(content)):
        raise NotTasks(_("It is not a text file."))
    text, encoding, problems = without_marks(_LINE_END.sub("\n", decoded.text)), decoded.encoding, []
    if encoding not in CERTAIN:
        warning = _(
            "It is not UTF-8, so it was read as {name}. If letters look wrong, save it as UTF-8.", name=encoding
        )
        problems.append(ImportProblem("", warning))
    if "\ufffd" in text and "\ufffd".encode() not in content:
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        problems.append(ImportProblem(line_at(line), _("some letters are damaged, and show as {mark}", mark="\ufffd")))
    # Text copied from a chat may still be in its code fence. The lines stay, so that their numbers do.
    if text.lstrip().startswith("```") and text.rstrip().endswith("\n```") and text.count("```") == 2:
        text = re.sub(r"```.*", "", text.rstrip().removesuffix("```"), count=1)
    return text, problems


def without_marks(text: str) -> str:
    """The text without invisible characters and terminal colour codes."""
    return _INVISIBLE.sub("", text)


def lines_of(text: str) -> Iterator[str]:
    """A text's lines, one at a time, so that a file with too many is refused before they fill the memory."""
    return (line[0] for line in re.finditer(r"(?m)^.*", text))
