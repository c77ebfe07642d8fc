"""Asking which time was meant. A new to-do is saved first, and the answer completes it."""

from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from actions import listings
from actions.errors import Refused
from actions.todos.operations import delete_todo
from actions.todos.save import save_draft
from actions.todos.stranded_reminders import bring_along
from actions.todos.times.deadline_changes import change_deadline
from actions.todos.times.drafts import Draft, OpenTime, settle
from actions.todos.times.reminder_changes import change_reminders
from bot.cards import failures
from bot.cards import times as cards
from bot.cards import todos as todo_cards
from bot.cards.buttons import button, lines
from bot.turns.questions import MAX_OPEN, about_todo, close_question, open_question, question_card
from bot.turns.receipts import confirm, receipt_of, remember_shown
from bot.turns.routes import Routes
from bot.turns.turn import Turn
from phrases.choices import corrects_only_the_hour, reading_chosen_by, with_the_hour_of
from phrases.fields import read_deadline, read_new_reminders, read_reminders
from phrases.times import time_phrase
from store.kinds.conversation import Offer
from store.kinds.todos import Todo
from when import Reading
from when.causes import Cause
from when.courses import with_times

routes = Routes()


async def report_outcome(turn: Turn, outcome: Todo | Draft) -> None:
    """Shows a change's receipt, or asks the question about its time that has to be answered first."""
    if isinstance(outcome, Draft):
        await ask_about_time(turn, outcome, in_place=True)
    else:
        await confirm(turn, [outcome])


async def _save_or_ask(turn: Turn, draft: Draft, asked: dict[str, Any]) -> None:
    if draft.open:
        await ask_about_time(turn, draft, in_place=True, is_new=bool(asked.get("new")))
    elif asked.get("new") and draft.todo == await turn.changes.get(Todo, draft.todo.id):
        show_kept(turn, draft.todo)
    else:
        await confirm(turn, [await save_draft(turn, draft)])


async def ask_about_time(
    turn: Turn, draft: Draft, *, in_place: bool = False, saves_first: bool = False, is_new: bool = False
) -> None:
    """Asks about a draft's first open time, with a button for each reading.

    With `saves_first`, a new to-do is stored without that time, so that no answer is needed to keep it.
    """
    stored = await turn.changes.get(Todo, draft.todo.id)
    if saves_first and not stored and await _needs_saving(turn, draft.todo):
        stored, is_new = await save_draft(turn, draft, merges=False), True
        draft = draft.but(todo=stored, subtasks=())
    data = {"draft": draft.model_dump(mode="json"), "stored": stored and stored.model_dump(mode="json"), "new": is_new}
    offer = open_question(turn, data, about_todo(stored or draft.todo))
    labels = cards.labels(draft.open[0].readings, turn.now)
    choices = [button(label, "time", offer, number) for number, label in enumerate(labels)]
    others = [] if choices or (stored and not is_new) else [button(cards.WITHOUT_A_TIME(), "time", offer, "none")]
    text = cards.question(draft, turn.now, is_new=is_new)
    rows = [choices, [*others, button(cards.CANCEL(), "time", offer, "drop")]]
    # A receipt or another question may have taken the tapped card's place already.
    (turn.show if in_place else turn.say)(text, rows, card=question_card(offer))
    remember_shown(turn, text, [stored.id] if stored else [], [stored] if stored else [])
    await turn.expect("time", {"offer": offer})


async def _needs_saving(turn: Turn, todo: Todo) -> bool:
    """Whether a new to-do must be stored before its question is asked.

    It need not be if a stored twin has the same words, since the answer may join that one. A twin with a question of
    its own does not count.
    """
    twins = {about_todo(twin) for twin in await turn.changes.twins(todo)}
    questions = await listings.OPEN_CHOICES.page(turn.changes, MAX_OPEN) if twins else []
    return twins <= {matter for offer in questions if offer.data.get("new") for matter in offer.matters}


def show_kept(turn: Turn, todo: Todo) -> None:
    """Replaces a question with the card of the to-do, which was saved and now stays as it is."""
    turn.show(text := lines(todo_cards.card(todo, turn.now), cards.KEPT()), about=(todo.id,))
    remember_shown(turn, text, [todo.id], [todo])


async def _draft_of(turn: Turn, data: dict[str, Any]) -> Draft | None:
    draft = Draft.model_validate(data["draft"])
    if await turn.changes.get(Todo, draft.todo.id) != (data["stored"] and Todo.model_validate(data["stored"])):
        turn.show(cards.CHANGED_MEANWHILE())
        return None
    return draft


