"""Telling a request for words from a request for deeds. An answer to the first may use the verbs of the second."""

import re

from agents.claims.spotting import Claim, claim_in, sentences

_ASKS_FOR_WORDS = re.compile(
    r"(?:^|[.!?,] )\W*(?:(?:and|so|hey|hi|ok|okay|please|now|(?:can|could|would) you)\W+)*"
    r"(?:what|when|which|why|who|where|how|should i|is it|explain|describe|tell me|give me|suggest|recommend|compare"
    r"|write|draft|compose|rewrite|rephrase|proofread|translate|summari[sz]e|shorten|solve|teach|help me (?:write"
    r"|understand)|any (?:tips|ideas|advice)|make (?:it|this|that) (?:more|less|shorter|longer|simpler|vegan))\b"
    r"|\b(?:recipe|poem|essay|haiku|joke)\b",
    re.IGNORECASE,
)
_MAY_WANT_A_DEED = re.compile(
    r"\b(?:remind\w*|remember|forget|nudge|ping|wake|to-?dos?|(?:did|have|will) you|you (?:just )?\w+ed"
    r"|how about|what about"
    r"|(?:write|put|jot|note) (?:\w+ )?down|(?:and|then|also|please) (?:save|add|put|set|book|send|delete|move|cancel)"
    r"|(?:my|our) (?:[\w-]+ )?(?:list|task|alarm|calendar|profile|file|note"
    r"|meeting|appointment|booking|event|deadline)s?"
    r"|(?:to|in|into|as) an? (?:\w+ )?file|\w+\.(?:txt|md|csv|json|html)|today|tonight|tomorrow|\d ?[ap]m)\b",
    re.IGNORECASE,
)
_LETTER = re.compile(
    r"^\W*(?:subject:|dear |(?:hi|hello) [^\n]{1,30},$)"
    r".*?^\W*(?:\w+ )?(?:regards|sincerely|best|thanks|thank you|yours)\b",
    re.IGNORECASE | re.MULTILINE | re.DOTALL,
)
LONGEST_SEARCHED = 20_000


def claims_in_answer(request: str, answer: str) -> list[tuple[str, Claim | None]]:
    """Each sentence with its claim, if it makes one as an answer to this request."""
    request = request[:LONGEST_SEARCHED]
    is_talk = _ASKS_FOR_WORDS.search(request) and not _MAY_WANT_A_DEED.search(request)
    # In a letter that the user asked for, "I" is the user.
    wants_letter = re.search(r"(?i)\b(?:write|draft|compose|rewrite|translate|proofread)\b", request)
    letter = _LETTER.search(answer[:LONGEST_SEARCHED]) if wants_letter else None
    found, position = [], 0
    for sentence in sentences(answer):
        claim = None if letter and letter.start() <= position < letter.end() else claim_in(sentence)
        found.append((sentence, None if claim and claim.could_be_talk and is_talk else claim))
        position += len(sentence)
    return found
