"""The dependencies that routes share: who is calling, a turn to read with, and a way to commit a change."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Annotated, TypeVar

from fastapi import Depends, Query, Request, Response

from bot.api.identity import Identity
from bot.api.pages import MAX_OFFSET, MAX_PAGE
from bot.api.rates import Rates
from bot.api.receipts import send_receipt
from bot.turns.app import App
from bot.turns.requests import act_as, turn_for
from bot.turns.turn import Turn
from store.record import Address

T = TypeVar("T")


async def _app_of(request: Request) -> App:
    app: App = request.app.state.keepword
    return app


Keepword = Annotated[App, Depends(_app_of)]
Limit = Annotated[int, Query(ge=1, le=MAX_PAGE)]
Offset = Annotated[int, Query(ge=0, le=MAX_OFFSET)]


async def identity_of(request: Request) -> Identity:
    """The caller's identity, as the guard established it."""
    identity: Identity = request.state.identity
    return identity


Asker = Annotated[Identity, Depends(identity_of)]


async def caller_of(asker: Asker) -> Address:
    """The address of the caller's private chat."""
    return asker.address


Caller = Annotated[Address, Depends(caller_of)]


async def _reading(app: Keepword, caller: Caller) -> Turn:
    return await turn_for(app, caller)


Reading = Annotated[Turn, Depends(_reading)]


@dataclass
class _Change:
    """Commits what a route stages, with its receipt, and names its Undo in the header `X-Undo-Id`."""

    app: Keepword
    asker: Asker
    response: Response

    async def __call__(self, decide: Callable[[Turn], Awaitable[T]]) -> T:
        async def with_receipt(turn: Turn) -> tuple[T, str | None]:
            return await decide(turn), await send_receipt(turn, self.asker.token_name)

        outcome, undo_id = await act_as(self.app, self.asker.address, with_receipt)
        if undo_id:
            self.response.headers["X-Undo-Id"] = undo_id
        return outcome


Change = Annotated[_Change, Depends()]


async def _rates_of(request: Request) -> Rates:
    rates: Rates = request.app.state.rates
    return rates


Allowances = Annotated[Rates, Depends(_rates_of)]
