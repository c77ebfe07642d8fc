"""Offering to save a message when there is no model, or it does not answer, so that nothing written is lost."""

from actions.todos.operations import add_todo
from actions.todos.save import new_todo
from actions.todos.times.drafts import Draft, OpenTime
from bot.cards import quickadd as cards
from bot.cards.reminders import NOTHING_RANG
from bot.chat.quickadd.save_items import add_items
from bot.chat.todos.time_questions import ask_about_time, report_outcome
from bot.turns.reading import read_message
from bot.turns.routes import Routes, Stage
from bot.turns.saving import save_buttons
from bot.turns.targets import named_in
from bot.turns.turn import Turn
from memory_schemas import MAX_LINE
from phrases import Understanding
from phrases.intents import AboutTodo, ChangeSeries, Done, Snooze
from phrases.quick_add.read import read_timed_note
from store.kinds.memory import Origin
from wording.text import clip

routes = Routes()

LONGEST_TITLE = 120


@routes.reader(Stage.NO_MODEL)
async def offer_to_save(turn: Turn) -> bool:
    if turn.settings.has_model or not turn.event.text.strip():
        return False
    turn.say(await _why_not(turn, await read_message(turn)), [[each] for each in save_buttons(turn)])
    return True


async def _why_not(turn: Turn, understanding: Understanding) -> str:
    """Says why a message was not acted on. A change that fitted nothing is never saved as a to-do unasked."""
    intent = next((each for each in understanding.intents if isinstance(each, AboutTodo)), None)
    if intent is None or (isinstance(intent, Done) and intent.deed and not intent.target.is_named):
        return cards.not_understood()
    if intent.target.is_named:
        # "Started the essay" finishes nothing, but the essay is there.
        is_a_deed = isinstance(intent, Done) and intent.deed
        named = await named_in(turn, turn.own_text) if is_a_deed else []
        return cards.may_be_about(named[0].task) if named else cards.no_match(intent.target.said)
    return NOTHING_RANG() if isinstance(intent, Done | Snooze | ChangeSeries) else cards.name_one([])


async def save_without_model(turn: Turn) -> bool:
    """Saves quick add's reading of the message after the model has failed.

    False if there is no such reading. The request had been left to the model because of a doubt, or of the person's
    instructions.
    """
    if not (request := (await read_message(turn)).add):
        return False
    turn.say(cards.INSTRUCTIONS_NOT_APPLIED())
    await add_items(turn, request.items)
    return True


async def _offered_text(turn: Turn, offer: str) -> str | None:
    if not (data := await turn.take_offer(offer)):
        return None
    turn.origin = Origin.model_validate(data["origin"])  # "in 10 minutes" counts from the message, not the tap
    return str(data["text"]).strip()


@routes.button("save-note")
async def save_as_it_is(turn: Turn, offer: str) -> None:
    if text := await _offered_text(turn, offer):
        is_long = len(text) > MAX_LINE
        task = clip(text, LONGEST_TITLE) if is_long else text
        await report_outcome(turn, await add_todo(turn, task, {"notes": text} if is_long else {}))


@routes.button("save-waiting")
async def save_as_awaited(turn: Turn, offer: str) -> None:
    if text := await _offered_text(turn, offer):
        turn.origin = turn.origin.but(at=turn.now)  # the forward may be days old, and the answer counts from now
        todo = (await new_todo(turn, clip(text, LONGEST_TITLE))).but(waiting=True)
        await ask_about_time(turn, Draft(todo=todo, open=(OpenTime(field="remind"),)), in_place=True, saves_first=True)


@routes.button("save-timed")
async def save_with_its_time(turn: Turn, offer: str) -> None:
    text = await _offered_text(turn, offer)
    if note := read_timed_note(text or "", turn.said_at, turn.preferences.day_first):
        await add_items(turn, note.items)
