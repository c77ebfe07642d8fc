"""Plain wordings that change many to-dos, or a list, with no model."""

import re

from actions.commit import undoable_edits
from actions.errors import Refused
from actions.household.list_changes import change_whole_list
from actions.todos.filters import is_known
from actions.todos.list_names import list_called, tidy_name
from bot.turns.receipts import confirm
from bot.turns.routes import Routes
from bot.turns.turn import Turn
from phrases.bulk import change_named
from phrases.fields import read_deadline
from phrases.filters import read_filter
from phrases.intents import BulkVerb, ChangeMany
from wording.catalogue import _

routes = Routes()

_OF_A_LIST = ("rename", "merge", "archive list", "restore")


@routes.intent(ChangeMany)
async def change_many(turn: Turn, order: ChangeMany) -> bool:
    """Changes many to-dos or a whole list, if the message uses only names that exist.

    Anything else, such as "everything in Errands but the milk", is left to the model.
    """
    return await _is_about_something(turn, order) and await _carry_out(turn, order)


async def _is_about_something(turn: Turn, order: ChangeMany) -> bool:
    if order.verb in _OF_A_LIST:
        return bool(await list_called(turn.changes, order.which.removeprefix("#")))
    return await is_known(turn.changes, await read_filter(turn.changes, order.which))


async def _carry_out(turn: Turn, order: ChangeMany) -> bool:
    name, note = order.which.removeprefix("#"), None
    if order.verb == "merge":
        await change_whole_list(turn, name, "merge", order.to.removeprefix("#"))
    elif order.verb == "archive list":
        await change_whole_list(turn, name, "archive")
    elif verb := await _kind_of_move(turn, order.to) if order.verb == "move" else order.verb:
        if verb == "date" and not read_deadline(turn, order.to).is_a_time:
            return False
        outcome = await change_named(turn, order.which, verb, tidy_name(order.to) if verb == "list" else order.to)
        note = outcome.note if outcome else None
    else:
        return False
    if undoable_edits(turn):
        await confirm(turn)
    else:
        turn.say(_("Nothing changed: they are like that already."))
    if note:
        turn.say(note)
    return True


async def _kind_of_move(turn: Turn, to: str) -> BulkVerb | None:
    if re.fullmatch(r"(?i)#.+|.+ list|.+ / .+", to):
        return "list"
    is_list, is_time = await list_called(turn.changes, to), read_deadline(turn, to).is_a_time
    if is_list and is_time:
        raise Refused(_("“{name}” is a time and one of your lists. Say “#{name}”, or “reschedule”.", name=to))
    return "list" if is_list else "date" if is_time else None
