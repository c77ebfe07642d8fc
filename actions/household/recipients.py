"""Whom a record speaks to when it falls due. The address that it holds is only the first choice."""

from collections.abc import AsyncIterator

from actions.context import ActionContext
from actions.household.turns import with_turns_only_of
from configuration import Settings
from store.connection import Store
from store.kinds.lists import TodoList
from store.kinds.people import Member
from store.kinds.todos import Todo
from store.people import NOBODY, members, owner_address
from store.record import HOUSEHOLD, Address, Addressed, Scope
from store.view import View


async def recipients_of(store: Store, settings: Settings, record: Addressed) -> AsyncIterator[Address]:
    """The chats that a due record could go to, best first.

    The caller takes the first who is admitted and may see it. Whose turn it is, who set it, the list's owner, the
    installation's owner, and whoever a private record belongs to.
    """
    if isinstance(record, Todo) and record.whose_turn and record.address.user != record.whose_turn.user:
        yield Address.private(record.whose_turn.user)
    yield record.address
    if record.space == HOUSEHOLD and isinstance(record, Todo):
        for each in record.turns:
            yield Address.private(each.user)
        home = await View(store, Scope(HOUSEHOLD)).get(TodoList, record.list_id or "")
        if home and home.owner is not None:
            yield Address.private(home.owner)
    owner = await owner_address(store, settings)
    # A group's reminder outlives the membership of whoever set it.
    yield record.address.but(user=owner.user) if record.address.chat < 0 else owner
    for member in await View(store, NOBODY).all(Member):
        if member.space_of_own == record.space:
            yield Address.private(member.user)


async def readdressed(context: ActionContext, todo: Todo) -> Todo:
    """Gives a to-do to the person for whom it now rings, and drops the turns of anyone who has left."""
    present = {each.user for each in await members(context.changes, context.settings)}
    return context.changes.put(with_turns_only_of(todo, present, context.address).but(address=context.address))
