from dataclasses import dataclass
from datetime import UTC, datetime

import pytest

from agents.context import Context
from agents.execution import execute
from configuration import Settings
from store.changes import Changes
from store.connection import Store
from store.kinds.memory import Origin
from store.kinds.people import Member
from store.kinds.preferences import Preferences
from store.people import Access
from store.record import Address, Scope, new_id
from tests.doubles.web import Search, Weather

NOW = datetime(2027, 1, 4, 9, tzinfo=UTC)


@dataclass(kw_only=True)
class Bench(Context):
    """A context in which to run one tool by itself."""

    now = NOW

    def separate_commit(self):
        raise AssertionError("These tools commit nothing by themselves.")

    def configure(self, **values):
        self.settings = Settings.model_validate(dict(self.settings) | values)


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    """The waits before retries, noted instead of waited."""
    noted = []

    async def note(seconds):
        noted.append(seconds)

    monkeypatch.setattr(execute, "sleep", note)
    return noted


@pytest.fixture
async def bench(redis_url, site):
    store, space = Store(redis_url), new_id()
    yield Bench(
        settings=Settings(
            allowed_hosts=f"127.0.0.1:{site.port}",
            keyless_search=False,
            **dict.fromkeys(
                ("tavily_url", "open_meteo_url", "open_meteo_geocoding_url", "openweathermap_url"), site.url
            ),
        ),
        changes=Changes(store, Scope(space)),
        seat=Access(Member(id="1", space_of_own=space), True, Scope(space)),
        address=Address(user=1, chat=1),
        preferences=Preferences(),
        origin=Origin(at=NOW),
    )
    await store.close()


@pytest.fixture
def engine():
    with Search() as server:
        yield server


@pytest.fixture
def sky():
    with Weather() as server:
        yield server
