"""Planning a day, the one thing to do now, and digging out of a backlog."""

from collections import Counter
from datetime import timedelta

from actions.calendar.reminders import alarms_before
from store.kinds.calendar import CalendarEvent, reminder_id
from store.kinds.todos import Todo
from tests.day.conftest import MINE, at, due
from tests.doubles.model import calls, says
from tests.reminders.conftest import next_rings, store
from when import Schedule


def event(title, start, hours):
    return CalendarEvent(
        title=title, schedule=Schedule.once(start), duration=timedelta(hours=hours), origin=MINE["origin"]
    )


async def busy_day(bot):
    await store(bot, event("Workshop", at(13, 12), 8))
    await bot.say("remind me today at 11:30 to call the bank")
    await bot.seed(
        [
            Todo(task="send the offer", deadline=at(13, 11), time_to_complete=45, **MINE),
            due("write the minutes", 13).but(time_to_complete=60, priority="high"),
            due("paint the fence", 13).but(time_to_complete=180),
            due("return the drill", 11),
        ]
    )


async def test_a_plan_goes_round_what_is_fixed_and_one_tap_blocks_it(bot):
    await busy_day(bot)
    plan = await bot.say("plan my day")
    rows, left_out = plan.text.split("Does not fit")
    assert rows.split("\n")[1:6] == [
        "10:05–10:50 send the offer",
        "10:50–11:20 return the drill",
        "11:30–12:00 ⏰ call the bank",
        "12:00–20:00 🗓 Workshop",
        "20:00–21:00 write the minutes",
    ]
    assert "paint the fence" in left_out
    before, receipt = await next_rings(bot), await bot.tap(plan, "Block")
    assert (await next_rings(bot))["write the minutes"] == at(13, 20)
    assert not (await bot.say("/plan"))[0].button("Block")
    await bot.tap(receipt, "Undo")
    assert await next_rings(bot) == before


async def test_a_plan_that_is_out_of_date_is_shown_anew_and_sets_nothing(bot):
    await busy_day(bot)
    plan, before = await bot.say("/plan"), await next_rings(bot)
    await store(bot, event("Dinner", at(13, 20), 1))
    again = await bot.tap(plan, "Block")
    assert "changed since" in again.text
    await bot.advance(minutes=6)
    assert "\n10:10–" in (await bot.tap(again, "Block")).text
    assert await next_rings(bot) == before


async def test_an_appointment_with_a_notice_is_busy_time(bot):
    await bot.say("dentist today at 10:30, remind me 10 minutes before")
    await bot.seed([due("tax form", 13)])
    assert "10:30–11:00 ⏰ dentist\n11:00–11:30 tax form" in (await bot.say("/plan")).text


async def test_what_now_gives_one_thing(bot):
    assert "Nothing needs doing" in (await bot.say("what should I do now?")).text
    await busy_day(bot)
    first = await bot.say("what should I do now?")
    assert first.text.startswith("👉 send the offer")
    assert "👉 write the minutes" in (await bot.tap(first, "Done")).text
    assert "send the offer" not in await bot.tasks()
    await bot.advance(at(13, 11, 35))
    planned = await bot.say("/now")
    assert planned.text.startswith("👉 call the bank")
    assert "call the bank" not in (await bot.tap(planned, "Something else")).text


async def test_a_backlog_is_spread_evenly_round_a_full_day_with_one_undo(bot):
    await store(bot, event("Conference", at(15, 8), 14))
    late = [Todo(task=f"chore {number}", deadline=at(1 + number % 9, 13), **MINE) for number in range(73)]
    await bot.seed([*late, due("pay the fine", 12).but(priority="high")])
    assert "Overdue · 74" in (await bot.say("/today")).text
    before, proposal = await bot.todos(), await bot.say("spread my overdue tasks over the next two weeks")
    assert await bot.todos() == before
    receipt = await bot.tap(proposal, "Approve")
    due_on = {todo["task"]: todo["deadline"][:10] for todo in await bot.todos()}
    days = Counter(due_on.values())
    assert (due_on["pay the fine"], max(days), max(days.values())) == ("2027-01-13", "2027-01-26", 6)
    assert "2027-01-15" not in days
    await bot.tap(receipt, "Undo")
    assert await bot.todos() == before


async def test_what_was_spread_rings_once_a_day_and_what_finds_no_room_stays(bot):
    await bot.seed([due(f"chore {number}", 5).but(time_to_complete=120) for number in range(5)])
    proposal = await bot.say("spread my overdue tasks over 2 days")
    assert "1 stays overdue" in proposal.text
    await bot.tap(proposal, "Approve")
    assert [len(await bot.advance(moment)) for moment in (at(13, 18), at(14, 9), at(14, 23))] == [1, 1, 0]
    assert "1 to 92 days" in (await bot.say("spread my overdue tasks over 200 days")).text


