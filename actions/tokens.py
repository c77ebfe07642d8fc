"""A member's tokens and calendar feeds. A secret is given out once, when it is made, and only its hash is stored."""

import re
import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from actions.context import ActionContext
from actions.errors import Refused, TooMany
from actions.sessions import hashed
from configuration import Settings
from store.changes import Changes
from store.connection import Store
from store.errors import Conflict, StoreDown
from store.kinds.tokens import Grant, Token
from store.people import NOBODY
from store.queues.messages import Event
from store.record import new_id
from store.undo import UNDO_LASTS
from store.view import View
from store.withdrawals import revoke
from wording.catalogue import _

MAX_TOKENS = 50
MAX_NAME = 40
USE_NOTED_EVERY = timedelta(hours=1)
PREFIX = "kwt_"
SECRET = re.compile(r"kwt_(?P<id>[a-z0-9]{8})_[0-9a-f]{64}")
HIDDEN_SECRET = re.compile(r"kwt_(?P<id>[a-z0-9]{8})_…")


@dataclass(frozen=True)
class NewToken:
    token: Token
    secret: str = field(repr=False)


async def _tokens_in(view: View, space: str) -> list[Token]:
    return await view.find(Token, f"of:{space}", 2 * MAX_TOKENS)  # some made at the same moment may pass the limit


async def tokens_of(context: ActionContext) -> list[Token]:
    """The person's tokens, the oldest first."""
    if context.seat.in_group:
        raise Refused(_("Tokens are private, so ask in our private chat."))
    return await _tokens_in(context.changes, context.seat.scope.own)


def _checked_name(name: str, others: list[Token]) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= MAX_NAME or not name.isprintable():
        raise Refused(_("A token needs a name of up to {most} characters, such as “Laptop”.", most=MAX_NAME))
    if any(other.name.casefold() == name.casefold() for other in others):
        raise Refused(_("You have a token named {name} already. Choose another name.", name=name))
    return name


async def make_token(context: ActionContext, name: str, grant: Grant) -> NewToken:
    """Makes a named token. Show the secret only where the person asked for it, and never in a chat."""
    others = await tokens_of(context)
    if len(others) >= MAX_TOKENS:
        raise TooMany(_("There can be {most} tokens. Revoke one first.", most=MAX_TOKENS))
    return _minted(context, _checked_name(name, others), grant)


def make_hook_for_one_todo(context: ActionContext) -> NewToken:
    return _minted(context, "", "hook")


def _minted(context: ActionContext, name: str, grant: Grant) -> NewToken:
    token_id = new_id()
    secret = f"{PREFIX}{token_id}_{secrets.token_hex(32)}"
    token = Token(
        id=token_id,
        user=context.address.user,
        holder=context.seat.scope.own,
        name=name,
        grant=grant,
        secret_hash=hashed(secret),
        made_at=context.now,
        for_one_todo=not name,
        expires_at=None if name else context.now + UNDO_LASTS,  # until a to-do waits for it
    )
    return NewToken(context.changes.put(token), secret)


async def _own_token(context: ActionContext, token_id: str) -> Token:
    for token in await tokens_of(context):
        if token.id == token_id:
            return token
    raise Refused(_("You have no such token. It may be revoked already."))


async def rename_token(context: ActionContext, token_id: str, name: str) -> Token:
    token = await _own_token(context, token_id)
    others = [other for other in await tokens_of(context) if other.id != token.id]
    return context.changes.put(token.but(name=_checked_name(name, others)))


async def revoke_token(context: ActionContext, token_id: str) -> Token:
    """Revokes one of the person's tokens. There is no Undo."""
    revoke(context.changes, token := await _own_token(context, token_id))
    return token


async def revoke_all(changes: Changes, space: str) -> None:
    [hooks] = await changes.members(Token, [f"hooks:{space}"])
    for token in [*await _tokens_in(changes, space), *hooks]:
        revoke(changes, token)


async def token_with(view: View, secret: str) -> Token | None:
    """The token that has this secret, if there is one."""
    shape = SECRET.fullmatch(secret)
    token = await view.get(Token, shape["id"]) if shape else None
    return token if token and secrets.compare_digest(token.secret_hash, hashed(secret)) else None


async def use_token(store: Store, secret: str, now: datetime) -> Token | None:
    """The token with that secret, whose use is noted. Whether its member is still admitted is for the door to check."""
    changes = Changes(store, NOBODY)
    token = await token_with(changes, secret)
    if token and (token.used_at is None or abs(now - token.used_at) >= USE_NOTED_EVERY):
        changes.put(token.but(used_at=now))
        with suppress(Conflict, StoreDown):  # a note of the time is no reason to refuse a request
            await changes.commit()
    return token


def hide_secrets(text: str) -> str:
    """The text with every token's secret cut off after its id."""
    return SECRET.sub(r"kwt_\g<id>_…", text)


def without_secrets(event: Event) -> Event:
    """The event with any token's secret hidden, so that a pasted one is neither stored nor shown to the model."""
    text = event.model_dump_json()
    return Event.model_validate_json(hide_secrets(text)) if SECRET.search(text) else event


def feed_path(secret: str) -> str:
    return f"/feed/{secret}.ics"


def hook_path(secret: str) -> str:
    return f"/hooks/{secret}"


def location_path(secret: str) -> str:
    return f"/owntracks/{secret}"


def as_given_out(made: NewToken, address: str) -> str:
    """What the person copies: the secret itself, or the URL under `address` for a program that sends no header."""
    path = {"feed": feed_path, "hook": hook_path, "location": location_path}.get(made.token.grant)
    return address + path(made.secret) if path else made.secret


def local_address(settings: Settings) -> str:
    """Where a program on this machine finds the API."""
    host = settings.api_host.strip("[]")
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{settings.api_port}" if ":" in host else f"http://{host}:{settings.api_port}"
