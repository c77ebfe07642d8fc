"""Reduces live locations, and messages in a member's own chats, to what triggers need.

The inbox is written to disk, so this comes before it: neither a position nor another person's words get that far.
"""

from datetime import UTC, datetime, timedelta

from telegram.error import BadRequest, Forbidden, TelegramError

from actions.triggers.places import Fix, Position, places_of, sides_at
from actions.triggers.replies import ChatSign, correspondent_id, member_of_connection, note_connection
from bot.telegram.client import Client
from bot.telegram.updates import SERVICE, Json
from bot.turns.app import App
from store import people
from store.kinds.triggers import MAX_NAME
from store.queues.messages import CHAT_SIGN, CHATS_LINKED, LOCATION_FIX, Event
from store.record import Address, Scope
from store.spaces import space_of_chat
from store.view import View

FOR_EVER = 0x7FFFFFFF  # a live location's period, when it is shared until it is switched off


def is_trigger_update(update: Json) -> bool:
    """Whether the update is about a live location or a member's own chats, and so is only for triggers."""
    return "business_connection" in update or "business_message" in update or _live_location(update) is not None


def _live_location(update: Json) -> Json | None:
    """The message, if it begins, moves or ends a live location. The edit that ends one has no period."""
    message: Json = update.get("message") or update.get("edited_message") or {}
    place = message.get("location")
    return message if place and ("live_period" in place or "edited_message" in update) else None


async def trigger_event_of(app: App, client: Client, update: Json) -> Event | None:
    """Turns a live location or a business chat's update into an event. None if it is no member's, or says nothing."""
    if connection := update.get("business_connection"):
        found = await _connection(app, connection)
    elif message := update.get("business_message"):
        found = await _chat_message(app, client, message)
    else:
        found = await _fix(app, _live_location(update) or {}, is_first="message" in update)
    if found is None:
        return None
    kind, member, data = found
    address = Address.private(member)
    return Event(id=f"tg{client.id}-{update['update_id']}", kind=kind, address=address, at=app.now(), data=data)


async def _is_member(app: App, user: int) -> bool:
    return user > 0 and await people.admits(app.store, app.settings, user)


async def _connection(app: App, connection: Json) -> tuple[str, int, Json] | None:
    member, is_enabled = connection["user"]["id"], bool(connection["is_enabled"])
    if not await _is_member(app, member):  # anybody can connect their chats to any bot
        return None
    is_new = is_enabled and await member_of_connection(app.store, connection["id"]) is None
    await note_connection(app.store, member, connection["id"], is_enabled=is_enabled)
    return CHATS_LINKED, member, {"is_new": is_new}


async def _whose(app: App, client: Client, connection: str) -> int | None:
    """The member whom a business connection belongs to, if any.

    Telegram is asked about a connection that was made while Keepword was not listening.
    """
    if (member := await member_of_connection(app.store, connection)) is not None:
        return member if await _is_member(app, member) else None
    if connection in client.strange_connections:
        return None
    try:
        found = await _connection(app, (await client.bot.get_business_connection(connection)).to_dict())
    except (BadRequest, Forbidden):
        found = None
    except TelegramError:  # the next message asks again
        return None
    if found is None:
        client.strange_connections.append(connection)
    return found[1] if found else None


async def _chat_message(app: App, client: Client, message: Json) -> tuple[str, int, Json] | None:
    chat, member = message["chat"], await _whose(app, client, message["business_connection_id"])
    if member is None or chat["id"] in (client.id, member) or SERVICE & message.keys():
        return None
    name = f"{chat.get('first_name', '')} {chat.get('last_name', '')}".strip()
    sign = ChatSign(
        correspondent=correspondent_id(member, chat["id"]),
        name=name.encode(errors="replace").decode()[: 2 * MAX_NAME],
        username=chat.get("username", ""),
        at=datetime.fromtimestamp(message["date"], UTC),
        # An away message is no answer.
        is_theirs=message.get("from", {}).get("id") == chat["id"] and not message.get("is_from_offline"),
    )
    return CHAT_SIGN, member, sign.model_dump(mode="json")


async def _fix(app: App, message: Json, *, is_first: bool) -> tuple[str, int, Json] | None:
    member, place = message.get("from", {}).get("id", 0), message["location"]
    if message["chat"]["id"] != member or "forward_origin" in message or not await _is_member(app, member):
        return None
    began = datetime.fromtimestamp(message["date"], UTC)
    at = datetime.fromtimestamp(message["edit_date"], UTC) if "edit_date" in message else began
    period = place.get("live_period")
    until = None if period == FOR_EVER else began + timedelta(seconds=period) if period else min(at, app.now())
    places = await places_of(View(app.store, Scope(await space_of_chat(app.store, member))))
    position = Position(place["latitude"], place["longitude"], place.get("horizontal_accuracy", 0))
    fix = Fix(at=at, sides=sides_at(position, places), shared_until=until)
    return LOCATION_FIX, member, {"fix": fix.model_dump(mode="json"), "is_first": is_first}
