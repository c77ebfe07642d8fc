"""The ordered collections of records that doors show, by name, so that no door has to know an index."""

import math
from dataclasses import dataclass, replace
from typing import Generic, Self

from store.kinds.calendar import Booking
from store.kinds.calendar_alerts import EventAlert
from store.kinds.conversation import Exchange, Offer
from store.kinds.files import File
from store.kinds.household import Errand, Handover
from store.kinds.jobs import Job, Report, Routine
from store.kinds.mail import MailOffer
from store.kinds.memory import FactRecord, InstructionRecord, Note
from store.kinds.runs import Approval, Question
from store.kinds.todos import Todo
from store.record import Address
from store.todo_indexes import list_index, tags_index
from store.view import R, View


@dataclass(frozen=True)
class Listing(Generic[R]):
    """Records of one kind in the order of a time. `low` and `high` bound that time, in seconds since 1970."""

    kind: type[R]
    index: str
    latest_first: bool = False

    def reversed(self) -> Self:
        return replace(self, latest_first=not self.latest_first)

    async def page(
        self, view: View, count: int, *, skip: int = 0, low: float = -math.inf, high: float = math.inf
    ) -> list[R]:
        return await view.find(
            self.kind, self.index, count, skip=skip, low=low, high=high, highest_first=self.latest_first
        )

    async def count(self, view: View, *, high: float = math.inf) -> int:
        return await view.count(self.kind, self.index, high=high)


OPEN_TODOS = Listing(Todo, "open")
FINISHED_TODOS = Listing(Todo, "closed", latest_first=True)
NEWEST_TODOS = Listing(Todo, "recent", latest_first=True)
COMING_REMINDERS = Listing(Todo, "reminders")
PAUSED_REMINDERS = Listing(Todo, "paused")
UNANSWERED_RINGS = Listing(Todo, "unanswered", latest_first=True)
RUNG_ALERTS = Listing(EventAlert, "rang", latest_first=True)
BOOKINGS = Listing(Booking, "starts")
INSTRUCTIONS = Listing[Note](InstructionRecord, "all", latest_first=True)
FACTS = Listing[Note](FactRecord, "all", latest_first=True)
FILES = Listing(File, "recent", latest_first=True)
JOBS = Listing(Job, "all", latest_first=True)
OPEN_JOBS = Listing(Job, "open", latest_first=True)
ROUTINES = Listing(Routine, "all")
REPORTS = Listing(Report, "all", latest_first=True)
APPROVALS = Listing(Approval, "all", latest_first=True)
OPEN_QUESTIONS = Listing(Question, "open", latest_first=True)
OPEN_CHOICES = Listing(Offer, "questions", latest_first=True)
OPEN_ERRANDS = Listing(Errand, "open", latest_first=True)
OPEN_HANDOVERS = Listing(Handover, "open", latest_first=True)
WAITING_MAIL = Listing(MailOffer, "open", latest_first=True)
GATHERED_MAIL = Listing(MailOffer, "gathered")
TAGGED_TODOS = Listing(Todo, tags_index(0))  # in no useful order


def open_on_list(list_id: str) -> Listing[Todo]:
    """The open to-dos of one list. An empty id stands for the to-dos that are on no list."""
    return Listing(Todo, list_index(list_id))


def exchanges_at(address: Address) -> Listing[Exchange]:
    """What was said and answered in a chat, or in one topic of a group."""
    return Listing(Exchange, f"thread:{address.thread or 0}", latest_first=True)
