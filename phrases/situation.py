"""What the reader needs to know besides the words."""

from dataclasses import dataclass
from datetime import datetime
from enum import Flag, auto


class Focus(Flag):
    """How a to-do is being spoken of. It decides what a message that names none, such as "4pm", means."""

    NONE = auto()
    MENTION = auto()  # the bot's last card showed it
    RECEIPT = auto()  # the person's last message made it
    REPLY = auto()  # this message replies to its card
    RING = auto()  # it has just rung, or this message replies to its ring
    EDIT = auto()  # the person tapped Edit on it
    CHOICE = auto()  # the bot asked which of its times was meant


@dataclass(frozen=True)
class Situation:
    now: datetime
    day_first: bool | None = None
    focus: Focus = Focus.NONE
    task: str = ""  # of the to-do that is being edited
    jots: bool = False  # no model will see the message, so "buy cat food" is read as a to-do
    only_adds: bool = False  # the words were typed into a field for new to-dos
    usernames: frozenset[str] = frozenset()  # of members, in lower case: "@sam" is then no tag
    long_marks: frozenset[str] = frozenset()  # lists and tags of several words that are in use, such as "#Summer trip"
