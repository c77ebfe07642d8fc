"""What a message can ask for, in whatever language.

An intent holds words and typed values, and knows nothing of what is stored. Times are phrases in the grammar of `when`.
"""

from dataclasses import dataclass
from typing import Literal

from actions.todos.occurrences.lifecycle import WhichDone
from actions.todos.times.drafts import TimeField
from phrases.quick_add.items import Add, ForMember, GiveNotice, Item

BulkVerb = Literal["date", "list", "priority", "tag", "untag", "done", "archive", "delete", "rename", "restore"]


@dataclass(frozen=True)
class Target:
    """The words that say which to-do is meant. With none, it is the one being spoken of."""

    said: str = ""  # as typed, to quote
    words: tuple[str, ...] = ()  # those that its task must hold
    when: str = ""  # the "tomorrow" of "tomorrow's pickup"
    when_words: tuple[str, ...] = ()  # as typed, since they may be the task's own
    numbers: tuple[int, ...] = ()  # on the list last shown
    parts: tuple["Target", ...] = ()  # "milk and eggs" may be two to-dos
    is_reminder: bool = False  # it was called a reminder
    errand_verb: str = ""  # the "cancel" of "cancel the gym", which may as well open a new to-do

    @property
    def is_named(self) -> bool:
        return bool(self.words or self.when or self.numbers)


@dataclass(frozen=True)
class Writes:
    """An intent that changes something. A question is never read as one."""


@dataclass(frozen=True, kw_only=True)
class AboutTodo(Writes):
    """An intent that changes the to-do which its target names."""

    target: Target = Target()


# Finishing, and answering a ring


@dataclass(frozen=True)
class Done(AboutTodo):
    which: WhichDone | Literal["ask"] | None = None  # of a series. "Finished" may mean this time or all of it
    deed: str = ""  # the "paid" of "paid the bill", which has to agree with the task
    list_name: str = ""


@dataclass(frozen=True)
class Snooze(AboutTodo):
    until: str = ""  # a time or a length


@dataclass(frozen=True)
class ChangeSeries(AboutTodo):
    """Skip, pause or resume a repeat."""

    action: Literal["skip", "pause", "resume"]
    until: str = ""


@dataclass(frozen=True)
class Arrived(AboutTodo):
    """The thing that a to-do was waiting for has come."""


@dataclass(frozen=True)
class WaitLonger(Writes):
    """The thing that a to-do is waiting for has not come yet."""


# Changing a to-do


@dataclass(frozen=True)
class Move(AboutTodo):
    """Give a to-do another time."""

    to: str = ""
    field: TimeField | None = None  # that the time is for, if that was said
    was: str = ""  # the "Monday" of "from Monday to Friday"
    is_news: bool = False  # "the garage has moved to Friday" tells of the thing, which a to-do may only prepare for


@dataclass(frozen=True)
class Set(AboutTodo):
    """Set one field of a to-do."""

    field: Literal[
        "task", "note", "priority", "list", "section", "tags", "untag", "length", "nag", "escalate", "status"
    ]
    value: str = ""


@dataclass(frozen=True)
class Clear(AboutTodo):
    """Empty one field of a to-do."""

    field: Literal["remind", "deadline", "times", "notes", "priority", "list", "section", "tags", "nag", "escalate"]


@dataclass(frozen=True)
class Delete(AboutTodo):
    list_name: str = ""
    was: str = ""  # the "Monday" of "swimming is cancelled on Monday"
    is_news: bool = False  # "swimming is cancelled" tells of one occurrence, where there are several
    for_good: bool = False  # such news is about them all


@dataclass(frozen=True)
class Leave:
    """Nothing is to change after all. After a receipt it may ask for an Undo, but which one is not certain."""


@dataclass(frozen=True)
class Choose:
    """The answer to "Which did you mean?", by its place among the choices."""

    number: int


@dataclass(frozen=True)
class Undo(Writes):
    pass


# Lists and the household


@dataclass(frozen=True)
class ChangeMany(Writes):
    """Change every to-do that fits a filter, or a whole list.

    A "move" is to a list or to a day, which only the person's lists can tell.
    """

    verb: BulkVerb | Literal["move", "merge", "archive list"]
    which: str = ""  # a filter's words
    to: str = ""


@dataclass(frozen=True)
class ShareList(Writes):
    name: str = ""
    stop: bool = False


@dataclass(frozen=True)
class HandOver(AboutTodo):
    member: str = ""


@dataclass(frozen=True)
class TakeTurns(AboutTodo):
    members: tuple[str, ...] = ()  # in order, with "" for the speaker; none means everyone
    stop: bool = False


@dataclass(frozen=True)
class SwapTurn(AboutTodo):
    member: str = ""


# The calendar


@dataclass(frozen=True)
class SetAlerts(Writes):
    """Ring before every event of a calendar, or stop doing so."""

    lead: str = ""  # a length, or "off". With none, the choices are shown
    calendar: str = ""  # none means all


