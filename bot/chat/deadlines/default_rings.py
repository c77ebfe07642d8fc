"""Deadlines that have no reminder ring by default, those of one day in one message."""

from actions.errors import Refused
from actions.todos.notices import silence
from bot.cards import failures
from bot.chat.reminders.deliver import ring_deadlines
from bot.turns.receipts import confirm
from bot.turns.routes import Routes
from bot.turns.turn import Turn
from store.kinds.deadline_rings import DeadlineRing
from store.kinds.todos import Todo

routes = Routes()


routes.due(DeadlineRing)(ring_deadlines)


@routes.button("no-ring")
async def tap_no_reminder(turn: Turn, todo_id: str) -> None:
    if not (todo := await turn.changes.get(Todo, todo_id)):
        raise Refused(failures.GONE())
    await confirm(turn, [silence(turn, todo)])
