"""Going through what is overdue, or what a review has found, one to-do at a time in one card."""

from datetime import date, datetime, timedelta

from actions.day.agenda import overdue
from actions.day.finished import week_of
from actions.day.review import WEEK, count_overdue, count_stale, drop_todo, keep_todo, move_to_day, stale
from actions.day.ticks import deadline_ref, tick_off
from actions.errors import Refused
from actions.todos.postponing import move_overdue
from bot.cards import days, todos
from bot.cards import review as cards
from bot.cards.buttons import button, lines
from bot.cards.planning import SPREAD
from bot.chat.day.in_place import undo_button
from bot.chat.todos.undo_command import take_back_tapped
from bot.turns.receipts import Receipt, receipt_of, remember_shown
from bot.turns.routes import Routes
from bot.turns.turn import Turn
from store.connection import together
from store.kinds.todos import Todo
from store.queues.messages import Button

routes = Routes()

MAX_MOVED = 500
FEW = 3  # overdue to-dos, which one day can take
REVIEW = "review"  # any other source is the name of the view that Back returns to
DAY = timedelta(days=1)


async def _up_next(turn: Turn, source: str, passed: int) -> tuple[Todo | None, int]:
    """The next to-do to decide on, and how many are left.

    `passed` counts the overdue ones that were kept as they are.
    """
    late, late_count = await together(overdue(turn, 1, skip=passed), count_overdue(turn))
    old, old_count = await together(stale(turn, 1), count_stale(turn)) if source == REVIEW else ([], 0)
    return next(iter(late or old), None), max(0, late_count - passed) + old_count


async def _show(turn: Turn, source: str, passed: int, receipt: Receipt | None = None, note: str | None = None) -> None:
    todo, left = await _up_next(turn, source, passed)
    back = button(cards.BACK(), "review") if source == REVIEW else button(cards.BACK(), "day", source, 0)
    controls = list(filter(None, [undo_button(receipt, "sift-undo", source, passed), back]))
    outcome = note or (receipt and receipt.text)
    if todo is None:
        text, rows = lines(cards.THAT_WAS_ALL() if passed or source == REVIEW else days.NOTHING_OVERDUE()), [controls]
    else:
        title = cards.OVERDUE() if source != REVIEW else cards.SLIPPED() if todo.overdue_since else cards.STALE()
        age = None if todo.overdue_since else cards.age(todo, turn.now)
        text = lines(cards.progress(title, left), todos.card(todo, turn.now), age)
        moves, others = _choices(turn, source, passed, todo, left)
        rows = [moves, others, controls] if len(others) > 2 else [moves, [*others, *controls]]
    text = lines(text, "", outcome) if outcome else text
    about = (todo.id,) if todo else ()
    turn.show(text, rows, about=about)
    remember_shown(turn, text, about, [*filter(None, [todo]), *(edit.record for edit in turn.changes.edits())])


def _choices(turn: Turn, source: str, passed: int, todo: Todo, left: int) -> tuple[list[Button], list[Button]]:
    def choice(label: str, what: str) -> Button:
        return button(label, "sift-do", source, passed, what, todo.id)

    keep, tomorrow = choice(cards.KEEP(), "keep"), choice(cards.TOMORROW(), "tomorrow")
    next_week = choice(cards.NEXT_WEEK(), "week")
    if source == REVIEW:
        return [keep, tomorrow, next_week, choice(cards.DROP(), "drop")], [choice(cards.DONE(), "done")]
    # Moving them all is offered at the start only, since it would take the kept ones along.
    labels = [cards.ALL_TO_TODAY(), cards.ALL_TO_TOMORROW()] if left > 1 and not passed else []
    everything = [button(label, "overdue", ahead, int(turn.now.timestamp())) for ahead, label in enumerate(labels)]
    everything += [button(SPREAD(), "spread")] if labels and left > FEW else []
    return [choice(cards.TODAY(), "today"), tomorrow, next_week, keep], everything


@routes.button("sift")
async def start(turn: Turn, argument: str) -> None:
    source, passed = argument.split(":")
    await _show(turn, source, int(passed))


@routes.button("sift-do")
async def decide(turn: Turn, argument: str) -> None:
    """Applies the tapped choice to one to-do (keep, done, drop or a new day), and shows the next."""
    source, count, what, todo_id = argument.split(":", 3)
    todo, passed, note = await turn.changes.get(Todo, todo_id), int(count), None
    if todo is None or not _is_waiting(turn, todo):
        turn.toast = cards.CHANGED_SINCE()
        return await _show(turn, source, passed)
    try:
        if what == "keep":
            note = cards.kept(todo)
            if todo.overdue_since:
                passed += 1
            else:
                keep_todo(turn, todo)
        elif what == "done":
            await tick_off(turn, deadline_ref(todo))
        elif what == "drop":
            await drop_todo(turn, todo)
        else:
            await move_to_day(turn, todo, _day(turn, what))
    except Refused as refusal:
        return await _show(turn, source, passed, note=str(refusal))
    return await _show(turn, source, passed, await receipt_of(turn), note)


def _is_waiting(turn: Turn, todo: Todo) -> bool:
    """Whether the to-do is still overdue or undated. An old card must not move one that has got a new time since."""
    places = todo.indexes()
    return "undated" in places or ("overdue" in places and places["overdue"] <= turn.now.timestamp())


def _day(turn: Turn, name: str) -> date:
    today = turn.now.date()
    return {"today": today, "tomorrow": today + DAY, "week": week_of(today) + WEEK}[name]


@routes.button("sift-undo")
async def undo(turn: Turn, argument: str) -> None:
    source, passed, undo_id = argument.split(":")
    if note := await take_back_tapped(turn, undo_id):
        await _show(turn, source, int(passed), note=note)


@routes.button("overdue")
async def move_all(turn: Turn, argument: str) -> None:
    """Moves to today or tomorrow everything that was overdue when the card was shown."""
    ahead, shown_at = map(int, argument.split(":"))
    late = await overdue(turn, MAX_MOVED + 1, by=datetime.fromtimestamp(shown_at + 1, turn.zone))
    day = turn.now.date() + DAY * ahead
    await move_overdue(turn, late[:MAX_MOVED], day)
    if not (receipt := await receipt_of(turn)):
        turn.toast = days.NOTHING_OVERDUE()
        return
    text = lines(days.moved(len(late[:MAX_MOVED]), day, turn.now, more=len(late) > MAX_MOVED), "", receipt.text)
    turn.show(text, [[receipt.undo], receipt.offers], card=f"receipt:{receipt.undo_id}", about=receipt.about)
    remember_shown(turn, text, receipt.about, late)
