"""The built-in calendar, subscriptions to other calendars, and bookings."""

import hashlib
import math
import re
from datetime import UTC, datetime, timedelta
from typing import ClassVar, Literal
from uuid import uuid4

from pydantic import Field

from store.kinds.memory import Origin
from store.pieces import StoredPieces
from store.record import HOUSEHOLD, Expiring, Instant, Record, Value, Visibility, Whole
from when import Schedule
from when.rules import Rule, parse_rule, spelled_out

# An event no longer than this is found by its start; longer and repeating ones by their span.
SHORT_EVENT = timedelta(days=7)
DAY_SECONDS = 86_400
ATTENDEE_ID = "attendee"
REMINDER_ID = re.compile(r"e[0-9a-f]{9}")  # what `reminder_id` gives


class Deviation(Value):
    """One occurrence of a repeating event that was moved or altered. A field left None follows the series."""

    original: Instant  # when the series would have had it
    cancelled: bool = False
    start: Instant | None = None
    duration: timedelta | None = None
    title: str | None = None
    location: str | None = None
    notes: str | None = None


class Participant(Value):
    user: int
    name: str


class CalendarEvent(Record):
    """An event or a series of them, in the built-in calendar or read from another.

    An all-day event starts at 00:00 and lasts whole days; its dates hold in whatever zone it is looked at from.
    """

    kind: ClassVar[str] = "event"
    place: ClassVar[Visibility] = Visibility.SHAREABLE
    undoable: ClassVar[bool] = True

    uid: str = Field(default_factory=lambda: f"{uuid4()}@keepword")
    title: str
    schedule: Whole[Schedule]
    duration: timedelta = Field(ge=timedelta(0))
    all_day: bool = False
    busy: bool = True  # False for iCalendar's TRANSP:TRANSPARENT: it takes no free time away
    location: str | None = None
    notes: str | None = None
    deviations: tuple[Deviation, ...] = ()
    origin: Origin
    leads: tuple[timedelta, ...] = ()  # how long before it the alerts of its own ring
    rings_for: tuple[Participant, ...] = ()  # whom a shared one alerts
    shared_by: int | None = None

    def indexes(self) -> dict[str, float]:
        alerts = {"alerts": self.span[1]} if self.leads else {}
        if self.schedule.repeats or self.deviations or self.duration > SHORT_EVENT:
            return alerts | dict(zip(("standing", "ends"), self.span, strict=True))
        return alerts | {"starts": self.schedule.first.timestamp()}

    @property
    def is_shared(self) -> bool:
        return self.space == HOUSEHOLD

    @property
    def span(self) -> tuple[float, float]:
        """Timestamps that every occurrence lies between. They are wide, since no series is counted out for them."""
        start = self.schedule.start.replace(tzinfo=UTC).timestamp()
        starts = [start, start + _latest_offset(self.schedule)]
        starts += [(each.start or each.original).timestamp() for each in self.deviations]
        longest = max([self.duration, *(each.duration for each in self.deviations if each.duration)])
        return min(starts) - DAY_SECONDS, max(starts) + longest.total_seconds() + 2 * DAY_SECONDS

    def searchable(self) -> str:
        return " ".join(filter(None, [self.title, self.location, self.notes]))

    def fingerprint(self) -> str:
        return self.uid


def _latest_offset(schedule: Schedule) -> float:
    """At most how many seconds after its start the last occurrence is, zones aside."""
    if schedule.rule is None:
        return 0
    rule, offsets = parse_rule(schedule.rule), [math.inf]
    if rule.until:
        offsets.append((rule.until.replace(tzinfo=None) - schedule.start).total_seconds())
    if rule.count and schedule.workday_stride == 1 and (days := _days_for_one(spelled_out(rule, schedule.start))):
        offsets.append((rule.count + 1) * rule.interval * days * DAY_SECONDS)
    return max(0, min(offsets))


def _days_for_one(rule: Rule) -> float | None:
    """The length of the rule's period, if every period surely has an occurrence."""
    if rule.weeks or rule.year_days or rule.positions or (rule.months and rule.frequency != "YEARLY"):
        return None
    if rule.step:
        return 1 / 24 if rule.is_plain else None
    if rule.frequency == "DAILY":
        return None if rule.names_days else 1
    if rule.frequency == "WEEKLY":
        return None if rule.month_days else 7
    rare = any(abs(day) > 28 for day in rule.month_days) or any(abs(which) > 4 for which, _ in rule.weekdays)
    if rare or (rule.month_days and rule.weekdays) or len({bool(which) for which, _ in rule.weekdays}) > 1:
        return None
    return 31 if rule.frequency == "MONTHLY" else 366


def reminder_id(uid: str) -> str:
    """The id of the to-do that reminds of the event with this uid, whichever calendar holds the event."""
    return "e" + hashlib.sha256(uid.encode(errors="replace")).hexdigest()[:9]


class RemoteChange(Expiring):
    """What was just done on a CalDAV server, so that its receipt too is written from a record."""

    kind: ClassVar[str] = "remote_change"

    before: CalendarEvent | None
    after: CalendarEvent | None


class Subscription(Record):
    """Someone else's calendar, read from an address."""

    kind: ClassVar[str] = "subscription"
    undoable: ClassVar[bool] = True

    name: str
    url: str


class FeedCopy(Expiring):
    """What a subscription's address last gave, under the subscription's id."""

    kind: ClassVar[str] = "feed_copy"

    fetched_at: Instant
    text: str = ""
    pieces: StoredPieces | None = None  # holds a large feed's text instead


class Provider(Record):
    """Someone who can be booked through Cal.com."""

    kind: ClassVar[str] = "provider"
    undoable: ClassVar[bool] = True

    name: str
    link: str


class Attendee(Record):
    """Whom this person's bookings are made out to."""

    kind: ClassVar[str] = "attendee"

    id: str = ATTENDEE_ID
    name: str
    email: str


class Booking(Record):
    """An appointment that was booked through Cal.com. It cannot be undone, only cancelled."""

    kind: ClassVar[str] = "booking"

    uid: str | None = None  # Cal.com's; None when its answer never came
    provider: str
    link: str
    start: Instant
    duration: timedelta
    status: Literal["accepted", "pending", "cancelled", "rejected", "unknown"]

    @property
    def end(self) -> datetime:
        return self.start + self.duration

    def indexes(self) -> dict[str, float]:
        return {"starts": self.start.timestamp()}
