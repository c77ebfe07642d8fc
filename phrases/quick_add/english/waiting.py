"""Reads "waiting for the builder's invoice, chase on Thursday", and what follows from it."""

import re

from phrases.quick_add.items import Item, TimeReader

_WAITING = re.compile(
    r"(?:(?:i['’]?m|i am|we['’]?re|we are) )?(?:still )?(?:waiting (?:for|on)|awaiting|wait for(?= (?:this|that)\b))"
    r"(?P<colon>:)? (?P<what>.+?)"
    r"(?:(?:[,.;]| [-–—])? (?:and |so )?(?:remind me(?: to (?:chase|follow up|check))?|chase|follow up"
    r"|check(?: back| in)?|nudge|ask again)(?: (?:it|me|up|again|(?:with )?(?:him|her|them)))* (?P<time>.+))?",
    re.I,
)
_ASKS_FOR_MORE = re.compile(r"\?|\b(?:if|unless|remind|chase|you|your)\b|[.;] |, (?:and|but|so|can|please)\b", re.I)
POINTS_AT_A_MESSAGE = re.compile(r"(?:this|that|it)(?: one)?", re.I)

PROMISE = re.compile(
    r"\b(?:(?:i|we)(?:['’]ll| will| shall| can| promise to|['’]m going to| am going to|['’]re going to| are going to)"
    r"|(?:you|it|they)(?:['’]ll| will| should) (?:have|get|receive|hear|arrive|be)|will (?:be|send|get|call|come))\b"
    r"(?! not\b|['’]t)",
    re.I,
)


def read_waiting(text: str, reader: TimeReader, *, is_sure: bool = False) -> Item | None:
    """Reads a to-do that waits for someone else.

    Without a day to chase it, "waiting for the bus" may be talk, so it is read only with `is_sure`.
    """
    match = _WAITING.fullmatch(text)
    if not match or _ASKS_FOR_MORE.search(match["what"]) or not (is_sure or match["time"] or match["colon"]):
        return None
    times = reader.times(match["time"]) if match["time"] else ()
    if (match["time"] and not times) or (POINTS_AT_A_MESSAGE.fullmatch(match["what"]) and not is_sure):
        return None
    return Item(re.sub(r"(?i)^(?:the|an?) ", "", match["what"].strip(" ,")), times, waiting=True)
