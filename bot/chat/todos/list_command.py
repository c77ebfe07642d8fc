"""/list: a page of to-dos, to tick, edit or delete."""

from actions.day.ticks import tick_off
from actions.todos.filters import EVERYTHING, TodoFilter, is_known
from actions.todos.occurrences.answers import reopen_todo
from actions.todos.operations import delete_todo
from bot.chat.household.lists import show_shared
from bot.chat.todos.pages import ListPosition, open_todo, show_filter, show_page
from bot.turns.routes import Routes
from bot.turns.turn import Turn
from phrases.filters import read_filter
from store.kinds.todos import Todo
from wording.catalogue import N_

routes = Routes()


@routes.command("list", N_("Your to-dos"))
async def show_list(turn: Turn, words: str) -> None:
    which = await read_filter(turn.changes, words) if words.strip() else EVERYTHING
    view = words.strip().lower().removeprefix("this ")
    if view in ("today", "tomorrow", "week", "waiting") and not await is_known(turn.changes, which):
        await turn.app.routes.commands[view].handle(turn, "")
    else:
        await show_todos(turn, which)


async def show_todos(turn: Turn, which: TodoFilter) -> None:
    """Shows the to-dos that a filter finds. A whole shared list is shown as its live message."""
    if which.list and which.is_outline and which.list.is_shared and not which.list.archived_at:
        await show_shared(turn, which.list)
    else:
        await show_filter(turn, which)


@routes.button("list")
async def turn_page(turn: Turn, argument: str) -> None:
    await show_page(turn, ListPosition.of(argument))


@routes.button("list-pick")
async def pick_to_edit(turn: Turn, argument: str) -> None:
    await show_page(turn, ListPosition.of(argument), editing=True)


@routes.button("list-tick")
async def tick(turn: Turn, argument: str) -> None:
    spot = ListPosition.of(argument)
    if await open_todo(turn, spot.todo.partition("@")[0]):
        await tick_off(turn, spot.todo)
    await show_page(turn, spot)


@routes.button("list-reopen")
async def put_back(turn: Turn, argument: str) -> None:
    spot = ListPosition.of(argument)
    if todo := await turn.changes.get(Todo, spot.todo):
        reopen_todo(turn, todo)
    await show_page(turn, spot)


@routes.button("list-delete")
async def delete(turn: Turn, argument: str) -> None:
    spot = ListPosition.of(argument)
    if todo := await open_todo(turn, spot.todo):
        delete_todo(turn, todo)
    await show_page(turn, spot)
