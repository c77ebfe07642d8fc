"""Lexical recall over the word index: rare terms count most, and a term with no match is taken for a typo."""

import math
from collections import Counter
from collections.abc import Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from store.indexes import WORDS, index_key
from store.record import Record
from store.view import View
from store.words import terms

MAX_QUERY_TERMS = 24
MAX_POSTINGS = 3000
SHORTEST_TYPO = 4
NEAR_WEIGHT = 0.7

# Ranks inside Redis, so that a common term costs no transfer. ARGV: key, count, postings, then term and weight pairs.
_RANK = """
local scores, ids = {}, {}
for at = 4, #ARGV, 2 do
  local term = ARGV[at]
  local members = redis.call('ZRANGEBYLEX', ARGV[1], '[' .. term .. ' ', '(' .. term .. '!', 'LIMIT', 0, ARGV[3])
  for _, member in ipairs(members) do
    local id = string.sub(member, #term + 2)
    if not scores[id] then scores[id] = 0; ids[#ids + 1] = id end
    scores[id] = scores[id] + ARGV[at + 1]
  end
end
table.sort(ids, function(a, b) return scores[a] > scores[b] end)
local best = {}
for rank = 1, math.min(#ids, tonumber(ARGV[2])) do best[rank] = scores[ids[rank]] .. ' ' .. ids[rank] end
return best
"""

# The distinct terms that start with a letter, found by skipping over each term's postings.
_VOCABULARY = """
local found, from = {}, '[' .. ARGV[2]
while #found < 500 do
  local member = redis.call('ZRANGEBYLEX', ARGV[1], from, '(' .. ARGV[2] .. '\\255', 'LIMIT', 0, 1)[1]
  if not member then break end
  found[#found + 1] = string.match(member, '^[^ ]+')
  from = '[' .. found[#found] .. '!'
end
return table.concat(found, ' ')
"""


async def search(view: View, kinds: Sequence[type[Record]], query: str, count: int) -> list[Record]:
    """The best matches among committed records in the view's scope, best first."""
    sources = [(index_key(space, kind.kind, WORDS), kind) for kind in kinds for space in view.scope.spaces(kind)]
    weights = await _weights(view, [key for key, _ in sources], terms(query)[:MAX_QUERY_TERMS])
    if not weights:
        return []
    pairs = [part for pair in weights.items() for part in pair]
    replies = await view.store.many([("EVAL", _RANK, 0, key, count, MAX_POSTINGS, *pairs) for key, _ in sources])
    hits = [
        (float(score), kind, id_)
        for (_, kind), reply in zip(sources, replies, strict=True)
        for score, id_ in (hit.split(" ", 1) for hit in reply)
    ]
    best = sorted(hits, key=lambda hit: -hit[0])[:count]
    records = {
        (kind, record.id): record
        for kind in kinds
        for record in await view.get_many(kind, [id_ for _, of_kind, id_ in best if of_kind is kind])
    }
    return [records[kind, id_] for _, kind, id_ in best if (kind, id_) in records]


async def _weights(view: View, keys: list[str], wanted: list[str]) -> dict[str, float]:
    sizes = await view.store.many([("ZCARD", key) for key in keys]) if wanted else []
    keys = [key for key, size in zip(keys, sizes, strict=False) if size]
    counts = await _postings(view, keys, wanted)
    near = await _near(view, keys, [term for term in wanted if not counts[term]])
    near_counts = await _postings(view, keys, near)

    def rarity(postings: int) -> float:
        return math.log(1 + sum(sizes) / postings)

    exact = {term: rarity(postings) for term, postings in counts.items() if postings}
    return {term: NEAR_WEIGHT * rarity(postings) for term, postings in near_counts.items() if postings} | exact


async def _postings(view: View, keys: list[str], wanted: list[str]) -> Counter[str]:
    asked = [(key, term) for key in keys for term in wanted]
    replies = await view.store.many([("ZLEXCOUNT", key, f"[{term} ", f"({term}!") for key, term in asked])
    counts = Counter[str]()
    for (_, term), postings in zip(asked, replies, strict=True):
        counts[term] += postings
    return counts


async def _near(view: View, keys: list[str], unknown: list[str]) -> list[str]:
    unknown = [term for term in unknown if len(term) >= SHORTEST_TYPO and term.isalpha()]
    letters = {term[0] for term in unknown}
    replies = await view.store.many([("EVAL", _VOCABULARY, 0, key, letter) for key in keys for letter in letters])
    vocabulary = sorted({term for reply in replies for term in reply.split()})
    near: list[str] = []
    for term in unknown:
        slips = 1 if len(term) < 7 else 2
        near += [hit[0] for hit in process.extract(term, vocabulary, scorer=OSA.distance, score_cutoff=slips, limit=3)]
        # A typo can stop the stemmer from taking an ending off, and people type the starts of long words.
        longer_or_shorter = (known for known in vocabulary if known.startswith(term) or term.startswith(known))
        near += [known for known in longer_or_shorter if len(known) > SHORTEST_TYPO][:3]
    return list(dict.fromkeys(near))
