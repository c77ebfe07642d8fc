"""What lets a program act as a member, read their feed, call their webhook or report their location."""

from datetime import datetime
from typing import Any, ClassVar, Literal

from store.record import Expiring, Instant, Record, Visibility

Grant = Literal["full", "read", "feed", "hook", "location"]


class Token(Record):
    """A program's credential.

    It is in the installation's space, and so in no export, since a request is nobody's until its token is found.
    """

    kind: ClassVar[str] = "token"
    place: ClassVar[Visibility] = Visibility.INSTALLATION

    user: int
    holder: str  # the member's space, which the first owner inherits from the terminal
    name: str
    grant: Grant
    secret_hash: str
    made_at: Instant
    used_at: Instant | None = None
    for_one_todo: bool = False  # a webhook that is in no list of tokens, and ends with its to-do's wait
    expires_at: Instant | None = None

    def indexes(self) -> dict[str, float]:
        return {f"{'hooks' if self.for_one_todo else 'of'}:{self.holder}": self.made_at.timestamp()}

    def wakes_at(self) -> datetime | None:
        return self.expires_at


class KeptAnswer(Expiring):
    """What a program was told, for when it sends the same request again. Its id comes from the idempotency key."""

    kind: ClassVar[str] = "kept-answer"

    request: str  # a digest
    answer: dict[str, Any]
