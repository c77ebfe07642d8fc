"""A repeating chore on a shared list, which passes to the next member each time that it is done."""

from collections.abc import Collection, Sequence

from actions.context import ActionContext, Agency
from actions.errors import Refused
from actions.household.errands import member_called, members_matching, name_of
from actions.household.events import TurnSwapped, post
from store.changes import Edit
from store.kinds.people import Member
from store.kinds.todos import Todo, TurnSwap, TurnTaker
from store.people import members
from store.record import HOUSEHOLD, Address
from wording.catalogue import _


async def members_in_order(context: ActionContext, names: Sequence[str]) -> list[Member]:
    """The members with these names, in that order. Whoever is acting goes by their own name, or by "me"."""
    me = context.seat.member
    return [
        me if name.lower() == "me" or members_matching(name, [me]) else await member_called(context, name)
        for name in names
    ]


async def take_turns(context: ActionContext, todo: Todo, among: Sequence[Member] = ()) -> Todo:
    """Makes members take turns at a chore, in the order of `among`.

    With nobody named everyone does, beginning with whoever asks.
    """
    if not (todo.is_open and todo.repeats):
        raise Refused(_("“{task}” does not repeat, so there are no turns to take.", task=todo.task))
    if todo.space != HOUSEHOLD:
        raise Refused(_("“{task}” is not on a shared list of the household. /share shows them.", task=todo.task))
    among = among or [context.seat.member, *await members(context.changes, context.settings)]
    turns = list({each.user: TurnTaker(user=each.user, name=name_of(each)) for each in among}.values())
    if len(turns) < 2:
        raise Refused(_("It takes two members to take turns. /household shows who has joined."))
    return context.changes.put(todo.but(turns=turns, address=Address.private(turns[0].user)))


def stop_turns(context: ActionContext, todo: Todo) -> Todo:
    """Ends the taking of turns at a chore, which then rings for whoever ended it."""
    if not todo.whose_turn:
        raise Refused(_("Nobody takes turns at “{task}”.", task=todo.task))
    return context.changes.put(todo.but(turns=(), address=context.address))


def swap_turn(context: ActionContext, todo: Todo, other: Member) -> Todo:
    """Swaps the next turns of whoever asks and another member. After that the order is as it was."""
    users, me = [each.user for each in todo.turns], context.address.user
    if not (todo.is_open and todo.whose_turn):
        raise Refused(_("Nobody takes turns at “{task}”.", task=todo.task))
    if me == other.user or not {me, other.user} <= set(users):
        raise Refused(_("You and {name} do not both take turns at “{task}”.", name=name_of(other), task=todo.task))
    if todo.swap:
        raise Refused(_("A turn at “{task}” is swapped already. That swap has to play out first.", task=todo.task))
    turns, mine, theirs = list(todo.turns), users.index(me), users.index(other.user)
    turns[mine], turns[theirs] = turns[theirs], turns[mine]
    swap = TurnSwap(usual=todo.turns, turns_left=max(mine, theirs) + 1, between=(me, other.user))
    return context.changes.put(todo.but(turns=turns, swap=swap, address=Address.private(turns[0].user)))


async def tell_of_swaps(context: ActionContext, edits: list[Edit[Todo]]) -> None:
    """Tells the other member of a swap of turns, and of its Undo."""
    for edit in edits:
        before, after = edit.before, edit.after
        if not (before and after) or before.done_at != after.done_at or bool(before.swap) == bool(after.swap):
            continue
        if not after.turns or context.agency is Agency.UPKEEP:  # the swap ended with the turns, or with a handover
            continue
        swap = after.swap or before.swap
        for user in set(swap.between if swap else ()) - {context.address.user}:
            news = TurnSwapped(id=after.id, name=name_of(context.seat.member), is_taken_back=after.swap is None)
            post(context, Address.private(user), news)


def with_turn_of(todo: Todo, taker: TurnTaker) -> Todo:
    """The shared to-do once a member has accepted it. Where members take turns, it is theirs for this turn only."""
    if todo.whose_turn == taker:
        return todo
    rest = [each for each in (*todo.turns[1:], *todo.turns[:1]) if each.user != taker.user]
    return todo.but(turns=[taker, *rest] if len(todo.turns) > 1 else [taker], address=Address.private(taker.user))


def with_turns_only_of(todo: Todo, users: Collection[int], fallback: Address) -> Todo:
    """The to-do with only these users' turns. If that leaves no turn, it rings at `fallback`."""
    turns = [each for each in todo.turns if each.user in users]
    if len(turns) == len(todo.turns):
        return todo
    return todo.but(turns=turns, address=Address.private(turns[0].user) if turns else fallback)


async def skip_leavers(context: ActionContext, edits: list[Edit[Todo]]) -> None:
    """Drops the turns of people who are no members, which would ring for nobody.

    They were taken out of the settings, or an import named them.
    """
    passed = [
        todo
        for edit in edits
        if (todo := edit.after) and todo.whose_turn and edit.before
        if edit.before.turns != todo.turns
    ]
    users = {each.user for each in await members(context.changes, context.settings)} if passed else set()
    for todo in passed:
        context.changes.put(with_turns_only_of(todo, users, context.address))
