"""After Redis restarts, a worker that is still at an import can be taken for dead, and a second one takes it up."""

from datetime import timedelta

from bot.chat.transfer import import_command
from bot.turns.turn import Turn


async def test_the_slower_of_two_tries_does_not_spoil_the_undo(bot, monkeypatch):
    bring_in, tries = import_command._bring_in, []

    async def noted(turn, offer):
        tries.append((turn.event, offer))
        await bring_in(turn, offer)

    monkeypatch.setattr(import_command, "_bring_in", noted)
    (receipt,) = await bot.tap(await bot.after(bot.telegram.upload, "list.txt", b"Mop\nDust\n"), "Import")
    [(event, offer)] = tries
    bot.now += timedelta(seconds=1)
    await bring_in(await Turn.open(bot.app, event), offer)  # its own commit would lose, so it is left out
    assert "Undone" in (await bot.tap(receipt, "Undo")).text
    assert await bot.todos() == []
