"""Occurrences of a series that were done."""

from typing import ClassVar

from store.record import Expiring, Instant, Visibility


class Completion(Expiring):
    """One tick of a series, for the list of what was done. It follows from its to-do, so Undo need not know of it."""

    kind: ClassVar[str] = "completion"
    place: ClassVar[Visibility] = Visibility.SHAREABLE

    todo: str
    task: str  # as it was called then
    list_name: str | None = None
    outside: bool = False
    at: Instant

    def indexes(self) -> dict[str, float]:
        return {"at": self.at.timestamp()}
