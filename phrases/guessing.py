"""Tells which of the seven languages a text is in, by its commonest words."""

import re
from functools import cache, lru_cache

from phrases.quick_add.translated.vocabulary import language_codes, language_of
from wording.catalogue import ENGLISH

MOST_WORDS = 60  # that are looked at
LEAST_SHARE = 0.2  # of a text's different words

_ENGLISH = """
a about all an and any are as at be before but by can could did do every for from had has have how i if in is it just ll
m make me more my need needs next no not now of on one or our please remind s should so t thanks that the there this to
today tomorrow up ve was we what when will with would yes you your
"""


@cache
def _common_words() -> dict[str, frozenset[str]]:
    others = {code: language.common for code in language_codes() if (language := language_of(code))}
    return {code: frozenset(words.split()) for code, words in {ENGLISH: _ENGLISH, **others}.items()}


@lru_cache(maxsize=64)
def guess_language(text: str) -> str | None:
    """The code of the language with the most words in the text, or None if none has enough. English wins a tie."""
    said = set(re.findall(r"[^\W\d]+", text[: 20 * MOST_WORDS].lower())[:MOST_WORDS])
    counts = {code: len(said & words) for code, words in _common_words().items()}
    best = max(counts, key=lambda code: counts[code])
    # One short word, such as "o" or "de", is found in too many languages.
    letters = "".join(said & _common_words()[best])
    is_telling = best == ENGLISH or counts[best] > 1 or len(letters) > 2
    return best if is_telling and counts[best] >= LEAST_SHARE * len(said) else None
