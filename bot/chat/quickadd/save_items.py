"""Saves what quick add has read, through the same drafts and receipts as the agent."""

from collections.abc import Sequence
from datetime import datetime

from actions.errors import Refused
from actions.todos.operations import change_todo, delete_todo
from actions.todos.postponing import to_moment
from actions.todos.save import save_draft
from actions.todos.times.drafts import Draft, OpenTime
from bot.cards import quickadd as cards
from bot.cards.buttons import button
from bot.cards.failures import GONE
from bot.cards.times import CANCEL, CHANGED_MEANWHILE, DROPPED, NO_SUCH_DAY, PASSED
from bot.chat.todos.time_questions import ask_about_time, report_outcome, show_kept
from bot.turns.drafting import draft_of
from bot.turns.questions import about_todo, open_question, question_card
from bot.turns.receipts import confirm, remember_shown
from bot.turns.routes import Routes
from bot.turns.turn import Turn
from phrases.conventions import other_reading
from phrases.fields import read_reminders
from phrases.jots import repeat_named
from phrases.quick_add.items import Item
from store.kinds.todos import Todo
from store.queues.messages import Button
from when import read
from when.repeat_days import interval_in_words
from when.rules import parse_rule
from wording.catalogue import _
from wording.repeats import show_reading
from wording.text import clip, dotted, listed
from wording.times import show_clock, show_time

routes = Routes()

MAX_READINGS = 4


async def add_items(turn: Turn, items: Sequence[Item], *, parent: str | None = None, asks_when: bool = False) -> None:
    """Stores every item. Then one receipt for all that is clear, and a question for each item that is not."""
    drafts = [await _asking(turn, item, parent, asks_when=asks_when) for item in items]
    saved = {at: await save_draft(turn, draft) for at, draft in enumerate(drafts) if not draft.open}
    doubtful = {at: todo for at, todo in saved.items() if items[at].readings and todo.id == drafts[at].todo.id}
    if has_receipt := len(saved) > len(doubtful):
        others = [*_other_time(turn, items[0], saved[0]), *_its_repeat(turn, saved[0])] if len(items) == 1 else []
        await confirm(turn, list(saved.values()), also=others)
    for at, todo in doubtful.items():
        await _offer_readings(turn, todo, items[at].readings[:MAX_READINGS])
    for number, draft in enumerate(draft for draft in drafts if draft.open):
        await ask_about_time(turn, draft, in_place=not (has_receipt or number), saves_first=True)


def _other_time(turn: Turn, item: Item, todo: Todo) -> list[Button]:
    """A button for the reading that a convention passed over: 05:00 for "at 5", or 4 March for "3/4"."""
    if len(item.times) != 1 or len(todo.alarms) != 1 or todo.deadline:
        return []
    if not (other := other_reading(item.times[0][0], turn.said_at, turn.preferences.day_first)):
        return []
    at = other.schedule.first
    is_same_day = at.date() == item.times[0][0].schedule.first.date()
    label = _("⏰ {time} instead", time=show_clock(at) if is_same_day else show_time(at, turn.now))
    return [button(label, "other-time", todo.id, int(at.timestamp()))]


@routes.button("other-time")
async def take_other_time(turn: Turn, argument: str) -> None:
    todo_id, _colon, stamp = argument.partition(":")
    todo, at = await turn.changes.get(Todo, todo_id), datetime.fromtimestamp(int(stamp), turn.zone)
    if not (todo and todo.is_open):
        raise Refused(GONE())
    if at <= turn.now:
        raise Refused(PASSED())
    if len(todo.alarms) != 1 or todo.repeats:
        raise Refused(CHANGED_MEANWHILE())
    await report_outcome(turn, await change_todo(turn, todo, remind=to_moment(turn, at)))


def _its_repeat(turn: Turn, todo: Todo) -> list[Button]:
    """A button for the repeat that the task's own words suggest, as in "weekly review friday 4pm"."""
    repeat = repeat_named(todo.task, turn.locale.language)
    if not repeat or len(todo.alarms) != 1 or todo.repeats or todo.deadline:
        return []
    rule = parse_rule(read(repeat, turn.now)[0].schedule.rule or "")
    return [button(f"🔁 {interval_in_words(rule)}", "its-repeat", todo.id)]


@routes.button("its-repeat")
async def take_its_repeat(turn: Turn, todo_id: str) -> None:
    todo = await turn.changes.get(Todo, todo_id)
    if not (todo and todo.is_open):
        raise Refused(GONE())
    if not _its_repeat(turn, todo):
        raise Refused(CHANGED_MEANWHILE())
    repeat = repeat_named(todo.task, turn.locale.language).replace("night", "day")  # it keeps its hour
    remind = read_reminders(turn, repeat, todo, has_deadline=False)
    await report_outcome(turn, await change_todo(turn, todo, remind=remind))


async def _asking(turn: Turn, item: Item, parent: str | None, *, asks_when: bool) -> Draft:
    """The item's draft, with a question for its time if it wants one and there are no readings to offer."""
    draft = await draft_of(turn, item)
    draft = draft.but(todo=draft.todo.but(parent=parent)) if parent else draft
    if (asks_when or item.doubt) and not (item.readings or item.times or item.due):
        return draft.asking(OpenTime(field="remind", cause=NO_SUCH_DAY() if item.doubt == "no such day" else ""))
    return draft


async def _offer_readings(turn: Turn, todo: Todo, readings: Sequence[Item]) -> None:
    place = {"id": todo.id, "space": todo.space, "parent": todo.parent}
    drafts = [draft.but(todo=draft.todo.but(**place)) for draft in [await draft_of(turn, each) for each in readings]]
    data = {"stored": todo.model_dump(mode="json"), "drafts": [draft.model_dump(mode="json") for draft in drafts]}
    offer = open_question(turn, data, about_todo(todo))
    text = cards.doubtful(todo.task, [_show(turn, each) for each in readings])
    keys = [button(str(number), "reading", offer, number - 1) for number in range(1, len(drafts) + 1)]
    others = [button(cards.KEEP_AS_IT_IS(), "reading", offer, "keep"), button(CANCEL(), "reading", offer, "drop")]
    turn.say(text, [keys, others], card=question_card(offer), about=(todo.id,))
    remember_shown(turn, text, [todo.id], [todo])


def _show(turn: Turn, item: Item) -> str:
    times = (
        listed((show_reading(each, turn.now) for each in choices), "or")
        for choices in (*item.times, item.due)
        if choices
    )
    return dotted([clip(item.task, 80), *times, *([f"#{item.list_name}"] if item.list_name else [])])


@routes.button("reading")
async def choose_reading(turn: Turn, argument: str) -> None:
    offer, _colon, choice = argument.partition(":")
    if not (data := await turn.take_offer(offer)):
        return
    stored = Todo.model_validate(data["stored"])
    if await turn.changes.get(Todo, stored.id) != stored:
        turn.show(CHANGED_MEANWHILE())
    elif choice == "drop":
        delete_todo(turn, stored)
        turn.show(DROPPED())
    elif choice == "keep":
        show_kept(turn, stored)
    else:
        draft = Draft.model_validate(data["drafts"][int(choice)])
        if draft.open:
            await report_outcome(turn, draft)
        else:
            todo = await save_draft(turn, draft)
            await confirm(turn, [todo], also=_its_repeat(turn, todo))
