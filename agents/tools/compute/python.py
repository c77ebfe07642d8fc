"""Model-written Python, in Monty: an interpreter in its own process with no files, sockets or programs."""

import ast
import asyncio
import importlib
import re
import warnings

from pydantic import Field

from actions.errors import Refused
from agents.context import Context
from agents.tools.base import Tool
from agents.tools.texts import cut_result, file_text, holds_outside_text
from wording.catalogue import _

MAX_SECONDS = 10.0
MAX_MEMORY_BYTES = 256 * 1024 * 1024
MAX_PRINTED_BYTES = 1024 * 1024
MAX_CODE_LENGTH = 50_000
MAX_FILES = 10


class RunPython(Tool):
    """Run a subset of Python (math, re, json, datetime; no network or packages). Returns what it prints."""

    name = "run_python"
    group = "data"
    errors_quote = True
    code: str = Field(max_length=MAX_CODE_LENGTH)
    files: list[str] = Field([], max_length=MAX_FILES, description="Paths whose text the code gets as files[path]")

    async def reads_outside(self, context: Context) -> bool:
        return any([await holds_outside_text(context, path) for path in self.files])

    async def run(self, context: Context) -> str:
        await asyncio.to_thread(importlib.import_module, "pydantic_monty")
        import pydantic_monty as monty

        files = {path: await file_text(context, path) for path in self.files}
        printed = monty.CollectString(MAX_PRINTED_BYTES)
        try:
            async with (
                monty.AsyncMonty(max_processes=1, request_timeout=MAX_SECONDS + 5) as pool,
                pool.checkout(
                    limits={"max_feed_duration_secs": MAX_SECONDS, "max_memory": MAX_MEMORY_BYTES},
                    os_policy={"sleep": "zero", "datetime": context.now, "timezone": context.zone.key},
                ) as session,
            ):
                await session.feed_run(_printing_last_value(self.code), inputs={"files": files}, print_callback=printed)
        except (monty.MontyRuntimeError, monty.MontySyntaxError) as error:
            lines = [frame.line for frame in error.traceback()]
            failure = cut_result(error.display("type-msg"), 1000) + (f" (line {lines[-1]})" if lines else "")
            before = f"\nPrinted before that:\n{cut_result(printed.output, 2000)}" if printed.output else ""
            raise Refused(failure + before) from None
        except monty.MontyError:
            raise Refused(_("The code was stopped: it used too much time or memory.")) from None
        return cut_result(printed.output.rstrip()) or "It ran and printed nothing."


def _printing_last_value(code: str) -> str:
    """The code with a closing expression printed inside the sandbox, so that a huge value meets its limits."""
    code = code.encode(errors="replace").decode()
    try:
        with warnings.catch_warnings(action="ignore"):
            statements = ast.parse(code).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return code  # Monty says what is wrong with it
    if not statements or not isinstance(last := statements[-1], ast.Expr):
        return code
    lines = [line.encode() for line in re.split(r"\r\n?|\n", code)]
    line = lines[last.lineno - 1]
    lines[last.lineno - 1] = line[: last.col_offset] + b"_last = " + line[last.col_offset :]
    return b"\n".join(lines).decode() + "\nif _last is not None: print(_last)"
