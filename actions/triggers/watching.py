"""Looking over a person's triggers every hour, and checking one just before its ring."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta

from actions.context import ActionContext
from actions.errors import Refused
from actions.todos.occurrences import triggered
from actions.todos.trigger_rules import as_asked, is_own, waiting_for
from actions.triggers.findings import Checkers, Finding, note, take_effect
from store.changes import Edit, with_moves_joined
from store.indexes import digest
from store.kinds.preferences import USUAL_QUIET_HOURS
from store.kinds.todos import Todo
from store.kinds.tokens import Token
from store.kinds.triggers import Place, TriggerWatch, WebhookTrigger
from store.queues.inbox import Inbox
from store.queues.messages import Event
from store.undo import UNDO_LASTS
from when import QuietHours

LOOK_EVENT, WATCH_EVENT = "trigger-look", "trigger-watch"
LOOK_EVERY = timedelta(hours=1)
FAILED_ONCE = "once"
# After Keepword was stopped, Telegram first has to hand over the messages that it has kept.
STOPPED_FOR, CATCHING_UP = timedelta(minutes=1), timedelta(seconds=20)


async def check_triggers_soon(context: ActionContext) -> None:
    """Has all of the person's triggers looked over at once."""
    if watch := await context.changes.get(TriggerWatch, TriggerWatch.ID):
        context.changes.put(watch.but(address=context.address, at=context.now))


async def watch_new_triggers(context: ActionContext, ids: Sequence[str]) -> None:
    """Has these to-dos' triggers looked at now, and with the others from then on. Their troubles are told afresh."""
    if watch := await context.changes.get(TriggerWatch, TriggerWatch.ID):
        told = {id_: mark for id_, mark in watch.told.items() if id_ not in ids}
        context.changes.put(watch.but(address=context.address, told=told))
        _queue_look(context, ids)
    else:
        context.changes.put(TriggerWatch(address=context.address, at=context.now))


def _queue_look(context: ActionContext, ids: Sequence[str] = ()) -> None:
    event = Event(kind=LOOK_EVENT, address=context.address, at=context.now, data={"todos": list(ids)})
    Inbox.of(context.address).queue(context.changes, event, f"look:{context.address.chat}")


async def follow_triggers(context: ActionContext, edits: list[Edit[Todo]]) -> None:
    """Has each new trigger watched, whichever door set it, and lets the webhook of an ended one expire."""

    def asked(todo: Todo | None) -> object:
        return todo and todo.awaited and (as_asked(todo.awaited), todo.address.user)

    changed = [edit for edit in with_moves_joined(edits) if asked(edit.before) != asked(edit.after)]
    begun = [edit.after for edit in changed if edit.after and edit.after.awaited]
    if own := tuple(todo.id for todo in begun if is_own(context, todo)):
        await watch_new_triggers(context, own)
    for todo in begun:
        if not is_own(context, todo):  # a shared one has passed to another member, whose watch only their turn reaches
            event = Event(kind=WATCH_EVENT, address=todo.address, at=context.now, data={"todo": todo.id})
            Inbox.of(todo.address).queue(context.changes, event, f"look:{todo.address.chat}")
    for edit in changed:
        # An address outlives its wait for as long as Undo can bring that back.
        await _set_expiry(context, edit.before, context.now + UNDO_LASTS)
        await _set_expiry(context, edit.after, None)


async def _set_expiry(context: ActionContext, todo: Todo | None, at: datetime | None) -> None:
    trigger = todo and todo.awaited
    token = isinstance(trigger, WebhookTrigger) and trigger.token and await context.changes.get(Token, trigger.token)
    if token and token.for_one_todo:
        context.changes.put(token.but(expires_at=at))


async def follow_places(context: ActionContext, _edits: list[Edit[Place]]) -> None:
    await check_triggers_soon(context)


def wake_watch(context: ActionContext, watch: TriggerWatch) -> None:
    """Queues the check of all triggers, in a lane of its own. The next is in an hour, or when quiet hours are over."""
    at, chosen = context.now + LOOK_EVERY, context.preferences.quiet_hours
    if chosen != "off":
        at = (chosen if isinstance(chosen, QuietHours) else USUAL_QUIET_HOURS).release(at, context.zone)
    context.changes.put(watch.but(at=at))
    _queue_look(context)


async def check_triggers(context: ActionContext, checkers: Checkers, only: Sequence[str]) -> dict[str, list[Todo]]:
    """Checks each waiting trigger, or `only` those of these to-dos.

    Returns the troubles that the person has yet to hear of, each with its to-dos.
    """
    changes = context.changes
    if not (watch := await changes.get(TriggerWatch, TriggerWatch.ID)):
        return {}
    if only:
        todos = [todo for todo in await changes.get_many(Todo, only) if todo.awaited and is_own(context, todo)]
    elif not (todos := await waiting_for(context)):
        changes.remove(watch)
        return {}
    told = {id_: mark for id_, mark in watch.told.items() if only and id_ not in only}
    news = defaultdict[str, list[Todo]](list)
    for todo in todos:
        try:
            _act_on(context, todo, await _checked(context, todo, checkers))
        except Refused as trouble:
            before = watch.told.get(todo.id)
            told[todo.id] = FAILED_ONCE if trouble.passing and not before else digest(str(trouble))[:8]
            if told[todo.id] not in (before, FAILED_ONCE):
                note(context, todo, "unchecked")
                news[str(trouble)].append(todo)
    changes.put(watch.but(told=told))
    return news


async def _checked(context: ActionContext, todo: Todo, checkers: Checkers) -> Finding:
    assert todo.trigger is not None
    return await checkers[todo.trigger.source](context, todo)


def _act_on(context: ActionContext, todo: Todo, finding: Finding) -> None:
    if todo.trigger is None or todo.trigger.mode == "if":  # that is decided at its time
        return
    if finding.trigger:
        todo = context.changes.put(todo.but(trigger=finding.trigger))
    if finding.happened:
        take_effect(context, todo)
    elif finding.is_over and not todo.next_reminder:
        note(context, todo, "not-met")
        context.changes.put(triggered.passed_over(todo, context.now))


async def check_before_ring(context: ActionContext, todo_id: str, checkers: Checkers) -> None:
    """Checks a held ring's trigger, and lets the ring go or calls it off. If the check fails, it rings and says why."""
    todo, now = await context.changes.get(Todo, todo_id), context.now
    if not (todo and todo.trigger and (check := todo.check)) or check.is_done:
        return
    trigger = todo.trigger.but(seen=None) if todo.trigger.kind == "weather" else todo.trigger
    try:
        finding = await _checked(context, todo, checkers)
    except Refused as trouble:
        note(context, todo, "unchecked")
        check = check.but(trouble=str(trouble))
    else:
        trigger = finding.trigger or trigger
        if trigger.mode == "unless" and finding.happened:
            take_effect(context, todo.but(trigger=trigger))
            return
        if trigger.mode == "if" and not finding.happened:
            note(context, todo, "not-met")
            context.changes.put(triggered.passed_over(todo, now))
            return
    is_behind = trigger.source == "telegram" and check.began - check.due > STOPPED_FOR
    check = check.but(is_done=True, until=now + CATCHING_UP if is_behind else now)
    context.changes.put(todo.but(trigger=trigger.but(check=check)))
