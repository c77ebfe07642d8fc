"""The terms that a typed word may stand for: other forms of it, and what it may be a typo of."""

from collections.abc import Sequence
from string import ascii_lowercase

from rapidfuzz import process
from rapidfuzz.distance import OSA

from store.words import stem

SHORTEST_TYPO = 4
TWO_SLIPS_FROM = 7
SHORTEST_PART = 3
MAX_NEAR = 4

_ENDINGS = ("ing", "ings", "ies", "ied", "ed", "es", "ation", "ations", "ment", "ments", "ance", "ence")
# What a stemmer cannot know.
_IRREGULAR = """
buy bought, pay paid, send sent, bring brought, write wrote written, speak spoke spoken, take took taken, meet met,
give gave given, sell sold, tell told, say said, make made, find found, lose lost, lend lent, spend spent, feed fed,
eat ate eaten, drink drank, drive drove driven, fly flew flown flight, run ran, swim swam, teach taught, catch caught,
choose chose chosen, break broke broken, build built, keep kept, leave left, sleep slept, wake woke, wear wore worn,
throw threw thrown, freeze froze frozen, hang hung, hide hid hidden, forget forgot forgotten, see saw seen,
go went gone, get got, come came, grow grew grown, sweep swept, child children, person people, man men, woman women,
tooth teeth, foot feet, mouse mice, wife wives, knife knives, shelf shelves, loaf loaves, leaf leaves, bus buses,
mum mom mother, dad father, allergy allergic
"""
_FORMS = {stem(word): tuple(map(stem, group.split())) for group in _IRREGULAR.split(",") for word in group.split()}


def forms(term: str) -> tuple[str, ...]:
    return _FORMS.get(term, ())


def may_be_typo(word: str) -> bool:
    return len(word) >= SHORTEST_TYPO and word.isalpha()


def with_first_letter_mended(word: str) -> list[str]:
    """`near` sees only terms that start alike, so these are looked up one by one."""
    term = stem(word)
    guesses = [term[1:], term[1:2] + term[0] + term[2:]]
    guesses += [letter + rest for letter in ascii_lowercase for rest in (term, term[1:])]
    return guesses if len(word) > SHORTEST_TYPO else guesses[1:2]  # "cook" is no slip for "book"


def halves(word: str) -> list[tuple[str, str]]:
    """The ways to read it as two words, as "toothbrush" is."""
    return [(stem(word[:at]), stem(word[at:])) for at in range(SHORTEST_PART, len(word) - SHORTEST_PART + 1)]


def near(word: str, vocabulary: Sequence[str]) -> list[str]:
    """Terms that are a slip or two away, or that the word starts or continues."""
    term = stem(word)
    slips = 1 if len(term) < TWO_SLIPS_FROM else 2
    found = [
        hit[0]
        for spelling, allowed in {word: 1, term: slips}.items()
        if len(spelling) >= SHORTEST_TYPO
        for hit in process.extract(spelling, vocabulary, scorer=OSA.distance, score_cutoff=allowed, limit=MAX_NEAR)
    ]
    related = (known for known in vocabulary if known[:2] == word[:2] and _is_related(word, known))
    return found + sorted(related, key=lambda known: abs(len(known) - len(word)))[:MAX_NEAR]


def _is_related(word: str, known: str) -> bool:
    if known.startswith(word):
        return True
    if len(known) > SHORTEST_TYPO:
        # A typo keeps the stemmer from taking the ending off, so only as much as the term has is compared.
        slips = 1 if len(known) >= TWO_SLIPS_FROM - 1 else 0
        if any(OSA.distance(word[: len(known) + more], known) <= slips for more in (-1, 0, 1)):
            return True
    root = known.removesuffix("e").removesuffix("i")
    if len(root) < SHORTEST_PART or not word.startswith(root):
        return False
    ending = word[len(root) :]
    return any(OSA.distance(end, usual) <= 1 for end in (ending, ending.removeprefix(root[-1])) for usual in _ENDINGS)
