"""Finds a language's file, and puts its numbers and time words into English one by one."""

import re
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Literal

from phrases.folding import fold, pattern, spellings
from phrases.quick_add.translated import vocabularies
from phrases.quick_add.translated.language import Language, Rules
from when.grammar.words import MONTHS, WEEKDAYS

# Where a time stands: alone, beside a task, or after a noun such as "alarm" or "timer".
TimePosition = Literal["alone", "task", "alarm", "timer"]

WEEKDAY = f"(?:{'|'.join(WEEKDAYS)})"
MONTH = f"(?:{'|'.join(MONTHS)})"
PART = "(?:morning|afternoon|evening|night)"
UNIT = "(?:sec|min|hr|hour|day|week|month|year)"
UNKNOWN = "_"
LONGEST_ENTRY = 5  # words
SHORTEST_MONTH = 3  # letters

_VALUES = (*range(21), *range(30, 100, 10))
_EVERYWHERE = {"am": "am", "pm": "pm", ",": ",", "h": "hour", "min": "min", "mins": "min", "sec": "sec", "@": "at"}
_SPLITTING = [
    (re.compile(source), replacement)
    for source, replacement in (
        (r"(?<=\d) ?([ap])\. ?m\b\.?|(?<=\d)([ap])m\b", lambda match: f" {(match[1] or match[2]).upper()}M "),
        (r"(?<=[^\W\d])[-/.]|[-/](?=[^\W\d])|'", " "),
        (r"(?<=\d)(?=[^\W\d])(?!TH)|(?<=[^\W\d])(?=\d)", " "),
        (r"(?<!\d),|,(?!\d)", " , "),
        (r"(?<=\d\.)(?=[^\W\d])", " "),
    )
]


@cache
def language_codes() -> tuple[str, ...]:
    """The codes of the languages that have a vocabulary."""
    return tuple(module.name for module in iter_modules(vocabularies.__path__))


@cache
def language_of(code: str) -> Language | None:
    """A language's vocabulary. None for English, and for a language that has no file."""
    return import_module(f"{vocabularies.__name__}.{code}").LANGUAGE if code in language_codes() else None


def apply_rules(text: str, rules: Rules) -> str:
    """Applies rewriting rules to the text, in order. Each matches whole words."""
    for source, replacement in rules:
        text = pattern(rf"(?<!\S)(?:{source})(?!\S)").sub(replacement, text)
    return text


@dataclass(frozen=True)
class Vocabulary:
    """A language's words, indexed for looking up."""

    language: Language
    numbers: dict[str, int]
    entries: dict[str, str]  # folded words, and their English
    short_weekdays: dict[str, str]
    short_months: dict[str, str]

    def english(self, folded: str, with_short_weekdays: bool = False) -> str:
        """The text in English word for word, with UNKNOWN for each word that is no part of a time."""
        text = pattern(rf"(?<=\d)(?:{self.language.ordinal_ending})(?!\w)").sub("TH", folded)
        for splitter, replacement in _SPLITTING:
            text = splitter.sub(replacement, text)
        text = apply_rules(" ".join(self._with_digits(text.split())), self.language.rules)
        words, result = text.split(), list[str]()
        while words:
            size = next((n for n in range(LONGEST_ENTRY, 1, -1) if " ".join(words[:n]) in self.entries), 1)
            entry, words = " ".join(words[:size]), words[size:]
            if entry.isupper() or re.fullmatch(r"\d[\d:.,/-]*", entry):
                result.append(entry.lower())
            else:
                short = self.short_weekdays.get(entry) if with_short_weekdays else None
                result.append(short or self.entries.get(entry, UNKNOWN))
        return " ".join(" ".join(result).split())

    def _with_digits(self, words: list[str]) -> list[str]:
        result: list[str] = []
        tens = 0  # of the number word that the next may complete
        for earlier, word in zip(["", *words], words, strict=False):
            is_joined = bool(result) and result[-1] == self.language.number_joiner
            before = result[-2:-1] if result and self.entries.get(result[-1]) == "of" else result[-1:]
            number, ordinal = self.numbers.get(word), self._ordinal(word)
            value, ending = (number, "") if ordinal is None else (ordinal, "TH")
            follows_a_day = before and re.fullmatch(r"(?:[12]?\d|3[01]|0\d)(?:TH|\.)?", before[0])
            if value is not None and tens and 0 < value < (100 if tens > 100 else 10):
                result[-1 - is_joined :] = [f"{tens + value}{ending}"]
                tens = tens + value if value >= 20 and value % 10 == 0 else 0
            elif follows_a_day and word in self.short_months and (value is None or earlier not in self.numbers):
                result.append(self.short_months[word].upper())
                tens = 0
            elif value is not None:
                is_thousands = value == 1000 and result[-1:] == ["2"]
                result[len(result) - is_thousands :] = [f"{value * (1 + is_thousands)}{ending}"]
                tens = value * (1 + is_thousands) if value >= 20 and value % 10 == 0 and not ending else 0
            else:
                result.append(word)
                tens = tens if word == self.language.number_joiner else 0
        return result

    def _ordinal(self, word: str) -> int | None:
        match = _ordinals(self.language).fullmatch(word)
        return match.lastindex if match and word not in self.entries else None


@cache
def _ordinals(language: Language) -> re.Pattern[str]:
    return pattern("|".join(f"({each})" for each in language.ordinals.split()))


@cache
def vocabulary_of(language: Language) -> Vocabulary:
    def table(names: tuple[str, ...], words: str) -> dict[str, str]:
        return {each: name for name, entry in zip(names, words.split(), strict=True) for each in spellings(entry)}

    counted = [*zip(language.numbers.split(), _VALUES, strict=True), *language.more_numbers.items()]
    months = table(MONTHS, language.months)
    entries = _EVERYWHERE | months | table(WEEKDAYS, language.weekdays)
    for english, words in language.words.items():
        entries |= {re.sub("[-']", " ", each): english for each in spellings(words)}
    starts = [(name[:size], month) for name, month in months.items() for size in range(SHORTEST_MONTH, len(name))]
    return Vocabulary(
        language,
        {each: value for words, value in counted for each in spellings(words)},
        entries,
        table(WEEKDAYS, fold(language.short_weekdays)),
        {start: month for start, month in starts if all(other == month for each, other in starts if each == start)},
    )
