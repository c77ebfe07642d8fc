"""What is kept about a person's recent messages."""

from typing import ClassVar

from store.kinds.memory import Origin
from store.record import Expiring


class TrackedMessage(Expiring):
    """A message and what came of it, for as long as it may be edited. Its id is the chat's and the message's."""

    kind: ClassVar[str] = "said"

    text: str
    origin: Origin
    made: tuple[str, ...] = ()  # ids of to-dos, facts, instructions and reminders for others
    questions: tuple[str, ...] = ()  # ids of the offers that ask for a time


class Transcript(Expiring):
    """A recording's text, stored early so that a turn that is run again neither pays for nor shows it twice."""

    kind: ClassVar[str] = "transcript"

    text: str
