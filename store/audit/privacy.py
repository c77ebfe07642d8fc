"""Checks that nothing lies where the wrong person can reach it."""

from collections.abc import AsyncIterator, Iterator

from store.audit.stock import Fault, Promise, Stock
from store.connection import Store
from store.kinds.calendar import CalendarEvent
from store.kinds.people import Member
from store.kinds.sessions import BrowserSession
from store.kinds.todos import Todo
from store.kinds.tokens import Token
from store.record import HOUSEHOLD, TERMINAL, Visibility
from store.withdrawals import CREDENTIALS, REVOKED_KEY


def only_shareable_records_are_shared(stock: Stock) -> Iterator[Fault]:
    for record in stock.records:
        if record.space == HOUSEHOLD and record.place is not Visibility.SHAREABLE:
            yield Fault.of(Promise.PRIVATE, record, "is of a kind that is never shared")


def shared_todos_quote_no_message(stock: Stock) -> Iterator[Fault]:
    """Checks that a shared to-do or event does not carry the private message that it came from."""
    for todo in stock.all(Todo):
        if todo.space == HOUSEHOLD and (todo.origin.quote or todo.origin.source):
            yield Fault.of(Promise.PRIVATE, todo, "is shared, and quotes a private message")
    for event in stock.all(CalendarEvent):
        if event.is_shared and (event.origin.quote or event.origin.source):
            yield Fault.of(Promise.PRIVATE, event, "is shared, and quotes a private message")


def credentials_belong_to_members(stock: Stock) -> Iterator[Fault]:
    """Checks that each token and session has a member. One left behind would work for the next holder of that id."""
    known = {TERMINAL, *stock.settings.telegram_allowed_users, *(member.user for member in stock.all(Member))}
    credentials: list[Token | BrowserSession] = [*stock.all(Token), *stock.all(BrowserSession)]
    for credential in credentials:
        if credential.user not in known:
            yield Fault.of(Promise.PRIVATE, credential, "belongs to nobody")


async def withdrawn_access_stays_withdrawn(store: Store, stock: Stock) -> AsyncIterator[Fault]:
    revoked = set(await store.one("SMEMBERS", REVOKED_KEY))
    for record in stock.records:
        is_shut_out = isinstance(record, Member) and not record.joined_by_link  # kept, for a later invitation
        if isinstance(record, CREDENTIALS) and record.id in revoked and not is_shut_out:
            yield Fault.of(Promise.PRIVATE, record, "was withdrawn, and still lets someone in")
