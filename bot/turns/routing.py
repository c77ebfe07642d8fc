"""Which feature gets an event."""

import difflib

from actions.errors import Refused
from actions.undo import is_double_tap
from bot.cards import failures
from bot.cards.approvals import ANSWERED
from bot.turns.routes import Routes, Stage
from bot.turns.turn import Turn

routes = Routes()

LONGEST_TOAST = 200  # Telegram's limit


async def route(turn: Turn) -> None:
    """Hand the event to its feature. A refusal takes back whatever was staged, and is shown to the person."""
    try:
        with turn.changes.trial():
            await _hand_on(turn)
    except Refused as refusal:
        if turn.event.kind == "message":
            await turn.take_prompt()  # a question gets one answer, also one that is refused
        if turn.event.kind == "tap" and len(str(refusal)) <= LONGEST_TOAST:
            turn.toast = str(refusal)
        else:
            turn.say(str(refusal))


async def _hand_on(turn: Turn) -> None:
    event, known = turn.event, turn.app.routes
    if event.kind == "tap":
        name, _, argument = event.text.partition(":")
        if await is_double_tap(turn):
            turn.toast = ANSWERED()  # and the card keeps the first tap's receipt
        elif name in known.buttons:
            await known.buttons[name](turn, argument)
        else:
            turn.toast = failures.STALE_BUTTON()
    elif command := event.command:
        name, argument = command
        if name in known.commands:
            await known.commands[name].handle(turn, argument)
        else:
            turn.say(failures.unknown_command(difflib.get_close_matches(name, known.commands, 1)))
    elif event.kind == "message":
        await offer_to_readers(turn)
    elif event.kind in known.events:
        await known.events[event.kind](turn)


async def offer_to_readers(turn: Turn, start: Stage = Stage.IMPORT) -> None:
    """Offers the message to each reader from the stage `start` on, until one handles it."""
    for stage, read in turn.app.routes.readers:
        if stage >= start and await read(turn):
            return
    turn.say(failures.unsupported(turn.event))


@routes.reader(Stage.ANSWER)
async def answer_prompt(turn: Turn) -> bool:
    """Offers a message to the question that waits for it. If it is no answer, the question is dropped."""
    prompt = None if turn.event.forward else await turn.take_prompt()
    return prompt is not None and await turn.app.routes.answers[prompt.name](turn, prompt.data)
