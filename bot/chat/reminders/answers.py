"""Handles typed answers that finish, snooze, skip, pause or resume a to-do.

Examples: "took it", "in 10", "milk and eggs done", "skip Friday's pickup".
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from actions import listings
from actions.day.ticks import tick_off
from actions.errors import Refused
from actions.todos.occurrences.answers import Verb
from actions.todos.occurrences.lifecycle import SNOOZE
from actions.todos.occurrences.named import tick_occurrence
from actions.todos.postponing import move_occurrence, to_moment
from actions.todos.subtasks import as_it_stands
from bot.cards import reminders as cards
from bot.cards import unchanged
from bot.cards.buttons import button
from bot.chat.reminders.alert_answers import alert_meant, answer_alert
from bot.chat.reminders.deliver import ring_card, ring_stamp
from bot.chat.reminders.replies import Which, answer, carry_out
from bot.chat.reminders.ring_buttons import still_ringing, tick_overtaken
from bot.chat.todos.which_one import ask_which, named_occurrence, skip_named
from bot.turns.reading import act_on
from bot.turns.receipts import confirm
from bot.turns.routes import Routes
from bot.turns.targets import MAX_CANDIDATES, Found, Lookup, Meant, find, just_rang, narrow_to_hour, topic_of
from bot.turns.turn import Turn
from phrases import Focus
from phrases.fields import read_deadline, read_until
from phrases.intents import ChangeSeries, Done, Move, Snooze
from phrases.targets import Fit, fit_of_deed
from store.kinds.todos import Todo
from store.queues import outbox
from when import InThePast
from wording.times import show_time
from wording.unreadable import show_unreadable

routes = Routes()

Answer = Done | Snooze | ChangeSeries


def _verb(intent: Answer) -> Verb:
    return intent.action if isinstance(intent, ChangeSeries) else "done" if isinstance(intent, Done) else "snooze"


@routes.intent(Done, Snooze, ChangeSeries)
async def take_answer(turn: Turn, intent: Answer) -> bool:
    """Finds the to-dos that a typed answer is about, and applies it.

    Where several fit, buttons ask which, even if there is a model, which could not know either.
    """
    done = intent if isinstance(intent, Done) else Done()
    if intent.target.is_named or (turn.topic and turn.topic.is_chosen):
        is_tick = isinstance(intent, Done)
        lookup = Lookup(done.list_name, done.deed, in_full=is_tick or bool(intent.target.errand_verb), is_tick=is_tick)
        found = await find(turn, intent.target, lookup)
        if done.which == "past" and not found.is_sure:
            found = await _whenever(turn, done) or found
    elif not done.deed and _verb(intent) != "resume" and (alert := await alert_meant(turn)):
        answer_alert(turn, alert, _ends(turn, intent) if isinstance(intent, Snooze) else None)
        return True
    elif ring := (await topic_of(turn)).ring:
        return await _answer_ring(turn, intent, *ring)
    elif await _replies_to_a_roundup(turn):
        raise Refused(cards.TAP_ITS_NUMBER())
    else:
        found = await _unnamed(turn, intent)
    # "Finished", said of a series, is asked about in any case.
    is_asked_anyway = done.which == "ask" and len(found.meant) == 1 and found.todos[0].repeats
    if found.is_sure or is_asked_anyway:
        return await _carry_out(turn, intent, found.meant)
    if found.meant and not (done.deed and turn.settings.has_model):
        ask_which(turn, intent, found.meant)
        return True
    if done.list_name and not turn.settings.has_model:
        raise Refused(unchanged.not_found(intent.target.said, done.list_name))
    return False


async def _whenever(turn: Turn, done: Done) -> Found | None:
    """Finds the to-do by name alone, since "this morning's pills" may be from before the reminder was set.

    None if a ring of the series is waiting, since that ring is for another time.
    """
    found = await find(turn, replace(done.target, when="", when_words=()), Lookup(in_full=True))
    return found if found.is_sure and not any(todo.repeats and todo.unanswered for todo in found.todos) else None


async def _replies_to_a_roundup(turn: Turn) -> bool:
    """Whether the message replies to several rings sent as one, where a bare "done" does not mean the last."""
    quoted = turn.event.reply_to
    return quoted is not None and await outbox.is_roundup(turn.app.store, turn.address.chat, quoted.message_id)


async def _unnamed(turn: Turn, intent: Answer) -> Found:
    """Finds the to-dos meant by an answer that names none: those of the card replied to, or else what has just rung."""
    topic = await topic_of(turn)
    if topic.todos and (turn.event.reply_to or topic.focus is Focus.EDIT):
        todos = list(topic.todos)
    elif _verb(intent) == "resume":
        todos = await listings.PAUSED_REMINDERS.page(turn.changes, MAX_CANDIDATES)
    else:
        todos = await just_rang(turn)
    if isinstance(intent, Done) and intent.deed:
        todos = [todo for todo in todos if _reports(turn, intent, todo)]
    return Found([Meant(todo) for todo in todos], is_sure=len(todos) == 1)


def _reports(turn: Turn, intent: Done, todo: Todo) -> bool:
    """Whether a deed such as "took it" fits this to-do's task."""
    return fit_of_deed(intent.deed, intent.target, todo.task, turn.locale.language, has_rung=True) > Fit.PART


