"""Reading Telegram's updates into events. No I/O, and no opinion on who may speak."""

import re
from datetime import UTC, datetime
from typing import Any

from telegram.constants import MessageAttachmentType, MessageType

from bot.telegram.rich_messages import media_in, text_of_blocks
from store.queues.messages import DRAFT_STOPPED, Attachment, Event, Forward, Quoted
from store.record import Address

Json = dict[str, Any]

# In an order where the first match is the right one: an animation also has a document, and a live photo a photo.
CONTENT = (*(str(kind.value) for kind in MessageAttachmentType), "checklist")
NOT_SERVICE = {*CONTENT, "text", "business_connection_id", "effect_id", "reply_to_story", "sender_boost_count"}
SERVICE = ({str(kind.value) for kind in MessageType} - NOT_SERVICE) | {"migrate_from_chat_id"}
PRESENT = ("member", "administrator", "creator")
# Telegram names these as the sender for an anonymous admin, and for someone who posts as a channel.
STAND_INS = (1087968824, 136817688)


def event_of(update: Json, bot_id: int, now: datetime) -> Event | None:
    """The event for an update. None for what nobody said: service messages, and kinds that were not asked for."""
    event_id = f"tg{bot_id}-{update['update_id']}"
    if tap := update.get("callback_query"):
        card = tap.get("message") or {"chat": tap["from"]}
        details = {"text": _clean(tap.get("data", "")), "tap_id": tap["id"], "message_id": card.get("message_id")}
        return Event(id=event_id, kind="tap", at=now, **_speaker(tap["from"], card), **details)
    if change := update.get("my_chat_member"):
        return _membership(event_id, change)
    if stopped := update.get("stopped_message_generation"):  # it names no user, but only private chats have drafts
        chat = stopped["chat"]["id"]
        address = Address(user=chat, chat=chat, thread=stopped.get("message_thread_id"))
        return Event(id=event_id, kind=DRAFT_STOPPED, address=address, at=now, data={"draft": int(stopped["draft_id"])})
    if reaction := update.get("message_reaction"):
        return _reaction(event_id, reaction)
    message = update.get("message") or update.get("edited_message")
    if not message or "from" not in message:
        return None
    event = Event(id=event_id, at=_moment(message["date"]), **_speaker(message["from"], message))
    if "migrate_to_chat_id" in message:
        return event.but(kind="group_moved", data={"to": int(message["migrate_to_chat_id"])})
    if "migrate_from_chat_id" in message:
        old = event.address.but(chat=message["migrate_from_chat_id"])
        return event.but(kind="group_moved", address=old, data={"to": event.address.chat})
    if SERVICE & message.keys():
        return None
    if "edited_message" in update:
        edited_at = _moment(message.get("edit_date", message["date"]))
        event = event.but(kind="edit", at=edited_at, data={"sent_at": event.at.isoformat()})
    try:
        return event.but(message_id=message["message_id"], **_content(message, bot_id))
    except (KeyError, TypeError, ValueError, AttributeError, RecursionError):
        return event.but(attachments=(Attachment(kind="unreadable"),))


def addressed_to(username: str, event: Event) -> Event | None:
    """A group's event without its mention of this bot. None if it is not meant for this bot."""
    if aimed := re.match(r"/\w+@(\w+)", event.text):
        return event if aimed[1].lower() == username.lower() and not event.forward else None
    mention = re.compile(rf"(?<![\w@/])@{re.escape(username)}\b[,:]? ?", re.IGNORECASE)
    if mention.search(event.text) and not event.forward:
        return event.but(text=mention.sub("", event.text).strip())
    return event if event.command or (event.reply_to and event.reply_to.from_bot) else None


def _membership(event_id: str, change: Json) -> Event | None:
    was, present = (
        member["status"] in PRESENT or bool(member.get("is_member"))
        for member in (change["old_chat_member"], change["new_chat_member"])
    )
    private = change["chat"]["type"] == "private"
    if was == present or change["chat"]["type"] == "channel" or (private and not present):
        return None
    kind = "unblocked" if private else "group_joined" if present else "group_left"
    title = _clean(change["chat"].get("title", ""))
    return Event(
        id=event_id, kind=kind, at=_moment(change["date"]), data={"title": title}, **_speaker(change["from"], change)
    )


