"""Each action, through every door that offers it, leaves the same record, Undo and history."""

import asyncio
import re
from collections import Counter
from datetime import datetime
from fnmatch import fnmatchcase
from pathlib import Path

import pytest
from fastapi.routing import iter_route_contexts

from actions.todos.occurrences.history import history
from agents.tools.catalogue import TOOLS
from bot.api.server import build
from bot.cli.main import COMMANDS, main
from bot.mcp.tools import TOOLS as MCP_TOOLS
from bot.turns.requests import turn_for
from bot.webapp.mount import mount
from store.connection import together
from store.kinds.day_orders import DayOrder
from store.kinds.occurrences import EndedOccurrence
from store.kinds.todos import Todo
from store.record import KINDS, Address
from tests.changes.conftest import only
from tests.changes.door_table import AREAS, LEFT_OUT, ROWS
from tests.changes.doors import OTHER, USER, api_settings, opened, say
from tests.harness import OWNER, PARTNER

FEW = 3
COMPARED = [DayOrder, EndedOccurrence, *(kind for kind in KINDS.values() if kind.undoable)]


async def state(doors):
    """A line for each field of both members' records, and each to-do's history. Ids are replaced by names."""
    records, told = {}, set()
    for user in (USER, OTHER):
        turn = await doors.turn(user)
        found = [each for some in await together(*map(turn.changes.all, COMPARED)) for each in some]
        records |= {(each.space, each.kind, each.id): each for each in found}
        told |= {f"history of {each.task}: {await history(turn, each, 20)}" for each in found if isinstance(each, Todo)}
    names = {each.id: name for each in records.values() if (name := name_of(each))}
    fields = Counter(
        f"{each.kind} {names.get(each.id, each.id)}: {field} = {names.get(str(value), value)}"
        for each in records.values()
        for field, value in each.model_dump(mode="json", exclude={"id", "uid", "mark", "origin", "origins"}).items()
    )
    return {f"{line} ({count}×)" for line, count in fields.items()}, told


def name_of(record):
    return next(filter(None, (getattr(record, name, None) for name in ("task", "name", "title", "text"))), None)


async def outcome_of(doors, row, door, before):
    doors.checkpoints.back_to_mark()
    earlier = await doors.latest_undo()
    await doors.take(row.steps(door))
    if row.shows is not None:
        assert doors.answer and row.shows in doors.answer, doors.answer
        assert await doors.latest_undo() == earlier, "A view changed something"
        return set()
    after = await state(doors)
    assert after != before, f"Nothing changed: {doors.answer}"
    if not row.has_undo:
        return set.union(*after)
    await say("/undo").take(doors)
    undone = await state(doors)
    assert undone[0] == before[0], f"Undo left {sorted(undone[0] ^ before[0])}"
    assert await doors.latest_undo() == earlier, "It left more than one Undo"
    return set.union(*after) | {f"after Undo, {line}" for line in undone[1]}


@pytest.mark.parametrize("area", AREAS)
async def test_every_door_gives_the_same_record_undo_and_history(bot, area, subtests):
    await bot.restart(**api_settings())
    async with opened(bot) as doors:
        for action, row in AREAS[area].items():
            with subtests.test(action):
                await doors.prepare(row, FEW)
                before, outcomes = await state(doors), []
                for door in row.ways:
                    with subtests.test(f"{action}: {door}"):
                        outcomes.append(await outcome_of(doors, row, door, before))
                        assert outcomes[-1] == outcomes[0], f"Only one door left {sorted(outcomes[-1] ^ outcomes[0])}"


async def test_the_table_reaches_every_route_tool_and_command_or_says_why_not(bot):
    reached = {each.reaches.partition("?")[0] for row in ROWS.values() for door in row.ways for each in row.steps(door)}
    routes = iter_route_contexts(build(bot.app, [mount]).routes)
    offered = {f"{method} {route.path}" for route in routes for method in route.methods - {"HEAD"}}
    offered |= {f"mcp {name}" for name in MCP_TOOLS} | {f"tool {tool.name}" for tool in TOOLS}
    offered |= {f"/{name}" for name in bot.app.routes.commands} | {f"keepword {name}" for name in COMMANDS}
    missing = {
        each for each in offered if not any(re.fullmatch(re.sub(r"\{.*?\}", "[^/]+", each), way) for way in reached)
    }
    excused = {
        pattern: {each for each in missing if fnmatchcase(each, pattern)}
        for some in LEFT_OUT.values()
        for pattern in some
    }
    assert sorted(missing.difference(*excused.values())) == [], "Add a row to door_table.py, or a reason to LEFT_OUT"
    assert [pattern for pattern, found in excused.items() if not found] == [], "LEFT_OUT no longer needs these"


def test_no_door_or_tool_saves_or_settles_a_todo_by_itself():
    sources = (path for folder in ("bot", "agents") for path in (Path(__file__).parents[2] / folder).rglob("*.py"))
    assert [path for path in sources if re.search(r"\b(save_todo|settle_subtasks)\b", path.read_text())] == []


async def test_an_import_gives_the_same_history_and_undo_in_the_chat_and_on_the_command_line(
    bot, monkeypatch, tmp_path
):
    content = b"Task,Reminder\nwater the ferns,2099-01-15 17:00\n"
    (tmp_path / "tasks.csv").write_bytes(content)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("signal.signal", lambda *_: None)  # only the main thread may
    values = {"REDIS_URL": bot.redis_url, "TELEGRAM_ALLOWED_USERS": f"{OWNER},{PARTNER}", "KEEPWORD_DATA_DIR": tmp_path}
    for name, value in values.items():
        monkeypatch.setenv(name, str(value))
    bot.now = datetime.now().astimezone()
    await bot.tap(await bot.after(bot.telegram.upload, "tasks.csv", content), "Import")
    assert (
        await asyncio.to_thread(main, ["import", "tasks.csv", "--user", str(PARTNER), "--zone", "Europe/Berlin"]) == 0
    )
    for user in (OWNER, PARTNER):
        turn = await turn_for(bot.app, Address(user=user, chat=user))
        told = await history(turn, await only(bot, user), 20)
        assert told[0].endswith("Set (for Thu 15 Jan 2099, 17:00)")
        await bot.say("/undo", user=user)
        assert not await bot.todos(user=user)


async def test_putting_a_shared_item_back_can_be_undone(bot):
    await bot.say("add milk to the shopping list")
    ticked = await bot.tap(await bot.say("/share shopping"), "✓1")
    await bot.tap(ticked, "↺1")
    await bot.say("/undo")
    assert (await only(bot)).status == "done"
