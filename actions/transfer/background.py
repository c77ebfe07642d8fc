"""Reading a file without holding up the bot. A large one is read by this module, run as a process of its own."""

import asyncio
import logging
import pickle
import subprocess
import sys
import tempfile
from contextlib import suppress
from datetime import datetime

from actions.isolated_work import OUR_FAILURE
from actions.transfer.items import Found, ImportRefused
from actions.transfer.readers import read_file
from textfiles import isolated
from wording.catalogue import current_locale, speaking

log = logging.getLogger(__name__)

IN_A_THREAD_UP_TO = 200_000  # bytes, which are read sooner than a process starts

# A file's items travel without their parents, since pickle would follow a long chain of them until its stack is full.
Outcome = tuple[Found, list[int | None]] | ImportRefused


async def read_in_background(content: bytes, name: str, now: datetime, day_first: bool | None) -> Found:
    """Runs `read_file` in a thread, or for a large file or an archive in a process."""
    is_small = len(content) <= IN_A_THREAD_UP_TO and not content.startswith(b"PK")  # a small archive may hold much
    return await asyncio.to_thread(read_file if is_small else _read_in_process, content, name, now, day_first)


def _read_in_process(content: bytes, name: str, now: datetime, day_first: bool | None) -> Found:
    outcome: Outcome | None = None
    command, pipe = [sys.executable, "-P", "-m", __name__], subprocess.PIPE
    with tempfile.TemporaryFile() as errors:
        with (
            suppress(BrokenPipeError, EOFError, pickle.UnpicklingError),
            subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=errors, env=isolated.environment()) as process,
        ):
            assert process.stdin and process.stdout
            pickle.dump((current_locale(), content, name, now, day_first), process.stdin)
            process.stdin.close()
            outcome = pickle.load(process.stdout)
        errors.seek(0)
        if (cause := errors.read().decode(errors="replace")) or outcome is None:
            log.error("The process that read a file for an import ended with %s: %s", process.returncode, cause)
    if not isinstance(outcome, tuple):
        raise outcome or ImportRefused(OUR_FAILURE())
    found, parents = outcome
    for item, parent in zip(found.items, parents, strict=True):
        item.parent = None if parent is None else found.items[parent]
    return found


def _outcome(content: bytes, name: str, now: datetime, day_first: bool | None) -> Outcome:
    try:
        found = read_file(content, name, now, day_first)
    except ImportRefused as refusal:
        return refusal
    numbers = {id(item): number for number, item in enumerate(found.items)}
    parents = [numbers.get(id(item.parent)) for item in found.items]
    for item in found.items:
        item.parent = None
    return found, parents


def main() -> None:
    locale, *request = pickle.load(sys.stdin.buffer)
    with speaking(locale):
        pickle.dump(_outcome(*request), sys.stdout.buffer)


if __name__ == "__main__":
    main()
