"""Who is admitted, and what each can reach in a given chat."""

from dataclasses import dataclass

from configuration import Settings
from store.changes import Changes, retry_on_conflict
from store.connection import Store
from store.errors import StoreError
from store.kinds.people import Group, Member
from store.kinds.preferences import PREFERENCES_ID, Preferences
from store.queues.messages import Event
from store.record import INSTALLATION, TERMINAL, Address, Scope, new_id
from store.spaces import usual_space
from store.view import View
from wording.catalogue import Locale, known_language

NOBODY = Scope(INSTALLATION)


@dataclass(frozen=True)
class Access:
    """An admitted person in one chat."""

    member: Member
    is_owner: bool
    scope: Scope

    @property
    def in_group(self) -> bool:
        return self.scope.own != self.member.space_of_own


def locale_of(settings: Settings, seat: Access, preferences: Preferences) -> Locale:
    """The language, clock and home zone for a chat. A group's language does not change with whoever speaks."""
    language = known_language(preferences.language, settings.language, "" if seat.in_group else seat.member.language)
    return Locale(language, preferences.twelve_hour, preferences.zone or settings.timezone or "")


async def owner_id(view: View, settings: Settings) -> int | None:
    if settings.telegram_allowed_users:
        return settings.telegram_allowed_users[0]
    return next((member.user for member in await view.all(Member) if member.claimed_ownership), None)


def is_admitted(settings: Settings, user: int, member: Member | None) -> bool:
    return user == TERMINAL or user in settings.telegram_allowed_users or bool(member and member.joined_by_link)


async def admits(store: Store, settings: Settings, user: int) -> bool:
    """Whether a user may use the bot. It only reads, so that a stranger leaves no trace."""
    if user in settings.telegram_allowed_users:
        return True
    return is_admitted(settings, user, await View(store, NOBODY).get(Member, str(user)))


async def enrol(changes: Changes, user: int, *, as_owner: bool) -> Member:
    """Stage the person's record. The first owner inherits what was said in the terminal before there was one."""
    if member := await changes.get(Member, str(user)):
        return member
    space = usual_space(user) if user != TERMINAL else f"t{new_id()}"
    if as_owner and (terminal := await changes.get(Member, str(TERMINAL))):
        space = terminal.space_of_own
        changes.remove(terminal)
    return changes.put(Member(id=str(user), space_of_own=space))


async def access_at(store: Store, settings: Settings, address: Address) -> Access | None:
    """What a person can reach in a chat. None for a stranger, and in a group that no member added the bot to."""

    async def attempt() -> Access | None:
        changes = Changes(store, NOBODY)
        member = await changes.get(Member, str(address.user))
        if not is_admitted(settings, address.user, member):
            return None
        is_owner = address.user == (await owner_id(changes, settings) or TERMINAL)
        if member is None:
            member = await enrol(changes, address.user, as_owner=is_owner)
            await changes.commit()
        if address.chat >= 0:
            return Access(member, is_owner, Scope(member.space_of_own, household=True))
        group = await changes.get(Group, str(address.chat))
        if group and group.moved_to:
            group = await changes.get(Group, str(group.moved_to))
        # No household either: people who are not members may be reading along.
        return Access(member, is_owner, Scope(group.space_of_own)) if group and not group.left else None

    return await retry_on_conflict(attempt)


async def owner_address(store: Store, settings: Settings) -> Address:
    """The owner's private chat, or the terminal while there is no owner."""
    user = await owner_id(View(store, NOBODY), settings) or TERMINAL
    return Address.private(user)


async def address_of(store: Store, settings: Settings, user: int | None) -> Address:
    """A member's private chat, for the command line. None stands for the owner."""
    if user is None:
        return await owner_address(store, settings)
    if not await admits(store, settings, user):
        raise StoreError(f"No member has the id {user}. Invite them first, or add it to TELEGRAM_ALLOWED_USERS.")
    return Address.private(user)


async def members(view: View, settings: Settings) -> list[Member]:
    """The people who are admitted and have spoken to the bot in Telegram, sorted by name."""
    everyone = await view.all(Member)
    present = (each for each in everyone if each.user != TERMINAL and is_admitted(settings, each.user, each))
    return sorted(present, key=lambda member: (member.name.casefold(), member.user))


async def zone_of(store: Store, member: Member) -> str | None:
    """A member's home zone. This and the language are all of a person's settings that a group may borrow."""
    return (await _preferences_of(store, member)).zone


async def language_of(store: Store, member: Member) -> str | None:
    return (await _preferences_of(store, member)).language


async def _preferences_of(store: Store, member: Member) -> Preferences:
    return await View(store, Scope(member.space_of_own)).get(Preferences, PREFERENCES_ID) or Preferences()


async def note_group_event(store: Store, event: Event) -> None:
    """Record that a member added the bot to a group, or that it was removed, or that the group moved.

    This is for the intake, not for a turn: the very next update may be a message that depends on it.
    """

    async def attempt() -> None:
        changes, chat = Changes(store, NOBODY), str(event.address.chat)
        group = await changes.get(Group, chat)
        if event.kind == "group_joined":
            group = group or Group(id=chat, space_of_own=f"g{new_id()}")
            changes.put(group.but(title=event.data["title"], left=False))
        elif group and event.kind == "group_left":
            changes.put(group.but(left=True))
        elif group and event.kind == "group_moved" and not group.moved_to:
            # Telegram may have announced the supergroup as a new group already; the old one's space is the real one.
            announced = await changes.get(Group, str(event.data["to"]))
            changes.put((announced or group.but(id=str(event.data["to"]))).but(space_of_own=group.space_of_own))
            changes.put(group.but(moved_to=event.data["to"]))
        await changes.commit()

    await retry_on_conflict(attempt)
