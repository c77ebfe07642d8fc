"""Reads of indexes that `View.find` does not cover."""

from copy import copy

from store.indexes import index_key, records_key
from store.record import Scope
from store.view import R, View

# ARGV: the index, the records, and the most groups to give. It skips from score to score, however many share each.
_GROUPS = """
local groups, above = {}, '-inf'
while #groups < tonumber(ARGV[3]) do
  local first = redis.call('ZRANGE', ARGV[1], above, '+inf', 'BYSCORE', 'LIMIT', 0, 1, 'WITHSCORES')
  if #first == 0 then break end
  local size = redis.call('ZCOUNT', ARGV[1], first[2], first[2])
  groups[#groups + 1] = {first[1], size, redis.call('HGET', ARGV[2], first[1])}
  above = '(' .. first[2]
end
return groups
"""


def narrowed_to(view: View, space: str) -> View:
    """A view with the same reads and staged changes as `view`, narrowed to one of its spaces."""
    narrowed = copy(view)
    narrowed.scope = Scope(space)
    return narrowed


async def groups_of(view: View, kind: type[R], index: str, most: int) -> list[tuple[R, int]]:
    """For each score in each space, one record and how many share it. Staged changes are not counted."""
    spaces = view.scope.spaces(kind)
    replies = await view.store.repeatable(
        [("EVAL", _GROUPS, 0, index_key(s, kind.kind, index), records_key(s, kind.kind), most) for s in spaces]
    )
    groups = {(s, kind.kind, each[0]): each for s, reply in zip(spaces, replies, strict=True) for each in reply}
    records = await View(view.store, view.scope).load_from(kind, {key: each[2] for key, each in groups.items()})
    return [(record, groups[record.space, kind.kind, record.id][1]) for record in records]
