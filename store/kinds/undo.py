"""Before-images, kept so that a change can be taken back."""

from typing import ClassVar

from store.record import Expiring, Instant, Value


class Swap(Value):
    """Replace a record that still equals `expected` with `image`. None stands for no record."""

    kind: str
    space: str
    id: str
    expected: str | None
    image: str | None


class Undo(Expiring):
    kind: ClassVar[str] = "undo"

    user: int
    at: Instant
    swaps: tuple[Swap, ...]

    def indexes(self) -> dict[str, float]:
        return {f"by:{self.user}": self.at.timestamp()}
