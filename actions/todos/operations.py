"""What a person can do to a to-do. Every door comes through here."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Unpack, cast

from actions.calendar.operations import move_event, reword_event
from actions.calendar.phrases import EventMove
from actions.calendar.reminders import event_of, set_reminder
from actions.calendar.sources import dav
from actions.context import ActionContext
from actions.errors import Refused
from actions.todos.list_names import list_with_id
from actions.todos.occurrences.lifecycle import reopened
from actions.todos.save import new_todo, save_draft
from actions.todos.times.change import TimesChange, with_status_and_times
from actions.todos.times.drafts import Draft
from actions.todos.times.reminder_changes import NewReminders
from actions.todos.times.setting import leads_of
from actions.todos.times.unchanged import unchanged_times
from memory_schemas import Priority
from store.kinds.calendar import CalendarEvent
from store.kinds.todos import Todo
from store.kinds.triggers import Trigger
from when.changes import TimeChange
from wording.catalogue import _


class TodoChange(TimesChange, total=False):
    """A change to a to-do. What is absent stays as it is, and None clears a field."""

    task: str
    notes: str | None
    solutions: Sequence[str]
    time_to_complete: int | None
    priority: Priority | None
    list_name: str | None  # the list that answers to it, or a new private one
    list_id: str
    section: str | None
    parent: str | None
    tags: Sequence[str]
    subtasks: Sequence[str]  # to add under it; those that it has stay
    waiting: bool
    trigger: Trigger | None


_PLAIN_FIELDS = TodoChange.__optional_keys__ - {"subtasks", "status", "done", "deadline", "remind"}


async def add_todo(context: ActionContext, task: str, change: TodoChange) -> Todo | Draft:
    """Adds a to-do. Returns it as stored, or a draft with the questions to ask first."""
    return await change_todo(context, await new_todo(context, task), **change)


async def change_todo(context: ActionContext, todo: Todo, /, **change: Unpack[TodoChange]) -> Todo | Draft:
    """Changes a to-do. Returns it as stored, or a draft with the questions to ask first."""
    same = await unchanged_times(context, todo, change)
    change = cast(TodoChange, {name: value for name, value in change.items() if name not in same})
    if change.keys() & {"task", "deadline", "remind"} and (event := await event_of(context, todo)):
        todo, change = await _through_event(context, event, todo, change)
    elif "deadline" in change and todo.is_of_an_event and dav.in_use(context):
        raise Refused(
            _(
                "“{task}” is due when its event in your CalDAV calendar takes place. Ask me to move the event.",
                task=todo.task,
            ),
            advice="Use move_event.",
        )
    was, todo = todo, todo.but(**{name: value for name, value in change.items() if name in _PLAIN_FIELDS})
    if change.get("trigger"):  # it is checked against the places and chats of whoever sets it
        todo = (todo if todo.is_open else reopened(todo, context.now)).but(address=context.address)
    if "list_id" in change:
        todo = todo.on(await list_with_id(context.changes, change["list_id"]))
    if todo != was and context.origin.outside:
        todo = todo.but(origin=todo.origin.but(outside=True))
    draft = with_status_and_times(context, todo, change)
    if (trigger := change.get("trigger")) and trigger.mode == "if" and not (draft.open or draft.todo.next_reminder):
        raise Refused(_("Say when it should ring if the forecast has that."))
    draft = draft.but(subtasks=change.get("subtasks", ()))
    return draft if draft.open else await save_draft(context, draft)


async def _through_event(
    context: ActionContext, event: CalendarEvent, todo: Todo, change: TodoChange
) -> tuple[Todo, TodoChange]:
    """Applies a new name or time of an event's reminder to the event itself. Returns what is left to change."""
    rest = change.copy()
    if todo.task == event.title != rest.get("task", event.title):
        event = (await reword_event(context, event, title=rest["task"])).after
    if "deadline" in rest:
        if (to := rest.pop("deadline")) is None:
            raise Refused(
                _("“{task}” is due when its event takes place. Move or cancel the event instead.", task=todo.task)
            )
        event = (await move_event(context, event, EventMove(to))).after
    remind, leads = rest.get("remind"), leads_of(todo)
    if isinstance(remind, NewReminders) and remind.leads and not (remind.times or remind.kept):
        await set_reminder(event, remind.leads, context)
        del rest["remind"]
    elif isinstance(remind, TimeChange) and remind.shift and leads and remind.reach != "one":
        by = timedelta(days=remind.shift.days + 30 * remind.shift.months, seconds=remind.shift.seconds)
        if "deadline" not in change:  # else it has followed already
            if by > min(leads):
                raise Refused(_("That would ring after “{title}” has begun.", title=event.title))
            await set_reminder(event, [lead - by for lead in leads], context)
        del rest["remind"]
    return await context.changes.get(Todo, todo.id) or todo, rest


def delete_todo(context: ActionContext, todo: Todo) -> None:
    context.changes.remove(todo)
