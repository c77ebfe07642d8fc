"""Inviting, admitting and removing members, and following a group."""

import secrets
from datetime import datetime, timedelta

from actions.context import ActionContext, Agency
from actions.household.turns import with_turns_only_of
from actions.sessions import close_sessions_of
from actions.tokens import revoke_all
from configuration import Settings
from store import due, erasure, people, withdrawals
from store.changes import Changes
from store.kinds.invitations import OWNER_INVITATION_ID, Invitation
from store.kinds.people import Member
from store.kinds.todos import Todo
from store.queues.messages import Event
from store.record import HOUSEHOLD, KINDS, Addressed, Visibility, new_id
from store.workspace import FILES_TOPIC
from wording.catalogue import known_language

INVITATION_LASTS = timedelta(days=7)


def invite(changes: Changes, now: datetime, *, as_owner: bool = False) -> Invitation:
    """Stage an invitation. It works once the changes are committed."""
    invitation_id = OWNER_INVITATION_ID if as_owner else new_id()
    return changes.put(Invitation(id=invitation_id, secret=secrets.token_hex(12), expires_at=now + INVITATION_LASTS))


async def withdraw_invitation(context: ActionContext, invitation_id: str) -> bool:
    """Revokes an invitation. False when it was used already, or has expired."""
    if invitation := await context.changes.get(Invitation, invitation_id):
        withdrawals.revoke(context.changes, invitation)
    return invitation is not None


async def redeem(changes: Changes, settings: Settings, event: Event, code: str, now: datetime) -> Member | None:
    """Admits the sender of a valid code. It takes no context, since a stranger has none yet."""
    invitation = await changes.get(Invitation, code.partition("-")[0])
    if invitation is None or not secrets.compare_digest(invitation.code.encode(), code.encode()):
        return None
    as_owner = invitation.id == OWNER_INVITATION_ID
    if invitation.expires_at <= now or (as_owner and await people.owner_id(changes, settings) is not None):
        return None
    withdrawals.revoke(changes, invitation)
    member = await people.enrol(changes, event.address.user, as_owner=as_owner)
    withdrawals.let_in_again(changes, member)
    await due.release_held(changes, member.space_of_own, now)
    return changes.put(
        member.but(name=event.name, username=event.username, joined_by_link=True, claimed_ownership=as_owner)
    )


async def update_member(context: ActionContext, name: str, username: str, language: str) -> Member | None:
    member = await context.changes.get(Member, context.seat.member.id)
    return member and context.changes.put(member.but(name=name, username=username, language=language))


async def remove_member(context: ActionContext, member: Member, *, erase: bool) -> None:
    """Removes a member, and with `erase` their data too.

    Their shared reminders belong to the household, so they ring for whoever removes them from now on.
    """
    changes, context.agency = context.changes, Agency.UPKEEP
    await revoke_all(changes, member.space_of_own)
    await close_sessions_of(changes, member.user)
    withdrawals.keep_out(changes, member)
    if erase:
        await erasure.erase(changes, member.space_of_own, context.now)
        changes.signal(FILES_TOPIC, member.space_of_own)
        changes.remove(member)
    else:
        changes.put(member.but(joined_by_link=False))
    for index in ("open", "waiting"):
        for todo in await changes.find(Todo, index, await changes.count(Todo, index)):
            if todo.whose_turn:
                changes.put(
                    with_turns_only_of(todo, {each.user for each in todo.turns} - {member.user}, context.address)
                )
            elif todo.space == HOUSEHOLD and todo.address.user == member.user:
                changes.put(todo.but(address=context.address))


async def settle_in_group(context: ActionContext) -> None:
    """Gives a new group the zone and the language of the member who added the bot."""
    context.agency = Agency.UPKEEP
    store, member, stored = context.changes.store, context.seat.member, context.preferences
    language = known_language(await people.language_of(store, member), context.settings.language, member.language)
    settled = stored.but(
        zone=stored.zone or await people.zone_of(store, member),
        language=stored.language or (None if language == context.locale.language else language),
    )
    if settled != stored:
        context.preferences = context.changes.put(settled)


async def follow_group(context: ActionContext, chat: int) -> None:
    """Points a group's reminders and timers at its new chat id.

    Telegram would redirect each message, but only after refusing it.
    """
    context.agency = Agency.UPKEEP
    for kind in KINDS.values():
        if issubclass(kind, Addressed) and kind.place is not Visibility.INSTALLATION:
            for record in await context.changes.all(kind):
                if record.address.chat == context.address.chat:
                    context.changes.put(record.but(address=record.address.but(chat=chat)))
