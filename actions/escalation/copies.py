"""The second channel's outbox. A copy is staged with what caused it, and stays until its address has taken it."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from actions.context import ActionContext
from actions.errors import Refused
from actions.escalation.channels import service_of
from store import journal
from store.kinds.calendar_alerts import EventAlert
from store.kinds.escalation import Alert, ChannelCopy, CopyReason
from store.kinds.todos import Todo
from store.queues.inbox import Inbox
from store.queues.messages import Event
from store.record import Record, new_id
from wording.catalogue import _

SEND_EVENT = "channel-copy"
FIRST_PAUSE, LONGEST_PAUSE = timedelta(seconds=15), timedelta(minutes=10)
GIVEN_UP_AFTER = timedelta(hours=24)


@dataclass(frozen=True)
class Sendable:
    copy: ChannelCopy
    url: str
    subject: Todo | Alert | EventAlert | None


def addresses(context: ActionContext) -> list[str]:
    """The addresses of this person's second channels."""
    seat = context.seat
    owners = (seat.member.user, None) if seat.is_owner else (seat.member.user,)
    return [url for user, url in context.settings.second_channels if user in owners]


async def send_copies(context: ActionContext, subject: str, reason: CopyReason, since: datetime) -> None:
    """Queues a copy of a ring or an alert for each of the person's second channels."""
    ids = [f"{subject}:{reason}:{position}" for position in range(len(addresses(context)))]
    await context.changes.get_many(ChannelCopy, ids)
    for position, id_ in enumerate(ids):
        copy = ChannelCopy(
            id=id_, address=context.address, at=None, subject=subject, reason=reason, position=position, since=since
        )
        attempt_copy(context, copy)


async def send_test(context: ActionContext) -> None:
    if not addresses(context):
        raise Refused(_("You have no second channel."))
    await send_copies(context, "", "test", context.now)


def attempt_copy(context: ActionContext, copy: ChannelCopy) -> None:
    """Queues one try at sending a copy.

    Each address has a lane of its own: one process sends to it at a time, and a slow one holds up nothing else.
    """
    copy = context.changes.put(copy.but(attempt=new_id(), at=context.now + LONGEST_PAUSE))
    address = context.address
    event = Event(kind=SEND_EVENT, address=address, at=context.now, data={"id": copy.id, "attempt": copy.attempt})
    Inbox.of(address).queue(context.changes, event, f"copy:{address.user}:{copy.position}")


async def to_send(context: ActionContext, copy_id: str, attempt: str) -> Sendable | None:
    """What an attempt should send, and where.

    None when a newer attempt has taken over, or when the copy is no longer needed, which drops it.
    """
    changes, urls = context.changes, addresses(context)
    copy = await changes.get(ChannelCopy, copy_id)
    if copy is None or copy.attempt != attempt:
        return None
    subject: Todo | Alert | EventAlert | None
    if copy.reason == "alert":
        subject = await changes.get(Alert, copy.subject)
    elif copy.reason == "event":
        subject = await changes.get(EventAlert, copy.subject)
    else:
        todo = await changes.get(Todo, copy.subject)
        subject = todo if todo and awaits_answer(todo) else None
    if subject and copy.reason != "unanswered" and await is_taken(context, subject, copy.since):
        subject = None
    if copy.position < len(urls) and (subject or copy.reason == "test"):
        return Sendable(copy, urls[copy.position], subject)
    changes.remove(copy)
    return None


def note_attempt(context: ActionContext, sending: Sendable, *, is_sent: bool) -> None:
    """Records how an attempt went, and schedules the next.

    The history gets the first failure and the end, not every try.
    """
    copy, now = sending.copy, context.now
    if is_sent or copy.reason == "test" or now - copy.since > GIVEN_UP_AFTER:
        context.changes.remove(copy)
        what = f"copied-{copy.reason}" if is_sent else "copy-abandoned"
    else:
        pause = min(FIRST_PAUSE * 2 ** min(copy.failures, 10), LONGEST_PAUSE)
        context.changes.put(copy.but(failures=copy.failures + 1, at=now + pause))
        what = "" if copy.failures else "copy-failed"
    if what and isinstance(sending.subject, Todo):
        entry = journal.JournalEntry(at=now, what=what, detail=service_of(sending.url))
        journal.append(context.changes, sending.subject, entry)


def awaits_answer(todo: Todo) -> bool:
    """Whether a to-do that has rung still waits for an answer.

    One without alarms rang for a snooze, which leaves no mark.
    """
    return todo.is_open and not (todo.paused or todo.snoozed_until) and bool(todo.unanswered or not todo.alarms)


async def is_taken(context: ActionContext, subject: Record, rang_at: datetime) -> bool:
    """Whether Telegram took a message since that ring. By the journal's order, since a clock can step back."""
    for entry in reversed(await journal.read(context.changes, subject)):
        if entry.what == "sent":
            return True
        if entry.what in ("due", "late") and entry.at == rang_at:
            break
    return False
