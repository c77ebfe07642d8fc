"""/memory: see, correct and forget each item, with where it came from."""

import math
from typing import Any

from bot.cards import failures
from bot.cards import memory as cards
from bot.cards.buttons import arrows, button, lines
from bot.chat.todos.pages import PAGE
from bot.turns.memory_items import MemoryItem, count_items, item_by_id, page_of_items, rewrite
from bot.turns.receipts import confirm
from bot.turns.routes import Routes
from bot.turns.turn import Turn
from memory_schemas import MAX_LINE
from wording.catalogue import N_, _

routes = Routes()


async def _item(turn: Turn, item_id: str) -> MemoryItem | None:
    item = await item_by_id(turn, item_id)
    turn.toast = "" if item else failures.GONE()
    return item


@routes.command("memory", N_("What I remember about you"))
@routes.button("memory")
async def show_memory(turn: Turn, argument: str) -> None:
    total = await count_items(turn)
    pages = math.ceil(total / PAGE)
    page = max(0, min(int(argument) if turn.event.kind == "tap" else 0, pages - 1))
    start = page * PAGE
    numbered = list(enumerate(await page_of_items(turn, start, PAGE), start + 1))
    rows = [cards.row(number, item.label, item.text) for number, item in numbered]
    paging = arrows(page, pages, "memory")
    items = [button(str(number), "memory-item", item.id, page) for number, item in numbered]
    turn.show(lines(cards.title(total, page, pages), *rows) if rows else cards.EMPTY(), [items, paging])


@routes.button("memory-item")
async def show_item(turn: Turn, argument: str) -> None:
    item_id, _colon, page = argument.partition(":")
    if item := await _item(turn, item_id):
        actions = [button(_("✏️ Correct"), "memory-correct", item.id), button(_("🗑 Forget"), "memory-forget", item.id)]
        turn.show(
            cards.item(item.label, item.text, item.origin, turn.now), [actions, [button(_("Back"), "memory", page)]]
        )


@routes.button("memory-forget")
async def forget_item(turn: Turn, item_id: str) -> None:
    if item := await _item(turn, item_id):
        await _rewrite(turn, item, "")


@routes.button("memory-correct")
async def ask_for_correction(turn: Turn, item_id: str) -> None:
    if item := await _item(turn, item_id):
        await turn.expect("memory-correct", {"id": item.id})
        turn.show(lines(cards.item(item.label, item.text, None, turn.now), "", cards.ASK_CORRECTION()))


@routes.answer("memory-correct")
async def take_correction(turn: Turn, data: dict[str, Any]) -> bool:
    item, text = await _item(turn, data["id"]), turn.event.text.strip()
    if item is None or not text:
        return False
    if len(text) > MAX_LINE:
        turn.say(cards.too_long())
    else:
        await _rewrite(turn, item, text)
    return True


async def _rewrite(turn: Turn, item: MemoryItem, text: str) -> None:
    await rewrite(turn, item, text)
    await confirm(turn, [item.record])
