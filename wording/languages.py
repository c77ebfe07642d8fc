"""The names of the languages that have a catalogue."""

from wording.catalogue import LANGUAGES


def own_name(language: str) -> str:
    """A language's name in that language."""
    return _name(language, language).capitalize()


def language_named(word: str) -> str | None:
    """The language that a word names, by code or in any of the languages: "de", "pt-BR", "Deutsch", "allemand"."""
    if not word:
        return None
    if (code := word.replace("_", "-").partition("-")[0].casefold()) in LANGUAGES:
        return code
    named = (each for each in LANGUAGES if any(_name(each, by).casefold() == word.casefold() for by in LANGUAGES))
    return next(named, None)


def _name(language: str, in_language: str) -> str:
    from babel import Locale

    return str(Locale(in_language).languages.get(language, language))
