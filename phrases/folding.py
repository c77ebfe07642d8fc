"""Matches text whatever its case and accents."""

import re
import unicodedata
from functools import cache, lru_cache

_LOOSELY_TYPED = {"ä": "(?:ae?)", "ö": "(?:oe?)", "ü": "(?:ue?)", "ß": "(?:ß|ss)"}


def fold(text: str) -> str:
    """Lower case with no accents, letter for letter, so that a place in the result is that place in the text."""
    return "".join(map(_plain, text))


@lru_cache(maxsize=1024)
def _plain(letter: str) -> str:
    return "'" if letter in "’‘`´" else unicodedata.normalize("NFD", letter.lower())[0]


def spellings(words: str) -> set[str]:
    """Every folded way to type the alternatives in "fünf|fünfe", with "ue" for "ü" too."""
    spelled_out = words.translate(str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"}))
    return {*fold(words).split("|"), *fold(spelled_out).split("|"), *fold(words.replace("ß", "ss")).split("|")}


@cache
def pattern(source: str) -> re.Pattern[str]:
    """Compiles a pattern so that it matches folded text, however its accents were typed."""
    return re.compile("".join(each if each.isascii() else _LOOSELY_TYPED.get(each) or _plain(each) for each in source))
