"""Changing a to-do in plain words: "move the dentist to Friday", "rename it to…", or whatever follows Edit."""

import re
from dataclasses import replace
from datetime import timedelta
from typing import cast

from actions.errors import Refused
from actions.todos.list_names import list_called, same_name
from actions.todos.occurrences.answers import answer_reminder
from actions.todos.operations import TodoChange, change_todo, delete_todo
from actions.todos.postponing import move_occurrence
from actions.todos.subtasks import as_it_stands
from actions.todos.times.reminder_changes import NewReminders
from bot.cards import memory
from bot.cards import unchanged as cards
from bot.cards.todos import LEFT_AS_IT_IS
from bot.chat.todos.event_changes import change_event
from bot.chat.todos.time_questions import answer_about_time, open_time_question, report_outcome, times_offered
from bot.chat.todos.which_one import ask_which, named_occurrence, skip_named
from bot.turns.receipts import confirm
from bot.turns.routes import Routes
from bot.turns.saving import save_buttons
from bot.turns.targets import Found, Lookup, Meant, find, topic_of
from bot.turns.turn import Turn
from memory_schemas import MAX_LINE
from phrases import Focus
from phrases.fields import read_deadline, read_reminders
from phrases.intents import Change, Clear, Delete, Leave, Move, Set
from phrases.targets import Fit, fit, may_name_another_record, only_prepares_for
from phrases.times import in_the_same_unit
from store.kinds.todos import Todo
from when import read_duration
from when.changes import read_change
from wording.catalogue import _

routes = Routes()

_CLEARED: dict[str, TodoChange] = {
    "times": {"deadline": None, "remind": None},
    "list": {"list_name": None},
    "tags": {"tags": ()},
    "nag": {"nag_every": None, "escalate": False},
    "escalate": {"escalate": False},
}


@routes.intent(Leave)
async def leave(turn: Turn, _intent: Leave) -> bool:
    is_editing = (await topic_of(turn)).focus is Focus.EDIT
    turn.show(LEFT_AS_IT_IS() if is_editing else _("Nothing was taken back. /undo takes back your last change."))
    return True


@routes.intent(Move, Set, Clear, Delete)
async def change(turn: Turn, intent: Change) -> bool:
    """Moves, edits or deletes the to-do that clearly fits. A doubt is the model's to settle, or else the person's."""
    found = await _find(turn, intent)
    if found.is_sure and isinstance(intent, Delete):
        await _delete(turn, intent, found)
    elif found.is_sure and len(found.meant) == 1 and not isinstance(intent, Delete):
        return await _change(turn, intent, found.meant[0])
    elif turn.settings.has_model or not found.meant:
        if isinstance(intent, Delete) and intent.list_name and not turn.settings.has_model:
            raise Refused(cards.not_found(intent.target.said, intent.list_name))
        is_for_code = not turn.settings.has_model and intent.target.words
        return bool(is_for_code and isinstance(intent, Move | Delete) and await change_event(turn, intent))
    else:
        ask_which(turn, intent, found.meant, save_buttons(turn) if intent.target.errand_verb else ())
    return True


async def _find(turn: Turn, intent: Change) -> Found:
    target = intent.target
    if isinstance(intent, Move | Delete) and intent.was and not target.when:
        target = replace(target, when=intent.was)
    list_name = intent.list_name if isinstance(intent, Delete) else ""
    found = await find(turn, target, Lookup(list_name))
    if target != intent.target and not intent.target.is_named:  # "not Monday, Tuesday" is about the one just shown
        shown = (await topic_of(turn)).todos
        if len(shown) == 1 and (that := [each for each in found.meant if each.todo.id == shown[0].id]):
            return Found(that, is_sure=True)
        if len(shown) == 1 and await _is_being_asked_about(turn, shown[0], target.when):
            return Found([Meant(shown[0])], is_sure=True)
    is_chosen = list_name or (turn.topic and turn.topic.is_chosen)
    if isinstance(intent, Delete) and not is_chosen and may_name_another_record(target, turn.locale.language):
        return replace(found, is_sure=False)
    is_news = isinstance(intent, Move | Delete) and intent.is_news and target.words and not is_chosen
    if is_news and any(_may_only_mention(turn, intent, todo) for todo in found.todos):
        return replace(found, is_sure=False)
    return found


def _may_only_mention(turn: Turn, news: Change, todo: Todo) -> bool:
    """Whether the to-do may outlast news of the thing: "wash the football kit" after "football is cancelled"."""
    says_more = fit(news.target, todo.task, turn.locale.language) is Fit.PART
    return only_prepares_for(news.target, todo.task) or (says_more and isinstance(news, Delete))


async def _is_being_asked_about(turn: Turn, todo: Todo, when: str) -> bool:
    """Whether an open question offers the to-do a time on the day that `when` names."""
    question = await open_time_question(turn, todo)
    offered = {each.schedule.first.date() for each in (times_offered(question) if question else ())}
    return any(each.schedule.first.date() in offered for each in read_deadline(turn, when).readings)


