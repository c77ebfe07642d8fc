"""One soak: traffic and kills side by side, a quiet spell to catch up, a last kill of everything, and the exports."""

import json
import random
import time
from collections import Counter
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from threading import Event

from benchmarks.installation import PATIENCE_SECONDS, Installation, installed
from benchmarks.soak.errands import Errand
from benchmarks.soak.ledger import Stored
from benchmarks.soak.processes import Processes
from benchmarks.soak.world import ANY, MOMENTS, FlakyModel, FlakyTelegram, Hook, Moments, People

USERS = 24
MESSAGES_A_SECOND = 8
MAX_UNSETTLED = 60  # on a slow machine people write less, so that the backlog stays bounded
VICTIMS = ["bot"] * 7 + ["worker"] * 7 + ["redis"] * 4 + ["all"] * 2
BETWEEN_KILLS_SECONDS = (0.2, 1.6)
AFTER_MOMENT_SECONDS = 0.015  # about as long as a turn takes
WAIT_FOR_MOMENT_SECONDS = 2
TICK_SECONDS = 0.02


@dataclass
class Evidence:
    errands: dict[str, Errand] = field(default_factory=dict)
    todos: list[Stored] = field(default_factory=list)
    kills: Counter[str] = field(default_factory=Counter)
    faults: dict[str, Counter[str]] = field(default_factory=dict)
    exited: list[str] = field(default_factory=list)
    log: str = ""


def soak(seed: int, kills: int, breakage: str | None, quiet_seconds: float) -> Evidence:
    evidence, moments = Evidence(), Moments()
    telegram = FlakyTelegram(seed, moments)
    with installed(USERS, telegram) as installation, Hook(evidence.errands, moments) as hook:
        installation.model.otherwise = model = FlakyModel(seed, evidence.errands, hook, moments)
        installation.environment["KEEPWORD_ALLOWED_HOSTS"] = "127.0.0.1"
        people, processes = People(seed, installation, evidence.errands), Processes(installation, breakage)
        stop = Event()
        try:
            processes.start_missing()
            installation.ask("/list", "")
            with ThreadPoolExecutor(1) as killer:
                try:
                    _write_during(killer.submit(_kill, seed, kills, processes, moments, evidence, stop), people)
                finally:
                    stop.set()
            telegram.flaky = model.flaky = False
            _catch_up(installation, people, evidence, quiet_seconds)
            processes.kill("all")  # so that the exports show what is on the disk
            processes.start_missing()
            evidence.todos = _exported(installation)
            people.read()
        finally:
            processes.kill("all")
        evidence.faults = {"Telegram": telegram.faults, "Model": model.faults}
        evidence.exited, evidence.log = processes.exited, installation.log.read_text()
    return evidence


def _kill(seed: int, kills: int, processes: Processes, moments: Moments, evidence: Evidence, stop: Event) -> None:
    """A random pause, then a few milliseconds after some sign of work, which is where the narrow gaps are."""
    dice, victims = random.Random(f"kills {seed}"), list[str]()
    while evidence.kills.total() < kills and not stop.wait(dice.uniform(*BETWEEN_KILLS_SECONDS)):
        victims = victims or dice.sample(VICTIMS, len(VICTIMS))
        # Any sign will do when the chosen one is slow to come. Without this a slow machine only kills start-ups.
        if not moments.wait(dice.choice(MOMENTS), WAIT_FOR_MOMENT_SECONDS) and not moments.wait(ANY, PATIENCE_SECONDS):
            raise TimeoutError(f"Keepword has done nothing for {PATIENCE_SECONDS} seconds.")
        time.sleep(dice.uniform(0, AFTER_MOMENT_SECONDS))
        if processes.kill(victims[-1]):
            evidence.kills[victims.pop()] += 1
        processes.start_missing()


def _write_during(killing: Future[None], people: People) -> None:
    next_message, unsettled = time.monotonic(), list[Errand]()
    while not killing.done():
        people.read()
        if time.monotonic() >= next_message:
            next_message += 1 / MESSAGES_A_SECOND
            unsettled = [errand for errand in unsettled if not errand.is_settled]
            if len(unsettled) < MAX_UNSETTLED:
                unsettled.append(people.write())
        time.sleep(TICK_SECONDS)
    killing.result()


def _catch_up(installation: Installation, people: People, evidence: Evidence, quiet_seconds: float) -> None:
    """Until everything is settled, or nothing has been shown for so long that the rest must be lost."""
    began = time.monotonic()
    while not all(errand.is_settled for errand in evidence.errands.values()):
        time.sleep(10 * TICK_SECONDS)
        people.read()
        now = time.monotonic()
        if now - max(began, installation.telegram.shown[-1].at) > quiet_seconds or now - began > 2 * PATIENCE_SECONDS:
            return


def _exported(installation: Installation) -> list[Stored]:
    telegram, since = installation.telegram, len(installation.telegram.shown)
    for user in installation.users:
        telegram.say("/export", user)

    def files() -> dict[int, bytes]:
        return {shown.chat: shown.file for shown in telegram.shown[since:] if shown.file}

    telegram.until(lambda: len(files()) == len(installation.users), PATIENCE_SECONDS)
    return [
        Stored(user, todo["task"], todo["status"])
        for user, file in files().items()
        for todo in json.loads(file)["todos"]
    ]
