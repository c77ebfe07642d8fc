"""Handing a to-do to another member. It stays with the giver, and rings for them, until the other accepts."""

from collections.abc import Sequence
from datetime import timedelta

from actions.consent.holding import changed_since
from actions.context import ActionContext, Agency
from actions.errors import Refused, TooMany
from actions.household.errands import name_of, other_members
from actions.household.events import HandedOver, HandoverAnswered, HandoverOffered, HandoverWithdrawn, post
from actions.household.turns import with_turn_of
from actions.todos.occurrences.answers import refuse_unless_open
from actions.todos.operations import delete_todo
from actions.todos.times.travel import on_same_date
from actions.todos.tree import branch_of
from store.changes import Edit
from store.indexes import digest
from store.kinds.household import FAVOUR_PREFIX, Handover
from store.kinds.memory import Origin
from store.kinds.people import Member
from store.kinds.todos import Todo, TurnTaker
from store.record import HOUSEHOLD, Address, new_id
from wording.catalogue import _

MAX_OPEN_OFFERS = 100
OFFER_LASTS = timedelta(days=30)
_ON_THE_CARD = {
    *("task", "notes", "solutions", "status", "priority", "time_to_complete", "parent", "waiting"),
    *("deadline", "deadline_series", "alarms", "nag_every", "escalate", "paused"),
}


def refuse_unless_transferable(context: ActionContext, todo: Todo) -> None:
    if context.seat.in_group:
        raise Refused(_("Ask me that in our private chat."))
    refuse_unless_open(todo)
    if todo.is_of_an_event:
        raise Refused(_("“{task}” belongs to an event in your calendar, so it stays with you.", task=todo.task))
    if todo.id.startswith(FAVOUR_PREFIX):
        raise Refused(_("Someone asked you for “{task}”, so you can only do it or delete it.", task=todo.task))
    if todo.trigger and not todo.trigger.ended and todo.space != HOUSEHOLD:
        raise Refused(_("“{task}” waits for something besides a time, so it stays with you.", task=todo.task))


async def hand_over(context: ActionContext, todo: Todo, member: Member) -> Handover:
    """Offers a to-do to another member, in place of any earlier offer of it."""
    refuse_unless_transferable(context, todo)
    known = await context.changes.get(Handover, todo.id)
    if known and known.member == member.user:
        return known
    if await context.changes.count(Handover, "open") >= MAX_OPEN_OFFERS:
        raise TooMany(_("At most {count} to-dos can wait for someone to accept them.", count=MAX_OPEN_OFFERS))
    ends = context.now + OFFER_LASTS
    offer = Handover(
        id=todo.id, member=member.user, member_name=name_of(member), task=todo.task, mark=new_id(), expires_at=ends
    )
    return context.changes.put(offer)


async def withdraw_offer(context: ActionContext, todo_id: str) -> bool:
    """Takes back an offer. False when none is open."""
    if offer := await context.changes.get(Handover, todo_id):
        context.changes.remove(offer)
    return offer is not None


async def send_offers(context: ActionContext, edits: list[Edit[Handover]]) -> None:
    """Tells the other member of an offer, or that it was taken back. Their own answer is no news to them."""
    name = name_of(context.seat.member)
    for edit in edits if context.agency in (Agency.PERSON, Agency.UNDO) else ():
        if old := edit.before:
            post(
                context,
                Address.private(old.member),
                HandoverWithdrawn(id=old.id, mark=old.mark, task=old.task, name=name),
            )
        if (new := edit.after) and (todo := await context.changes.get(Todo, new.id)):
            todos = await _packed(context, todo)
            post(
                context,
                Address.private(new.member),
                HandoverOffered(id=new.id, mark=new.mark, todos=todos, name=name, giver=context.address),
            )


def version_of(todos: Sequence[Todo]) -> str:
    """A digest that stays the same while a card that offers these to-dos would read the same.

    Ringing makes no difference.
    """
    return digest("".join(todo.as_set().model_dump_json(include=_ON_THE_CARD, exclude_defaults=True) for todo in todos))


def answer_offer(context: ActionContext, todo_id: str, giver: Address, *, accepts: bool, shown: str, mark: str) -> None:
    post(
        context,
        giver,
        HandoverAnswered(id=todo_id, mark=mark, member=context.seat.member.user, accepts=accepts, shown=shown),
    )


async def take_answer(context: ActionContext, news: HandoverAnswered) -> Handover | None:
    """Settles an offer on the giver's side, and returns it. None when it has gone, or is put to the member anew."""
    changes, context.agency = context.changes, Agency.UPKEEP
    offer, todo = await changes.get(Handover, news.id), await changes.get(Todo, news.id)
    is_theirs = (
        offer and offer.member == news.member and any(e.user == news.member for e in await other_members(context))
    )
    to, todos = Address.private(news.member), tuple[Todo, ...]()
    stands = offer if is_theirs and todo and todo.is_open else None
    if stands and todo and news.accepts:
        todos = await _packed(context, todo)
        if not await _is_as_shown(context, stands, todos, news.shown):
            changes.put(stands.but(task=todo.task))
            name = name_of(context.seat.member)
            post(
                context,
                to,
                HandoverOffered(
                    id=news.id, mark=stands.mark, todos=todos, name=name, giver=context.address, has_changed=True
                ),
            )
            return None
        if todo.space == HOUSEHOLD:
            taker = TurnTaker(user=stands.member, name=stands.member_name)
            todos = await _packed(context, changes.put(with_turn_of(todo, taker)))
        else:
            delete_todo(context, todo)
    if offer and is_theirs:
        changes.remove(offer)
    if news.accepts:
        post(
            context,
            to,
            HandedOver(
                id=news.id, mark=news.mark, todos=todos, name=name_of(context.seat.member), zone=context.zone.key
            ),
        )
    return stands


async def _is_as_shown(context: ActionContext, offer: Handover, todos: Sequence[Todo], shown: str) -> bool:
    if shown:
        return shown == version_of(todos)
    return offer.task == todos[0].task and not await changed_since(context, todos, offer.expires_at - OFFER_LASTS)


def receive(context: ActionContext, news: HandedOver) -> Todo | None:
    """Stores a to-do that was handed over, with its subtasks. A shared one is in the household's space already."""
    context.agency = Agency.UPKEEP
    if not news.todos or news.todos[0].space == HOUSEHOLD:
        return next(iter(news.todos), None)
    ids: dict[str | None, str] = {todo.id: new_id() for todo in news.todos}  # an import may have brought the same ones
    origin = Origin(at=context.now, outside=True)  # the words are not this person's
    stored = [
        context.changes.put(
            on_same_date(todo, news.zone, context.zone.key, context.now).but(
                id=ids[todo.id],
                parent=ids.get(todo.parent),
                space="",
                address=context.address,
                origin=origin.but(at=origin.at + timedelta(milliseconds=number)),
            )
        )
        for number, todo in enumerate(news.todos)
    ]
    return stored[0]


async def _packed(context: ActionContext, todo: Todo) -> tuple[Todo, ...]:
    """A to-do and its subtasks, fit to send.

    Left behind are the messages that they came from, how the giver files them, and triggers, which name the giver's
    own places, chats and addresses.
    """
    todos = [todo.but(position=None), *(await branch_of(context.changes, todo)).descendants()]
    return tuple(
        each.but(origin=Origin(at=each.origin.at), list_name=None, section=None, tags=(), trigger=None)
        for each in todos
    )
