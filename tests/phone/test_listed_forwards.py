from store.kinds.conversation import Exchange
from tests.doubles.model import calls
from tests.phone.conftest import forwarded


async def test_a_forwards_words_stay_outside_text_when_the_list_shows_them(bot):
    await bot.say("Bring the kit", calls(("ToDo", {"task": "Bring the kit"})), **forwarded(bot.now))
    await bot.say("/list")
    [listed] = await (await bot.changes()).find(Exchange, "thread:0", 1, highest_first=True)
    assert listed.said == "/list" and "Bring the kit" in listed.answer and listed.outside
