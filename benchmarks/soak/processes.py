"""The processes to be killed. Each is the real command, forked from one that has done the slow imports already.

A cold start spends seconds importing, and kills that fall there prove nothing.
"""

import multiprocessing
import os
import sys
from multiprocessing.process import BaseProcess
from pathlib import Path

from benchmarks.installation import Installation
from benchmarks.soak.sabotage import BREAKAGES
from bot.cli.main import main

ARGUMENTS = {"bot": [], "worker": ["worker"]}
FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(["benchmarks.soak.preloaded"])


def _run(arguments: list[str], environment: dict[str, str], log: Path, breakage: str | None) -> None:
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(log.parent)
    with log.open("ab") as file:
        os.dup2(file.fileno(), sys.stdout.fileno())
        os.dup2(file.fileno(), sys.stderr.fileno())
    if breakage:
        BREAKAGES[breakage]()
    sys.exit(main(arguments))


class Processes:
    def __init__(self, installation: Installation, breakage: str | None) -> None:
        self._installation, self._breakage = installation, breakage
        self._running: dict[str, BaseProcess] = {}
        self.exited: list[str] = []  # without being killed

    def start_missing(self) -> None:
        installation = self._installation
        for role in ARGUMENTS.keys() - self._running.keys():
            given = (ARGUMENTS[role], installation.environment, installation.log, self._breakage)
            self._running[role] = FORKS.Process(target=_run, args=given)
            self._running[role].start()

    def kill(self, victim: str) -> bool:
        """With SIGKILL. False when there was nothing to kill, as when Redis is not back yet."""
        killed = victim in ("redis", "all") and self._installation.kill_redis()
        roles = [role for role in self._running if victim in (role, "all")]
        for role in roles:
            if not self._running[role].is_alive():
                self.exited.append(f"The {role} exited by itself, with status {self._running[role].exitcode}.")
            self._running[role].kill()
        for role in roles:
            self._running.pop(role).join()
        return killed or bool(roles)
