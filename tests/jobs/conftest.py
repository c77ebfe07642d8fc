import threading

import pytest

from store import jobs
from tests.doubles.http import Reply
from tests.doubles.web import Search, Site


class Gate:
    """A model answer that is held back until the test lets it go."""

    def __init__(self):
        self.reached, self.opened = threading.Event(), threading.Event()

    def before(self, answer):
        def held(_):
            self.reached.set()
            self.opened.wait(60)
            return answer

        return held


@pytest.fixture
def gate(bot):
    gate = Gate()
    yield gate
    gate.opened.set()


@pytest.fixture
def finished(bot):
    """Waits for an action and for the jobs that it starts, and returns what was shown."""

    async def wait(action=None):
        since = len(bot.telegram.shown)
        if action:
            await action

        async def none_is_left():
            return not await jobs.depth(bot.app.store)

        await bot.until(none_is_left)
        return await bot.settle(since)

    return wait


@pytest.fixture
def latest(bot):
    async def job(**who):
        return next(iter(await jobs.newest(await bot.changes(**who), 1)), None)

    return job


@pytest.fixture
async def web(bot):
    """A search engine whose hits are two plain pages on `web.site`."""
    with Search() as engine, Site() as site:
        site.pages = {
            "/cost": Reply("A heat pump costs 9,000 euros.", headers={"Content-Type": "text/plain"}),
            "/noise": Reply("It hums at 40 decibels.", headers={"Content-Type": "text/plain"}),
        }
        engine.site = site
        engine.hits = [(path, site.url + path, "A snippet.") for path in site.pages]
        await bot.restart(searxng_url=engine.url, allowed_hosts=(f"127.0.0.1:{site.port}",))
        yield engine
