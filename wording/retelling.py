"""Words a stored sentence of Keepword's own, such as a job's step or why something failed, for its present reader.

It reads a catalogue the first time, which blocks: call it in a thread.
"""

import re
from collections.abc import Iterator
from functools import cache

from wording.catalogue import CATALOGUES, ENGLISH, LANGUAGES, current_locale, translated, translated_plural

LONGEST = 600
SHORTEST_FRAME = 4  # letters around the placeholders. With fewer, a text could fit by chance
_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_OWN_WORDS = ("why", "reason")  # placeholders that hold another sentence of ours
# Tool: subject (outcome)
_STEP = re.compile(r"(?P<head>[^:(]+?)(?P<subject>: .*?)?(?: \((?P<ending>[^()]+)\))?", re.DOTALL)

English = tuple[str, ...]  # one text, or a singular and a plural


@cache
def _sources(catalogue: str, *, in_english: bool) -> dict[str, English]:
    """The English of each text, by how it reads in that catalogue or in English itself."""
    from babel.messages import pofile

    def forms(text: object) -> English:
        return tuple(text) if isinstance(text, tuple | list) else (str(text),)

    with (CATALOGUES / f"{catalogue}.po").open("rb") as source:
        messages = [each for each in pofile.read_po(source) if each.id and not each.context]
    return {form: forms(each.id) for each in messages for form in forms(each.id if in_english else each.string)}


def retold(text: str, language: str) -> str:
    """A text stored in `language`, in the reader's language. Whatever is not from the catalogue stays as it is."""
    reader = current_locale().language
    if language == reader or language not in LANGUAGES or len(text) > LONGEST:
        return text
    sources = _sources(reader if language == ENGLISH else language, in_english=language == ENGLISH)

    def word(part: str) -> str:
        return translated(sources[part][0]) if part in sources and "{" not in part else part

    if text in sources:
        return word(text)
    step = _STEP.fullmatch(text)
    if step and step["head"] in sources:
        subject = step["subject"] or ""
        subject = f": {word(subject[2:])}" if subject.endswith(".") else subject  # a cause, such as why it failed
        return word(step["head"]) + subject + (f" ({word(step['ending'])})" if step["ending"] else "")
    return next(_filled_in(text, sources, language), text)


def _filled_in(text: str, sources: dict[str, English], language: str) -> Iterator[str]:
    """Translations of the text by each catalogue entry with placeholders that fits it, the most exact first."""
    frames = ((_PLACEHOLDER.split(form), english) for form, english in sources.items() if "{" in form)
    fitting = [(parts, english) for parts, english in frames if all(each in text for each in parts[::2])]
    for parts, english in sorted(fitting, key=lambda each: -len("".join(each[0][::2]))):
        match = re.fullmatch("(.+?)".join(map(re.escape, parts[::2])), text, re.DOTALL)
        if not match or sum(map(str.isalpha, "".join(parts[::2]))) < SHORTEST_FRAME:
            continue
        values = dict(zip(parts[1::2], match.groups(), strict=True))
        values |= {name: retold(values[name], language) for name in _OWN_WORDS if name in values}
        if len(english) == 1:
            yield translated(english[0], **values)
        elif count := re.sub(r"\D", "", values.pop("count", "1")):
            yield translated_plural(english[0], english[1], int(count), **values)
