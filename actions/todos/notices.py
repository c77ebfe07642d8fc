"""Making a deadline ring."""

from actions.calendar.reminders import event_of
from actions.context import ActionContext
from actions.errors import Refused
from actions.todos.occurrences.deadlines import is_silent, with_ring_before_deadline
from actions.todos.operations import change_todo
from actions.todos.times.drafts import Draft
from actions.todos.times.reminder_changes import NewReminders
from actions.todos.times.setting import due_when_it_rings, leads_of
from store.kinds.todos import Todo
from when.notices import AdvanceNotice
from wording.catalogue import _


async def give_notice(
    context: ActionContext, todo: Todo, notice: AdvanceNotice, *, instead: bool = False
) -> Todo | Draft:
    """Makes a to-do ring that long before its deadline or, if it has none, before its reminder."""
    is_event = await event_of(context, todo)
    todo = todo if is_event else due_when_it_rings(todo, context.now)
    if not (todo.deadline or is_event):
        raise Refused(_("“{task}” has no date to count back from. Tell me when it is due.", task=todo.task))
    kept = () if instead else todo.alarms
    hours = {alarm.lead: alarm.hour for alarm in kept if alarm.lead is not None and alarm.hour} | dict(notice.hours)
    new = NewReminders(
        kept=() if is_event else tuple(alarm for alarm in kept if alarm.lead is None),
        leads=tuple(sorted({*notice.leads, *leads_of(todo.but(alarms=kept))}, reverse=True)),
        lead_hours=tuple(hours.items()),
    )
    return await change_todo(context, todo, remind=new)


def ring_before_deadline(context: ActionContext, todo: Todo) -> Todo:
    """Gives a ring to a deadline that would pass without one."""
    if not is_silent(todo.but(silent=True), context.now):
        raise Refused(_("It has changed since, so I left it as it is."))
    todo = todo.but(silent=False, address=todo.address if todo.whose_turn else context.address)
    return context.changes.put(with_ring_before_deadline(todo, context.now))


def unsilence(context: ActionContext, todo: Todo) -> Todo:
    """Lets a to-do's deadline ring by default again."""
    return context.changes.put(todo.but(silent=False))


def silence(context: ActionContext, todo: Todo) -> Todo:
    """Keeps a deadline from ringing by default."""
    if not todo.rings_by_default:
        raise Refused(_("It has changed since, so I left it as it is."))
    return context.changes.put(todo.but(silent=True))