@routes.button("time")
async def choose_time(turn: Turn, argument: str) -> None:
    offer, _, choice = argument.partition(":")
    if not (data := await turn.take_offer(offer)) or not (draft := await _draft_of(turn, data)):
        return
    if choice == "drop":
        if data.get("new"):
            delete_todo(turn, Todo.model_validate(data["stored"]))
        turn.show(cards.DROPPED())
    elif choice == "none":
        await _save_or_ask(turn, draft.but(open=draft.open[1:]), data)
    else:
        await _save_or_ask(turn, settle(draft, draft.open[0].readings[int(choice)], turn.said_at), data)


@routes.answer("time")
async def take_typed_time(turn: Turn, data: dict[str, Any]) -> bool:
    offer = await turn.changes.get(Offer, data["offer"])
    if offer is None or not turn.event.text:
        return False
    return await answer_about_time(turn, offer, turn.event.text)


async def open_time_question(turn: Turn, todo: Todo) -> Offer | None:
    """The unanswered question about which time this to-do has, if this person was asked one."""
    offers = await listings.OPEN_CHOICES.page(turn.changes, MAX_OPEN)
    asked = (each for each in offers if "draft" in each.data and each.user == turn.address.user)
    return next((each for each in asked if about_todo(todo) in each.matters), None)


def times_offered(offer: Offer) -> tuple[Reading, ...]:
    """The readings that a question about a time lets the person choose from."""
    return Draft.model_validate(offer.data["draft"]).open[0].readings


async def answer_about_time(turn: Turn, offer: Offer, answer: str) -> bool:
    """Takes typed words as the answer to a question about a time, and returns whether they are one."""
    asked = Draft.model_validate(offer.data["draft"])
    rest, readings = asked.but(open=asked.open[1:]), asked.open[0].readings
    is_course = bool(asked.open[0].course)  # "8am" names one dose, and picks no set of them
    phrase = time_phrase(answer)
    if not is_course and (reading := reading_chosen_by(answer, readings, turn)):
        answered = settle(asked, reading, turn.said_at)
    elif not is_course and corrects_only_the_hour(readings, phrase, turn):
        on_its_day = settle(asked, readings[0], turn.said_at)
        answered = _with_answer(turn, on_its_day, asked.open[0].but(is_change=True), phrase)
    else:
        answered = _with_answer(turn, rest, asked.open[0], with_the_hour_of(readings, phrase, turn))
    if unread := [question for question in answered.open[len(rest.open) :] if not question.readings]:
        if is_short := is_course and bool(unread[0].problem and unread[0].problem.cause is Cause.DOSES_DIFFER):
            turn.say(cards.one_for_each_dose(asked.open[0]))
            await turn.expect("time", {"offer": offer.id})
        return is_short
    close_question(turn, offer, cards.answered(asked, turn.event.text))
    if await _draft_of(turn, offer.data):
        await _save_or_ask(turn, answered, offer.data)
    return True


def _with_answer(turn: Turn, draft: Draft, question: OpenTime, text: str) -> Draft:
    if question.course:
        course = read_new_reminders(turn, with_times(question.course, text), has_deadline=False)
        kept = [alarm for alarm in draft.todo.alarms if not (question.is_change and alarm.schedule.repeats)]
        return change_reminders(turn, draft, replace(course, kept=tuple(kept), hours=()))
    if question.field == "deadline":
        return change_deadline(turn, draft, read_deadline(turn, text))
    has_deadline = bool(draft.todo.deadline)
    if question.is_change:
        return change_reminders(turn, draft, read_reminders(turn, text, draft.todo, has_deadline=has_deadline))
    added = read_new_reminders(turn, text, has_deadline=has_deadline)
    return change_reminders(turn, draft, replace(added, kept=draft.todo.alarms, hours=()))


@routes.button("bring-along")
async def move_reminder_too(turn: Turn, argument: str) -> None:
    todo_id, *stamps = argument.split(":")
    at, to, deadline = (datetime.fromtimestamp(int(stamp), UTC) for stamp in stamps)
    if not (todo := await turn.changes.get(Todo, todo_id)):
        raise Refused(failures.GONE())
    await bring_along(turn, todo, at, to, deadline)
    if receipt := await receipt_of(turn):  # a message of its own: the tapped card holds the deadline's Undo
        receipt.send(turn.say)
        remember_shown(turn, receipt.text, receipt.about, [edit.record for edit in turn.changes.edits()])
