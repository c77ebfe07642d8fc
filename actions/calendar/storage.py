"""Where an event is kept: on the owner's CalDAV server when there is one, and otherwise in the built-in calendar."""

import hashlib
from datetime import UTC, timedelta

from actions.calendar.entries import no_such_event
from actions.calendar.sources import dav
from actions.calendar.sources.dav_refs import REF_PREFIX, ref_of
from actions.context import ActionContext
from store.kinds.calendar import CalendarEvent, RemoteChange

REMOTE_CHANGE_KEPT = timedelta(hours=1)


def is_remote(ref: str) -> bool:
    return ref.startswith(REF_PREFIX)


def new_uid(title: str, when: str, context: ActionContext) -> str:
    """The UID for a new event.

    It is the same for the same request, so that a turn that is run again after a crash makes no second event.
    """
    request = f"{context.address.user} {context.said_at.astimezone(UTC).isoformat()} {title} {when}"
    return hashlib.sha256(request.encode(errors="replace")).hexdigest()[:32] + "@keepword"


async def load(ref: str, context: ActionContext) -> CalendarEvent:
    if is_remote(ref):
        return await dav.ask(context, lambda account: account.get(ref, context.now, context.zone, context.origin))
    if event := await context.changes.get(CalendarEvent, ref):
        return event
    raise no_such_event()


def stage_before_reminder(event: CalendarEvent, context: ActionContext) -> None:
    """Stages a built-in event ahead of its reminder, since a receipt lists records in the order of staging."""
    if not is_remote(event.id) and (event.space or not dav.in_use(context)):
        context.changes.put(event)


async def add(event: CalendarEvent, context: ActionContext) -> CalendarEvent:
    if event.space or not dav.in_use(context):
        return context.changes.put(event)
    await dav.ask(context, lambda account: account.add(event, context.now))
    event = event.but(id=ref_of(event.uid))
    _note(None, event, context)
    return event


async def replace(before: CalendarEvent, after: CalendarEvent | None, context: ActionContext) -> None:
    """Stores an event's new version wherever the event is kept. An `after` of None cancels it."""
    if is_remote(before.id):
        await dav.ask(context, lambda account: account.replace(before, after, context.now, context.zone))
        _note(before, after, context)
    elif after:
        context.changes.put(after)
    else:
        context.changes.remove(before)


def _note(before: CalendarEvent | None, after: CalendarEvent | None, context: ActionContext) -> None:
    context.changes.put(RemoteChange(before=before, after=after, expires_at=context.now + REMOTE_CHANGE_KEPT))
