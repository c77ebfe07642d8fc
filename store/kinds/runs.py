"""The agent's unfinished work: runs that wait for a tap, approvals, and tool calls that must not repeat."""

from typing import Any, ClassVar, Literal

from pydantic import ConfigDict

from store.kinds.jobs import ResearchState
from store.kinds.memory import Origin
from store.kinds.undo import Swap
from store.record import Address, Expiring, Instant, Record, Value

Outcome = Literal["waiting", "done", "failed", "denied", "unknown"]
Mode = Literal["always", "auto", "never"]  # when to ask; "auto" asks for critical calls


class Call(Value):
    """One tool call as code saw it."""

    id: str
    tool: str
    outcome: Outcome
    detail: str = ""  # why, when it was not done
    action: str = ""  # the id of its `ToolAttempt`, made from the tool and arguments; empty if those were not usable
    subject: str = ""  # what it was about, for the summary
    verbs: tuple[str, ...] = ()  # what the model may say of it once it is done
    was_held: bool = False  # it had an approval card


class PlanStep(Value):
    """One line of a plan."""

    text: str
    tool: str = ""
    call: str = ""  # the id of the call, or of the saved record, that it came to
    outcome: Outcome | None = None


class PreviousResult(Value):
    outside: bool


class RunNotes(Value):
    """What the parts of a run keep from step to step."""

    model_config = ConfigDict(extra="ignore")  # format 1 also kept events' overlaps here, for one receipt

    images: tuple[str, ...] = ()  # the photos that came with the request, as data: addresses
    previous: PreviousResult | None = None  # a scheduled job has an earlier result to compare with
    logged: dict[str, Outcome] = {}  # the calls that a job's log has, by id
    committed: tuple[int, int] = (0, 0)  # records that a job's earlier steps changed, and removed
    receipt: str = ""  # a job's latest
    research: ResearchState = ResearchState()


class ProviderFields(Value):
    """What a provider sent with a tool call, and wants back with it: signatures and reasoning."""

    model: str
    of_call: dict[str, Any] = {}
    of_message: dict[str, Any] = {}  # kept with the message's first call


class Progress(Value):
    """All that a later turn, or another worker, needs to carry a run on."""

    id: str
    request: str
    purpose: str = "chat"
    messages: tuple[dict[str, Any], ...] = ()  # since the request, in the chat-completions format
    provider_fields: dict[str, ProviderFields] = {}  # by call id
    calls: tuple[Call, ...] = ()
    groups: tuple[str, ...] = ()
    plan: tuple[PlanStep, ...] = ()
    answers: tuple[str, ...] = ()  # what the user typed in reply to questions
    read_outside: bool = False
    steps: int = 0
    tokens: int = 0
    notes: RunNotes = RunNotes()


class Pause(Expiring):
    """The checkpoint of a run that can be carried on later. Its id is the run's."""

    kind: ClassVar[str] = "pause"

    address: Address
    origin: Origin
    progress: Progress


class Program(Value):
    """A caller of the API or of MCP."""

    id: str
    name: str


class Approval(Expiring):
    """What waits for its owner's tap: changes to records, a tool call with its facts, or a program's request.

    Its card is worded from these each time that it is shown.
    """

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
    facts: dict[str, Any] = {}  # what the call was found to concern, where it cannot be staged ahead
    preview: str = ""  # a program's own words. Earlier releases kept a call's wording here, and no facts
    swaps: tuple[Swap, ...] = ()  # the staged effect
    status: Literal["pending", "done", "failed", "denied", "unknown", "closed"] = "pending"  # closed: by a restore
    result: str = ""  # what the model is told; while `swaps` wait, what it will be told
    language: str = "en"  # of `result`, which the person is shown too if it failed
    program: Program | None = None  # it asked, in the words of `preview`, and acts on the answer itself

    def indexes(self) -> dict[str, float]:
        names = ("programs", f"by:{self.program.id}") if self.program else (f"run:{self.run}",)
        return dict.fromkeys(("all", *names), self.at.timestamp())


class ToolAttempt(Expiring):
    """A tool call with an outside effect. It is committed as "running" first, so that a crash can never repeat it."""

    kind: ClassVar[str] = "action"

    status: Literal["running", "done", "failed"] = "running"
    result: str = ""
    swaps: tuple[Swap, ...] = ()  # what it staged, in case the turn that ran it never commits


class Question(Expiring):
    """What the agent asked the user in the middle of a run."""

    kind: ClassVar[str] = "question"

    address: Address
    run: str
    call: str
    text: str
    choices: tuple[str, ...] = ()
    takes_next_message: bool  # not for a background job: the user is busy with something else
    answer: str | None = None  # empty when it was dropped

    def indexes(self) -> dict[str, float]:
        return {"open": self.expires_at.timestamp()} if self.answer is None else {}


class Checklist(Expiring):
    """A run's plan as the user sees it. Its id is the run's."""

    kind: ClassVar[str] = "checklist"

    user: int
    steps: tuple[PlanStep, ...]
    state: Literal["running", "waiting", "ended", "stopped"] = "running"


class Rules(Record):
    """When one person wants to be asked, by tool. Its id is the person's. No tool can write it."""

    kind: ClassVar[str] = "rules"

    modes: dict[str, Mode] = {}
