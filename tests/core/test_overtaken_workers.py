"""A worker can be taken for dead in mid-turn, as when Redis restarts. Once its event is done, it adds nothing."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from actions.transfer.incoming import operations
from agents.media import transcribe
from bot.turns import worker


@pytest.fixture
def overtaken(monkeypatch):
    """Holds the next turn at a step while a second worker takes its event. It goes on when the block ends."""

    @asynccontextmanager
    async def at(module, name):
        step, take_turn, slow_turns = getattr(module, name), worker._take_turn, []
        is_held, go_on = asyncio.Event(), asyncio.Event()

        async def slow_once(*arguments):
            if not is_held.is_set():
                is_held.set()
                await go_on.wait()
            return await step(*arguments)

        async def taken_twice(*arguments):
            if not slow_turns:
                slow_turns.append(asyncio.create_task(take_turn(*arguments)))
                await is_held.wait()
            await take_turn(*arguments)

        monkeypatch.setattr(module, name, slow_once)
        monkeypatch.setattr(worker, "_take_turn", taken_twice)
        yield
        go_on.set()
        await asyncio.gather(*slow_turns, return_exceptions=True)
        assert is_held.is_set()

    return at


@pytest.mark.parametrize("step", ["_unfinished", "_add"])
async def test_an_undone_import_does_not_come_back(bot, overtaken, step):
    preview = await bot.after(bot.telegram.upload, "tasks.csv", b"Task,Due\nwater the ferns,\noil the gate,\n")
    async with overtaken(operations, step):
        await bot.tap(await bot.tap(preview, "Import"), "Undo")
    assert await bot.tasks() == []


async def test_a_transcript_is_not_shown_twice(bot, overtaken):
    bot.model.transcripts += ["Remind me to stir the soup at 4pm"] * 2
    async with overtaken(transcribe, "transcribe"):
        await bot.after(bot.telegram.upload, "note.oga", b"OggS sound", "voice")
    await bot.say("/todos")
    assert len(bot.model.heard) == 2 and sum("🎤" in shown.text for shown in bot.telegram.shown) == 1
