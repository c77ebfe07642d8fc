"""A reminder from another member, on the side of the one who was asked. It is an ordinary to-do of theirs."""

from datetime import datetime

from actions.context import ActionContext, Agency
from actions.household.events import ErrandAnswered, FavourAsked, Progression, post
from actions.todos.operations import delete_todo
from actions.todos.times.setting import with_alarms
from store.changes import Edit
from store.kinds.alarms import Alarm
from store.kinds.household import FAVOUR_PREFIX, Favour
from store.kinds.memory import Origin
from store.kinds.todos import Todo
from wording.catalogue import _


async def store_favour(context: ActionContext, news: FavourAsked, at: datetime) -> Todo:
    """Stores, or updates, the to-do that another member has asked this person for."""
    changes, errand, context.agency = context.changes, news.errand, Agency.UPKEEP
    await changes.get(Favour, errand.id)
    changes.put(Favour(id=errand.id, asker=errand.address, asker_name=news.name))
    task = _("{task} (from {name})", task=errand.task, name=news.name)
    origin = Origin(at=at, quote=f"from {news.name}", outside=True)  # the words are not this person's
    todo = await changes.get(Todo, errand.id) or Todo(id=errand.id, address=context.address, task=task, origin=origin)
    if not todo.alarms or news.moved:  # else a time that they have chosen since stands
        schedule = errand.schedule
        alarm = Alarm(schedule=schedule, next_at=schedule.after(at) or schedule.first, fixed_zone=True)
        todo = with_alarms(todo, [alarm])
    return changes.put(todo.but(task=task))


async def remove_favour(context: ActionContext, errand_id: str) -> Favour | None:
    """Removes a favour that its asker took back. Returns it if it was still to be done."""
    changes, context.agency = context.changes, Agency.UPKEEP
    favour, todo = await changes.get(Favour, errand_id), await changes.get(Todo, errand_id)
    if favour:
        changes.remove(favour)
    if not (favour and todo and todo.is_open):
        return None
    delete_todo(context, todo)
    return favour


async def report_to_asker(context: ActionContext, edits: list[Edit[Todo]]) -> None:
    """Tells the asker that a favour was finished, reopened or deleted, by whichever door.

    They get none of its words.
    """
    for todo_id, before in {edit.record.id: edit.before for edit in edits if edit.before}.items():
        favour = await context.changes.get(Favour, todo_id) if todo_id.startswith(FAVOUR_PREFIX) else None
        if favour is None:
            continue
        after = await context.changes.get(Todo, todo_id)
        if after is None or after.status == "archived":
            context.changes.remove(favour)
            answer: Progression | None = "declined" if before.is_open else None
        else:
            answer = _progress(before, after)
        if answer:
            post(context, favour.asker, ErrandAnswered(id=todo_id, answer=answer))


def _progress(before: Todo, after: Todo) -> Progression | None:
    """Whether a change has finished a favour's to-do or reopened it. None if it has done neither.

    A series stays open when an occurrence is done; only `done_at` moves.
    """
    if before.is_open != after.is_open:
        return "open" if after.is_open else "done"
    if before.done_at == after.done_at:
        return None
    return "done" if after.done_at and (not before.done_at or after.done_at > before.done_at) else "open"
