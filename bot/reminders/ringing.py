"""A reminder rings, and is finished or snoozed. No model is involved."""

from datetime import timedelta

from agents.memory.ringing import completed, rung, snoozed
from bot.cards import general
from bot.cards import reminders as cards
from bot.cards.buttons import button
from bot.memory.receipts import write_receipt
from bot.turns.routes import Routes
from bot.turns.turn import Turn
from store import journal
from store.kinds.todos import Todo
from store.queues.messages import Late

routes = Routes()

LATE_AFTER = timedelta(seconds=2)
SNOOZE = timedelta(minutes=10)


@routes.due(Todo)
async def ring(turn: Turn, todo: Todo) -> None:
    due = todo.next_reminder or turn.now
    turn.changes.put(rung(todo, turn.now))
    turn.say(
        cards.ringing(todo, turn.now),
        [[button("✅ Done", "done", todo.id), button("💤 Snooze 10 min", "snooze", todo.id)]],
        card=f"ring:{todo.id}",
        about=(todo.id,),
        late=Late(after=due + LATE_AFTER, html=cards.late(due, turn.now)),
        journal=journal.key_of(todo),
        unprompted=True,
    )
    turn.remember(f"[Reminder rang: {todo.task}]", [todo.id], outside=todo.origin.outside)


@routes.button("done")
async def finish(turn: Turn, todo_id: str) -> None:
    todo = await turn.changes.get(Todo, todo_id)
    if todo is None:
        return turn.show(general.GONE)
    if todo.is_open:
        turn.changes.put(completed(todo, turn.now))
    receipt = write_receipt(turn)
    return turn.show(
        receipt.text if receipt else cards.closed(todo), [[receipt.undo]] if receipt else (), card=f"ring:{todo.id}"
    )


@routes.button("snooze")
async def snooze(turn: Turn, todo_id: str) -> None:
    todo = await turn.changes.get(Todo, todo_id)
    if todo is None or not todo.is_open:
        return turn.show(cards.closed(todo) if todo else general.GONE)
    until = turn.app.now() + SNOOZE
    turn.changes.put(snoozed(todo, until))
    receipt = write_receipt(turn)
    return turn.show(cards.snoozed(todo, until, turn.now), [[receipt.undo]] if receipt else (), card=f"ring:{todo.id}")
