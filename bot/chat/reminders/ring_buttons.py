"""Taps and reactions on a reminder that rang."""

from datetime import datetime, timedelta
from typing import Any

from actions.language import locale_at, now_at
from actions.todos.occurrences.named import occurrence_at, tick_occurrence
from bot.cards import failures
from bot.cards import reminders as cards
from bot.chat.reminders.deliver import is_current_ring, ring_card
from bot.chat.reminders.replies import carry_out
from bot.turns.reading import act_on, read_words
from bot.turns.receipts import confirm
from bot.turns.routes import Routes
from bot.turns.targets import RANG, topic_of
from bot.turns.topic import Topic
from bot.turns.turn import Turn
from phrases import Focus
from phrases.intents import Done
from store.changes import Edit
from store.kinds.todos import Todo
from store.people import access_at
from store.record import TERMINAL
from wording.catalogue import speaking

routes = Routes()

JUST_DONE = timedelta(minutes=1)
MAX_CLOSED_AT_ONCE = 60  # the latest. Each edit takes a second of the chat's rate, and older buttons still answer truly


async def still_ringing(turn: Turn, todo_id: str, occurrence: str) -> Todo | None:
    """The to-do, if that occurrence can still be answered. Otherwise the user is told why not."""
    todo = await turn.changes.get(Todo, todo_id)
    if todo and todo.is_open and is_current_ring(todo, occurrence):
        return todo
    if todo is None:
        turn.show(failures.GONE())
    elif turn.event.kind == "tap" and todo.done_at and turn.now - todo.done_at < JUST_DONE:
        turn.toast = cards.ANSWERED()  # the card now has an Undo button, which must stay
    else:
        turn.show(cards.passed(todo, turn.now) if todo.is_open else cards.outcome(todo, todo, turn.now))
    return None


async def tick_overtaken(turn: Turn, todo_id: str, stamp: str) -> bool:
    """Ticks an old card's own occurrence, if a later ring has overtaken that card. Returns whether Done is handled."""
    todo = await turn.changes.get(Todo, todo_id)
    if not (todo and stamp.isdecimal() and int(stamp)) or (todo.is_open and is_current_ring(todo, stamp)):
        return False
    occurrence = await occurrence_at(turn, todo, int(stamp))
    if not occurrence or occurrence.state not in ("missed", "done"):
        return False
    if occurrence.state == "done":
        turn.toast = cards.ANSWERED()  # the card may now have an Undo button, which must stay
        return turn.event.kind == "tap"  # a typed answer shows no toast
    await confirm(turn, [tick_occurrence(turn, todo, occurrence)])
    return True


@routes.button("done")
async def tap_done(turn: Turn, argument: str) -> None:
    todo_id, _, occurrence = argument.partition(":")
    if await tick_overtaken(turn, todo_id, occurrence):
        return
    if todo := await still_ringing(turn, todo_id, occurrence):
        await carry_out(turn, todo, "done", rang=True)


@routes.button("snooze")
async def tap_snooze(turn: Turn, argument: str) -> None:
    todo_id, occurrence, choice = argument.split(":")
    if not (todo := await still_ringing(turn, todo_id, occurrence)):
        return
    if choice == "ask":
        await turn.expect("snooze", {"id": todo_id, "occurrence": occurrence})
        turn.say(cards.ASK_TIME(), reply_to=turn.event.message_id, about=(todo_id, RANG + occurrence))
    elif not choice.isdecimal():
        await carry_out(turn, todo, "snooze", timedelta(hours=1) if choice == "hour" else None, rang=True)
    elif int(choice) > turn.now.timestamp():
        await carry_out(turn, todo, "snooze", datetime.fromtimestamp(int(choice), turn.zone), rang=True)
    else:
        turn.toast = cards.TIME_PASSED()
        turn.show(cards.ringing(todo, turn.now), cards.ring_buttons(todo, int(occurrence), turn.now))


@routes.answer("snooze")
async def take_typed_time(turn: Turn, data: dict[str, Any]) -> bool:
    """Makes the message after a snooze's question count as a reply to the ring, unless it replies to another card."""
    if not turn.event.reply_to:
        todos = await turn.changes.get_many(Todo, [data["id"]])
        turn.topic = Topic(Focus.RING, tuple(todos), (data["id"], data["occurrence"]))
    return False


@routes.event("reaction")
async def take_reaction(turn: Turn) -> None:
    """Takes a 👍 on a ring as Done. Any other reaction, or one on another card, asks for nothing."""
    if turn.event.reply_to and (await topic_of(turn)).ring:
        intent = read_words(turn, turn.event.text, Focus.RING).intent
        await act_on(turn, [intent] if isinstance(intent, Done) else [])


@routes.changed(Todo)
async def close_cards(turn: Turn, edits: list[Edit[Todo]]) -> None:
    """Replaces a ring's buttons with the outcome, once the reminder has been answered some other way."""
    if turn.event.kind == "due" or (turn.event.kind == "tap" and turn.event.text.startswith(("done:", "snooze:"))):
        return
    moved = {edit.after.id for edit in edits if edit.after and not edit.before}
    answered = [
        (before, edit.after)
        for edit in edits
        if (before := edit.before) and before.id not in moved and _is_answered(before, edit.after)
    ]
    for before, after in sorted(answered, key=lambda each: each[0].rang_at or turn.now)[-MAX_CLOSED_AT_ONCE:]:
        chat = turn.address.chat if before.address.chat == TERMINAL else before.address.chat
        reader = before.address.but(chat=chat)
        if chat > 0 and chat != turn.address.chat and not await access_at(turn.app.store, turn.settings, reader):
            continue  # it rang for a member who has since been removed
        with speaking(await locale_at(turn, reader)):
            text = cards.outcome(before, after, await now_at(turn, reader))
        turn.say(text, mode="edit", card=ring_card(before), chat=chat, unprompted=True)


def _is_answered(before: Todo, after: Todo | None) -> bool:
    """Whether a change settles a ring that was waiting."""
    if not (before.unanswered and before.is_open):
        return False
    snoozed = after and after.snoozed_until and after.snoozed_until != before.snoozed_until
    return bool(not after or not after.is_open or not after.unanswered or after.paused > before.paused or snoozed)
