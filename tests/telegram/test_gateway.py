import pytest

from bot.telegram.gateway import webhook_secret
from configuration import SettingsError
from store.queues import gateway
from tests.telegram.conftest import until


async def test_one_process_talks_to_telegram_and_another_takes_over(edge):
    async with edge.process() as first:
        await until(lambda: edge.telegram.commands == {"list": "Your to-dos"})
        second = await edge.start()
        assert len(await edge.send("Once")) == 1
        assert await edge.store.one("GET", gateway.GATEWAY_KEY) == first.signals.worker
    edge.telegram.say("Still there?")
    assert len(await edge.events()) == len(await edge.send("Yes")) == 1
    assert await edge.store.one("GET", gateway.GATEWAY_KEY) == second.signals.worker


async def test_a_holder_whose_lease_ran_out_steps_back(edge):
    first, second = await edge.start(), await edge.start()
    await edge.store.one("DEL", gateway.GATEWAY_KEY)
    assert await gateway.hold(edge.store, second.signals.worker)
    assert not await gateway.hold(edge.store, first.signals.worker)
    await until(lambda: sum("setMyCommands" in request.path for request in edge.telegram.requests) == 2)
    assert len(await edge.send("Once")) == 1


async def test_a_refused_token_stops_the_program_with_the_settings_name(edge):
    async with edge.process(telegram_bot_token="1:wrong-token") as app:
        with pytest.raises(SettingsError, match="TELEGRAM_BOT_TOKEN") as caught:
            await app.gateway
    assert "wrong-token" not in str(caught.value)


async def test_outages_rivals_and_an_old_webhook_are_waited_out(edge):
    edge.telegram.webhook = {"url": "https://example.org/old"}
    edge.telegram.fail(502, method="getUpdates")
    edge.telegram.fail(409, "terminated by other getUpdates request", method="getUpdates")
    edge.telegram.say("Hello")
    await edge.start()
    assert [event.text for event in await edge.events()] == ["Hello"]


async def test_lost_redis_connections_are_waited_out(edge):
    await edge.start()
    await edge.store.many([("CLIENT", "KILL", "TYPE", "pubsub"), ("CLIENT", "KILL", "TYPE", "normal")])
    edge.telegram.say("Hello")
    assert len(await edge.events()) == len(await edge.send("Hello to you")) == 1


async def test_a_webhook_is_registered_instead_of_polling(edge):
    app = await edge.start(webhook_url="https://example.org/telegram")
    webhook = await until(lambda: edge.telegram.webhook)
    assert (webhook["url"], webhook["secret_token"]) == ("https://example.org/telegram", webhook_secret(app.settings))
    assert len(await edge.send("Sending still works")) == 1
    assert not any("getUpdates" in request.path for request in edge.telegram.requests)
