"""Embeddings, a byte to a dimension, in the space of their record. The commit that rewords or deletes it drops them.

Plain Redis has no vector index. A search compares only the signs of all vectors, and then the closest in full.
"""

import heapq
import math
from array import array
from base64 import b64decode, b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from operator import mul

from store import set_aside
from store.connection import Store
from store.indexes import SIGNS, VECTORS, digest, index_key, records_key
from store.layout import PREFIX
from store.record import Record
from store.view import View

EMBEDDING_TOPIC = "embed"  # signalled with a space that has new text

Vector = Sequence[float]

COMPARED_IN_FULL = 100
LEASE_SECONDS = 120
_MODEL = "#model"  # among the signs: the model that made them
_LEASE_KEY = PREFIX + "embedder"

# ARGV: records, signs, vectors, model, count. Another model's vectors are of no use, so they go.
_UNEMBEDDED = f"""
local total, found = redis.call('HLEN', ARGV[1]), {{}}
if total == 0 or redis.call('HGET', ARGV[2], '{_MODEL}') ~= ARGV[4] then redis.call('UNLINK', ARGV[2], ARGV[3]) end
if redis.call('HLEN', ARGV[2]) == total + 1 then return found end
for _, id in ipairs(redis.call('HKEYS', ARGV[1])) do
  if redis.call('HEXISTS', ARGV[2], id) == 0 then found[#found + 1] = {{id, redis.call('HGET', ARGV[1], id)}} end
  if #found == tonumber(ARGV[5]) then break end
end
return found
"""

# Only while the record is the one that was embedded: it may have been changed or forgotten meanwhile.
_KEEP = f"""
if redis.sha1hex(redis.call('HGET', ARGV[1], ARGV[5]) or '') ~= ARGV[6] then return end
if (redis.call('HGET', ARGV[2], '{_MODEL}') or ARGV[4]) ~= ARGV[4] then return end
redis.call('HSET', ARGV[2], '{_MODEL}', ARGV[4], ARGV[5], ARGV[7])
redis.call('HSET', ARGV[3], ARGV[5], ARGV[8])
"""

_ALL_SIGNS = f"""
if redis.call('HGET', ARGV[1], '{_MODEL}') ~= ARGV[2] then return '' end
return table.concat(redis.call('HGETALL', ARGV[1]), '\\n')
"""

_LEASE = """
local holder = redis.call('GET', ARGV[1])
if holder and holder ~= ARGV[3] and redis.call('PUBSUB', 'NUMSUB', ARGV[2] .. holder)[2] > 0 then return 0 end
redis.call('SET', ARGV[1], ARGV[3], 'EX', ARGV[4])
return 1
"""


@dataclass(frozen=True)
class Unembedded:
    record: Record
    version: str


def _keys(space: str, kind: str) -> tuple[str, str, str]:
    return records_key(space, kind), index_key(space, kind, SIGNS), index_key(space, kind, VECTORS)


async def lease(store: Store, worker: str) -> bool:
    """Takes or renews the right to embed. One process has it at a time, so that nothing is paid for twice."""
    return bool(await store.script(_LEASE, _LEASE_KEY, store.worker_channel(), worker, LEASE_SECONDS))


async def unembedded(store: Store, space: str, kind: type[Record], model: str, count: int) -> list[Unembedded]:
    found = []
    stored = await store.script(_UNEMBEDDED, *_keys(space, kind.kind), model, count)
    for id_, text in stored:
        if record := set_aside.readable(kind, space, id_, text):
            found.append(Unembedded(record, digest(text)))
        else:
            await set_aside.record(store, space, kind.kind, id_, text)
    return found if found or not stored else await unembedded(store, space, kind, model, count)


async def keep(store: Store, model: str, embedded: Sequence[tuple[Unembedded, Vector]]) -> None:
    """Stores the vectors of records that are still unchanged. An empty vector marks one with nothing to embed."""
    await store.many(
        [
            (
                *("EVAL", _KEEP, 0, *_keys(each.record.space, each.record.kind), model, each.record.id, each.version),
                *(f"{_signs(vector):x}" if vector else "", _packed(vector)),
            )
            for each, vector in embedded
        ]
    )


async def closest(
    view: View, kinds: Sequence[type[Record]], model: str, query: Vector, count: int
) -> list[tuple[float, Record]]:
    """Records in the view's scope, with the cosine of their angle to the query, the closest first."""
    sources = [(space, kind) for kind in kinds for space in view.scope.spaces(kind)]
    signs = _signs(query)
    replies = await view.store.many([("EVAL", _ALL_SIGNS, 0, index_key(s, k.kind, SIGNS), model) for s, k in sources])
    distances = (
        ((int(theirs, 16) ^ signs).bit_count(), source, id_)
        for source, fields in enumerate(reply.split("\n") for reply in replies)
        for id_, theirs in zip(fields[::2], fields[1::2], strict=False)
        if theirs and id_ != _MODEL
    )
    likely = [(*sources[source], id_) for _, source, id_ in heapq.nsmallest(COMPARED_IN_FULL, distances)]
    packed = await view.store.many([("HGET", index_key(space, kind.kind, VECTORS), id_) for space, kind, id_ in likely])
    cosines = [(_cosine(query, text or ""), kind, id_) for (_, kind, id_), text in zip(likely, packed, strict=True)]
    best = heapq.nlargest(count, cosines, key=lambda hit: hit[0])
    return [(cosine, record) for cosine, kind, id_ in best if (record := await view.get(kind, id_))]


def _signs(vector: Vector) -> int:
    return int("".join("01"[value > 0] for value in vector), 2)


def _packed(vector: Vector) -> str:
    scale = 127 / (max(map(abs, vector), default=0) or 1)
    return b64encode(array("b", (round(value * scale) for value in vector))).decode()


def _cosine(query: Vector, packed: str) -> float:
    stored = array("b", b64decode(packed))
    lengths = math.hypot(*query) * math.hypot(*stored)
    return float(sum(map(mul, query, stored))) / lengths if lengths and len(stored) == len(query) else 0
