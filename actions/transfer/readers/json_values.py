"""What every reader of JSON shares."""

import json
import re
from datetime import date, timedelta
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from actions.transfer.items import MAX_NESTING, ImportRefused, quoted
from actions.transfer.readers.dates import LONGEST_OFFSET
from when.schedule import YEARS
from wording.catalogue import _

# JSON can spell half of a surrogate pair, which nothing can store or send.
_HALF_CHARACTER = re.compile(r"(\\\\|\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w)|\\u[dD][89a-fA-F]\w\w")

DECODER = json.JSONDecoder(strict=False)
_zones = cache(available_timezones)


def whole_characters(text: str) -> str:
    """The JSON text with each lone half of a surrogate pair replaced by U+FFFD."""
    if "\\" not in text or ("\\ud" not in text and "\\uD" not in text):
        return text
    return _HALF_CHARACTER.sub(lambda match: match[1] or "\ufffd", text)


def damaged(error: json.JSONDecodeError, refusal: type[ImportRefused] = ImportRefused) -> ImportRefused:
    return refusal(
        _("Its JSON is damaged or cut short at line {line}, column {column}.", line=error.lineno, column=error.colno)
    )


def objects(value: Any) -> list[dict[str, Any]]:
    """A JSON value as a list of objects.

    Anything else in the list becomes an object of one value, and so is not lost.
    """
    values = value if isinstance(value, list) else [value] if value else []
    return [each if isinstance(each, dict) else {"value": each} for each in values]


def check_times(value: object, name: str) -> None:
    """Raises `ValueError` for an unknown zone or a time out of range, which would fail every turn that shows it."""
    if isinstance(value, dict):
        for inner_name, inner in value.items():
            check_times(inner, str(inner_name))
    elif isinstance(value, tuple | list):
        for inner in value:
            check_times(inner, name)
    elif isinstance(value, str) and name.endswith("zone") and value not in _zones():
        raise ValueError(_("{name} is not a time zone", name=quoted(value)))
    elif isinstance(value, date) and value.year not in YEARS:
        raise ValueError(_("{field}: the year {year} is out of range", field=name, year=value.year))
    elif isinstance(value, timedelta) and abs(value) > LONGEST_OFFSET:
        raise ValueError(_("{field} is too long", field=name))


def too_deep() -> ImportRefused:
    return ImportRefused(_("It is nested more than {limit} levels deep, which is the limit.", limit=MAX_NESTING))


def refuse_too_deep(level: list[Any], levels: int = MAX_NESTING) -> None:
    for _level in range(levels):
        level = [
            inner
            for value in level
            if isinstance(value, dict | list)
            for inner in (value.values() if isinstance(value, dict) else value)
            if isinstance(inner, dict | list)
        ]
    if level:
        raise too_deep()
