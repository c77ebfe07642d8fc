"""What quick add reads from a message, and how it says that it is not sure."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from actions.triggers.wishes import Wish
from memory_schemas import Priority
from when import InThePast, Reading, Schedule, Unreadable, read_several
from when.notices import AdvanceNotice, LeadHours

# The readings of one time: a single one, or several for the user to choose from.
Choices = tuple[Reading, ...]

# Why a reading is not sure.
Doubt = Literal["two times", "time of the subject", "words left over", "no such day"]

NO_TASK = "Reminder"  # the task of "remind me at 5"
ITS_REPLY = "A reply"  # stands for the task of "chase this", until the mail is known


@dataclass(frozen=True)
class TimeReader:
    """The moment and habits by which a message's times are read."""

    now: datetime
    day_first: bool | None = None
    waking: bool = False

    def times(self, phrase: str) -> tuple[Choices, ...]:
        """The readings of each time in a phrase, or nothing if the words are no time.

        A time that has passed reads as now, so that no shorter part of it is tried.
        """
        try:
            return tuple(map(tuple, read_several(phrase.strip(" ,"), self.now, self.day_first, waking=self.waking)))
        except InThePast:
            return ((Reading(Schedule.once(self.now)),),)
        except Unreadable:
            return ()


def has_passed(choices: Choices, now: datetime) -> bool:
    return choices[0].schedule.after(now) is None


@dataclass(frozen=True)
class Item:
    """One new to-do as it was read: its task, its times and its other fields."""

    task: str
    times: tuple[Choices, ...] = ()  # one for each reminder
    list_name: str | None = None
    leads: tuple[timedelta, ...] = ()  # if any, the time is the deadline and these are reminders before it
    nag: timedelta | None = None
    ignores_quiet_hours: bool = False
    escalate: bool = False
    priority: Priority | None = None
    section: str | None = None
    tags: tuple[str, ...] = ()
    may_be_talk: bool = False  # only a #mark says that it is a to-do, and that may be a hashtag
    lead_hours: LeadHours = ()
    due: Choices = ()  # a deadline beside the reminders
    waiting: bool = False  # for someone else; the time is when to chase them
    trigger: Wish | None = None
    is_timer: bool = False
    # A doubtful item is stored as it stands, so it holds all of the person's words and only what is certain.
    doubt: Doubt | None = None
    readings: tuple["Item", ...] = ()  # what a doubtful item may mean, likeliest first; each gets a button

    @property
    def minutes(self) -> int | None:
        """How long it takes, if its time was a span such as "3-4pm"."""
        length = self.times[0][0].length if self.times else None
        return max(1, length // timedelta(minutes=1)) if length else None

    @property
    def asks(self) -> bool:
        """Whether the person must choose between readings, of the whole item or of one of its times."""
        return bool(self.doubt) or any(len(choices) > 1 for choices in (*self.times, self.due))


@dataclass(frozen=True)
class Add:
    """A request for one or more new to-dos."""

    items: tuple[Item, ...]

    @property
    def is_sure(self) -> bool:
        """Whether every word is accounted for. If not, the agent gets the message, where there is a model."""
        return not any(item.doubt for item in self.items)


@dataclass(frozen=True)
class ForMember:
    """A reminder for someone else in the household."""

    names: tuple[str, ...]  # the name as typed, then what it may be without an ending
    item: Item
    told_by: str | None = None  # when to tell the speaker that it is not done; "" for the usual time


@dataclass(frozen=True)
class GiveNotice:
    """A request to be reminded some time before a stored to-do is due."""

    target: str | None  # None means the to-do that was just talked of
    notice: AdvanceNotice
    instead: bool = False  # of the reminders that it has
