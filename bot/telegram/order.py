"""Which of a chat's waiting messages goes next. Replies go first, but nothing passes what it builds on."""

from collections.abc import Container, Sequence
from datetime import datetime, timedelta

from store.queues.messages import MAX_IN_A_ROUNDUP, Outgoing
from store.queues.outbox import Backlog, Queued

GIVES_WAY_FOR = timedelta(seconds=5)
LATE_ANYWAY = timedelta(minutes=1)
MAX_RINGS_BEFORE_A_REPLY = 5

Series = list[Queued]


def next_batch(backlog: Backlog, resting: Container[str], room_for_rings: float, now: datetime) -> list[Series]:
    """What to send next: one message, the rings of one series, or several series.

    Empty when all must wait for `resting` messages.
    """
    ready = _ready(backlog.entries, resting)
    if not ready:
        return []
    few_rings = sum(entry.outgoing.is_ring for entry in ready) <= MAX_RINGS_BEFORE_A_REPLY

    def rank(entry: Queued) -> tuple[bool, bool]:
        keeps_its_place = not entry.outgoing.unprompted or (few_rings and _has_waited_enough(entry.outgoing, now))
        return not backlog.pieces_sent(entry.outgoing), not keeps_its_place

    first = min(ready, key=rank)
    for earlier in reversed(ready):
        if earlier.position < first.position and _builds_on(first.outgoing, earlier.outgoing):
            first = earlier
    if not first.outgoing.is_ring or backlog.pieces_sent(first.outgoing):
        return [[first]]
    series = _series_in(ready, first.outgoing.thread)
    if heading := first.outgoing.heading:
        return [each for each in series.values() if each[-1].outgoing.heading == heading][:MAX_IN_A_ROUNDUP] or [
            [first]
        ]
    series = {journal: each for journal, each in series.items() if first in each or not each[-1].outgoing.heading}
    crowded = len(series) > room_for_rings
    own = series.pop(first.outgoing.journal)
    return [own, *series.values()][: MAX_IN_A_ROUNDUP if crowded else 1]


def is_overtaken(backlog: Backlog, entry: Queued) -> bool:
    """Whether the very next message would replace this edit, which is then not worth one of the chat's few slots."""
    this = entry.outgoing
    return any(
        this.mode == following.outgoing.mode != "send"
        and (this.card, this.message_id) == (following.outgoing.card, following.outgoing.message_id)
        and not (this.journal or this.upload or backlog.pieces_sent(this))
        for following in backlog.entries[entry.position + 1 : entry.position + 2]
    )


def _has_waited_enough(outgoing: Outgoing, now: datetime) -> bool:
    """Whether a ring should stop giving way to replies.

    In a busy chat there is always another reply, and a ring that gave way to each would be late for no reason.
    """
    return outgoing.is_ring and outgoing.due is not None and GIVES_WAY_FOR <= now - outgoing.due < LATE_ANYWAY


def _subjects(outgoing: Outgoing) -> set[str | int]:
    return set(filter(None, (outgoing.card, outgoing.message_id, outgoing.journal if outgoing.is_ring else None)))


def _ready(entries: Sequence[Queued], resting: Container[str]) -> list[Queued]:
    ready, held = list[Queued](), set[str | int]()
    for entry in entries:
        subjects = _subjects(entry.outgoing)
        if entry.outgoing.id in resting or subjects & held:
            held |= subjects
        else:
            ready.append(entry)
    return ready


def _builds_on(later: Outgoing, earlier: Outgoing) -> bool:
    # Only the store knows which card a tapped message belongs to, so any earlier edit may be of the same message.
    return bool(later.card and later.card == earlier.card) or (later.message_id is not None and earlier.mode != "send")


def _series_in(ready: Sequence[Queued], thread: int | None) -> dict[str, Series]:
    series, edited = dict[str, Series](), set[str]()
    for entry in ready:
        outgoing = entry.outgoing
        if not outgoing.is_ring:
            edited.add(outgoing.card)
        elif outgoing.thread == thread and outgoing.card not in edited:  # that edit would close the newer ring
            series.setdefault(outgoing.journal, []).append(entry)
    return series
