"""What every action works within: one person, one chat, one set of staged changes."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import Enum, auto
from typing import Self
from zoneinfo import ZoneInfo

from configuration import Settings
from store.changes import Changes
from store.kinds.lists import TodoList
from store.kinds.memory import Origin
from store.kinds.preferences import Preferences
from store.kinds.todos import Todo
from store.people import Access, locale_of
from store.record import Address, Record, new_id
from wording.catalogue import Locale


class Agency(Enum):
    """What is behind the staged changes. Only the person's own get an Undo."""

    PERSON = auto()
    UNDO = auto()
    CLOCK = auto()
    UPKEEP = auto()  # another member's word, or a change of membership


@dataclass(kw_only=True)
class ActionContext(ABC):
    """Who is acting, where and when, and the changes that they have staged."""

    settings: Settings
    changes: Changes
    seat: Access
    address: Address
    preferences: Preferences
    origin: Origin  # what new records say about where they came from; `origin.at` is when the message was sent
    agency: Agency = Agency.PERSON
    undo_id: str = field(default_factory=new_id)  # of the Undo that the next commit writes, for its receipt
    tap: str = ""  # the card and the button that were tapped, by which a double tap is known
    overlaps: dict[str, list[str]] = field(default_factory=dict)  # what each saved event clashes with, by its uid
    other_lists: dict[str, TodoList] = field(default_factory=dict)  # maybe meant, by the id of the list taken
    thought_shared: TodoList | None = None  # a private list that was called "our"
    todos_made: int = 0
    reused_id: Callable[[type[Record], str], str | None] | None = None  # while an edited message is read again
    has_consent: bool = False  # what is staged is what a card showed, and its Approve was tapped
    chose_unseen: bool = False  # a filter picked the to-dos, so the person may not know which they are

    def id_for(self, kind: type[Record], text: str) -> str:
        """A new id, or that of the record which an edited message made the first time."""
        return (self.reused_id and self.reused_id(kind, text)) or new_id()

    def rings_for_me(self, todo: Todo) -> bool:
        """Whether a to-do rings for whoever is acting. A shared one rings for one member only."""
        return todo.space == self.seat.scope.own or todo.address.user == self.address.user

    @property
    def knows_home_zone(self) -> bool:
        """Whether the person or the installation has set a zone. Otherwise `home_zone` is a guess."""
        return bool(self.preferences.zone or self.settings.timezone)

    @property
    def home_zone(self) -> ZoneInfo:
        """The person's home zone. Unlike `zone`, it stays the same during a trip."""
        return ZoneInfo(self.preferences.zone or self.settings.default_zone)

    @property
    def zone(self) -> ZoneInfo:
        """The zone that the person is in now: that of a trip, or else home."""
        return ZoneInfo(self.preferences.trip.zone) if self.preferences.trip else self.home_zone

    @property
    def locale(self) -> Locale:
        return locale_of(self.settings, self.seat, self.preferences)

    @property
    def said_at(self) -> datetime:
        """What "in 30 minutes" and "tomorrow" count from, in the user's zone."""
        return self.origin.at.astimezone(self.zone)

    @property
    @abstractmethod
    def now(self) -> datetime:
        """The present, in the user's zone."""

    async def commit(self) -> None:
        """Writes the staged changes. A door's context first stages what follows from them: see `actions.commit`."""
        await self.changes.commit()

    @asynccontextmanager
    async def separate_commit(self) -> AsyncIterator[Self]:
        """A second context whose changes are committed when the block ends, even if this one's then fail."""
        twin = replace(self, changes=self.changes.sibling(), undo_id=new_id())
        yield twin
        await twin.commit()
