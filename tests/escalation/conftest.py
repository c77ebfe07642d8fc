import pytest

from tests.doubles.http import Reply, Server
from tests.harness import OWNER, PARTNER
from tests.household.conftest import home  # noqa: F401
from tests.reminders.conftest import no_model_unless_scripted  # noqa: F401

SECRET = "s3cret-topic"


class Receiver(Server):
    """Takes whatever is sent to it, with the status that the test sets."""

    def __init__(self):
        super().__init__()
        self.reply, self.taken = Reply("OK"), []

    def answer(self, request):
        if self.reply.status == 200:
            self.taken.append(request)
        return self.reply

    def address(self, user):
        return f"{user}=json://127.0.0.1:{self.port}/{SECRET}/{user}"

    def texts(self, user=OWNER):
        return [request.json()["message"] for request in self.taken if request.path.endswith(str(user))]


@pytest.fixture
def receiver():
    with Receiver() as server:
        yield server


@pytest.fixture
async def reachable(home, receiver):  # noqa: F811
    """Sam and Alex each have a second channel, and Alex has agreed to be Sam's contact."""
    await home.restart(apprise_urls=f"{receiver.address(OWNER)} {receiver.address(PARTNER)}")
    await home.tap(await ask_partner(home), "Accept", user=PARTNER)
    return home


async def ask_partner(bot):
    return await bot.tap(await bot.tap(await bot.say("/contact"), "Choose"), "Alex")


async def history(bot):
    return (await bot.tap(await bot.say("/reminders"), "Recent history")).text


def block(bot, times=1000):
    bot.telegram.fail(403, "Forbidden: bot was blocked by the user", times=times)


def mend(bot):
    bot.telegram._faults.clear()
