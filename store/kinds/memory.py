"""The profile, instructions and facts, and where each came from."""

from typing import ClassVar, Literal

from store.record import Instant, Record, Value
from store.words import gist

PROFILE_ID = "profile"
PROFILE_FIELDS = ("name", "location", "job", "connections", "interests")
MAX_QUOTE = 200


class SourceMessage(Value):
    """A message that a reminder brings back."""

    chat: int
    message_id: int
    text: str = ""


class Origin(Value):
    """When, how and in which words a record was asked for."""

    at: Instant
    via: Literal["chat", "import", "api", "job"] = "chat"
    quote: str = ""  # the start of the message, or the name of the file
    outside: bool = False  # written after reading text that the user did not write
    message_id: int | None = None  # of the user's message, so that editing it changes what it made
    source: SourceMessage | None = None


class ProfileRecord(Record):
    kind: ClassVar[str] = "profile"
    undoable: ClassVar[bool] = True

    id: str = PROFILE_ID
    name: str | None = None
    location: str | None = None
    job: str | None = None
    connections: tuple[str, ...] = ()
    interests: tuple[str, ...] = ()
    origins: dict[str, Origin] = {}  # by field


class Note(Record):
    """The base of facts and instructions: one remembered sentence."""

    undoable: ClassVar[bool] = True

    text: str
    origin: Origin

    def indexes(self) -> dict[str, float]:
        return {"all": self.origin.at.timestamp()}

    def searchable(self) -> str:
        return self.text

    def fingerprint(self) -> str:
        return gist(self.text)


class InstructionRecord(Note):
    kind: ClassVar[str] = "instruction"


class FactRecord(Note):
    kind: ClassVar[str] = "fact"
