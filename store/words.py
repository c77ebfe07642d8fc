"""Text as the terms that the search index and the twin check compare."""

import re
import unicodedata
from functools import lru_cache

import Stemmer

MAX_TERMS = 1500
LONGEST_TERM = 40

_STEMMER = Stemmer.Stemmer("english", 0)
_ACCENTS = re.compile("[\u0300-\u036f]")
# Scripts that are written without spaces are taken a character at a time.
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W_\u3040-\u30ff\u3400-\u9fff]+")
_ARTICLES = frozenset({"a", "an", "the", "my", "our", "some", "please"})
_COMMON_WORDS = """
about again all also am and any are as at be been but by can could d did do does for from had has have he her him his
how i if in into is it its just ll m me no not now of on or re s she should so t that their them then there these they
this those to up us ve was we were what when where which who why will with would you your
"""
_COMMON = _ARTICLES | frozenset(_COMMON_WORDS.split())


def words(text: str) -> list[str]:
    """A text's words, in lower case and without accents."""
    return _WORD.findall(_ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold())))


@lru_cache(maxsize=10_000)
def stem(word: str) -> str:
    return str(_STEMMER.stemWord(word[:LONGEST_TERM]))


def terms(text: str) -> list[str]:
    """The distinct stems of the words that carry meaning, in order."""
    return list(dict.fromkeys(stem(word) for word in words(text) if word not in _COMMON))[:MAX_TERMS]


def gist(text: str) -> str:
    """A key that is the same for two spellings of one sentence: letter case, articles, spacing and end marks aside."""
    parts = [part.strip(".,;:!?\"'“”") for part in unicodedata.normalize("NFKC", text).casefold().split()]
    # A last "a" is a name, as in "vitamin A".
    kept = [part for part in parts[:-1] if part not in _ARTICLES] + parts[-1:]
    return " ".join(filter(None, kept)) or text
