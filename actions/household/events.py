"""How one member's change reaches another: by queueing a turn for them, so that neither reads the other's space."""

from typing import ClassVar, Literal

from pydantic import Field

from actions.context import ActionContext
from store.kinds.calendar import CalendarEvent
from store.kinds.household import Errand
from store.kinds.lists import TodoList
from store.kinds.todos import Todo
from store.queues.inbox import Inbox
from store.queues.messages import Event
from store.record import HOUSEHOLD, TERMINAL, Address, Value
from store.todo_indexes import name_mark

Progression = Literal["open", "done", "declined"]


class ErrandNews(Value):
    """The data of an event about one errand, or one to-do that is handed over."""

    event: ClassVar[str]

    id: str


class FavourAsked(ErrandNews):
    event: ClassVar[str] = "favour-asked"

    errand: Errand
    name: str  # the asker's
    moved: bool = False


class FavourWithdrawn(FavourAsked):
    event: ClassVar[str] = "favour-withdrawn"


class ErrandAnswered(ErrandNews):
    event: ClassVar[str] = "errand-answered"

    answer: Progression


class HandoverNews(ErrandNews):
    mark: str = ""  # that of the offer


class HandoverOffered(HandoverNews):
    event: ClassVar[str] = "handover-offered"

    todos: tuple[Todo, ...]  # the to-do, and then its subtasks
    name: str  # the giver's
    giver: Address
    has_changed: bool = False  # since an earlier card, which was accepted


class HandoverWithdrawn(HandoverNews):
    event: ClassVar[str] = "handover-withdrawn"

    task: str
    name: str


class HandoverAnswered(HandoverNews):
    event: ClassVar[str] = "handover-answered"

    member: int
    accepts: bool
    shown: str = ""  # the version that the card showed. Cards of earlier releases name none


class HandedOver(HandoverNews):
    event: ClassVar[str] = "handed-over"

    todos: tuple[Todo, ...]  # none when the offer had ended before it was accepted
    name: str
    zone: str  # the giver's


class SharedEventChanged(ErrandNews):
    event: ClassVar[str] = "shared-event-changed"

    name: str  # of who changed it
    before: CalendarEvent | None  # None unless it rang for the member who is told
    after: CalendarEvent | None  # likewise
    is_cancelled: bool = False


class TurnSwapped(ErrandNews):
    event: ClassVar[str] = "turn-swapped"

    name: str
    is_taken_back: bool = False


class ListChanged(Value):
    event: ClassVar[str] = "shared-redraw"

    name: str
    id: str = Field(default_factory=lambda given: name_mark(given["name"]))  # as the upgrade to format 3 gave it


class ListEnded(Value):
    event: ClassVar[str] = "sharing-ended"

    id: str
    name: str
    heir: int  # who gets all that is not another member's reminder


def post(context: ActionContext, to: Address, news: ErrandNews) -> None:
    """Queues a turn that brings news to another member.

    One errand's events share a lane: they keep their order, and never wait behind a model call.
    """
    if to.chat == TERMINAL:  # it may stay closed for days
        to = to.but(chat=to.user)
    _queue(context, to, news, f"errand:{news.id}")


def redraw_later(context: ActionContext, shared: TodoList) -> None:
    """Has a live list drawn again after the commit.

    Drawings go one at a time: two ticks side by side would each draw the list without the other.
    """
    _queue(context, context.address, ListChanged(id=shared.id, name=shared.name), _lane_of(context, shared.id))


def tell_list_ended(context: ActionContext, to: Address, ended: ListEnded) -> None:
    _queue(context, to, ended, _lane_of(context, ended.id))


def _lane_of(context: ActionContext, list_id: str) -> str:
    return f"shared:{HOUSEHOLD if context.seat.scope.household else context.seat.scope.own}:list:{list_id}"


def _queue(context: ActionContext, to: Address, news: ErrandNews | ListChanged | ListEnded, lane: str) -> None:
    event = Event(kind=news.event, address=to, at=context.now, data=news.model_dump(mode="json"))
    Inbox.of(to).queue(context.changes, event, lane)
