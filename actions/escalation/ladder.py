"""Escalating an important reminder that nobody answers: first to the second channel, then to the contact."""

from datetime import timedelta

from actions.context import ActionContext, Agency
from actions.escalation.alerts import AlertAnswered, AlertEnded, AlertEnding, AlertRaised, post_alert_news
from actions.escalation.contacts import contact_of, drop_contact
from actions.escalation.copies import addresses, send_copies
from actions.household.errands import name_of
from actions.todos.occurrences.answers import answer_reminder
from store import journal
from store.changes import Edit
from store.kinds.escalation import Alert, Ladder
from store.kinds.todos import Todo

CHANNEL_AFTER = timedelta(minutes=15)
CONTACT_AFTER = timedelta(minutes=30)
CLIMBS_APART = timedelta(hours=1)  # a repeat that is more frequent than this stays on the ladder that it is on


async def follow_ladder(context: ActionContext, edits: list[Edit[Todo]]) -> None:
    """Starts, holds or ends the escalation of each important to-do, however it was changed."""
    was = {edit.before.id: edit.before for edit in edits if edit.before}
    ringing = (each for edit in edits for each in (edit.before, edit.after) if each and each.escalate and each.rang_at)
    for todo_id in dict.fromkeys(todo.id for todo in ringing):
        await _follow(context, todo_id, was.get(todo_id))


async def _follow(context: ActionContext, todo_id: str, before: Todo | None) -> None:
    changes = context.changes
    todo, ladder = await changes.get(Todo, todo_id), await changes.get(Ladder, todo_id)
    if ladder:
        changes.remove(ladder)  # and put again below, in the space where the to-do is now
    if not (todo and todo.escalate and todo.is_open and todo.unanswered) or todo.paused:
        is_done = todo and before and todo.status != "archived" and todo.done_at and todo.done_at != before.done_at
        _end_alert(context, ladder, "done" if is_done else "called off")
        return
    if ladder and ladder.at is None and abs(todo.unanswered - ladder.occurrence) >= CLIMBS_APART:
        _end_alert(context, ladder, "passed")
        ladder = None
    start = context.now + CHANNEL_AFTER
    ladder = ladder or Ladder(id=todo.id, address=todo.address, occurrence=todo.unanswered, at=start)
    if todo.snoozed_until:
        ladder = ladder.but(next_rung="snoozed", at=None)
    elif ladder.next_rung == "snoozed":
        ladder = ladder.but(next_rung="channel", at=start)
    changes.put(ladder.but(space=todo.space, address=todo.address))


def _end_alert(context: ActionContext, ladder: Ladder | None, ending: AlertEnding) -> None:
    if ladder and ladder.told:
        post_alert_news(context, ladder.told, AlertEnded(id=ladder.alert, ending=ending))


async def climb_ladder(context: ActionContext, ladder: Ladder) -> None:
    """Takes an escalation's next step.

    The step after it counts from now, so that after downtime the person has their chance before another is told.
    """
    changes, now = context.changes, context.now
    todo = await changes.get(Todo, ladder.id)
    if todo is None:
        changes.remove(ladder)
    elif todo.hushed_until and todo.hushed_until > now:
        changes.put(ladder.but(at=todo.hushed_until + CHANNEL_AFTER))
    elif ladder.next_rung == "channel":
        if addresses(context):
            await send_copies(context, todo.id, "unanswered", now)
        else:
            journal.append(changes, todo, journal.JournalEntry(at=now, what="no-channel"))
        changes.put(ladder.but(next_rung="contact", at=now + CONTACT_AFTER - CHANNEL_AFTER))
    else:
        changes.put(_tell_contact(context, todo, ladder).but(next_rung="none", at=None))


def _tell_contact(context: ActionContext, todo: Todo, ladder: Ladder) -> Ladder:
    contact = contact_of(context)
    if not (contact and contact.has_agreed):
        journal.append(context.changes, todo, journal.JournalEntry(at=context.now, what="no-contact"))
        return ladder
    _end_alert(context, ladder, "passed")  # from before a snooze
    alert = Alert(
        address=context.address.but(user=contact.user, chat=contact.user, thread=None),
        at=None,
        person=context.address,
        name=name_of(context.seat.member),
        todo=todo.id,
        task=todo.task,
        due=ladder.occurrence,
    )
    post_alert_news(context, contact.user, AlertRaised(id=alert.id, alert=alert))
    journal.append(context.changes, todo, journal.JournalEntry(at=context.now, what="told", detail=contact.name))
    return ladder.but(told=contact.user, alert=alert.id)


async def done_by_contact(context: ActionContext, news: AlertAnswered) -> Todo | None:
    """Ticks a reminder on its contact's word, and returns the to-do as it was.

    None when that alert, or that member, no longer speaks for it.
    """
    changes, contact = context.changes, contact_of(context)
    todo, ladder = await changes.get(Todo, news.todo), await changes.get(Ladder, news.todo)
    is_contact = contact and contact.has_agreed and contact.user == news.by
    if not (todo and ladder and ladder.alert == news.id and contact and is_contact):
        post_alert_news(context, news.by, AlertEnded(id=news.id, ending="passed"))
        return None
    journal.append(changes, todo, journal.JournalEntry(at=context.now, what="answered", detail=contact.name))
    answer_reminder(context, todo, "done", rang=True)
    return todo


async def forget_ladders(context: ActionContext) -> None:
    """Calls off a space's escalations before it is erased, and drops the person's choice of contact."""
    context.agency = Agency.UPKEEP
    for ladder in await context.changes.all(Ladder):
        if ladder.space == context.seat.scope.own:
            _end_alert(context, ladder, "called off")
    if not context.seat.in_group:
        await drop_contact(context)