async def _delete(turn: Turn, intent: Delete, found: Found) -> None:
    """Deletes what was named, and no more.

    "Cancel tomorrow's pickup" and "swimming is cancelled" end no series, and "cancel the reminder" takes no deadline
    or note with it.
    """
    is_a_ring = not intent.target.is_named and (await topic_of(turn)).focus is Focus.RING
    for meant in found.meant:
        if not (todo := await as_it_stands(turn, meant.todo)):
            continue  # it went along with its parent
        has_more = todo.notes or todo.list_name or (todo.deadline and not todo.deadline_series)
        if await skip_named(turn, meant, todo):
            continue
        if (is_a_ring or intent.is_news) and todo.repeats and not intent.for_good:
            answer_reminder(turn, todo, "skip", rang=is_a_ring or None)
        elif intent.target.is_reminder and (todo.alarms or todo.rings_by_default) and has_more:
            await change_todo(turn, todo, remind=None)
        else:
            delete_todo(turn, todo)
    await confirm(turn, found.todos)


async def _change(turn: Turn, intent: Move | Set | Clear, meant: Meant) -> bool:
    todo = meant.todo
    if isinstance(intent, Move):
        if (
            intent.to.isdecimal()
            and not (todo.alarms or todo.deadline)
            and (await topic_of(turn)).focus is not Focus.EDIT
        ):
            return False  # of "eggs", "make it 6" is no hour
        if intent.to.isdecimal() and todo.next_reminder and not todo.repeats:
            from_now = in_the_same_unit(intent.to, todo.origin.quote, todo.next_reminder - todo.origin.at)
            intent = replace(intent, to=from_now or intent.to)
        to = read_deadline(turn, intent.to)
        is_half_a_time = (to.is_day or to.is_time_of_day) and not intent.field
        if is_half_a_time and (question := await open_time_question(turn, todo)):
            return await answer_about_time(turn, question, intent.to)  # which holds the other half
        is_one_time = not (to.repeats or to.is_ending or to.amends_repeat or to.reach in ("all", "once"))
        if is_one_time and (occurrence := await named_occurrence(turn, meant)):
            await confirm(turn, [await move_occurrence(turn, todo, occurrence, to)])
            return True
    elif isinstance(intent, Clear) and intent.field == "remind" and await skip_named(turn, meant, todo):
        await confirm(turn, [todo])
        return True
    fields = _fields(turn, intent, todo)
    if isinstance(intent, Set) and intent.field == "list" and same_name(intent.value, todo.list_name):
        namesake = await list_called(turn.changes, intent.value)  # from "my gifts" to "our gifts", or back
        fields = {"list_id": namesake.id} if namesake else fields
    await report_outcome(turn, await change_todo(turn, todo, **fields))
    return True


def _fields(turn: Turn, intent: Move | Set | Clear, todo: Todo) -> TodoChange:
    if isinstance(intent, Move):
        times, length = _times(turn, intent, todo), read_change(intent.to, turn.said_at).length
        if length:
            times["time_to_complete"] = max(1, length // timedelta(minutes=1))
        return times
    if isinstance(intent, Clear):
        return _CLEARED.get(intent.field) or cast(TodoChange, {intent.field: None})
    if len(value := intent.value) > MAX_LINE:
        raise Refused(memory.too_long())
    match intent.field:
        case "note":
            return {"notes": "\n".join(filter(None, [todo.notes, value]))}
        case "list":
            return {"list_name": value}
        case "tags":
            return {"tags": [*todo.tags, *re.split(r" ?, ?| (?=@)", value)]}
        case "untag":
            return {"tags": [tag for tag in todo.tags if tag.casefold() != value.casefold()]}
        case "length":
            return {"time_to_complete": (read_duration(value) or timedelta()) // timedelta(minutes=1)}
        case "nag":
            return {"nag_every": read_duration(value)}
        case "escalate":
            return {"escalate": True}
        case field:
            return cast(TodoChange, {field: value})


def _times(turn: Turn, intent: Move, todo: Todo) -> TodoChange:
    """The change that a move makes, to the deadline or to the reminders.

    A time that is not said to be for either moves the deadline if every reminder counts back from that.
    """
    remind = read_reminders(turn, intent.to, todo, has_deadline=todo.deadline is not None)
    deadline = read_deadline(turn, intent.to)
    # An event's reminders count back from it too, though a repeating one has no deadline.
    hangs_on_deadline = bool(todo.deadline or todo.alarms) and all(alarm.lead is not None for alarm in todo.alarms)
    hangs_on_deadline |= bool(todo.is_of_an_event and deadline.parts and deadline.parts.names_day)
    is_lead = isinstance(remind, NewReminders) and not read_change(intent.to, turn.said_at).shift
    field = intent.field or ("remind" if intent.target.is_reminder and todo.alarms else None)
    if field == "deadline" or (field is None and hangs_on_deadline and not is_lead):
        return {"deadline": deadline}
    return {"remind": remind}
