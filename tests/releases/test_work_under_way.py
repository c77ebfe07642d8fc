"""What the first release left half done, in forms that the recorded stores do not hold."""

from datetime import timedelta

import redis

from actions.api_clients.approvals import pending_of_run
from store.indexes import index_key
from store.kinds.runs import Approval
from store.layout import FORMAT_KEY, chat_key
from store.queues import outbox
from store.queues.messages import Outgoing
from tests.doubles.model import calls, says
from tests.harness import OWNER


async def upgrade_with(bot, *commands):
    await bot.stop()
    with redis.Redis.from_url(bot.redis_url, protocol=2) as client:
        for command in (*commands, ("SET", FORMAT_KEY, 1)):
            client.execute_command(*command)
    return await bot.start()


def queueing(*messages):
    texts = (each.model_dump_json() for each in messages)
    return ("RPUSH", chat_key(OWNER, "outbox"), *texts), ("ZADD", outbox.CHATS_KEY, 0, OWNER)


async def test_a_long_message_carries_on_where_it_stopped(bot):
    long = Outgoing(chat=OWNER, html="a" * 4000 + "\n" + "b" * 4000)
    shown = await upgrade_with(bot, *queueing(long), ("HSET", chat_key(OWNER, "sending"), "pieces", f"{long.id} 7"))
    assert shown.text == "b" * 4000


async def test_waiting_rings_tell_their_time_on_their_readers_clock(bot):
    await bot.say("/timezone Asia/Tokyo")
    ring = {"chat": OWNER, "html": "Pill", "card": "ring:a:0", "journal": "kw:space:u1001:journal:todo:a"}
    rings = [Outgoing(**ring, due=bot.now - timedelta(hours=hours), unprompted=True) for hours in (2, 1)]
    assert "16:00" in (await upgrade_with(bot, *queueing(*rings))).text


async def test_an_open_approval_is_found_by_its_run(bot):
    await bot.say("Jot that.", calls(("write_file", {"path": "memo.txt", "content": "hi"})), says("Written."))
    await bot.say("Get rid of it.", calls(("delete_file", {"path": "memo.txt"})))
    [approval] = await (await bot.changes()).all(Approval)
    await upgrade_with(bot, ("DEL", index_key(approval.space, Approval.kind, f"run:{approval.run}")))
    assert await pending_of_run(await bot.changes(), approval.run) == [approval]
