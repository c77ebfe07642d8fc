"""Shows which words of a text a search matched."""

import re
from difflib import SequenceMatcher

from markupsafe import Markup

from store.words import stem, terms, words

LEAD = 30  # characters before the first match, in an excerpt
MOST_WORDS = 12
_WORD = re.compile(r"(\w+)")


def _fits(word: str, query: str) -> bool:
    typed, [folded, *_] = words(query)[-MOST_WORDS:], words(word) or [""]
    wanted = [each for each in typed if terms(each)]
    return any(folded.startswith(last) for last in typed[-1:]) or any(
        stem(each) == stem(folded) or (len(each) > 3 and SequenceMatcher(None, each, folded).ratio() >= 0.8)
        for each in wanted
    )


def marked(text: str, query: str) -> Markup:
    """The text as HTML, with each word that matches the query highlighted."""
    pieces = _WORD.split(text) if query else [text]
    return Markup().join(
        Markup("<mark>{}</mark>").format(piece) if place % 2 and _fits(piece, query) else piece
        for place, piece in enumerate(pieces)
    )


def excerpt(text: str, query: str, length: int) -> str | None:
    """The part of the text around its first match. None if nothing matches."""
    if not (found := next((word for word in _WORD.finditer(text) if _fits(word[0], query)), None)):
        return None
    start = max(found.start() - LEAD, 0)
    return ("…" if start else "") + text[start : start + length] + ("…" if text[start + length :] else "")
