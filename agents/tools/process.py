"""Running another program within limits, so that no input can hold up or exhaust the bot itself."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from actions.errors import Refused
from actions.isolated_work import result_of
from textfiles import isolated
from wording.catalogue import _

SCRIPT_SECONDS = isolated.MAX_SECONDS


@dataclass(frozen=True)
class EndedProgram:
    status: int
    output: bytes
    errors: bytes


async def run_program(
    command: list[str], *, given: bytes = b"", environment: dict[str, str], seconds: float, keep_bytes: int
) -> EndedProgram:
    """Runs a program, and keeps the start of each stream. Raises `TimeoutError`; it never outlives the call."""
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe, stderr=pipe, env=environment)
    assert process.stdin and process.stdout and process.stderr
    streams = asyncio.gather(
        _feed(process.stdin, given), _start_of(process.stdout, keep_bytes), _start_of(process.stderr, keep_bytes)
    )
    try:
        async with asyncio.timeout(seconds):
            _fed, output, errors = await asyncio.shield(streams)
            return EndedProgram(await process.wait(), output, errors)
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await streams
        await process.wait()


async def run_isolated(job: str, argument: str, given: bytes, *, keep_bytes: int) -> str:
    """Runs one of the jobs in `textfiles/isolated.py` in a process with limits, and returns its text."""
    try:
        finished = await run_program(
            isolated.command(job),
            given=argument.encode(errors="replace").hex().encode() + b"\n" + given,
            environment=isolated.environment(),
            seconds=SCRIPT_SECONDS,
            keep_bytes=keep_bytes,
        )
    except TimeoutError:
        raise Refused(
            _("That took more than {seconds} seconds to work through, and was stopped.", seconds=SCRIPT_SECONDS)
        ) from None
    return result_of(job, finished.status, finished.output, finished.errors)


async def _feed(stream: asyncio.StreamWriter, given: bytes) -> None:
    with suppress(ConnectionError):
        stream.write(given)
        await stream.drain()
    stream.close()


async def _start_of(stream: asyncio.StreamReader, size: int) -> bytes:
    kept = bytearray()
    while chunk := await stream.read(65536):
        kept += chunk[: size - len(kept)]
    return bytes(kept)
