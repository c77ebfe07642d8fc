"""Short pieces of plain text."""

from collections.abc import Iterable
from itertools import zip_longest
from typing import Literal

from wording.catalogue import ENGLISH, _, current_locale, ngettext, show_number


def clip(text: str, length: int) -> str:
    """The text on one line, cut to `length` with an ellipsis."""
    text = " ".join(text.split())
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def listed(words: Iterable[str], joined_by: Literal["standard", "or"] = "standard") -> str:
    """Words as a list in the reader's language: "milk, eggs and tea"."""
    *most, last = [*words] or [""]
    if (language := current_locale().language) == ENGLISH:
        return f"{', '.join(most)} {'or' if joined_by == 'or' else 'and'} {last}" if most else last
    from babel.lists import format_list

    return format_list([*most, last], joined_by, language)


def labelled(label: str, value: str) -> str:
    """ "Label: value" in the reader's punctuation. French puts a space before the colon."""
    return _("{label}: {value}", label=label, value=value)


def in_quotes(text: str) -> str:
    return _("“{text}”", text=text)


def dotted(parts: Iterable[str | None]) -> str:
    """The parts that are not empty, joined by middle dots."""
    return " · ".join(filter(None, parts))


def say_size(size: int) -> str:
    if size < 1024:
        return ngettext("{count} byte", "{count} bytes", size)
    if size < 1024**2:
        return _("{size} KB", size=round(size / 1024))
    return _("{size} MB", size=show_number(size / 1024**2, 1))


def old_to_new(old: str | None, new: str | None, length: int = 120) -> str:
    """A change as "old → new".

    Where both are long and start alike, the start is left out so that the difference shows.
    """
    old, new = " ".join((old or _("none")).split()), " ".join((new or _("none")).split())
    alike = next((at for at, pair in enumerate(zip_longest(old, new)) if pair[0] != pair[1]), 0)
    skip = alike - length // 4 if alike > length // 2 and max(len(old), len(new)) > length else 0
    return " → ".join(clip(("…" if skip else "") + text[skip:], length) for text in (old, new))
