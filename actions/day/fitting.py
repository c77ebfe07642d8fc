"""Fitting work into free time, and levelling a load over days. Pure."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from actions.calendar.entries import Stretch

MAX_TRIES = 3000  # placements that are tried to make room for one more piece of work
NOTHING = timedelta()
STEP = timedelta(minutes=5)


@dataclass(frozen=True)
class Work:
    length: timedelta
    due: datetime  # it must end by then


def fit(work: Sequence[Work], free: Sequence[Stretch]) -> dict[int, datetime]:
    """When each piece starts, by its place in `work`, which has the most important first.

    A piece is left out only if it cannot be done in time beside the more important ones, however they are arranged.
    """
    gap_of: dict[int, int] = {}
    for new in range(len(work)):
        # The search may give up. Then the piece still gets a gap that has room as things stand.
        as_things_stand = (each for gap in range(len(free)) if _starts(work, free, each := gap_of | {new: gap}))
        gap_of = _arranged(work, free, [*gap_of, new]) or next(as_things_stand, gap_of)
    return _starts(work, free, gap_of)


def _by_deadline(work: Sequence[Work], chosen: Sequence[int]) -> list[int]:
    """The chosen pieces, earliest deadline first. Within one gap, this order meets every deadline if any order does."""
    return sorted(chosen, key=lambda index: (work[index].due, index))


def _starts(work: Sequence[Work], free: Sequence[Stretch], gap_of: dict[int, int]) -> dict[int, datetime]:
    """When each piece starts in the gap that it was given. Empty if one would end after its gap or its deadline."""
    cursors, starts = [start for start, _end in free], {}
    for index in _by_deadline(work, list(gap_of)):
        gap = gap_of[index]
        starts[index], cursors[gap] = cursors[gap], cursors[gap] + work[index].length
        if cursors[gap] > min(free[gap][1], work[index].due):
            return {}
    return starts


def _arranged(work: Sequence[Work], free: Sequence[Stretch], chosen: Sequence[int]) -> dict[int, int] | None:
    """A gap for each chosen piece, as early as possible. None if there is no way, or `MAX_TRIES` found none."""
    if sum((work[index].length for index in chosen), NOTHING) > sum((end - start for start, end in free), NOTHING):
        return None
    order, tried = _by_deadline(work, chosen), set[tuple[datetime, ...]]()

    def place(done: int, cursors: tuple[datetime, ...]) -> dict[int, int] | None:
        if done == len(order):
            return {}
        if cursors in tried or len(tried) >= MAX_TRIES:
            return None
        tried.add(cursors)
        piece = work[order[done]]
        for gap, start in enumerate(cursors):
            if (end := start + piece.length) <= min(free[gap][1], piece.due):
                rest = place(done + 1, (*cursors[:gap], end, *cursors[gap + 1 :]))
                if rest is not None:
                    return rest | {order[done]: gap}
        return None

    return place(0, tuple(start for start, _end in free))


@dataclass(frozen=True)
class Room:
    """What one day can take."""

    free: timedelta
    load: timedelta  # that is due on it already


def level(lengths: Sequence[timedelta], days: Sequence[Room], most: timedelta) -> dict[int, int]:
    """The day for each length, so that the fullest day is as light as can be. Earlier lengths get earlier days.

    No day gets more than its free time, nor more than `most` unless that is one piece on a day that had nothing.
    """

    def filled(limit: timedelta) -> dict[int, int]:
        loads, day_of = [day.load for day in days], {}
        for index, length in enumerate(lengths):
            for day, load in enumerate(loads):
                if load + length <= days[day].free and (not load or load + length <= limit):
                    day_of[index], loads[day] = day, load + length
                    break
        return day_of

    at_most = filled(most)
    steps = bisect_left(range(most // STEP), True, key=lambda count: filled(count * STEP).keys() >= at_most.keys())
    return filled(min(most, steps * STEP))
