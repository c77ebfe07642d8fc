import logging
from datetime import timedelta

import pytest

from bot.cli.logs import hide_secrets
from configuration import SettingsError, settings_from
from store import due
from store.kinds.alarms import Alarm
from store.kinds.todos import Todo
from store.layout import PREFIX, keys_under
from store.queues import outbox
from store.queues.inbox import TELEGRAM_INBOX
from tests.doubles.http import Reply
from tests.doubles.mail import mail_server
from tests.doubles.model import calls
from tests.escalation.conftest import SECRET, block, history, mend
from tests.harness import OWNER, PARTNER
from tests.reminders.conftest import MINE, at, rings, store
from when import Schedule


async def pass_unsent(bot, **span):
    """Like `advance`, for while messages are stuck in the outbox."""

    async def is_idle():
        return not (await due.due_by(bot.app.store, bot.now, 1) or await TELEGRAM_INBOX.depth(bot.app.store))

    bot.now += timedelta(**span)
    await bot.app.signals.publish("clock")
    await bot.until(is_idle)


async def test_a_ring_that_telegram_took_goes_nowhere_else(reachable, receiver):
    await reachable.say("remind me in 5 minutes to feed the cat")
    assert rings(await reachable.advance(minutes=5))
    await reachable.advance(minutes=3)
    assert receiver.requests == []


async def test_an_outage_sends_it_to_that_persons_address_after_two_minutes(reachable, receiver):
    bot = reachable
    await bot.say("remind me in 5 minutes to feed the cat")
    bot.telegram.fail(502, times=1000)
    await pass_unsent(bot, minutes=5)
    await pass_unsent(bot, seconds=119)
    assert receiver.requests == []
    await pass_unsent(bot, seconds=1)
    assert receiver.texts() == ["feed the cat\nDue Wed 13 Jan, 10:05. I could not deliver this in Telegram."]
    assert receiver.texts(PARTNER) == []
    await bot.stop()
    mend(bot)
    assert rings(await bot.start())
    assert "10:07: Telegram had not taken it, so sent to the second channel (json)" in await history(bot)


async def test_the_alert_of_an_event_that_the_agent_saved_goes_there_too(reachable, receiver):
    bot = reachable
    await bot.say("A date.", calls(("ToDo", {"task": "Vet", "deadline": "today 2pm", "event": True})))
    bot.telegram.fail(502, times=1000)
    await pass_unsent(bot, hours=3)
    await bot.until(lambda: outbox.depth(bot.app.store))
    await pass_unsent(bot, minutes=2)
    await bot.until(receiver.texts)
    assert receiver.texts() == ["Vet\ntoday, Wed 13 Jan, 14:00–15:00\nI could not deliver this in Telegram."]


async def test_mail_is_plain_text_and_a_task_cannot_add_headers(bot):
    task = "Pay <b>Zoë</b> & co\r\nBcc: thief@x.test\r\n.\r\nthe rest"
    async with mail_server() as mailbox:
        await bot.restart(apprise_urls=f"mailto://127.0.0.1:{mailbox.port}?smtp=127.0.0.1&from=b@x.test&to=sam@x.test")
        await store(
            bot, Todo(task=task, alarms=[Alarm(schedule=Schedule.once(at(13, 11)), next_at=at(13, 11))], **MINE)
        )
        block(bot)
        await bot.advance(hours=1)
        await bot.advance(minutes=2)
    [letter] = mailbox.letters
    assert mailbox.recipients == ["sam@x.test"] and letter["Bcc"] is None
    assert letter["Subject"] == "Reminder: Pay <b>Zoë</b> & co Bcc: thief@x.test . the rest"
    assert letter.get_content_type() == "text/plain"
    assert letter.get_content().splitlines()[:4] == task.splitlines()


async def test_a_failing_address_is_retried_across_restarts_and_its_secret_stays_in(reachable, receiver, caplog):
    bot, receiver.reply = reachable, Reply(f"No such topic: {SECRET}", 500)
    caplog.set_level(logging.DEBUG)
    await bot.say("remind me in 5 minutes to feed the cat")
    block(bot)
    for minutes in (5, 2, 1):
        await bot.advance(minutes=minutes)
    assert len(receiver.requests) == 2
    await bot.restart()
    receiver.reply = Reply("OK")
    await bot.advance(minutes=1)
    await bot.advance(minutes=30)
    assert len(receiver.texts()) == 1
    mend(bot)
    told = await history(bot)
    assert told.count("did not take it") == 1 and "sent to the second channel" in told
    dumps = await bot.app.store.script(
        "local all = {} for _, key in ipairs(ARGV) do if redis.call('TYPE', key).ok == 'hash' then "
        "all[#all + 1] = table.concat(redis.call('HVALS', key)) end end return all",
        *await keys_under(bot.app.store, PREFIX),
    )
    assert "KEEPWORD_APPRISE_URLS took no message" in caplog.text
    assert SECRET not in f"{caplog.text}{told}{dumps}{await bot.export()}"


