"""Reads "it's important" around a reminder, which asks for it to escalate."""

import re
from collections.abc import Callable
from dataclasses import replace

from phrases.quick_add.english.tasks import trailing_time
from phrases.quick_add.items import Item, TimeReader

_IMPORTANT = (
    r"(?:(?:very|really|super|extremely|so|quite),? ){0,3}(?:important|urgent|critical|vital|crucial|essential)"
)
_IT_IS = r"(?:(?:it|that|this one)['’]?s|(?:it|this|that|this one) is)"
_ESCALATE = r"escalate(?: it| this)?(?: if i (?:do not|don['’]?t) (?:answer|respond|do it)| if i miss it)?"
_SAYS_SO = rf"(?:{_IT_IS} |(?:mark|make) (?:it|this) (?:as )?)?{_IMPORTANT}|{_ESCALATE}"
_BEFORE = re.compile(rf"^(?:{_IT_IS} )?{_IMPORTANT}(?:[:,.!]+| [-–—]|(?= remind me)| that you) (?:so |please )*", re.I)
_AS_A_LABEL = re.compile(rf"^((?:\w+ ){{0,3}}?)(?:an? )?{_IMPORTANT} (?=(?:reminder|alarm)\b)", re.I)
_AFTER = re.compile(
    rf"(?P<mark>[,.;:!]+ | ?[–—] ?| - | \(| )(?P<joined>(?:and|because|as|since) )?(?P<words>{_SAYS_SO})\)?"
    r"(?:\W*$|(?=(?:[,.;!]| and| so)+ (?:nag|keep|even|remind me again)\b|, (?:at|on|in|every|tomorrow|tonight)\b))",
    re.I,
)
_OWN_LINE = re.compile(rf"[.,!]? *\r?\n *(?={_IT_IS} {_IMPORTANT}[^\w\n]*$)", re.I | re.M)
_REPORTS_WORDS = re.compile(
    r"\b(?:tell|text|message|e-?mail|write|say|explain|show|warn|convince|ask|know|think|note|remember|decide"
    r"|that|why|how|if|whether|when|unless|remind(?! me))\b",
    re.I,
)


def joined_to_its_line(message: str) -> str:
    """Joins a line that only says "it's important" to the line above."""
    return _OWN_LINE.sub(", ", message)


def with_importance(text: str, reader: TimeReader, read: Callable[[str, TimeReader], Item | None]) -> Item | None:
    """Reads the text with `read`, and makes the item escalate if the text says that it is important."""
    rest = without_importance(text, reader)
    item = read(rest, reader) if rest != text else None
    return replace(item, escalate=True) if item else read(text, reader)


def without_importance(text: str, reader: TimeReader) -> str:
    text = _AS_A_LABEL.sub(lambda match: f"{match[1]}a ", _BEFORE.sub("", text))
    if not (match := _AFTER.search(text)):
        return text
    # In "tell Bo it's important" and "what is good and important", the words belong to the task.
    before = text[: match.start()]
    is_clause = re.match(rf"{_IT_IS} |ma|escalate.* if ", match["words"], re.I)
    is_own_clause = is_clause and (match["joined"] or not _REPORTS_WORDS.search(before))
    is_apart = match["mark"] != " " or is_own_clause or trailing_time(before, reader)[1]
    return before + text[match.end() :] if is_apart else text
