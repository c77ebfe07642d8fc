"""Handles /waiting, and the answers to a ring that says that it is time to chase someone."""

from datetime import datetime, timedelta

from actions.todos.occurrences.answers import complete_todo
from actions.todos.queries import owed_by_others
from bot.cards import deadlines as cards
from bot.cards import failures
from bot.cards.buttons import BUTTONS_A_ROW, button, lines
from bot.cards.markdown import plain
from bot.cards.paging import Pager
from bot.chat.reminders.deliver import ring_card, ring_stamp
from bot.chat.reminders.replies import carry_out
from bot.chat.todos.which_one import ask_which
from bot.turns.receipts import receipt_of
from bot.turns.routes import Routes
from bot.turns.targets import RANG, Meant, find, topic_of
from bot.turns.turn import Turn
from phrases.intents import Arrived, Done, WaitLonger
from store.kinds.todos import Todo
from when.notices import MORNING
from wording.catalogue import N_

routes = Routes()

PAGE = BUTTONS_A_ROW
LONGER = tuple(timedelta(days=days) for days in (1, 3, 7))


@routes.command("waiting", N_("What others owe you"))
@routes.button("awaited")
async def show_waiting(turn: Turn, argument: str) -> None:
    """Lists what others owe. A button's argument is the page, then the id of a to-do to tick as arrived, if any."""
    number, _, arrived = argument.partition(":") if turn.event.kind == "tap" else ("0", "", "")
    if arrived and (todo := await turn.changes.get(Todo, arrived)) and todo.is_open:
        complete_todo(turn, todo)
    elif arrived:
        turn.toast = failures.GONE()
    todos, total = await owed_by_others(turn, PAGE, (page := int(number)) * PAGE)
    if page and not todos:
        todos, total = await owed_by_others(turn, PAGE, page := 0)
    pager = Pager(page, PAGE, total)
    numbered = pager.numbered(todos)
    text, receipt = cards.waiting_list(numbered, total, page, pager.pages, turn.now), await receipt_of(turn)
    ticks = [button(f"✓{place}", "awaited", page, todo.id) for place, todo in numbered]
    others = [*pager.arrows("awaited"), *([receipt.undo] if receipt else [])]
    turn.show(
        lines(text, "", receipt.text) if receipt else text,
        [ticks, others],
        numbered={place: todo.id for place, todo in numbered},
    )
    turn.remember(f"[{plain(text)}]", [todo.id for todo in todos], outside=any(todo.origin.outside for todo in todos))


@routes.button("wait-longer")
async def tap_wait_longer(turn: Turn, argument: str) -> None:
    todo_id, _, occurrence = argument.partition(":")
    todo = await turn.changes.get(Todo, todo_id)
    _ask_how_long(turn, todo, occurrence) if todo and todo.is_open else turn.show(failures.GONE())


def _ask_how_long(turn: Turn, todo: Todo, occurrence: int | str) -> None:
    mornings = {length: datetime.combine(turn.now + length, MORNING, turn.zone) for length in LONGER}
    choices = cards.wait_choices(todo, occurrence, mornings)
    turn.show(cards.how_much_longer(todo), choices, card=ring_card(todo), about=(todo.id, f"{RANG}{occurrence}"))


@routes.intent(WaitLonger)
async def wait_longer(turn: Turn, _intent: WaitLonger) -> bool:
    todos = [todo for todo in (await topic_of(turn)).todos if todo.waiting]
    if len(todos) == 1:
        _ask_how_long(turn, todos[0], ring_stamp(todos[0]))
    return len(todos) == 1


@routes.intent(Arrived)
async def take_arrival(turn: Turn, intent: Arrived) -> bool:
    """Finishes the awaited to-do that a message such as "the parcel came" is about."""
    if intent.target.is_named:
        found = [] if intent.target.numbers else (await find(turn, intent.target)).todos
    else:  # after a receipt, "got it" only means "I see"
        found = [todo for todo in (await topic_of(turn)).todos if _is_ringing(todo)]
    if len(todos := [todo for todo in found if todo.waiting]) == 1:
        await carry_out(turn, todos[0], "done")
    elif todos:
        ask_which(turn, Done(), [Meant(todo) for todo in todos])
    return bool(todos)


def _is_ringing(todo: Todo) -> bool:
    return bool(todo.unanswered and not todo.snoozed_until)
