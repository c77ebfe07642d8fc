from store.kinds.jobs import Routine
from tests.doubles.model import calls, says


async def test_a_job_whose_time_is_still_asked_for_is_not_called_scheduled(bot):
    start = ("start_job", {"prompt": "Check flights to Lisbon", "when": "every Monday at 8"})
    shown = await bot.say("keep an eye on Lisbon flights", calls(start), says("I've scheduled the check."))
    assert shown.having("20:00") and not await (await bot.changes()).all(Routine)
    assert "I've scheduled" not in shown.text
