"""Reads a turn's message with what only the store knows, and hands each intent to its feature."""

from collections.abc import Iterable
from dataclasses import replace

from actions.todos.filters import TodoFilter, is_known
from actions.todos.list_names import list_called, same_name
from bot.turns.routes import Routes, Stage
from bot.turns.targets import topic_of
from bot.turns.turn import Turn
from phrases import Focus, Situation, Understanding, read
from phrases.intents import Intent
from phrases.quick_add.english.marks import long_mark, long_marks
from phrases.quick_add.english.parser import MAX_MESSAGE_LENGTH
from phrases.reading import is_sure
from store.connection import together
from store.people import members

routes = Routes()


@routes.reader(Stage.INTENT)
async def act_on_message(turn: Turn) -> bool:
    return await act_on(turn, (await read_message(turn)).intents)


async def act_on(turn: Turn, intents: Iterable[Intent]) -> bool:
    """Carries out the first intent that fits what is stored, and returns whether one did.

    An intent that is not sure is left to the model, if there is one.
    """
    for intent in intents:
        may_act = is_sure(intent) or not turn.settings.has_model
        if may_act and await turn.app.routes.intents[type(intent)](turn, intent):
            return True
    return False


async def read_message(turn: Turn) -> Understanding:
    """Reads the person's own words as intents. The topic is looked up only if the meaning depends on it."""
    text, language = turn.own_text, turn.locale.language
    situation = replace(await situation_of(turn, text), jots=not turn.settings.has_model)
    if not turn.topic and not (understanding := read(text, language, situation)).depends_on_focus:
        return understanding
    topic = await topic_of(turn)
    task = topic.todos[0].task if topic.todos else ""
    return read(text, language, replace(situation, focus=topic.focus, task=task))


def read_words(turn: Turn, text: str, focus: Focus = Focus.NONE) -> Understanding:
    """Reads any text as intents, without consulting the store."""
    return read(text, turn.locale.language, Situation(turn.said_at, turn.preferences.day_first, focus))


async def situation_of(turn: Turn, text: str) -> Situation:
    """What `phrases.read` needs to know for this text: the time, the date order, and which names are in use.

    Those are members' usernames, and lists, sections and tags of several words.
    """
    everyone = await members(turn.changes, turn.settings) if "@" in text else []
    possible = long_marks(text[:MAX_MESSAGE_LENGTH])
    in_use = await together(*(_is_in_use(turn, each) for each in possible))
    return Situation(
        turn.said_at,
        turn.preferences.day_first,
        usernames=frozenset(member.username.lower() for member in everyone),
        long_marks=frozenset(each for each, fits in zip(possible, in_use, strict=True) if fits),
    )


async def _is_in_use(turn: Turn, words: str) -> bool:
    mark = long_mark(words)
    if mark.tags:
        return await is_known(turn.changes, TodoFilter(tag=mark.tags[0]))
    if mark.section and " " in mark.section:
        home = await list_called(turn.changes, mark.list_name or "")
        return bool(home and home.section_called(mark.section))
    # In "#Work list the costs", "list" belongs to the task, though "Work list" is a way to say "Work".
    if not mark.list_name or same_name(mark.list_name, mark.list_name.rpartition(" ")[0]):
        return False
    return bool(await list_called(turn.changes, mark.list_name))
