"""Scheduled jobs: their receipts, the question which time was meant, and starting them when they are due."""

from typing import Any

from actions.errors import Refused
from actions.jobs.routines import advance_routine, delete_routine, save_routine, start_run
from bot.cards import failures, times
from bot.cards import jobs as cards
from bot.cards.buttons import button
from bot.cards.markdown import plain
from bot.turns.questions import question_card
from bot.turns.receipts import confirm
from bot.turns.routes import Routes
from bot.turns.turn import Turn
from phrases.choices import reading_chosen_by
from store.changes import Edit
from store.kinds.jobs import Routine, RoutineQuestion
from store.words import gist
from when import Reading

routes = Routes()
routes.receipt(Routine)(lambda turn, edit: cards.routine_line(edit, turn.now))


@routes.due(Routine)
async def start_when_due(turn: Turn, routine: Routine) -> None:
    if turn.seat.in_group and turn.address.user != routine.address.user:
        # The dispatcher lets the owner stand in for someone who has left. Their prompt must not get the owner's tools.
        delete_routine(turn, routine)
        turn.say(cards.skipped(routine, cards.AUTHOR_LEFT()), unprompted=True)
    else:
        advance_routine(turn, routine)
        await start_now(turn, routine)


async def start_now(turn: Turn, routine: Routine) -> None:
    try:
        await start_run(turn, routine)
    except Refused as refusal:
        turn.say(cards.skipped(routine, str(refusal)), unprompted=turn.event.kind == "due")


@routes.changed(RoutineQuestion)
async def ask_which_time(turn: Turn, edits: list[Edit[RoutineQuestion]]) -> None:
    for question in (edit.after for edit in edits if edit.after):
        labels = times.labels(question.readings, turn.now)
        choices = [button(label, "job-time", question.id, number) for number, label in enumerate(labels)]
        text = cards.time_question(question.errand)
        turn.say(
            text, [choices, [button(times.CANCEL(), "job-time", question.id, "drop")]], card=question_card(question.id)
        )
        turn.remember(f"[Not scheduled yet. {plain(text)} Choices: {'; '.join(labels)}]")
        await turn.expect("job-time", {"question": question.id})


@routes.button("job-time")
async def choose_time(turn: Turn, argument: str) -> None:
    question_id, _, choice = argument.partition(":")
    question = await turn.changes.get(RoutineQuestion, question_id)
    if question is None or question.user != turn.address.user:
        turn.toast = cards.NOT_YOURS() if question else failures.GONE()
        return
    turn.changes.remove(question)
    if choice == "drop":
        turn.show(cards.NOT_SCHEDULED())
    else:
        await _save(turn, question, question.readings[int(choice)])


@routes.answer("job-time")
async def take_typed_time(turn: Turn, data: dict[str, Any]) -> bool:
    """Takes a typed choice among the offered times. Any other message is handled as usual, and the buttons stay."""
    question = await turn.changes.get(RoutineQuestion, data["question"])
    if question is None or not (reading := reading_chosen_by(turn.event.text, question.readings, turn)):
        return False
    turn.changes.remove(question)
    turn.say(cards.time_answered(question.errand, turn.event.text), mode="edit", card=question_card(question.id))
    await _save(turn, question, reading)
    return True


async def _save(turn: Turn, question: RoutineQuestion, reading: Reading) -> None:
    try:
        await confirm(turn, [await save_routine(turn, question.errand, reading)])
    except Refused as refusal:
        turn.show(f"{cards.NOT_SCHEDULED()} {refusal}")


@routes.changed(Routine)
async def close_settled_questions(turn: Turn, edits: list[Edit[Routine]]) -> None:
    """Closes the question about a routine's time once that routine has been scheduled another way."""
    scheduled = {edit.record.fingerprint() for edit in edits if edit.before is None}
    for question in await turn.changes.all(RoutineQuestion) if scheduled else ():
        if gist(question.errand.prompt) in scheduled:
            turn.changes.remove(question)
            turn.say(failures.QUESTION_SETTLED(), mode="edit", card=question_card(question.id))
