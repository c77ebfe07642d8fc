"""The family calendar: events that every member sees and can change, and that ring for chosen members."""

import math
from collections.abc import Sequence
from datetime import timedelta

from actions.calendar import storage
from actions.calendar.leads import checked_leads, usual_leads
from actions.context import ActionContext, Agency
from actions.errors import Refused
from actions.household.errands import name_of
from actions.household.events import SharedEventChanged, post
from actions.household.turns import members_in_order
from store.changes import Edit, with_moves_joined
from store.event_spans import events_near
from store.kinds.calendar import CalendarEvent, Participant, reminder_id
from store.kinds.people import Member
from store.kinds.todos import Todo
from store.people import members
from store.record import HOUSEHOLD, Address
from store.words import terms
from wording.catalogue import _

MAX_NAMED = 5
EVERYONE = ("everyone", "everybody", "all")


async def participants(context: ActionContext, names: Sequence[str]) -> list[Member]:
    """Members by name, with "me" for whoever is acting, or "everyone"."""
    if any(name.lower() in EVERYONE for name in names):
        return [context.seat.member, *await members(context.changes, context.settings)]
    return await members_in_order(context, names)


async def events_called(context: ActionContext, name: Sequence[str]) -> list[CalendarEvent]:
    """Events of the built-in calendar that are not over, and whose titles hold those words. A few at the most."""
    wanted, found = set(terms(" ".join(name))), list[str]()
    async for events in events_near(context.changes, context.now.timestamp(), math.inf):
        fitting = (event for event in events if wanted and wanted <= set(terms(event.title)))
        found += [event.id for event in fitting if event.schedule.after(context.now - event.duration)]
    return await context.changes.get_many(CalendarEvent, found[:MAX_NAMED])


def as_shared(
    context: ActionContext, event: CalendarEvent, among: Sequence[Member] | None, leads: Sequence[timedelta] = ()
) -> CalendarEvent:
    """The event as the household would have it, not staged yet.

    It rings for the members in `among`, which may be empty, or with None for whom it did.
    """
    if not context.seat.scope.household:
        raise Refused(
            _("Everyone in this group sees its calendar already. Share with the household in a private chat.")
        )
    if storage.is_remote(event.id):
        raise Refused(_("An event in your CalDAV calendar cannot be shared here. Add it anew as a family event."))
    leads = checked_leads(leads) or event.leads
    if among is None and event.rings_for:
        ringing = event.rings_for
    else:
        chosen = [context.seat.member] * bool(leads) if among is None else among
        ringing = tuple({each.user: Participant(user=each.user, name=name_of(each)) for each in chosen}.values())
    return event.but(
        space=HOUSEHOLD,
        origin=event.origin.but(quote="", source=None),  # the message that it came from stays private
        rings_for=ringing,
        leads=(leads or usual_leads(event)) if ringing else (),
        shared_by=event.shared_by if event.is_shared else context.address.user,
    )


async def share_event(
    context: ActionContext, event: CalendarEvent, among: Sequence[Member] | None = None, leads: Sequence[timedelta] = ()
) -> CalendarEvent:
    """Shares an event with the household, or changes whom a shared one rings for.

    A private reminder of it becomes its alert, which follows any move.
    """
    leads = leads or event.leads
    if (reminder := await context.changes.get(Todo, reminder_id(event.uid))) and reminder.is_open:
        leads = leads or [alarm.lead for alarm in reminder.alarms if alarm.lead is not None]
        among = None if among is None else [context.seat.member, *among]  # they asked to be reminded
        if fixed := [alarm for alarm in reminder.alarms if alarm.lead is None and alarm.next_at]:
            context.changes.put(reminder.but(alarms=fixed))
        else:
            context.changes.remove(reminder)
    return context.changes.replace(event, as_shared(context, event, among, leads))


def unshare_event(context: ActionContext, event: CalendarEvent) -> CalendarEvent:
    """Makes a shared event private.

    It goes to the calendar of whoever takes it back, who must be the one who shared it, or the owner.
    """
    if not event.is_shared:
        raise Refused(_("“{title}” is not shared.", title=event.title))
    if event.shared_by != context.address.user and not context.seat.is_owner:
        raise Refused(_("Only the member who shared “{title}” can make it private.", title=event.title))
    leads = event.leads if any(each.user == context.address.user for each in event.rings_for) else ()
    private = event.but(space=context.seat.scope.own, rings_for=(), shared_by=None, leads=leads)
    return context.changes.replace(event, private)


def set_event_alerts(context: ActionContext, event: CalendarEvent, leads: Sequence[timedelta]) -> CalendarEvent:
    """Sets the alerts of one event. No `leads` removes them."""
    if storage.is_remote(event.id):
        raise Refused(_("Alerts for CalDAV are set for the whole calendar."), advice="move_event sets a reminder.")
    if event.is_shared:
        return context.changes.put(as_shared(context, event, None if leads else (), leads))
    return context.changes.put(event.but(leads=checked_leads(leads)))


async def tell_participants(context: ActionContext, edits: list[Edit[CalendarEvent]]) -> None:
    """Tells the other members when a shared event begins or stops ringing for them, and when it moves."""
    for edit in with_moves_joined(edits) if context.agency in (Agency.PERSON, Agency.UNDO) else ():
        before, after = (each if each and each.is_shared else None for each in (edit.before, edit.after))
        was, is_ = ({each.user for each in event.rings_for} if event else set() for event in (before, after))
        has_moved = before and after and _terms(before) != _terms(after)
        for user in ((was | is_) if has_moved else was ^ is_) - {context.address.user}:
            news = SharedEventChanged(
                id=edit.record.id,
                name=name_of(context.seat.member),
                before=before if user in was else None,
                after=after if user in is_ else None,
                is_cancelled=edit.after is None,
            )
            post(context, Address.private(user), news)


def _terms(event: CalendarEvent) -> tuple[object, ...]:
    return event.schedule, event.duration, event.deviations, event.location, event.leads
