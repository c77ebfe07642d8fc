import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
import redis
from hypothesis import settings as hypothesis_settings

from tests.doubles.model import Model
from tests.doubles.telegram import Telegram
from tests.doubles.web import Site
from tests.harness import Bot

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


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
