"""Adding a reminder some time before the deadline of a stored to-do."""

from actions.errors import Refused
from actions.todos.notices import give_notice, ring_before_deadline
from bot.cards import failures
from bot.chat.todos.time_questions import report_outcome
from bot.turns.receipts import receipt_of, remember_shown
from bot.turns.routes import Routes
from bot.turns.targets import one_todo_for
from bot.turns.turn import Turn
from phrases import Situation
from phrases.quick_add.items import GiveNotice
from phrases.targets import read_target
from store.kinds.todos import Todo

routes = Routes()


@routes.intent(GiveNotice)
async def take_request(turn: Turn, request: GiveNotice) -> bool:
    target = read_target(request.target or "", turn.locale.language, Situation(turn.said_at))
    if not (todo := await one_todo_for(turn, target)):
        return not turn.settings.has_model
    await report_outcome(turn, await give_notice(turn, todo, request.notice, instead=request.instead))
    return True


@routes.button("ring-on-the-day")
async def ring_on_the_day(turn: Turn, todo_id: str) -> None:
    """Gives a reminder to a to-do whose deadline would otherwise pass in silence."""
    if not (todo := await turn.changes.get(Todo, todo_id)):
        raise Refused(failures.GONE())
    ring_before_deadline(turn, todo)
    if receipt := await receipt_of(turn):  # a message of its own: the tapped card may hold other offers
        receipt.send(turn.say)
        remember_shown(turn, receipt.text, receipt.about, [edit.record for edit in turn.changes.edits()])
