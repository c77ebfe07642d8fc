"""The few sentences of earlier talk that answer a message. The index finds whole turns; BM25 picks from within them."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from store.kinds.conversation import Exchange
from store.model_notes import without_notes
from store.search.spelling import meant_among
from store.words import terms

LONGEST_PASSAGE = 330
SATURATION, LENGTH_WEIGHT, USUAL_TERMS = 1.2, 0.5, 25  # BM25's k1, b and mean length
TURN_WEIGHT = 0.3  # "it lasts a semester" is about what the rest of its turn names
QUESTION_WEIGHT = 0.4  # an earlier question shares the words, but holds no answer
_BREAK = re.compile(r"(?<=[.!?…])\s+|(?<=[。！？])|\n+")


@dataclass(frozen=True)
class Passage:
    exchange: Exchange
    place: int  # within its turn
    text: str
    terms: frozenset[str]
    is_users: bool


@lru_cache(maxsize=200)
def _split(text: str) -> tuple[tuple[str, frozenset[str]], ...]:
    """Cuts a text into passages, at whole sentences where they fit, each with its terms."""
    parts = [""]
    for sentence in _BREAK.split(without_notes(text)):
        for piece in re.findall(rf"\S.{{0,{LONGEST_PASSAGE}}}(?!\S)|\S{{1,{LONGEST_PASSAGE}}}", sentence):
            if len(parts[-1]) + len(piece) > LONGEST_PASSAGE:
                parts.append("")
            parts[-1] = f"{parts[-1]} {piece}".strip()
    return tuple((part, frozenset(terms(part))) for part in parts if part)


def passages_of(exchange: Exchange) -> list[Passage]:
    said, answer = _split(exchange.said), _split(exchange.answer)
    return [Passage(exchange, place, *part, place < len(said)) for place, part in enumerate((*said, *answer))]


def ranked(passages: list[Passage], query: str) -> list[tuple[float, Passage]]:
    """The passages whose turn shares a word with the query, with their scores, the best first."""
    holding = Counter(term for passage in passages for term in passage.terms)
    wanted = meant_among(list(holding), query)
    rarity = {term: math.log(1 + (len(passages) - holding[term] + 0.5) / (holding[term] + 0.5)) for term in wanted}
    of_turn: dict[str, set[str]] = {}
    for passage in passages:
        of_turn.setdefault(passage.exchange.id, set()).update(wanted & passage.terms)

    def score(passage: Passage) -> float:
        own = wanted & passage.terms
        bulk = 1 + SATURATION * (1 - LENGTH_WEIGHT + LENGTH_WEIGHT * len(passage.terms) / USUAL_TERMS)
        nearby = TURN_WEIGHT * sum(rarity[term] for term in of_turn[passage.exchange.id] - own)
        total = sum(rarity[term] for term in own) * (1 + SATURATION) / bulk + nearby
        return total * QUESTION_WEIGHT if "?" in passage.text and len(passage.terms) < USUAL_TERMS / 2 else total

    scored = [(score(passage), passage) for passage in passages if of_turn[passage.exchange.id]]
    return sorted(scored, key=lambda each: (-each[0], -each[1].exchange.order))