async def test_a_whole_day_moves_but_not_its_repeats_or_later_deadlines(bot):
    await bot.say("remind me today at 10:30 to call the bank")
    await bot.say("remind me every day at 8pm to take my tablets")
    await bot.say("report due today at 11:00")
    await bot.say("remind me today at 5pm to file the tax form, due Friday")
    await bot.advance(at(13, 11))
    await bot.say("snooze all")
    moved = await bot.say("move everything today to tomorrow")
    assert "keeps its time: take my tablets" in moved.text
    assert await next_rings(bot) == {
        "call the bank": at(14, 11, 10),
        "take my tablets": at(13, 20),
        "report": at(14, 11),
        "file the tax form": at(14, 17),
    }
    assert next(todo["deadline"] for todo in await bot.todos() if "tax" in todo["task"]).startswith("2027-01-15")


async def test_a_day_that_moves_leaves_an_event_whose_reminder_has_a_time_of_its_own(bot):
    dentist = event("Dentist", at(13, 16), 1)
    notices = list(alarms_before(dentist, timedelta(hours=1), at(13, 10)))
    reminder = Todo(id=reminder_id(dentist.uid), task="Dentist", deadline=at(13, 16), alarms=notices, **MINE)
    await store(bot, dentist, reminder)
    await bot.say("move the Dentist reminder to 2pm")
    await bot.say("remind me today at 5pm to call the bank")
    assert await next_rings(bot) == {"dentist": at(13, 14), "call the bank": at(13, 17)}
    moved = await bot.say("move everything today to tomorrow")
    assert "keeps its time: Dentist" in moved.text
    assert await next_rings(bot) == {"dentist": at(13, 14), "call the bank": at(14, 17)}


async def test_the_brief_names_clashes_misses_and_what_is_awaited(bot):
    await store(bot, event("Dentist", at(15, 10), 2), event("Standup", at(15, 11), 1), event("Lunch", at(15, 12), 1))
    await bot.say("remind me every day at 7am to take my tablets")
    await bot.say("waiting for the invoice, chase on Monday")
    await bot.say("daily brief at 8")
    await bot.advance(at(14, 8))
    await bot.advance(at(15, 7))
    brief = (await bot.advance(at(15, 8))).text
    assert "Clashes · 1\n• 10:00–12:00 🗓 Dentist ↔ 11:00–12:00 🗓 Standup" in brief
    assert "Missed yesterday · 1\n• take my tablets" in brief
    assert "invoice" in brief.split("Waiting for · 1")[1]


async def test_the_agent_plans_blocks_and_counts_timed_todos_as_busy(bot):
    await busy_day(bot)
    await bot.say(
        "when do I have a moment?",
        calls(("free_slots", {"when": "today", "duration": "80 minutes"})),
        says("Until 11:30."),
    )
    assert "10:00–11:30" in bot.model.requests[-1]["messages"][-1]["content"]
    await bot.say("sort out my mess of a day", calls(("plan_day", {})), calls(("block_day", {})), says("It is set."))
    assert any("Does not fit: paint the fence" in str(each["content"]) for each in bot.model.requests[-1]["messages"])
    assert (await next_rings(bot))["send the offer"] == at(13, 10, 5)


async def test_what_is_due_today_is_planned_although_it_rings_within_the_hour(bot):
    await bot.say("tax return due today")
    await bot.say("it takes 6 hours")
    await bot.say("remind me to write the report by 11am today")
    plan = await bot.say("/plan")
    assert plan.text.split("\n")[1:3] == ["10:05–10:35 write the report", "10:35–16:35 tax return"]
    assert "tax return" in (await bot.advance(hours=1)).text


async def test_a_second_tap_leaves_the_receipt_and_its_undo(bot):
    await busy_day(bot)
    plan = await bot.say("/plan")
    await bot.tap(plan, "Block")
    await bot.advance(seconds=5)
    assert [shown.method for shown in await bot.tap(plan, "Block")] == ["sendMessage"]


async def test_a_spread_does_not_call_silent_what_will_ring(bot):
    await bot.say("remind me at 1pm to ring the plumber")
    await bot.advance(days=1)
    receipt = await bot.tap(await bot.say("reschedule my overdue tasks"), "Approve")
    assert "I'll remind you" in receipt.text and "No reminder now" not in receipt.text
