"""Showing a screen: a GET route takes a `Visit` and returns `await visit.page(…)` or `visit.sheet(…)`."""

import asyncio
import gzip
from collections.abc import AsyncIterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import Annotated
from zoneinfo import ZoneInfo

from fastapi import Depends, HTTPException, Query, Request
from fastapi.responses import HTMLResponse

from bot.api.caller import Asker, Keepword
from bot.api.identity import Identity
from bot.turns.requests import turn_for
from bot.turns.turn import Turn
from bot.webapp.files import HEADERS, VERSION, takes_gzip
from bot.webapp.navigation import OTHERS, TABS
from bot.webapp.rendering import render, route
from bot.webapp.waiting import MOST_WAITING, all_waiting
from wording.catalogue import speaking

FIRST_ROWS = 50
MAX_MORE = 3

More = Annotated[int, Query(ge=0, le=MAX_MORE)]  # how often a long screen has grown as the person scrolled


def rows_wanted(more: int, first: int = FIRST_ROWS) -> int:
    """How many rows a screen shows after it has grown `more` times."""
    return int(first * 4**more)


def speaking_plainly(turn: Turn) -> AbstractContextManager[None]:
    """Words everything inside the block in the person's language, without the chat's emoji and commands."""
    return speaking(replace(turn.locale, is_plain=True))


@dataclass(frozen=True)
class Visitor:
    """One request for a screen: who asks, a turn to read with, and the means to draw the answer."""

    turn: Turn  # for reading: it is never committed
    identity: Identity
    request: Request

    def here(self, **changed: object) -> str:
        """This screen's route, with some of its query changed."""
        return route(self.request.scope["path"].removeprefix("/app"), **{**self.request.query_params, **changed})

    @property
    def device_zone(self) -> ZoneInfo | None:
        try:
            return ZoneInfo(self.request.headers.get("X-Device-Zone", ""))
        except (KeyError, OSError, ValueError):
            return None

    @property
    def cards_shown(self) -> list[str]:
        """The `data-keeps` of the cards on the person's screen, in their order."""
        return list(filter(None, self.request.headers.get("X-Shown", "").split(",")))[: 4 * MOST_WAITING]

    def must_ask_zone(self) -> bool:
        """Whether the person has chosen no zone, and their device's does not confirm the installation's."""
        turn, device = self.turn, self.device_zone
        if turn.preferences.current_zone or device is None:
            return False
        return not turn.settings.timezone or turn.now.astimezone(device).utcoffset() != turn.now.utcoffset()

    async def page(self, template: str, *, lasts: bool = False, **values: object) -> HTMLResponse:
        """A screen, which extends page.html. With `lasts` the device keeps it, to show it with no signal."""
        if self.must_ask_zone():  # before anything else, since every time is read in it
            template, lasts = "welcome.html", False
        frame = {"tabs": TABS, "others": OTHERS, "to_answer": len(await all_waiting(self.turn)), "max_more": MAX_MORE}
        response = await self.sheet(template, **frame, **values)
        response.headers.update({"X-App-Version": VERSION, "X-Member": self.turn.seat.scope.own})
        response.headers.update({"X-Keep": "1"} if lasts else {})
        return response

    async def sheet(self, template: str, **values: object) -> HTMLResponse:
        """What opens over a screen. It extends sheet.html."""
        shared = {"turn": self.turn, "now": self.turn.now, "here": self.here, "identity": self.identity}
        html = await render(template, **shared, device_zone=self.device_zone, **values)
        if not takes_gzip(self.request):
            return HTMLResponse(html, headers=HEADERS)
        packed = await asyncio.to_thread(gzip.compress, html.encode(), 4)
        return HTMLResponse(packed, headers=HEADERS | {"Content-Encoding": "gzip"})


async def _visitor(app: Keepword, asker: Asker, request: Request) -> AsyncIterator[Visitor]:
    # A program with a token must not answer its own approvals, or make itself more tokens.
    if not asker.is_in_app:
        raise HTTPException(403, "A token does not open the app. `keepword app` gives a link that does.")
    turn = await turn_for(app, asker.address)
    with speaking_plainly(turn):
        yield Visitor(turn, asker, request)


Visit = Annotated[Visitor, Depends(_visitor, scope="function")]
