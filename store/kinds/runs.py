"""The agent's unfinished work: runs that wait for a tap, approvals, and actions that must not repeat."""

from typing import Any, ClassVar, Literal

from store.kinds.memory import Origin
from store.kinds.undo import Swap
from store.record import Address, Expiring, Instant, Value

Outcome = Literal["waiting", "done", "failed", "denied", "unknown"]


class Call(Value):
    """One tool call as code saw it."""

    id: str
    tool: str
    outcome: Outcome
    detail: str = ""  # why, when it was not done


class Progress(Value):
    """All that a later turn, or another worker, needs to carry a run on."""

    id: str
    request: str
    purpose: str = "chat"
    messages: tuple[dict[str, Any], ...] = ()  # since the request, in the chat-completions format
    calls: tuple[Call, ...] = ()
    groups: tuple[str, ...] = ()
    read_outside: bool = False
    steps: int = 0
    tokens: int = 0
    notes: dict[str, Any] = {}  # what a tool keeps from step to step, under its own name


class Pause(Expiring):
    """A run that has ended for now. Its id is the run's."""

    kind: ClassVar[str] = "pause"

    address: Address
    origin: Origin
    progress: Progress


class Approval(Expiring):
    """One exact tool call, or one exact set of changes, that waits for its owner's tap."""

    kind: ClassVar[str] = "approval"

    address: Address
    origin: Origin
    at: Instant
    open_until: Instant
    run: str
    calls: tuple[str, ...]
    asked: int = 1  # counts up when the card is put to the user anew
    reason: str = ""
    tool: str = ""
    arguments: dict[str, Any] = {}
    preview: str = ""
    swaps: tuple[Swap, ...] = ()
    status: Literal["pending", "done", "failed", "denied", "unknown"] = "pending"
    result: str = ""

    def indexes(self) -> dict[str, float]:
        return {"all": self.at.timestamp()}


class Action(Expiring):
    """Committed as "running" before an outside effect starts, so that a crash can never repeat it."""

    kind: ClassVar[str] = "action"

    status: Literal["running", "done", "failed"] = "running"
    result: str = ""
    swaps: tuple[Swap, ...] = ()  # what it staged, in case the turn that ran it never commits
