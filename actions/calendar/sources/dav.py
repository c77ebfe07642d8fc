"""The owner's CalDAV account. The server holds the events; nothing is copied."""

import asyncio
from collections.abc import Callable
from datetime import datetime
from importlib.util import find_spec
from typing import TYPE_CHECKING, TypeVar

from actions.calendar.entries import AgendaEntry, no_such_event, unread_events
from actions.calendar.sources.dav_refs import SOURCE
from actions.context import ActionContext
from actions.errors import Refused
from wording.catalogue import _

if TYPE_CHECKING:
    from actions.calendar.sources.dav_account import Account

T = TypeVar("T")


def in_use(context: ActionContext) -> bool:
    """Whether this chat uses the CalDAV account, which only the owner's private chat does."""
    return bool(context.settings.caldav_url) and context.seat.is_owner and not context.seat.in_group


async def ask(context: ActionContext, question: Callable[["Account"], T]) -> T:
    """Calls `question` with the opened CalDAV account. It runs in a thread, since the library blocks."""
    if not in_use(context):
        raise no_such_event()
    if find_spec("caldav") is None:
        raise Refused(_("CALDAV_URL is set, but the caldav extra is missing: pip install 'keepword[caldav]'."))

    def converse() -> T:
        from actions.calendar.sources.dav_account import account

        with account(context.settings) as opened:
            return question(opened)

    return await asyncio.to_thread(converse)


async def entries_of(start: datetime, end: datetime, context: ActionContext) -> tuple[list[AgendaEntry], list[str]]:
    entries, unread = await ask(context, lambda account: account.entries(start, end, context.zone))
    return entries, [unread_events(unread, SOURCE)] if unread else []
