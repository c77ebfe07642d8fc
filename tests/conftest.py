import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest
import redis
from hypothesis import settings as hypothesis_settings

from actions.todos.save import save_todo
from store.changes import Changes
from store.kinds.calendar import Booking
from store.kinds.household import Favour
from store.kinds.imports import Import
from store.kinds.invitations import Invitation
from store.kinds.jobs import Job, Report
from store.kinds.mail import MailCursor, MailOffer
from store.kinds.people import Member
from store.kinds.preferences import Timer
from store.kinds.runs import Rules
from store.kinds.tokens import Token
from store.kinds.undo import Undo
from store.record import Expiring
from tests.doubles.model import Model
from tests.doubles.telegram import Telegram
from tests.doubles.web import Site
from tests.harness import Bot

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")

ALSO_THROUGH_ACTIONS = (
    Token,
    Job,
    Report,
    Booking,
    Member,
    Invitation,
    Favour,
    Rules,
    Import,
    Undo,
    Timer,
    MailOffer,
    MailCursor,
)


def pytest_configure(config):
    config.addinivalue_line("markers", "settings(**fields): settings for the `bot` fixture")


@pytest.fixture(scope="session")
def redis_server():
    program = shutil.which("redis-server") or shutil.which("valkey-server")
    assert program, "The tests need redis-server or valkey-server on PATH; scripts/test installs one."
    with tempfile.TemporaryDirectory(prefix="kw") as folder:
        socket = Path(folder) / "redis.sock"
        command = [program, "--port", "0", "--unixsocket", socket, "--save", "", "--dir", folder]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
            while not socket.exists():
                assert server.poll() is None
                time.sleep(0.01)
            yield f"unix://{socket}"
            server.kill()


@pytest.fixture
def redis_url(redis_server):
    with redis.Redis.from_url(redis_server, protocol=2) as client:
        client.flushall()
    return redis_server


@pytest.fixture
def telegram():
    with Telegram() as double:
        yield double


@pytest.fixture
def model():
    with Model() as double:
        yield double


@pytest.fixture
def site():
    with Site() as server:
        yield server


@pytest.fixture
async def bot(request, telegram, model, redis_url, tmp_path):
    """The running bot. No request of its may be one that the real services would refuse."""
    marks = reversed(list(request.node.iter_markers("settings")))
    running = Bot(telegram, model, redis_url, tmp_path / "data", {k: v for m in marks for k, v in m.kwargs.items()})
    await running.start()
    yield running
    await running.stop()
    assert [refusal for refusal in telegram.refused if "not modified" not in refusal] + model.refused == []


@pytest.fixture(autouse=True)
def only_actions_write(monkeypatch):
    """Every test also checks that no door or tool stages a person's records by itself."""
    stage, offenders = Changes._stage, []

    def checked(changes, record, outcome):
        frame = sys._getframe(1)
        while frame.f_globals["__name__"] == "store.changes" or frame.f_code is save_todo.__code__:
            frame = frame.f_back  # these store whatever they are handed
        writer = frame.f_globals["__name__"]
        is_expiry = writer == "bot.turns.dispatcher" and outcome is None and isinstance(record, Expiring | Token)
        if (
            writer.startswith(("bot.", "agents."))
            and not is_expiry
            and (record.undoable or isinstance(record, ALSO_THROUGH_ACTIONS))
        ):
            offenders.append(f"{writer} wrote a {record.kind}")
        stage(changes, record, outcome)

    monkeypatch.setattr(Changes, "_stage", checked)
    yield
    assert not offenders
