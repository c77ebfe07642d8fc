"""Whether a standing instruction might change what quick add would save. In doubt it might, and the model decides."""

import re

from store.words import terms

_ABOUT_TO_DOS = re.compile(
    r"\d|\b(?:remind|alarm|alert|notif|nag|snooz|wak|to-? ?do|task|errand|chore|item|list|deadline|due|priorit|schedul"
    r"|add|sav|creat|tag|label|categor|titl|prefix|capital|estimat|solution|suggest|idea|note|anything|everything"
    r"|time|hour|minute|earl|late|before|after|ahead|morning|afternoon|evening|night|noon|tomorrow|week|month"
    r"|\w*day|clock|mean|ask|confirm)",
    re.I,
)
# Without one of these, the instruction is in a language that the pattern above cannot judge.
_ENGLISH = re.compile(
    r"\b(?:always|never|the|my|be|use|keep|answer|reply|respond|speak|talk|write|call|don't|and|with|you|please)\b",
    re.I,
)
_ABOUT_MANNER = frozenset(terms("always never use keep answer reply respond speak talk write call"))


def instruction_might_apply(instruction: str, message: str) -> bool:
    """Whether a standing instruction might bear on this request. In doubt, it might."""
    if _ABOUT_TO_DOS.search(instruction) or not _ENGLISH.search(instruction):
        return True
    # "Call me Sam" has nothing to do with "call the bank", but "Ana is my boss" may have with "call Ana".
    return bool((set(terms(instruction)) - _ABOUT_MANNER) & set(terms(message)))
