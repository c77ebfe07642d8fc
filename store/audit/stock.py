"""What the audit works with: a snapshot of every record, the promises, and the faults that break them."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from configuration import Settings
from store import damage, set_aside
from store.connection import Store
from store.queues.inbox import TELEGRAM_INBOX
from store.record import Record
from store.view import R


class Promise(Enum):
    STORED = "A receipt means it is stored"
    RINGS = "No reminder is silently lost"
    HANDLED_ONCE = "No message is lost or handled twice"
    CONSENT = "Nothing risky runs without a tap"
    NO_TOKENS = "The everyday path costs no tokens"
    PRIVATE = "One person's memory never reaches another"


@dataclass(frozen=True)
class Fault:
    """A broken promise. It names a record, and holds nothing of what that says."""

    promise: Promise
    text: str

    @classmethod
    def of(cls, promise: Promise, record: Record, problem: str) -> "Fault":
        return cls(promise, f"The {record.kind} record {record.id} of {record.space} {problem}.")


@dataclass(frozen=True)
class Stock:
    """Every readable record of an installation, read into memory for the checks."""

    settings: Settings
    records: Sequence[Record]
    is_at_rest: bool = True  # no event waits to be handled

    def all(self, kind: type[R]) -> list[R]:
        return [record for record in self.records if isinstance(record, kind)]

    def by_place(self, kind: type[R]) -> dict[tuple[str, str], R]:
        """The records of a kind, by space and id."""
        return {(record.space, record.id): record for record in self.all(kind)}


async def take_stock(store: Store, settings: Settings) -> Stock:
    """Reads every record of the installation. Unreadable ones are left out, since `damage` reports them."""
    found = [set_aside.readable(*entry) async for entry in damage.every_entry(store)]
    return Stock(settings, [record for record in found if record], not await TELEGRAM_INBOX.depth(store))
