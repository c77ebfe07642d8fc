"""What an import added, kept so that one Undo can take it all back, however large it was."""

from typing import ClassVar

from store.kinds.undo import Swap
from store.record import Expiring, Instant


class Import(Expiring):
    kind: ClassVar[str] = "import"

    user: int
    at: Instant
    file_name: str
    added: dict[str, dict[str, str]]  # by kind and id, a short digest of each record as it came in
    filled: tuple[Swap, ...] = ()  # puts back a profile or preferences whose blanks it filled

    def indexes(self) -> dict[str, float]:
        return {f"by:{self.user}": self.at.timestamp()}
