"""Reads the name of a place out of a sentence."""

import re
import unicodedata

from phrases.folding import fold, pattern
from phrases.quick_add.read import language_for

LONGEST_PREPOSITION = 3  # letters


def place_names(answer: str) -> list[str]:
    """What the place may be called in "ich wohne in München" or "я в Москве", likeliest first."""
    language, text = language_for(answer), unicodedata.normalize("NFC", answer).strip(" .!")
    if not language or not (lead_in := pattern(f"(?:{language.lives_in}) ").match(fold(text))):
        return []
    name = text[lead_in.end() :]
    if len(lead_in[0].strip()) <= LONGEST_PREPOSITION and not name[:1].isupper():
        return []  # "de nada" is not about Nada, in China
    return place_name_forms(name)


def place_name_forms(name: str) -> list[str]:
    """The name as typed, then what it may be without its ending: "Москве" is "Москва"."""
    endings = language.place_endings if (language := language_for(name)) else ()
    return list(dict.fromkeys([name, *(re.sub(ending, plain, name) for ending, plain in endings)]))
