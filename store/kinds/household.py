"""What passes between members. Each side keeps its own record, and they speak through queued events."""

from datetime import datetime, timedelta
from typing import ClassVar, Literal

from pydantic import Field

from store.record import Address, Addressed, Expiring, Instant, Record, Visibility, Whole, new_id
from when import Schedule

# No other id has it, so a to-do that is a favour can be told from the rest without a read.
FAVOUR_PREFIX = "for-"
KEPT_AFTERWARDS = timedelta(days=30)


class Errand(Addressed):
    """A reminder for another member, as the one who asked holds it. Their to-do gets the same id."""

    kind: ClassVar[str] = "errand"
    undoable: ClassVar[bool] = True

    id: str = Field(default_factory=lambda: FAVOUR_PREFIX + new_id())
    member: int
    member_name: str
    task: str
    schedule: Whole[Schedule]
    grace: timedelta | None = None  # tell the asker if it is not done this long after it rings
    watched: Instant | None = None  # the occurrence that will be checked next
    status: Literal["open", "overdue", "done"] = "open"

    @property
    def check_at(self) -> datetime | None:
        return self.watched + self.grace if self.watched and self.grace else None

    def wakes_at(self) -> datetime | None:
        if self.check_at or self.schedule.repeats:
            return self.check_at
        return self.schedule.first + (self.grace or timedelta()) + KEPT_AFTERWARDS

    def indexes(self) -> dict[str, float]:
        return {"open": self.schedule.first.timestamp()} if self.schedule.repeats or self.status != "done" else {}


class Favour(Record):
    """Who asked for the to-do with this id, as the one who was asked holds it."""

    kind: ClassVar[str] = "favour"

    asker: Address
    asker_name: str


class ListPage(Expiring):
    """Which page of a live list one chat is looking at, so that someone else's tick does not turn it back."""

    kind: ClassVar[str] = "list_page"
    place: ClassVar[Visibility] = Visibility.SHAREABLE

    page: int


class Handover(Expiring):
    """The offer of the to-do with this id to another member, as the giver holds it until they answer."""

    kind: ClassVar[str] = "handover"
    undoable: ClassVar[bool] = True

    member: int
    member_name: str
    task: str
    mark: str = ""  # tells its card from those of earlier offers of the to-do

    def indexes(self) -> dict[str, float]:
        return {"open": self.expires_at.timestamp()}