@dataclass(frozen=True)
class AddEvent(Writes):
    """Add an event to the family calendar."""

    what: str = ""  # its name, and its time unless that came apart
    when: str = ""  # as typed
    members: tuple[str, ...] = ()  # whom it rings for, with "" for the speaker; none means everyone


@dataclass(frozen=True)
class ShareEvent(Writes):
    event: Target = Target()
    members: tuple[str, ...] = ()  # as above
    stop: bool = False


# The day as a whole


@dataclass(frozen=True)
class PlanDay:
    day: str = "today"


@dataclass(frozen=True)
class SpreadOverdue(Writes):
    over: str = ""  # a length, or the last day


@dataclass(frozen=True)
class MoveDay(Writes):
    day: str = "today"
    to: str = ""


@dataclass(frozen=True)
class Hush(Writes):
    """Start or end a time in which nothing rings."""

    until: str = ""  # a time or a length
    is_over: bool = False
    is_for_later: bool = False  # "tomorrow", with no "until"
    hours: str = ""  # "from 4pm to 5pm"


@dataclass(frozen=True)
class SnoozeAll(Writes):
    until: str = ""


@dataclass(frozen=True)
class SetGoal(Writes):
    """Add a habit that is to be done a number of times a week."""

    task: str = ""
    times: int = 0  # a week
    at: str = ""
    is_bare: bool = False  # nothing says that a reminder is wanted


@dataclass(frozen=True)
class AskIfDone:
    target: Target = Target()
    days_ago: int = 0


@dataclass(frozen=True)
class ShowHabit:
    target: Target = Target()


# Looking


@dataclass(frozen=True)
class Show:
    view: Literal[
        "today",
        "week",
        "overdue",
        "reminders",
        "list",
        "lists",
        "review",
        "waiting",
        "settings",
        "help",
        "now",
        "habits",
    ]


@dataclass(frozen=True)
class ShowDay:
    day: str = ""


@dataclass(frozen=True)
class ShowDone:
    days: str = ""


@dataclass(frozen=True)
class ShowList:
    name: str = ""  # empty for the to-do list itself
    if_known: bool = False  # "guest list" asks for one only if there is one
    is_unclear: bool = False  # "what is on the list?" may be about a list that has just been talked of


@dataclass(frozen=True)
class ShowFilter:
    which: str = ""  # such as "work p1"


@dataclass(frozen=True)
class ShowCalendar:
    days: str = ""


@dataclass(frozen=True)
class ShowHistory:
    about: str = ""
    asks_why: bool = False


@dataclass(frozen=True)
class AskWhen:
    target: Target = Target()


@dataclass(frozen=True)
class Find:
    """Search what is stored."""

    words: str = ""


# Settings and jobs


@dataclass(frozen=True)
class ChangeSetting(Writes):
    name: Literal["quiet", "brief", "review", "dates", "nag"]
    value: str = ""


@dataclass(frozen=True)
class Away(Writes):
    """The person is, or will be, in another place and its time zone."""

    place: str = ""
    until: str = ""
    since: str = ""


@dataclass(frozen=True)
class BackHome(Writes):
    is_called_off: bool = False  # so a trip that is only planned may be meant


@dataclass(frozen=True)
class Research:
    topic: str


@dataclass(frozen=True)
class ScheduleJob:
    when: str
    prompt: str
    is_research: bool


# What a model does better. Code takes these only where there is none.


@dataclass(frozen=True)
class Jot:
    """Things to do, written down with no "remind me"."""

    items: tuple[Item, ...]
    asks_when: bool = False  # a reminder was asked for, but no time was read
    may_be_a_change: bool = False  # it is not worded as an errand, so it may be about a to-do that it names
    continues: bool = False  # it opens with "and" or "also"


@dataclass(frozen=True)
class RunOutOf(Writes):
    """Put things that have run out on the shopping list."""

    things: tuple[str, ...] = ()
    list_name: str = ""


@dataclass(frozen=True)
class Remember(Writes):
    fact: str = ""


@dataclass(frozen=True)
class SmallTalk:
    kind: Literal["greeting", "thanks"]
    is_grateful: bool = False  # it opens with thanks, where "ok" or "no" could be an answer


Change = Move | Set | Clear | Delete
LastResort = Jot | RunOutOf | Remember | Find
Intent = (
    Add
    | ForMember
    | GiveNotice
    | Done
    | Snooze
    | ChangeSeries
    | Arrived
    | WaitLonger
    | Change
    | Leave
    | Choose
    | Undo
    | ChangeMany
    | ShareList
    | HandOver
    | TakeTurns
    | SwapTurn
    | SetAlerts
    | AddEvent
    | ShareEvent
    | Show
    | ShowDay
    | ShowDone
    | ShowList
    | ShowFilter
    | ShowCalendar
    | ShowHistory
    | PlanDay
    | SpreadOverdue
    | MoveDay
    | Hush
    | SnoozeAll
    | SetGoal
    | AskIfDone
    | ShowHabit
    | ChangeSetting
    | Away
    | BackHome
    | Research
    | ScheduleJob
    | SmallTalk
    | AskWhen
    | LastResort
)
