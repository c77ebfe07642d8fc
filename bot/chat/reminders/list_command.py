"""/reminders: what is going to ring, with each one's controls and history."""

from typing import cast

from actions import listings
from actions.day.ticks import ref_of
from actions.todos.occurrences.answers import Verb, set_quiet_override
from actions.todos.occurrences.history import history, recent_reminders
from actions.todos.occurrences.timeline import next_up
from actions.todos.operations import delete_todo
from bot.cards import escalation, failures, todos
from bot.cards import reminder_list as cards
from bot.cards.buttons import BUTTONS_A_ROW, button, lines
from bot.cards.markdown import plain
from bot.cards.occurrences import DATES
from bot.cards.paging import Pager
from bot.chat.reminders import dates
from bot.chat.reminders.replies import carry_out
from bot.turns.receipts import confirm
from bot.turns.routes import Routes
from bot.turns.turn import Turn
from phrases.intents import ShowHistory
from store.kinds.todos import Todo
from store.search import search
from store.words import terms
from wording.catalogue import N_, _

routes = Routes(dates.routes)

PAGE = BUTTONS_A_ROW
HISTORY_LINES = 15
MAX_HISTORIES = 3


@routes.command("reminders", N_("What is going to ring"))
async def show_reminders(turn: Turn, _argument: str) -> None:
    await show_page(turn, "0")


@routes.button("reminders")
async def show_page(turn: Turn, argument: str) -> None:
    total = await listings.COMING_REMINDERS.count(turn.changes)
    pager = Pager(int(argument), PAGE, total)
    page, pages = pager.number, pager.pages
    found = await listings.COMING_REMINDERS.page(turn.changes, PAGE, skip=pager.skip)
    numbered = pager.numbered(found)
    rows = (cards.reminder_row(number, todo, turn.now) for number, todo in numbered)
    text = lines(cards.reminders_title(total, page, pages), *rows) if found else lines(cards.NO_REMINDERS())
    controls = [
        button("◀", "reminders", page - 1) if page else None,
        button(_("🕘 Recent history"), "history", "", page),
        button("▶", "reminders", page + 1) if page + 1 < pages else None,
    ]
    items = [button(str(number), "reminder", todo.id, page) for number, todo in numbered]
    turn.show(text, [items, list(filter(None, controls))], numbered={number: todo.id for number, todo in numbered})
    turn.remember(f"[{plain(text)}]", [todo.id for todo in found], outside=any(todo.origin.outside for todo in found))


@routes.button("reminder")
async def show_one(turn: Turn, argument: str) -> None:
    todo_id, _colon, page = argument.partition(":")
    todo = await turn.changes.get(Todo, todo_id)
    if todo is None or not todo.is_open:
        turn.toast = failures.GONE()
        return await show_page(turn, page)
    actions = [
        button(_("⏭ Skip next"), "date-do", "skip", ref_of(todo, coming))
        if todo.repeats and not todo.paused and (coming := next_up(todo, turn.now))
        else None,
        button(_("▶️ Resume"), "series", "resume", todo.id)
        if todo.paused
        else button(_("⏸ Pause"), "series", "pause", todo.id),
        escalation.escalation_switch(todo),
        button(_("🗑 Delete"), "series", "delete", todo.id),
    ]
    others = [
        button(DATES(), "dates", todo.id) if todo.is_done_in_parts else None,
        button(_("🕘 History"), "history", todo.id, page),
        todos.quiet_override(todo, turn.preferences),
        button(_("Back"), "reminders", page),
    ]
    notes = [*escalation.ladder(turn, todo), *todos.quiet_note(todo, turn.preferences, turn.now)]
    text = lines(todos.card(todo, turn.now), *notes)
    return turn.show(text, [list(filter(None, actions)), list(filter(None, others))])


@routes.button("series")
async def change_series(turn: Turn, argument: str) -> None:
    verb, todo_id, *stamp = argument.split(":")
    if not (todo := await turn.changes.get(Todo, todo_id)):
        turn.toast = failures.GONE()
    elif stamp and stamp != [todos.stamp(todo)]:  # the Skip of an older card
        turn.toast = cards.MOVED_ON()
    elif verb == "delete":
        delete_todo(turn, todo)
        await confirm(turn)
    else:
        await carry_out(turn, todo, cast(Verb, verb), rang=False)


@routes.button("quiet")
async def override_quiet_hours(turn: Turn, argument: str) -> None:
    todo_id, _colon, choice = argument.partition(":")
    todo = await turn.changes.get(Todo, todo_id)
    if todo is None or not todo.is_open:
        turn.toast = failures.GONE()
        return
    await confirm(turn, [set_quiet_override(turn, todo, ignore=choice == "ignore")])


@routes.button("history")
async def tap_history(turn: Turn, argument: str) -> None:
    todo_id, _colon, page = argument.partition(":")
    found = await turn.changes.get_many(Todo, [todo_id]) if todo_id else await recent_reminders(turn, MAX_HISTORIES)
    await _show_histories(turn, found, page)


@routes.intent(ShowHistory)
async def tell_why(turn: Turn, intent: ShowHistory) -> bool:
    """Shows the history of the named or the latest reminders, as for "why didn't it ring?"."""
    if intent.about:
        hits = await search(turn.changes, [Todo], intent.about, MAX_HISTORIES)
        wanted = set(terms(intent.about))
        found = [hit for hit in hits if isinstance(hit, Todo) and wanted <= set(terms(hit.searchable()))]
    else:
        found = [] if turn.settings.has_model and intent.asks_why else await recent_reminders(turn, MAX_HISTORIES)
    if not found and turn.settings.has_model:
        return False  # the agent can tell from the conversation what is meant
    await _show_histories(turn, found, "0")
    return True


async def _show_histories(turn: Turn, found: list[Todo], page: str) -> None:
    told = [cards.history(todo, await history(turn, todo, HISTORY_LINES // len(found))) for todo in found]
    text = lines(*[part for each in told for part in ("", each)][1:]) if told else lines(cards.NO_HISTORY())
    turn.show(text, [[button(_("Reminders"), "reminders", page)]])
    turn.remember(f"[{plain(text)}]", [todo.id for todo in found], outside=any(todo.origin.outside for todo in found))
