"""Keeping what a mail suggests until the person taps, and storing it then."""

from datetime import timedelta

from actions.context import ActionContext
from actions.errors import Refused
from actions.mail.events import apply_change, change_for, check_revision, revised, stored_event
from actions.mail.found import Findings
from actions.todos.save import new_todo, save_draft
from actions.todos.times.drafts import Draft, add_readings
from memory_schemas import MAX_LINE
from store.kinds.calendar import CalendarEvent
from store.kinds.mail import EventChange, MailOffer
from store.kinds.memory import MAX_QUOTE, Origin
from store.kinds.todos import Todo
from textfiles.mail_headers import Headers
from wording.catalogue import _
from wording.text import clip, dotted, in_quotes

OFFER_LASTS = timedelta(days=30)
LONGEST_SUBJECT, LONGEST_QUOTE = 200, 400


async def offer_for(context: ActionContext, headers: Headers, found: Findings) -> tuple[MailOffer, list[MailOffer]]:
    """Makes the offer for a mail, not staged yet.

    Also returns the earlier offers about the same events, which it withdraws and takes in.
    """
    remarks, changes, replaced = list(found.remarks), dict[str, EventChange](), list[MailOffer]()

    async def known(uid: str) -> CalendarEvent | None:
        for earlier in await context.changes.find(MailOffer, f"event:{uid}", 1):
            context.changes.remove(earlier)
            replaced.append(earlier)
            changes.update({each.uid: each for each in earlier.events} | changes)
        return changes[uid].event if uid in changes else await stored_event(context, uid)

    for mailed in found.events:
        try:
            await check_revision(context, mailed)
        except Refused as refusal:
            remarks.append(str(refusal))
            continue
        change = change_for(mailed, await known(mailed.uid), remarks)
        await known(change.uid)
        changes[change.uid] = change
        stored, title = await stored_event(context, change.uid), clip(mailed.title or headers.topic, 80)
        if not (stored or change.event):
            remarks.append(_("“{title}” is cancelled. It was not in your calendar.", title=title))
            del changes[change.uid]
        elif stored and change.event and revised(stored, change.event) == stored:
            remarks.append(_("“{title}” is in your calendar already.", title=title))
            del changes[change.uid]
    task = "" if found.events or found.is_settled else found.task or headers.topic or _("A mail with no subject")
    offer = MailOffer(
        at=context.now,
        expires_at=context.now + OFFER_LASTS,
        sender=headers.sender.address[:LONGEST_SUBJECT],
        sender_name=clip(headers.sender.name, 60),
        subject=clip(headers.subject, LONGEST_SUBJECT),
        task=clip(task, min(MAX_LINE, LONGEST_SUBJECT)),
        quote=clip(found.quote, LONGEST_QUOTE),
        due=found.due,
        events=tuple(changes.values()),
        remarks=tuple(dict.fromkeys(remarks)),
    )
    return offer, replaced


async def open_offer(context: ActionContext, offer_id: str) -> MailOffer:
    """The offer with that id. Refuses one that was dealt with or has expired."""
    offer = await context.changes.get(MailOffer, offer_id)
    if not offer or offer.is_taken or offer.expires_at <= context.now:
        raise Refused(_("That mail has been dealt with, or its offer has expired."))
    return offer


def keep_offer(context: ActionContext, offer: MailOffer, *, is_gathered: bool = False) -> MailOffer:
    """Stores an offer until the person taps. One that is gathered waits for the morning's list."""
    return context.changes.put(offer.but(is_gathered=is_gathered))


async def skip_offer(context: ActionContext, offer_id: str) -> MailOffer:
    """Ends an offer without storing anything of it."""
    context.changes.remove(offer := await open_offer(context, offer_id))
    return offer


def take_offer(context: ActionContext, offer: MailOffer) -> None:
    """Ends the offer. Whatever the turn stores from here on is marked as outside text."""
    context.changes.remove(offer)
    context.origin = Origin(at=context.now, quote=dotted([offer.sender, offer.subject])[:MAX_QUOTE], outside=True)


async def add_events(context: ActionContext, offer: MailOffer) -> list[CalendarEvent]:
    take_offer(context, offer)
    return list(filter(None, [await apply_change(context, change) for change in offer.events]))


async def add_task(context: ActionContext, offer: MailOffer) -> Todo | Draft:
    """Stores an offer's task as a to-do. Returns a draft instead when its time has several readings."""
    take_offer(context, offer)
    source = dotted([f"📧 {offer.sender}", offer.subject if offer.subject != offer.task else None])
    notes = "\n".join(filter(None, [source, offer.quote and in_quotes(offer.quote)]))
    draft = Draft(todo=(await new_todo(context, offer.task)).but(notes=notes))
    draft = add_readings(draft, "deadline", offer.due, context.now) if offer.due else draft
    return draft if draft.open else await save_draft(context, draft)
