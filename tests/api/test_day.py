"""Plans, backlogs, habits, hushing and trips over HTTP."""

from tests.api.conftest import refused
from tests.day.conftest import at, due


async def test_a_plan_and_a_spread_are_set_only_as_proposed(bot, api):
    await bot.seed([due("tax form", 13), due("old chore", 4)])
    plan = (await api.get("/day/plan")).json()
    assert [(each["task"], each["start"][11:16]) for each in plan["blocks"]] == [
        ("tax form", "10:05"),
        ("old chore", "10:35"),
    ]
    assert (await api.get("/day/next")).json()["task"] == "tax form"
    refused(await api.post("/day/plan", json={"mark": "another"}), 409, "changed")
    blocked = await api.post("/day/plan", json={name: plan[name] for name in ("day", "since", "mark")})
    assert all(todo["next_reminder"] for todo in await bot.todos())
    await api.post(f"/undo/{blocked.headers['X-Undo-Id']}")
    spread = (await api.get("/day/spread?days=3")).json()
    assert (await api.post("/day/spread", json={"days": 3, "mark": spread["mark"]})).json() == spread
    assert (await api.post("/day/move", json={"to": "2027-01-20"})).json() == {"moved": 1, "kept": []}
    assert sorted(todo["deadline"][:10] for todo in await bot.todos()) == ["2027-01-14", "2027-01-20"]
    refused(await api.get("/day/plan?day=2027-01-01"), 422, "passed")


async def test_a_goal_and_its_days(bot, api):
    assert (await api.post("/habits", json={"task": "swim", "times_a_week": 1, "at": "18:00"})).status_code == 201
    await bot.tap(await bot.advance(at(13, 18)), "Done")
    [habit] = (await api.get("/habits")).json()
    assert (habit["streak"], habit["days"], habit["missed"]) == (1, {"2027-01-13": "done"}, [])


async def test_ringing(bot, api):
    await api.post("/todos", json={"task": "call the bank", "remind": "in 10 minutes"})
    assert (await api.put("/ringing/hush", json={"until": "2 hours"})).json()[
        "hush_until"
    ] == "2027-01-13T12:00:00+01:00"
    await bot.settle()
    assert await bot.advance(minutes=10) == []
    await api.delete("/ringing/hush")
    await bot.settle()
    assert [each["task"] for each in (await api.post("/ringing/snooze", json={})).json()] == ["call the bank"]
    assert (await api.put("/ringing/nag", json={"every": "20 minutes"})).json()["nag_minutes"] == 20
    refused(await api.put("/ringing/nag", json={"every": "soon"}), 422, "interval")
    trip = (await api.put("/ringing/trip", json={"zone": "Asia/Tokyo", "since": "Monday", "until": "Friday"})).json()
    assert (trip["trip"], trip["next_trip"]["place"]) == (None, "Tokyo")
    assert (await api.delete("/ringing/trip")).json()["next_trip"] is None


async def test_a_reminder_in_another_zone_that_becomes_a_notice_leaves_its_todo_able_to_be_overdue(api, bot):
    given = {"task": "Tax", "deadline": "tomorrow at 6pm", "remind": "tomorrow at 9am New York time"}
    made = (await api.post("/todos", json=given)).json()
    moved = await api.patch(f"/todos/{made['id']}/reminders/1", json={"remind": "an hour before"})
    assert moved.status_code == 200
    await bot.advance(days=2)
    assert (await api.get("/day/spread")).status_code == 200, "Nothing is overdue."
