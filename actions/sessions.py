"""The one-time link of `keepword app`, and the browser's session that it is exchanged for."""

import hashlib
import secrets
from datetime import datetime, timedelta

from store.changes import Changes, retry_on_conflict
from store.connection import Store
from store.kinds.sessions import BrowserSession
from store.people import NOBODY
from store.record import TERMINAL
from store.view import View
from store.withdrawals import revoke

LINK_LASTS = timedelta(minutes=15)
SESSION_LASTS = timedelta(days=30)
SESSION_PREFIX = "kws_"


def hashed(secret: str) -> str:
    """The hash under which a secret is stored. A secret of 256 random bits needs neither salt nor stretching."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _stage(changes: Changes, user: int, until: datetime, *, is_link: bool) -> str:
    secret = ("" if is_link else SESSION_PREFIX) + secrets.token_urlsafe(32)
    changes.put(BrowserSession(id=hashed(secret), user=user, expires_at=until, is_link=is_link))
    return secret


async def new_link_code(store: Store, user: int, now: datetime) -> str:
    changes = Changes(store, NOBODY)
    code = _stage(changes, user, now + LINK_LASTS, is_link=True)
    await changes.commit()
    return code


async def open_session(store: Store, code: str, now: datetime) -> str | None:
    """Exchanges a link's code for a session, and returns its secret. None when the link is unknown, used or too old."""

    async def attempt() -> str | None:
        changes = Changes(store, NOBODY)
        link = await changes.get(BrowserSession, hashed(code))
        if link is None or not link.is_link or link.expires_at <= now:
            return None
        revoke(changes, link)
        secret = _stage(changes, link.user, now + SESSION_LASTS, is_link=False)
        await changes.commit()
        return secret

    return await retry_on_conflict(attempt)


async def session_user(store: Store, secret: str, now: datetime) -> int | None:
    session = await View(store, NOBODY).get(BrowserSession, hashed(secret))
    return session.user if session and not session.is_link and session.expires_at > now else None


async def close_session(store: Store, secret: str) -> None:
    async def attempt() -> None:
        changes = Changes(store, NOBODY)
        if session := await changes.get(BrowserSession, hashed(secret)):
            revoke(changes, session)
        await changes.commit()

    await retry_on_conflict(attempt)


async def close_sessions_of(changes: Changes, user: int, *, is_owner: bool = False) -> None:
    """Stages the end of a member's sessions and unused links. Those made in the terminal are the owner's."""
    for session in await changes.all(BrowserSession):
        if session.user == user or (is_owner and session.user == TERMINAL):
            revoke(changes, session)