def _reaction(event_id: str, reaction: Json) -> Event | None:
    """An emoji that was added to a message, as if it were a reply to that message."""
    added = [
        each["emoji"] for each in reaction["new_reaction"] if "emoji" in each and each not in reaction["old_reaction"]
    ]
    if not added or "user" not in reaction:
        return None
    said = {"text": added[0], "reply_to": Quoted(message_id=reaction["message_id"])}
    return Event(
        id=event_id, kind="reaction", at=_moment(reaction["date"]), **said, **_speaker(reaction["user"], reaction)
    )


def _speaker(user: Json, message: Json) -> Json:
    thread = message.get("message_thread_id") if message.get("is_topic_message") else None
    address = Address(user=user["id"], chat=message["chat"]["id"], thread=thread)
    names = {"name": _clean(user.get("first_name", "")), "username": user.get("username", "")}
    return {"address": address, "language": user.get("language_code", ""), **names}


def _content(message: Json, bot_id: int) -> Json:
    text, attachments, place = _text(message), _attachments(message), message.get("location")
    if not (text or attachments or place):
        attachments = (Attachment(kind="unknown"),)
    return {
        "text": text,
        "attachments": attachments,
        "album": str(message.get("media_group_id", "")),
        "location": (place["latitude"], place["longitude"]) if place else None,
        "forward": _forward(message["forward_origin"]) if "forward_origin" in message else None,
        "reply_to": _quoted(message, bot_id),
    }


def _text(message: Json) -> str:
    """A message's text or caption, with the address of each link that hides behind words."""
    if venue := message.get("venue"):
        return _clean(f"{venue['title']}, {venue['address']}")
    if rich := message.get("rich_message"):
        return _clean(text_of_blocks(rich["blocks"]))
    text = _clean(message.get("text") or message.get("caption") or "")
    entities = message.get("entities") or message.get("caption_entities") or ()
    links = [(link["offset"] + link["length"], link["url"]) for link in entities if link["type"] == "text_link"]
    units = text.encode("utf-16-le")
    for end, url in sorted(links, reverse=True):
        units = units[: 2 * end] + f" ({url})".encode("utf-16-le") + units[2 * end :]
    return units.decode("utf-16-le", errors="replace")


def _attachments(message: Json) -> tuple[Attachment, ...]:
    if rich := message.get("rich_message"):
        blocks = media_in(rich["blocks"])
        return tuple(each for block in blocks for each in _attachments(block) or [Attachment(kind=block["type"])])
    kind = next((kind for kind in CONTENT if kind in message), None)
    if kind in (None, "location", "venue"):
        return ()
    if kind == "live_photo" and "photo" in message:
        kind = "photo"
    media = max(message[kind], key=lambda size: size.get("width", 0)) if kind == "photo" else message[kind]
    attachment = Attachment(
        kind=kind,
        file_id=media.get("file_id", ""),
        name=_clean(media.get("file_name", "")),
        mime=media.get("mime_type", "image/jpeg" if kind == "photo" else ""),
        size=media.get("file_size", 0),
    )
    return (attachment,)


def _forward(origin: Json) -> Forward:
    user, chat = origin.get("sender_user", {}), origin.get("sender_chat") or origin.get("chat") or {}
    name = f"{user.get('first_name', '')} {user.get('last_name', '')}".strip()
    sender = name or origin.get("sender_user_name") or chat.get("title") or "someone"
    return Forward(sender=_clean(sender), at=_moment(origin["date"]))


def _quoted(message: Json, bot_id: int) -> Quoted | None:
    quoted, part = message.get("reply_to_message"), _text(message.get("quote", {}))
    if elsewhere := message.get("external_reply"):
        files = _attachments(elsewhere)
        return Quoted(message_id=message["message_id"], text=part, outside=True, elsewhere=True, attachments=files)
    # In a topic, a message that answers nothing is given as a reply to the topic's opening.
    if not quoted or "forum_topic_created" in quoted:
        return None
    user = quoted.get("from", {}).get("id")
    return Quoted(
        message_id=quoted["message_id"],
        text=part or _text(quoted),
        user=user,
        from_bot=user == bot_id,
        outside="forward_origin" in quoted,
        attachments=_attachments(quoted),
    )


def _moment(seconds: int) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def _clean(text: str) -> str:
    """Replaces half of a surrogate pair, which JSON can carry and nothing downstream can encode."""
    return text.encode(errors="replace").decode()
