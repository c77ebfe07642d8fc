"""Background jobs, their schedules, and the reports that research leaves."""

from datetime import datetime, timedelta
from typing import ClassVar, Literal

from store.kinds.memory import Origin
from store.record import Addressed, Expiring, Instant, Record, Value, Visibility, Whole
from store.words import gist
from when import Reading, Schedule
from wording.catalogue import ENGLISH, current_locale

Purpose = Literal["job", "research"]
JobStatus = Literal["pending", "running", "waiting", "done", "failed", "cancelled"]

WAITS_FOR = timedelta(days=7)  # as long as its paused run is kept
KEPT_FOR = timedelta(days=400)  # so that a yearly job still sees its previous result


class Step(Value):
    at: Instant
    text: str
    language: str = ENGLISH  # of the text


class Budget(Value):
    """Model steps, tokens and seconds: what a job may use, or has used."""

    steps: int = 0
    tokens: int = 0
    seconds: float = 0


class JobRequest(Value):
    """What a job is to do, and on whose word."""

    prompt: str
    purpose: Purpose = "job"
    origin: Origin
    links: tuple[str, ...] = ()  # addresses that the user gave

    @property
    def request(self) -> "JobRequest":
        return JobRequest(prompt=self.prompt, purpose=self.purpose, origin=self.origin, links=self.links)


class Job(JobRequest, Addressed):
    """A background job's request, status, log and result. Its checkpoint is the `Pause` of the same id."""

    kind: ClassVar[str] = "job"

    routine: str = ""  # the schedule that started it
    limits: Budget
    used: Budget = Budget()
    status: JobStatus = "pending"
    logs: tuple[Step, ...] = ()  # only ever grows
    result: str | None = None  # the answer in Markdown, or why it failed
    outside: bool = False  # the log and the result may repeat text that the user did not write
    no_news: bool = False  # a scheduled run found nothing that the user asked to hear of
    created_at: Instant
    updated_at: Instant
    number: int = 0  # orders jobs that were created in the same instant
    ticket: str = ""
    holder: str = ""  # the one worker that may commit a step
    take_ups: int = 0  # since its last finished step

    @property
    def is_over(self) -> bool:
        return self.status in ("done", "failed", "cancelled")

    def logged(self, now: datetime, *texts: str) -> "Job":
        steps = (Step(at=now, text=text, language=current_locale().language) for text in texts)
        return self.but(logs=(*self.logs, *steps), updated_at=now)

    def indexes(self) -> dict[str, float]:
        names = ["all", *([] if self.is_over else ["open"]), *([f"routine:{self.routine}"] if self.routine else [])]
        return dict.fromkeys(names, self.number)

    def wakes_at(self) -> datetime | None:
        if self.status == "waiting":
            return self.updated_at + WAITS_FOR
        return self.updated_at + KEPT_FOR if self.is_over else None


class Ticket(Addressed):
    """A job that Docket must run. It is committed with the job, so Docket can always be told again."""

    kind: ClassVar[str] = "job_ticket"
    place: ClassVar[Visibility] = Visibility.INSTALLATION

    job: str
    job_space: str
    at: Instant

    def indexes(self) -> dict[str, float]:
        return {"all": self.at.timestamp()}


class Routine(JobRequest, Addressed):
    """A job that starts at a time, once or again and again."""

    kind: ClassVar[str] = "routine"
    undoable: ClassVar[bool] = True

    schedule: Whole[Schedule]
    fixed_zone: bool = False  # the user named the zone
    next_at: Instant

    def indexes(self) -> dict[str, float]:
        return {"all": self.next_at.timestamp()}

    def searchable(self) -> str:
        return self.prompt

    def fingerprint(self) -> str:
        return gist(self.prompt)

    def wakes_at(self) -> datetime:
        return self.next_at


class RoutineQuestion(Expiring):
    """A routine that waits for its owner to say which time was meant."""

    kind: ClassVar[str] = "routine_question"

    user: int
    errand: JobRequest
    readings: tuple[Reading, ...]


class Citation(Value):
    url: str
    title: str


class Report(Record):
    """A research report, under the id of the job that wrote it. In `summary` and `text`, [1] cites the first source."""

    kind: ClassVar[str] = "report"

    topic: str
    title: str
    summary: str
    text: str  # Markdown, starting with the summary
    sources: tuple[Citation, ...]
    unverified: int = 0  # citations that pointed to nothing that was read
    origin: Origin

    def indexes(self) -> dict[str, float]:
        return {"all": self.origin.at.timestamp()}

    def searchable(self) -> str:
        return f"{self.title}\n{self.topic}\n{self.text}"


class Finding(Citation):
    excerpt: str


class ResearchState(Value):
    waiting: tuple[str, ...] | None = None  # the next round's questions; None until the model has been asked
    asked: tuple[str, ...] = ()
    tried: tuple[str, ...] = ()
    findings: tuple[Finding, ...] = ()
    rounds: int = 0
    unreadable: int = 0
