"""An action outside runs as its card showed, at most once, and its outcome is told truly."""

import pytest

from tests.doubles.http import Reply
from tests.doubles.model import calls, says
from tests.harness import PARTNER

pytestmark = pytest.mark.settings(allowed_hosts="127.0.0.1")


@pytest.fixture
def order(site):
    site.pages["/orders"] = Reply({"id": 1}, 201)
    return calls(("http_request", {"method": "POST", "url": f"{site.url}/orders", "body": "one <b>pizza</b>"}))


async def test_a_card_survives_a_restart_and_two_taps_run_it_once(bot, site, order):
    card = await bot.say("Order it.", order)
    assert "one <b>pizza</b>" in card.text
    await bot.restart()
    replies = await bot.tap(card, "Approve", order, says("It is on its way."))
    assert not await bot.tap(card, "Approve")
    assert [request.body for request in site.requests] == [b"one <b>pizza</b>"]
    assert "Approved and done" in replies.text and "on its way" in replies.text


async def test_a_tap_after_three_hours_runs(bot, site, order):
    card = await bot.say("Order it.", order)
    await bot.advance(hours=3)
    assert "Approved and done" in (await bot.tap(card, "Approve")).text
    assert len(site.requests) == 1


@pytest.mark.parametrize("label", ["Approve", "Always allow"])
async def test_an_expired_card_says_so_and_offers_to_ask_again(bot, site, order, label):
    card = await bot.say("Order it.", order)
    await bot.advance(hours=25)
    expired = await bot.tap(card, label)
    assert "Expired" in expired.text and not site.requests
    assert "Every tool is on Auto" in (await bot.say("/rules")).text
    await bot.tap(await bot.tap(expired, "Ask again"), "Approve")
    assert len(site.requests) == 1


async def test_only_whoever_asked_can_answer(bot, site, order):
    card = await bot.say("Order it.", order)
    for label in ("Approve", "Always allow"):
        assert not await bot.tap(card, label, user=PARTNER)
    assert not site.requests


async def test_a_kill_during_the_action_leaves_it_unknown_and_never_repeats_it(bot, site, order):
    site.pages["/orders"] = Reply(delay=60)
    card = await bot.say("Order it.", order)
    bot.telegram.tap(card.having("Approve"), "Approve")
    await bot.until(lambda: site.requests)
    bot.model.script += [order, says("I cannot tell.")]
    assert "outcome unknown" in (await bot.restart()).text
    assert len(site.requests) == 1


@pytest.mark.parametrize(
    ("reply", "heading"), [(Reply(drop=True), "outcome unknown"), (Reply(status=503), "it failed")]
)
async def test_a_failed_action_is_not_retried_or_called_a_success(bot, site, order, reply, heading):
    site.pages["/orders"] = reply
    replies = await bot.tap(await bot.say("Order it.", order), "Approve", *[says("I sent the order.")] * 2)
    assert heading in replies.text and "I sent" not in replies.text
    assert len(site.requests) == 1


async def test_approvals_lists_decisions_with_their_outcomes(bot, site, order):
    assert "not asked you" in (await bot.say("/approvals")).text
    for label in ("Approve", "Deny"):
        await bot.tap(await bot.say("Order it.", order), label)
        await bot.advance(minutes=1)
    await bot.say("Order it.", order)
    listing = await bot.say("/approvals")
    outcomes = [line.rpartition(" · ")[2] for line in listing.text.splitlines()[2::2]]
    assert outcomes == ["waiting for you", "denied", "approved, done"]
    assert "not asked you" in (await bot.say("/approvals", user=PARTNER)).text
    done = await bot.tap(await bot.tap(listing, "Show what is waiting"), "Approve")
    assert len({shown.message_id for shown in done if "Approved and done" in shown.text}) == 2
