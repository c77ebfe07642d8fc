"""A checklist that is written into one cell of a table."""

import json
import re
from collections.abc import Iterator
from typing import Any

from actions.transfer.items import as_text
from actions.transfer.readers.columns import is_opaque
from actions.transfer.readers.json_values import whole_characters
from actions.transfer.readers.rows import column_name, is_yes

_BULLET = re.compile(r"\s*(?:[-*•]\s+|\d{1,3}[.)]\s+)?(?:(?P<ticked>\[[xX]\]|[☑✓✔✅])|\[ ?\]|☐)?\s*")
_NO_TASK = re.compile(r"(?i)[\W\d]*|true|false|yes|no")  # a count, or whether there are any
_TITLES = ("name", "title", "displayname", "text", "content")
_TICKS = ("resolved", "checked", "ischecked", "done", "isdone", "completed", "iscompleted", "status", "state")


def entries_in(cell: str) -> list[tuple[str, bool]]:
    """A cell's checklist: each title, and whether it is ticked.

    It reads JSON, or entries between line breaks or semicolons.
    """
    if re.match(r'\{\s*"|\[\s*["{]', cell):
        try:
            return list(_in_json(json.loads(whole_characters(cell))))
        except (ValueError, RecursionError):
            return []
    if _NO_TASK.fullmatch(cell) or all(is_opaque(part.strip()) for part in cell.split(",")):
        return []
    starts = (_BULLET.match(part) for part in cell.split("\n" if "\n" in cell else ";"))
    return [(title, bool(at["ticked"])) for at in starts if at and (title := at.string[at.end() :].strip())]


def _in_json(value: Any) -> Iterator[tuple[str, bool]]:
    if isinstance(value, dict):
        groups = [each for each in value.values() if isinstance(each, list)]
        fields = {column_name(name): as_text(each) for name, each in value.items()} if not groups else {}
        if fields and (title := next(filter(None, map(fields.get, _TITLES)), as_text(value))):
            ticks = (fields.get(name, "") for name in _TICKS)
            yield title, any(is_yes(tick) or tick.lower() in ("done", "complete", "completed") for tick in ticks)
        yield from _in_json(groups)
    elif isinstance(value, list):
        for each in value:
            yield from _in_json(each)
    elif title := as_text(value):
        yield title, False
