"""Reading lines: from a pipe as they are, and from a person with a prompt, editing and history."""

import asyncio
import os
import sys
import termios
import threading
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, suppress

try:
    from readline import get_line_buffer  # importing it gives `input` editing and history
except ImportError:  # a Python built without it
    get_line_buffer = str

PROMPT = "> "
_ERASE_LINE = "\r\x1b[K"


class Keyboard:
    def __init__(self) -> None:
        self.is_live = sys.stdin.isatty() and sys.stdout.isatty()
        self._is_prompting = False

    async def lines(self) -> AsyncIterator[str]:
        loop, typed = asyncio.get_running_loop(), asyncio.Queue[str | None]()

        def read() -> None:
            with suppress(RuntimeError):  # the loop has closed
                for line in self._typed() if self.is_live else _piped():
                    loop.call_soon_threadsafe(typed.put_nowait, line)
                loop.call_soon_threadsafe(typed.put_nowait, None)

        threading.Thread(target=read, daemon=True).start()
        while (line := await typed.get()) is not None:
            if line.strip():
                yield line.strip()

    def _typed(self) -> Iterator[str]:
        self._is_prompting = True
        with suppress(EOFError):
            while True:
                yield input(PROMPT).encode(errors="replace").decode()
        self._is_prompting = False
        self._write(_ERASE_LINE)

    @contextmanager
    def restoring(self) -> Iterator[None]:
        """Puts the terminal's modes back when the block ends.

        Ctrl-C ends the program while the reading thread still has the terminal's echo off.
        """
        modes = termios.tcgetattr(sys.stdin) if self.is_live else None
        try:
            yield
        finally:
            if modes:
                with suppress(termios.error, OSError):  # the window was closed
                    termios.tcsetattr(sys.stdin, termios.TCSANOW, modes)
                    self._write(_ERASE_LINE)

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Makes what is printed inside the block go above the line that is being typed."""
        if self._is_prompting:
            self._write(_ERASE_LINE)
        yield
        if self._is_prompting:
            self._write(PROMPT + get_line_buffer())

    def _write(self, text: str) -> None:
        print(text, end="", flush=True)


def _piped() -> Iterator[str]:
    # Unbuffered: a buffered read in a daemon thread would hold a lock that Python needs to exit on Ctrl-C.
    with os.fdopen(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as source:
        yield from (raw.decode("utf-8-sig", errors="replace") for raw in source)
