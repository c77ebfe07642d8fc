"""Who is admitted, and what each can reach in a given chat."""

from dataclasses import dataclass

from configuration import Settings
from store.changes import Changes, until_settled
from store.connection import Store
from store.kinds.people import Group, Member
from store.record import INSTALLATION, TERMINAL, Address, Scope, new_id
from store.view import View

NOBODY = Scope(INSTALLATION)


@dataclass(frozen=True)
class Seat:
    """An admitted person in one chat."""

    member: Member
    is_owner: bool
    scope: Scope

    @property
    def in_group(self) -> bool:
        return self.scope.own != self.member.space_of_own


async def owner_id(view: View, settings: Settings) -> int | None:
    if settings.telegram_allowed_users:
        return settings.telegram_allowed_users[0]
    return next((member.user for member in await view.all(Member) if member.claimed_ownership), None)


def is_admitted(settings: Settings, user: int, member: Member | None) -> bool:
    return user == TERMINAL or user in settings.telegram_allowed_users or bool(member and member.joined_by_link)


async def admits(store: Store, settings: Settings, user: int) -> bool:
    """Reads only, so that a stranger leaves no trace."""
    if user in settings.telegram_allowed_users:
        return True
    return is_admitted(settings, user, await View(store, NOBODY).get(Member, str(user)))


async def enrol(changes: Changes, user: int, *, as_owner: bool) -> Member:
    """Stage the person's record. The first owner inherits what was said in the terminal before there was one."""
    if member := await changes.get(Member, str(user)):
        return member
    space = f"u{user}" if user != TERMINAL else f"t{new_id()}"
    if as_owner and (terminal := await changes.get(Member, str(TERMINAL))):
        space = terminal.space_of_own
        changes.remove(terminal)
    return changes.put(Member(id=str(user), space_of_own=space))


async def seat_at(store: Store, settings: Settings, address: Address) -> Seat | None:
    """None for a stranger, and in a group that no member added the bot to."""

    async def attempt() -> Seat | None:
        changes = Changes(store, NOBODY)
        member = await changes.get(Member, str(address.user))
        if not is_admitted(settings, address.user, member):
            return None
        is_owner = address.user == (await owner_id(changes, settings) or TERMINAL)
        if member is None:
            member = await enrol(changes, address.user, as_owner=is_owner)
            await changes.commit()
        if address.chat >= 0:
            return Seat(member, is_owner, Scope(member.space_of_own, household=True))
        group = await changes.get(Group, str(address.chat))
        return Seat(member, is_owner, Scope(group.space_of_own)) if group else None

    return await until_settled(attempt)


async def owner_address(store: Store, settings: Settings) -> Address:
    """The owner's private chat, or the terminal while there is no owner."""
    user = await owner_id(View(store, NOBODY), settings) or TERMINAL
    return Address(user=user, chat=user)
