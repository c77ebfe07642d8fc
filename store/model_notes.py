"""Notes to the model within a request or a remembered turn. They are marked, so that no person is shown one."""

import re

_MARKED = re.compile(r"\s*⟦.*?(?:⟧|\Z)", re.DOTALL)
# Turns that format 1 remembered hold these with no mark.
_UNMARKED = re.compile(
    r"^(?:\(I sent this without a comment\. .*|\(I edited an earlier message into the above\. (?s:.*)"
    r"|\[Times count from .*|\[Attached: \d+ picture.*|\[Waiting for the user to answer a card\]|\[I sent files\])$"
    r"|; read_report has all of it",
    re.MULTILINE,
)


def for_model(note: str) -> str:
    """Marks a note as meant for the model alone."""
    return f"⟦{note.replace('⟧', ']')}⟧"


def without_notes(text: str) -> str:
    return _MARKED.sub("", text)


def for_people(text: str) -> str:
    """The text without notes to the model and without the marks around outside text."""
    return re.sub(r"</?outside>\n?", "", _UNMARKED.sub("", without_notes(text))).strip()
