"""What people put around a request: greetings, thanks and emoji."""

import re

from phrases.quick_add.english.tasks import trailing_time
from phrases.quick_add.items import TimeReader

POLITE_OPENING = re.compile(
    r"^(?:(?:hey|hi|ok(?:ay)?|oh|also|and|now|please|pls|plz|kindly|you should|just|keepword|go ahead and"
    r"|(?:be|make) sure (?:to|you)|let['’]?s|hello|yo|um+|uh+|so|good (?:morning|evening)|do me a favou?r(?: and)?"
    r"|is it possible(?: for you)? to|i (?:have|need|want) to(?= remember to )"
    r"|(?:can|could|would|will) (?:you|u)|(?:can|could|may) i(?= (?:please )?(?:have|get|set))"
    r"|i(?: need| want| would like|['’]d like)(?: for)? you to"
    r"|i(?: need| want| would like|['’]d like) to(?= (?:set|create|make|add|put|have)\b)"
    r"|i(?= (?:need|want|would like) (?:an? |my |the )?(?:\w+ )?(?:alarm|reminder))),? )+",
    re.I,
)
_POLITE_CLOSING = re.compile(
    r"(?:[,.]? (?:please|pls|plz|plse|thanks|thank you|thank u|thx|thnx|tnx|ty|cheers|lol|(?<=\d )ok(?:ay)?)"
    r"|(?:(?<=\d)|(?<=[\d ][ap]m)) for me|[ .!?])+$",
    re.I,
)
_REMIND_ME = re.compile(
    r"^(?:/remind(?:me)?(?:@\w+)?(?: me)?|(?:r[ei]?m[ia]{0,2}n?[dgfs]?e?|remi[mb]d|remnid|remidn|reimnd|rmeind|renind"
    r"|remond|remund|remmind|remindd) ?me|remind (?:em|ne)) "
    r"(?:too (?=\w)|2 (?=(?:call|ring|text|buy|pay|take|get|send|go|do|pick)\b))?",
    re.I,
)
_DECORATION = re.compile(r"(?:[\u2190-\u2bff\U0001f000-\U0001faff\ufe0f\u200d…]| [:;]-?[()DP]| <3| xx?)$")


def without_courtesies(text: str) -> str:
    """The text without courtesies and closing marks, and with "/remind" or a mistyped "remind me" written out."""
    return _POLITE_CLOSING.sub("", _REMIND_ME.sub("remind me ", POLITE_OPENING.sub("", text)))


def without_decoration(text: str, reader: TimeReader) -> str:
    """The text without an emoji that follows a time. After a task, the emoji may be the task: "buy 🥛"."""
    plain = text
    while (shorter := _POLITE_CLOSING.sub("", _DECORATION.sub("", plain))) != plain:
        plain = shorter
    return plain if plain != text and trailing_time(plain, reader)[1] else text
