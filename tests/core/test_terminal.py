"""`keepword chat` at a real terminal."""

import os
import pty
import select
import signal
import subprocess
import sys
import termios
from pathlib import Path

from tests.harness import PATIENCE_SECONDS

LEFT = b"\x1b[D"


def test_a_line_can_be_edited_and_ctrl_c_leaves_the_terminal_usable(tmp_path, redis_url):
    keys, terminal = pty.openpty()
    settings = {"KEEPWORD_DATA_DIR": str(tmp_path), "REDIS_URL": redis_url, "KEEPWORD_TIMEZONE": "UTC", "TERM": "xterm"}
    command = [Path(sys.executable).with_name("keepword"), "chat"]

    def wait_for(words):
        seen = b""
        while words not in seen:
            assert select.select([keys], [], [], PATIENCE_SECONDS)[0], seen
            seen += os.read(keys, 4096)
        return seen

    with subprocess.Popen(command, stdin=terminal, stdout=terminal, env=settings, cwd=tmp_path) as chat:
        try:
            wait_for(b"> ")
            os.write(keys, b"todo: buy mlk" + LEFT * 2 + b"i\n")
            assert b"buy milk" in wait_for(b"Undo")
        finally:
            chat.send_signal(signal.SIGINT)
    assert termios.tcgetattr(terminal)[3] & termios.ECHO
    os.close(keys)
    os.close(terminal)
