"""Faults that the search has found, each as a plain test."""

from datetime import timedelta

import pytest

from store.kinds.occurrences import EndedOccurrence
from store.kinds.todos import Todo
from tests.api.conftest import api, bearer, token_for  # noqa: F401
from tests.harness import OWNER, PARTNER, START


@pytest.mark.parametrize(("method", "body", "kept"), [("DELETE", None, 0), ("PATCH", {"list": None}, 1)])
async def test_ended_occurrences_follow_a_todo_that_has_no_time_any_more(bot, api, method, body, kept):  # noqa: F811
    await bot.say("/share chores")
    made = await api.post("/todos", json={"task": "Bins", "remind": "every day at 5pm", "list": "chores"})
    path = made.headers["Location"]
    first = (await api.get(f"{path}/occurrences")).json()[0]
    await api.patch(f"{path}/occurrences/{first['id']}", json={"state": "skipped"})
    await api.patch(path, json={"remind": None})
    assert (await api.request(method, path, json=body)).is_success
    assert [len(await (await bot.changes(user)).all(EndedOccurrence)) for user in (OWNER, PARTNER)] == [kept, 0]


async def test_unsharing_can_be_undone_after_a_member_took_their_subtask(bot, api):  # noqa: F811
    await bot.say("/household", user=PARTNER)
    await bot.say("/share chores")
    parent = (await api.post("/todos", json={"task": "Clean the shed", "list": "chores"})).json()
    subtask = {"task": "Buy a broom", "parent": parent["id"], "remind": "tomorrow at 5pm"}
    assert (await api.post("/todos", json=subtask, headers=bearer(await token_for(bot, user=PARTNER)))).is_success
    await bot.settle()
    assert "Undone" in (await bot.tap(await bot.say("/unshare chores"), "Undo")).text
    assert [(each["task"], each["shared"]) for each in (await api.get("/todos")).json()] == [("Clean the shed", True)]
    seen = await (await bot.changes(PARTNER)).all(Todo)
    assert sorted(todo.task for todo in seen) == ["Buy a broom", "Clean the shed"]


async def test_a_wait_for_a_reply_rings_on_time_after_a_wrong_clock(bot, api):  # noqa: F811
    await api.post("/todos", json={"task": "Chase", "remind": "at 6pm", "trigger": {"kind": "reply", "who": "Anna"}})
    await bot.settle()
    for error in (timedelta(hours=30), timedelta()):
        bot.clock_error = error
        await bot.advance()
        await bot.advance(seconds=1)
    assert "Chase" in (await bot.advance(to=START.replace(hour=18))).having("Done").text


async def test_a_trip_brings_home_no_repeat_that_was_on_its_clock_before(bot, api):  # noqa: F811
    await bot.say("/household", user=PARTNER)
    await bot.say("/timezone Asia/Tokyo", user=PARTNER)
    await bot.say("/share chores")
    theirs = bearer(await token_for(bot, user=PARTNER))
    bins = {"task": "Bins", "remind": "every Friday at 5pm", "list": "chores"}
    path = (await api.post("/todos", json=bins, headers=theirs)).headers["Location"]
    turns = await api.put(f"{path}/turns", json={}, headers=theirs)
    assert turns.is_success, turns.text
    await api.patch(path, json={"status": "done"}, headers=theirs)
    [stored] = await (await bot.changes()).all(Todo)
    assert (stored.address.user, stored.alarms[0].schedule.zone) == (OWNER, "Asia/Tokyo")
    before = (await api.get(path)).json()["next_reminder"]
    assert (await api.put("/ringing/trip", json={"zone": "Asia/Tokyo", "until": "2 days"})).is_success
    await api.delete("/ringing/trip")
    assert (await api.get(path)).json()["next_reminder"] == before


async def test_a_deleted_repeat_comes_back_with_its_past_onto_a_list_that_is_private_now(bot, api):  # noqa: F811
    await bot.say("/share chores")
    made = await api.post("/todos", json={"task": "Bins", "remind": "every day at 5pm", "list": "chores"})
    await api.patch(made.headers["Location"], json={"status": "done"})
    deleted = await bot.say("delete the bins")
    await bot.say("/unshare chores")
    assert "Reminder set: Bins" in (await bot.tap(deleted, "Undo")).text
    assert [len(await (await bot.changes(user)).all(EndedOccurrence)) for user in (OWNER, PARTNER)] == [1, 0]


async def test_reopening_a_single_time_leaves_the_repeat_that_came_after_it(api):  # noqa: F811
    made = await api.post("/todos", json={"task": "Bins", "remind": "on 15 January at 8am and 6pm"})
    path = made.headers["Location"]
    await api.patch(f"{path}/occurrences/1", json={"state": "skipped"})
    await api.patch(path, json={"remind": None})
    await api.patch(path, json={"remind": "every day at 11am"})
    assert (await api.patch(f"{path}/occurrences/1", json={"state": "upcoming"})).is_success
    listed = (await api.get(f"{path}/occurrences", params={"from": "2027-01-15", "to": "2027-01-15"})).json()
    assert [(each["due"][11:16], each["state"]) for each in listed] == [("08:00", "upcoming"), ("11:00", "upcoming")]


async def test_undoing_a_move_onto_a_shared_list_repeats_no_ring(bot):
    await bot.say("/share chores")
    await bot.say("remind me at 5pm to empty the bins")
    moved = await bot.say("move the bins to the chores list")
    assert (await bot.advance(hours=8)).having("Done")
    undone = await bot.tap(moved, "Undo")
    assert "No longer shared" in undone.text and not any(shown.button("Snooze") for shown in undone)


async def test_an_undo_that_finds_its_shared_list_gone_leaves_the_past_with_its_todo(bot, api):  # noqa: F811
    await bot.say("/share chores", user=PARTNER)
    parent = await api.post("/todos", json={"task": "Kitchen", "list": "chores"})
    step = await api.post("/todos", json={"task": "Bins", "remind": "every day at 5pm", "parent": parent.json()["id"]})
    await api.patch(step.headers["Location"], json={"status": "done"})
    await api.patch(parent.headers["Location"], json={"list": None})
    await bot.say("/unshare chores", user=PARTNER)
    undone = await bot.say("/undo")
    assert [len(await (await bot.changes(user)).all(EndedOccurrence)) for user in (OWNER, PARTNER)] == [1, 0]
    assert "left it as it is" in undone.text
