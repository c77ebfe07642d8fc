"""A change of home zone that moved more to-dos than one commit should hold."""

from typing import ClassVar

from store.kinds.undo import Swap
from store.record import Expiring


class ZoneMove(Expiring):
    """A change of zone whose to-dos were moved in batches. It stands for them in the change's Undo."""

    kind: ClassVar[str] = "zone_move"
    undoable: ClassVar[bool] = True

    parts: int
    moved: int


class ZoneMovePart(Expiring):
    """The before-images of one batch, committed with it. Its id is the move's and the batch's number."""

    kind: ClassVar[str] = "zone_move_part"

    swaps: tuple[Swap, ...]
