import pytest
import redis

from tests.ops.conftest import home, keepword  # noqa: F401


@pytest.fixture
def installation(redis_url, home, monkeypatch):  # noqa: F811
    """An empty installation on REDIS_URL, with two members, as a client of its Redis."""
    monkeypatch.setenv("REDIS_URL", redis_url)
    monkeypatch.setenv("TELEGRAM_ALLOWED_USERS", "11,22")
    monkeypatch.setenv("KEEPWORD_TIMEZONE", "Europe/Lisbon")
    with redis.Redis.from_url(redis_url, decode_responses=True) as client:
        yield client