async def _answer_ring(turn: Turn, intent: Answer, todo_id: str, occurrence: str) -> bool:
    stored = await turn.changes.get(Todo, todo_id)
    if isinstance(intent, Done) and intent.deed and not (stored and _reports(turn, intent, stored)):
        return False
    if isinstance(intent, Done) and intent.which != "all" and await tick_overtaken(turn, todo_id, occurrence):
        return True
    times = _ends(turn, intent)
    if times is None:
        return False
    # Pausing and resuming are about the series, so any of its cards will do.
    todo = stored if stored and _verb(intent) in ("pause", "resume") else await still_ringing(turn, todo_id, occurrence)
    if todo and isinstance(intent, Snooze) and len(times) > 1:
        _ask_until_when(turn, todo, times)
    elif todo and isinstance(intent, Done) and intent.which == "all":
        await answer(turn, todo, "done", None, "all")
    elif todo:
        await carry_out(turn, todo, _verb(intent), next(iter(times), None), rang=True)
    return True


def _ends(turn: Turn, intent: Answer) -> list[datetime | timedelta] | None:
    """What the end of a snooze or a pause may mean. None if the words name no single time."""
    if isinstance(intent, Done) or not intent.until:
        return []
    try:
        times = read_until(turn, intent.until.lower(), whole_days=isinstance(intent, ChangeSeries))
    except InThePast as error:
        raise Refused(show_unreadable(error)) from None
    if any(isinstance(each, datetime) and each <= turn.now for each in times[:1]) and turn.event.kind == "tap":
        raise Refused(cards.TIME_PASSED())
    return times or None


def _ask_until_when(turn: Turn, todo: Todo, times: list[datetime | timedelta]) -> None:
    moments = [at for at in times if isinstance(at, datetime)]
    keys = [button(show_time(at, turn.now), "snooze", todo.id, ring_stamp(todo), int(at.timestamp())) for at in moments]
    turn.say(cards.WHICH_TIME(), [keys[:1], keys[1:]], card=ring_card(todo))


async def _carry_out(turn: Turn, intent: Answer, meant: Sequence[Meant]) -> bool:
    verb, todo = _verb(intent), meant[0].todo
    if verb != "resume":
        meant = [await narrow_to_hour(turn, each, is_past=verb == "done") for each in meant]
    if isinstance(intent, ChangeSeries) and verb == "pause" and meant[0].day and not intent.until:
        verb = "skip"  # "pause Friday's swim" is about that one, and the others are to ring
    is_one_occurrence = verb in ("done", "skip") and bool(
        meant[0].day or "@" in meant[0].ref or (meant[0].ref and verb == "done")
    )
    if len(meant) > 1 or is_one_occurrence:
        return verb in ("done", "skip") and await _end_each(turn, meant, skips=verb == "skip")
    if (times := _ends(turn, intent)) is None:
        return False
    if isinstance(intent, Snooze) and meant[0].day and await _put_off_named(turn, intent, meant[0], times):
        return True
    if isinstance(intent, Snooze) and len(times) > 1:
        if not todo.unanswered:
            return await act_on(turn, [Move(intent.until, target=intent.target)])
        _ask_until_when(turn, todo, times)
    elif turn.topic and turn.topic.focus is Focus.EDIT and verb == "skip":
        await carry_out(turn, todo, verb, rang=False)
    else:
        which: Which = intent.which if isinstance(intent, Done) else None
        await answer(turn, todo, verb, next(iter(times), None), which)
    return True


async def _put_off_named(turn: Turn, intent: Snooze, meant: Meant, times: list[datetime | timedelta]) -> bool:
    """Moves an occurrence that is still to come. False for one that has rung, which takes a plain snooze."""
    occurrence = await named_occurrence(turn, meant)
    if not occurrence or occurrence.state != "upcoming":
        return False
    length = times[0] if times else SNOOZE
    to = (
        to_moment(turn, occurrence.due + length) if isinstance(length, timedelta) else read_deadline(turn, intent.until)
    )
    await confirm(turn, [await move_occurrence(turn, meant.todo, occurrence, to)])
    return True


async def _end_each(turn: Turn, meant: Sequence[Meant], *, skips: bool) -> bool:
    """Ticks or skips every one of the meant occurrences, or none, under one Undo."""
    if skips and not all(each.day or "@" in each.ref for each in meant):
        return False
    try:
        with turn.changes.trial():
            for each in meant:
                todo = await as_it_stands(turn, each.todo)
                if todo is None or (todo != each.todo and not todo.is_done_in_parts):
                    continue  # it went along with its parent
                if skips:
                    await skip_named(turn, each, todo)
                elif occurrence := await named_occurrence(turn, each):
                    tick_occurrence(turn, todo, occurrence)
                else:
                    await tick_off(turn, each.ref or todo.id)
    except Refused as refusal:
        turn.show(unchanged.nothing_changed(str(refusal)))
    else:
        await confirm(turn, [each.todo for each in meant])
    return True
