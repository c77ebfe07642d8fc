"""Text that can be stored and sent."""

import re
from typing import Any

_UNFIT = re.compile("[\0\ud800-\udfff]")


def storable(text: str) -> str:
    """The text with NUL and lone halves of surrogate pairs, which JSON can spell, replaced by U+FFFD.

    Halves of one pair are joined.
    """
    if not _UNFIT.search(text):
        return text
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").replace("\0", "\ufffd")


def storable_json(value: Any) -> Any:
    if isinstance(value, dict):
        return {storable(key): storable_json(each) for key, each in value.items()}
    if isinstance(value, list):
        return [storable_json(each) for each in value]
    return storable(value) if isinstance(value, str) else value
