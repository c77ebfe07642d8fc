"""Adding, moving and removing one of a to-do's reminders. The others stay as they are."""

from actions.context import ActionContext
from actions.errors import Refused
from actions.todos.notices import give_notice
from actions.todos.occurrences.answers import refuse_unless_open
from actions.todos.occurrences.deadlines import armed
from actions.todos.occurrences.lifecycle import resumed
from actions.todos.operations import change_todo
from actions.todos.save import save_draft, save_todo
from actions.todos.times.drafts import Draft, add_readings
from actions.todos.times.reminder_changes import change_reminders
from store.kinds.alarms import MAX_ALARMS, Alarm
from store.kinds.todos import Todo
from when import Unreadable
from when.causes import Cause
from when.changes import TimeChange
from when.notices import AdvanceNotice
from wording.catalogue import _
from wording.unreadable import show_unreadable


def reminders_of(todo: Todo) -> list[Alarm]:
    """One alarm for each reminder. An occurrence that was moved out of a repeat is no reminder of its own."""
    return [alarm for alarm in todo.alarms if not alarm.instead_of]


def _split(todo: Todo, reminder: int) -> tuple[list[Alarm], list[Alarm]]:
    """The to-do's alarms in two lists: those of that reminder, and the rest."""
    if not any(alarm.id == reminder for alarm in reminders_of(todo)):
        raise Refused(_("That reminder has rung or changed since, so I left it as it is."))
    return [each for each in todo.alarms if each.id == reminder], [each for each in todo.alarms if each.id != reminder]


async def add_reminder(context: ActionContext, todo: Todo, when: TimeChange | AdvanceNotice) -> Todo | Draft:
    """Adds a reminder. Returns the to-do as stored, or a draft with the question to ask first."""
    refuse_unless_open(todo)
    if len(todo.alarms) >= MAX_ALARMS:
        raise Refused(_("A to-do can have at most {limit} reminders.", limit=MAX_ALARMS))
    if isinstance(when, AdvanceNotice):
        return await give_notice(context, todo, when)
    if not when.readings:
        raise Refused(show_unreadable(when.problem or Unreadable(Cause.NEEDS_A_TIME, when.phrase)))
    todo = resumed(todo, context.now)
    todo = todo if todo.whose_turn or todo.alarms else todo.but(address=context.address)
    draft = add_readings(Draft(todo=todo), "remind", when.readings, context.said_at, when.phrase)
    return draft if draft.open else await save_draft(context, draft)


async def move_reminder(
    context: ActionContext, todo: Todo, reminder: int, to: TimeChange | AdvanceNotice
) -> Todo | Draft:
    """Moves one of a to-do's reminders.

    It changes what `to` names and keeps the rest, as for a to-do with only this reminder.
    """
    refuse_unless_open(todo)
    own, others = _split(todo, reminder)
    if isinstance(to, AdvanceNotice):
        if not (todo.deadline and len(to.leads) == 1):
            raise Refused(_("“{task}” has no date to count back from. Tell me when it is due.", task=todo.task))
        notice = own[0].but(lead=to.leads[0], hour=dict(to.hours).get(to.leads[0]), unanswered=None, instead_of=None)
        notice = armed(todo, notice.but(fixed_zone=todo.is_of_an_event), context.now)
        if not notice.next_at:
            raise Refused(_("That time has passed. Pick another."))
        return await save_todo(context, todo.but(alarms=sorted([*others, notice], key=lambda alarm: alarm.id)))
    snooze = todo.snoozed_until if any(each.unanswered for each in others) else None
    alone = todo.but(alarms=own, snoozed_until=None if snooze else todo.snoozed_until)
    draft = change_reminders(context, Draft(todo=alone), to)

    def rejoined(alarms: tuple[Alarm, ...]) -> tuple[Alarm, ...]:
        return tuple(sorted([*others, *alarms], key=lambda alarm: alarm.id))

    draft = draft.but(
        todo=draft.todo.but(alarms=rejoined(draft.todo.alarms), snoozed_until=snooze or draft.todo.snoozed_until),
        open=[each.but(outcomes=tuple(map(rejoined, each.outcomes))) for each in draft.open],
    )
    return draft if draft.open else await save_draft(context, draft)


async def remove_reminder(context: ActionContext, todo: Todo, reminder: int) -> Todo | Draft:
    own, others = _split(todo, reminder)
    if not others:
        return await change_todo(context, todo, remind=None)
    is_ringing = any(each.unanswered for each in own)
    return await save_todo(context, todo.but(alarms=others, snoozed_until=None if is_ringing else todo.snoozed_until))
