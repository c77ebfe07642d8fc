"""The contact: the member who is told when a person's important reminder goes unanswered. Both must agree."""

from actions.context import ActionContext
from actions.errors import Refused
from actions.household.errands import name_of, other_members
from store.changes import Edit
from store.kinds.people import ChosenContact, Member
from wording.catalogue import _


def contact_of(context: ActionContext) -> ChosenContact | None:
    """The contact whom this person chose, unless that member has been taken out of the settings since."""
    contact = context.seat.member.contact
    is_admitted = contact and (contact.joined_by_link or contact.user in context.settings.telegram_allowed_users)
    return contact if is_admitted else None


async def relying_on(context: ActionContext) -> list[Member]:
    """The members who chose this person as their contact, whether or not the person has agreed."""
    return [
        each for each in await other_members(context) if each.contact and each.contact.user == context.seat.member.user
    ]


async def ask_contact(context: ActionContext, user: int) -> Member:
    """Asks a member to be this person's contact.

    Returns the person's own record. Asking the same member twice asks once.
    """
    member = next((each for each in await other_members(context) if each.user == user), None)
    if member is None:
        raise Refused(_("That person is not a member any more."))
    me = await _me(context)
    if me.contact and me.contact.user == user:
        return me
    contact = ChosenContact(user=user, name=name_of(member), joined_by_link=member.joined_by_link)
    return context.changes.put(me.but(contact=contact))


async def drop_contact(context: ActionContext) -> Member:
    return context.changes.put((await _me(context)).but(contact=None))


async def answer_request(context: ActionContext, asker: str, request: str, *, agrees: bool) -> Member:
    """Agrees or declines to be a member's contact. Declining after having agreed withdraws. Returns the asker."""
    person = next((each for each in await relying_on(context) if each.id == asker), None)
    if person is None or person.contact is None or person.contact.request != request:
        raise Refused(_("That request is no longer open."))
    return context.changes.put(person.but(contact=person.contact.but(has_agreed=True) if agrees else None))


async def follow_members(context: ActionContext, edits: list[Edit[Member]]) -> None:
    """Keeps chosen contacts in step when a member is renamed or removed.

    A removed member must agree afresh if they come back.
    """
    for edit in edits:
        before, after = edit.before, edit.after
        is_gone = before is not None and (after is None or before.joined_by_link > after.joined_by_link)
        if before is None or not (is_gone or (after and name_of(after) != name_of(before))):
            continue
        for person in await context.changes.all(Member):
            if person.contact and person.contact.user == before.user:
                contact = person.contact.but(name=name_of(after)) if after and not is_gone else None
                context.changes.put(person.but(contact=contact))
            elif is_gone and person.id == before.id:
                context.changes.put(person.but(contact=None))


async def _me(context: ActionContext) -> Member:
    return await context.changes.get(Member, context.seat.member.id) or context.seat.member
