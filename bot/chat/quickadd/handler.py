"""Saves new items with no model call, unless the model would know better."""

import re

from actions import listings
from actions.memory import save_note
from actions.todos.list_names import list_called
from actions.triggers.wishes import OnCall, OnMailReply
from bot.cards import quickadd as cards
from bot.chat.quickadd.follow_ups import continuing, may_add_to
from bot.chat.quickadd.save_items import add_items
from bot.chat.todos.which_one import ask_which
from bot.turns.drafting import mail_replied_to
from bot.turns.reading import act_on, read_words
from bot.turns.receipts import confirm
from bot.turns.routes import Routes
from bot.turns.saving import save_buttons
from bot.turns.targets import STILL_TALKING, Found, Meant, code_spoke_last, find, named_in
from bot.turns.turn import Turn
from phrases import Situation
from phrases.instructions import instruction_might_apply
from phrases.intents import Jot, Move, Remember, RunOutOf, SmallTalk
from phrases.quick_add.english.deadlines import ON_THE_DAY, is_only_an_occasion
from phrases.quick_add.english.waiting import POINTS_AT_A_MESSAGE
from phrases.quick_add.items import NO_TASK, Add, Item
from phrases.targets import Fit, fit, read_target
from store.kinds.memory import FactRecord
from store.kinds.todos import Todo

routes = Routes()

MAX_INSTRUCTIONS = 100  # as many as the model is shown
LONGEST_TIME = 8  # words

_ADDS_TO = re.compile(r"(?:please )?(?:add|put) .+ (?:to|onto|on|in)(?: \S+){1,3}", re.I)


@routes.intent(Add)
async def add(turn: Turn, request: Add) -> bool:
    if turn.settings.has_model and await _needs_the_model(turn, request):
        return False
    return await _add_or_date(turn, request.items)


async def _add_or_date(turn: Turn, items: tuple[Item, ...], *, asks_when: bool = False) -> bool:
    """Saves the items, unless they only give a stored to-do its deadline: "essay due Monday" for "write essay"."""
    move = _as_a_new_deadline(turn, items)
    found = await find(turn, move.target) if move else Found()
    todos = [todo for todo in found.todos if move and _may_get_the_date(turn, todo, move, items[0])]
    if not (move and todos):
        await add_items(turn, items, asks_when=asks_when)
    elif found.is_sure and not todos[0].deadline:
        return await act_on(turn, [move])
    elif turn.settings.has_model:
        return False
    else:  # "rent due 1 March" may be the next one
        ask_which(turn, move, [Meant(todo) for todo in todos], save_buttons(turn))
    return True


def _may_get_the_date(turn: Turn, todo: Todo, move: Move, item: Item) -> bool:
    """Whether the item may only say when this to-do is due, or put right the day of this birthday."""
    fits, schedule = fit(move.target, todo.task, turn.locale.language), item.times[0][0].schedule
    if not schedule.repeats:
        return not todo.repeats and fits is Fit.CLOSE
    is_another_day = todo.deadline and todo.deadline.astimezone(turn.zone).date() != schedule.first.date()
    return bool(todo.is_occasion and fits is Fit.EXACT and is_another_day)


def _as_a_new_deadline(turn: Turn, items: tuple[Item, ...]) -> Move | None:
    """Reads new items as a move of a stored to-do's deadline. None unless they are just a name and one deadline."""
    item = items[0]
    if items != (Item(item.task, item.times, leads=ON_THE_DAY),):
        return None
    if item.times[0][0].schedule.repeats and not is_only_an_occasion(item.task):
        return None
    target = read_target(item.task, turn.locale.language, Situation(turn.said_at, turn.preferences.day_first))
    phrase = item.times[0][0].phrase
    return Move(target=target, to=phrase, field="deadline") if target.words and phrase else None


async def _needs_the_model(turn: Turn, request: Add) -> bool:
    instructions = await listings.INSTRUCTIONS.page(turn.changes, MAX_INSTRUCTIONS)
    if any(instruction_might_apply(instruction.text, turn.event.text) for instruction in instructions):
        return True
    for item in request.items:
        if item.may_be_talk and not await list_called(turn.changes, item.list_name or ""):
            return True
        # "When the meeting is finished" is no webhook, unless there could be one.
        if isinstance(item.trigger, OnCall) and not turn.settings.api_port:
            return True
        means_the_quoted = item.trigger == OnMailReply() and turn.event.reply_to
        if means_the_quoted and not await mail_replied_to(turn):
            return True
    if all(item.task != NO_TASK or item.trigger for item in request.items):
        return False
    # "Remind me tomorrow", as a reply or in the middle of a talk, is about what was just said.
    latest = await listings.exchanges_at(turn.address).page(turn.changes, 1)
    return bool(turn.event.reply_to) or any(turn.origin.at - exchange.at < STILL_TALKING for exchange in latest)


@routes.intent(Jot)
async def jot(turn: Turn, intent: Jot) -> bool:
    """Saves a bare phrase as a to-do, unless it may be meant to change one that is stored."""
    if any(POINTS_AT_A_MESSAGE.fullmatch(item.task) for item in intent.items):
        return False
    if listed := await _on_a_known_list(turn):
        return await _add_or_date(turn, listed)
    if intent.may_be_a_change and (
        todos := await named_in(turn, intent.items[0].task) or await may_add_to(turn, intent)
    ):
        turn.say(cards.may_be_about(todos[0].task), [[each] for each in save_buttons(turn)])
        return True
    items = await continuing(turn, intent) if intent.continues else intent.items
    return await _add_or_date(turn, items, asks_when=intent.asks_when)


async def _on_a_known_list(turn: Turn) -> tuple[Item, ...]:
    """The items of "add a mug to gifts", which lacks the word "list", if there is a list of that name."""
    words = turn.own_text.rstrip(".! ").split(" ")
    for end in range(len(words), max(len(words) - LONGEST_TIME, 0), -1):  # a time may follow the name
        if not _ADDS_TO.fullmatch(start := " ".join(words[:end])):
            continue
        request = read_words(turn, " ".join((start, "list", *words[end:]))).add
        if request and (name := request.items[0].list_name) and await list_called(turn.changes, name):
            return request.items
    return ()


@routes.intent(RunOutOf)
async def add_to_shopping(turn: Turn, intent: RunOutOf) -> bool:
    await add_items(turn, [Item(thing, list_name=intent.list_name) for thing in intent.things])
    return True


@routes.intent(Remember)
async def remember(turn: Turn, intent: Remember) -> bool:
    fact = FactRecord(id=turn.id_for(FactRecord, intent.fact), text=intent.fact, origin=turn.origin)
    await turn.changes.get(FactRecord, fact.id)  # an edited message reuses its id
    await confirm(turn, [await save_note(turn, fact)])
    return True


@routes.intent(SmallTalk)
async def answer_small_talk(turn: Turn, intent: SmallTalk) -> bool:
    """Answers a greeting or thanks without the model, and returns whether it did.

    Thanks for one of code's own cards need no model. After the model's words they may accept an offer, and are left to
    it.
    """
    if turn.settings.has_model and not await code_spoke_last(turn):
        return False
    turn.say(cards.greeting() if intent.kind == "greeting" else "👍")
    return True
