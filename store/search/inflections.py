"""Other forms of a word in the searcher's language.

The index holds English stems whatever the language, so it need not be rebuilt when somebody changes theirs. Those are
stemmed again here, and compared with the stem of the typed word.
"""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

import Stemmer

from store.words import words
from wording.catalogue import ENGLISH, current_locale

SHORTEST_ROOT = 3
_SHORT_I = re.compile("(?<=[аеиоуыэюя])и")  # the index drops the mark of й, which Russian endings need


@cache
def _stemmer(language: str) -> Stemmer.Stemmer | None:
    try:
        return Stemmer.Stemmer(language, 0)
    except KeyError:  # a language with a catalogue, but no stemmer
        return None


@lru_cache(maxsize=10_000)
def _roots(word: str, language: str) -> frozenset[str]:
    if language == ENGLISH or (stemmer := _stemmer(language)) is None:
        return frozenset()
    stems = stemmer.stemWords([word, _SHORT_I.sub("й", word)])
    return frozenset(root for stem in stems for root in words(stem) if len(root) >= SHORTEST_ROOT)


def openings(word: str) -> tuple[str, ...]:
    """What the word's other forms start with. A root's last letter may change, as in "cheval" and "chevaux"."""
    return tuple(root[: max(len(root) - 1, SHORTEST_ROOT)] for root in _roots(word, current_locale().language))


def inflections(word: str, vocabulary: Iterable[str]) -> list[str]:
    """The terms of the vocabulary that are forms of the word in the reader's language."""
    language, starts = current_locale().language, openings(word)
    wanted = _roots(word, language)
    return [term for term in vocabulary if term.startswith(starts) and wanted & {term, *_roots(term, language)}]
