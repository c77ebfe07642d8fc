import logging
import os
import sys

import pytest

from configuration import FIELD_OF


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty working folder and an environment that holds no setting but the data folder."""
    for name in (*FIELD_OF, "KEEPWORD_ENV_FILE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("KEEPWORD_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def keepword(home, monkeypatch, capsys):
    """Run the command in this process. Gives its exit status and all that it printed."""
    from bot.cli.main import main

    def run(*words, typed=()):
        capsys.readouterr()
        answers = home / "typed"
        answers.write_text("".join(f"{line}{os.linesep}" for line in typed))
        with answers.open() as stdin, monkeypatch.context() as patch:
            patch.setattr(sys, "stdin", stdin)
            patch.setattr(sys, "excepthook", sys.excepthook)
            patch.setattr(logging.root, "handlers", [])
            patch.setattr(logging.root, "level", logging.root.level)
            status = main(list(words))
        printed = capsys.readouterr()
        return status, printed.out + printed.err

    return run