async def test_a_send_that_hangs_delays_nothing_and_is_repeated_after_a_kill(reachable, receiver):
    bot, receiver.reply = reachable, Reply(status=500, delay=60)
    await bot.say("remind me in 5 minutes to feed the cat")
    await bot.say("remind me in 7 minutes to stir the soup", user=PARTNER)
    block(bot, times=1)
    await bot.advance(minutes=5)
    bot.now = at(13, 10, 7)
    await bot.app.signals.publish("clock")
    await bot.until(lambda: receiver.requests and "⏰ stir the soup" in bot.telegram.shown[-1].text)
    await bot.stop()
    receiver.reply = Reply("OK")
    block(bot)
    await bot.start()
    assert len(receiver.texts()) == 1


@pytest.mark.parametrize(
    ("asked", "copies"),
    [
        ("remind me in 15 minutes to feed the cat, nag me every 15 minutes", 1),
        ("remind me every 15 minutes to feed the cat", 3),
        ("remind me every day at 10:15am and 10:45am to feed the cat", 2),
    ],
)
async def test_a_long_outage_does_not_flood(reachable, receiver, asked, copies):
    await reachable.say(asked)
    block(reachable)
    await reachable.advance(minutes=2)
    for minutes in (13, 2) * 10:
        await reachable.advance(minutes=minutes)
    assert len(receiver.texts()) == copies


async def test_a_copy_is_dropped_once_telegram_delivers_and_given_up_after_a_day(reachable, receiver):
    bot, receiver.reply = reachable, Reply(status=500)
    await bot.say("remind me in 5 minutes to feed the cat")
    await bot.say("remind me in 5 minutes to stir the soup", user=PARTNER)
    block(bot)
    await bot.advance(minutes=5)
    await bot.advance(minutes=2)
    mend(bot)
    assert rings(await bot.say("/list", user=PARTNER))
    await bot.advance(hours=25)
    await bot.advance(hours=1)
    assert sorted(request.path[-4:] for request in receiver.requests) == [str(OWNER), str(OWNER), str(PARTNER)]
    assert "Gave up on the second channel" in await history(bot)


async def test_a_person_can_test_their_channel(reachable, receiver):
    card = await reachable.say("/contact")
    assert "took the test" in (await reachable.tap(card, "Test channel")).text
    assert receiver.texts() == ["Your second channel works."]
    receiver.reply = Reply(status=403)
    assert "did not take the test" in (await reachable.tap(card, "Test channel")).text


def test_entries_are_parted_but_commas_inside_an_address_stay():
    given = "ntfy://own-topic, 7=mailto://me:hunter22@mail.test?to=a@b.test,c@d.test;8=pover://user@token"
    settings = settings_from({"KEEPWORD_APPRISE_URLS": given})
    assert settings.second_channels == [
        (None, "ntfy://own-topic"),
        (7, "mailto://me:hunter22@mail.test?to=a@b.test,c@d.test"),
        (8, "pover://user@token"),
    ]
    assert hide_secrets("hunter22 and pover://user@token", settings) == "[hidden] and [hidden]"
    assert "hunter22" not in repr(settings)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("KEEPWORD_APPRISE_URLS", f"7={SECRET}"),
        ("KEEPWORD_APPRISE_URLS", f"@sam=ntfy://{SECRET}"),
        ("KEEPWORD_APPRISE_URLS", f"7=ntfy://{SECRET} ntfy://whose"),
        ("KEEPWORD_WATCH_URL", f"ping.test/{SECRET}"),
    ],
)
def test_a_bad_setting_is_named_and_not_quoted(name, value):
    with pytest.raises(SettingsError, match=f"^{name} must") as caught:
        settings_from({name: value})
    assert SECRET not in str(caught.value)


async def test_an_address_that_apprise_cannot_use_is_reported_at_start(bot, receiver, caplog):
    await bot.restart(apprise_urls=f"{receiver.address(OWNER)} {OWNER}=nosuchservice://{SECRET}")
    await bot.until(lambda: "cannot use address 2 of KEEPWORD_APPRISE_URLS" in caplog.text)
    assert SECRET not in caplog.text and "address 1" not in caplog.text and receiver.requests == []
