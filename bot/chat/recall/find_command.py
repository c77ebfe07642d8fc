"""/find: the agent's search, without the agent."""

from typing import Any

from actions.todos.occurrences.answers import reopen_todo
from agents.recall.search import EVERYTHING, recall, stems_from_outside
from bot.cards import failures
from bot.cards import recall as cards
from bot.cards.buttons import button, lines
from bot.cards.markdown import plain
from bot.cards.paging import Pager
from bot.chat.todos.pages import PAGE, ListPosition
from bot.turns.receipts import confirm
from bot.turns.routes import Routes
from bot.turns.turn import Turn
from store.kinds.conversation import Exchange, Offer
from store.kinds.jobs import Report
from store.kinds.memory import FactRecord
from store.kinds.todos import Todo
from store.model_notes import for_people
from store.queues.messages import Button
from store.record import Record
from store.search.spelling import meant_in
from wording.catalogue import N_, _

routes = Routes()

MAX_HITS = 5 * PAGE


@routes.command("find", N_("Search everything I keep for you"))
async def find(turn: Turn, query: str) -> None:
    if query.strip():
        await _show_page(turn, turn.offer({"query": query}), 0)
    else:  # Telegram's menu sends a command with nothing after it
        await turn.expect("find", {})
        turn.say(cards.ASK())


@routes.answer("find")
async def take_query(turn: Turn, _: dict[str, Any]) -> bool:
    query = turn.event.text.strip()
    if not query or turn.origin.outside or query.lower().startswith("remind "):
        return False
    await find(turn, query)
    return True


@routes.button("find")
async def turn_page(turn: Turn, argument: str) -> None:
    search, _, page = argument.partition(":")
    await _show_page(turn, search, int(page))


async def _show_page(turn: Turn, search: str, page: int) -> None:
    if (offer := await turn.changes.get(Offer, search)) is None:
        turn.toast = failures.GONE()
        return
    query = offer.data["query"]
    hits = [hit for hit in await recall(turn, EVERYTHING, query, MAX_HITS) if not _matches_only_a_note(hit, query)]
    if not hits:
        turn.show(cards.nothing(query))
        return
    pager = Pager(page, PAGE, len(hits))
    page, shown = pager.number, pager.part_of(hits)
    numbered = pager.numbered(shown)
    text = lines(cards.title(query, page), *(cards.row(number, hit, query, turn.now) for number, hit in numbered))
    opening = [_opener(str(number), hit, search, page) for number, hit in numbered]
    paging = pager.arrows("find", search)
    about = tuple(hit.id for hit in shown if isinstance(hit, Todo | FactRecord))
    # Ids count positions for "the second one", which is right only when every row has one.
    about = about if len(about) == len(shown) else ()
    turn.show(text, [opening, paging], about=about)
    turn.remember(f"[{plain(text)}]", about, said=f"/find {query}", outside=any(map(stems_from_outside, shown)))


def _matches_only_a_note(hit: Record, query: str) -> bool:
    """Whether an exchange matches only in a note meant for the model. Format 1 indexed those with what was said."""
    text = hit.searchable()
    return (
        isinstance(hit, Exchange)
        and bool(meant_in(text, query))
        and not meant_in(for_people(f"{hit.said}\n{hit.answer}"), query)
    )


def _opener(label: str, hit: Record, search: str, page: int) -> Button:
    if isinstance(hit, Todo) and hit.is_open:
        return ListPosition(todo=hit.id).button(label, "todo")
    if isinstance(hit, FactRecord):
        return button(label, "memory-item", hit.id, 0)
    return (
        button(label, "report-open", hit.id)
        if isinstance(hit, Report)
        else button(label, "found", search, page, hit.id)
    )


@routes.button("found")
async def open_hit(turn: Turn, argument: str) -> None:
    search, page, id_ = argument.split(":", 2)
    back = button(_("Back"), "find", search, page)
    if todo := await turn.changes.get(Todo, id_):
        turn.show(cards.finished(todo, turn.now), [[button(_("Reopen"), "found-reopen", todo.id), back]])
    elif exchange := await turn.changes.get(Exchange, id_):
        turn.show(cards.conversation(exchange, turn.now), [[back]])
    else:
        turn.toast = failures.GONE()


@routes.button("found-reopen")
async def reopen(turn: Turn, todo_id: str) -> None:
    if (todo := await turn.changes.get(Todo, todo_id)) is None:
        turn.toast = failures.GONE()
    else:
        await confirm(turn, [reopen_todo(turn, todo)])
