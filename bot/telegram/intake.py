"""Deciding which updates become events, and storing those before Telegram is told that they arrived."""

import logging
from typing import Any

from markupsafe import escape

from actions.language import newcomers_locale, stored_locale
from actions.tokens import without_secrets
from bot.cards import telegram as cards
from bot.chat.messages.albums import SENT_TOGETHER
from bot.telegram.admission import admit_by_link
from bot.telegram.client import Client, client_of
from bot.telegram.flood import MAX_UPDATES_A_MINUTE
from bot.telegram.live import STRANGER_TOPIC
from bot.telegram.signs import is_trigger_update, trigger_event_of
from bot.telegram.updates import STAND_INS, addressed_to, event_of
from bot.turns.app import App
from store import people
from store.changes import Changes
from store.errors import StoreDown
from store.kinds.people import Group
from store.queues import outbox
from store.queues.inbox import TELEGRAM_INBOX
from store.queues.messages import SIGNS, Event, Live, Outgoing
from store.record import Address
from store.view import View
from wording.catalogue import speaking

log = logging.getLogger(__name__)


async def accept(app: App, updates: list[dict[str, Any]]) -> None:
    """Stores the updates in the inbox. When this raises, Telegram must be made to send them again."""
    client = client_of(app)
    events: list[Event] = []
    for update in updates:
        try:
            event = (
                await trigger_event_of(app, client, update)
                if is_trigger_update(update)
                else event_of(update, client.id, app.now())
            )
        except StoreDown:
            client.outage.refusing = True
            raise
        except Exception as error:
            # Only its type: the error's text could quote a private message.
            log.warning("An update that cannot be read was skipped (%s).", type(error).__name__)
            continue
        if event:
            events.append(without_secrets(event))
            if event.kind not in SIGNS:
                client.outage.note_writer(app.settings, event)
    try:
        admitted = [await _admit(app, client, event) for event in events]
        await TELEGRAM_INBOX.add(app.store, list(filter(None, admitted)), app.signals.worker)
    except StoreDown:
        client.outage.refusing = True
        raise
    client.outage.refusing = False


async def _admit(app: App, client: Client, event: Event) -> Event | None:
    """The event as it is to be stored, or None if it is not for the bot or its sender may not send it."""
    if event.kind in SIGNS:  # they are a member's, and nothing that the member typed, so no flood
        return event
    if event.kind in ("group_left", "group_moved"):
        return await _about_known_group(app, event)
    user, chat = event.address.user, event.address.chat
    if user <= 0 or chat == 0:  # those stand for the terminal, which needs no admission
        return None
    if user in STAND_INS:
        await _from_anonymous(app, client, event)
        return None
    if not await people.admits(app.store, app.settings, user) and not await admit_by_link(app, event):
        return await _from_stranger(app, client, event)
    client.outage.admitted.add(user)
    if event.kind == "unblocked":
        await outbox.release(app.store, chat)
        return None
    # Only one photo of an album carries the caption with the mention.
    if chat < 0 and event.kind in ("message", "edit") and (event.text or event.album not in client.albums_for_us):
        if (addressed := addressed_to(await client.username(), event) or _rest_of_paste(client, event)) is None:
            return None
        event = addressed
        if event.may_go_on:
            client.pastes_for_us.append((event.address, event.at))
        if event.album:
            client.albums_for_us.append(event.album)
    if app.paced and (excess := client.flood.excess(user, event.id, event.at.timestamp())):
        with speaking(await stored_locale(app.store, app.settings, event.address)):
            await _refuse_flood(app, event, first=excess == 1)
        return None
    if event.kind == "group_joined":
        await people.note_group_event(app.store, event)  # here, since the very next update may depend on it
    return event


def _rest_of_paste(client: Client, event: Event) -> Event | None:
    """The event, if it continues a long paste in a group. Only a paste's first part carries the mention."""
    before = (at for address, at in client.pastes_for_us if address == event.address)
    return event if event.kind == "message" and any(event.at - at <= SENT_TOGETHER for at in before) else None


async def _from_anonymous(app: App, client: Client, event: Event) -> None:
    """Tells an anonymous sender in a group why they are not obeyed: nothing shows whether they are a member."""
    for_us = event.kind == "group_joined" or (event.kind == "message" and addressed_to(await client.username(), event))
    if for_us and client.flood.may_answer_stranger(event.address.chat):
        with speaking(await newcomers_locale(app.settings, "")):
            await _tell(app, event, cards.ADDED_ANONYMOUSLY() if event.kind == "group_joined" else cards.ANONYMOUS())


async def learn_of_move(app: App, old: int, new: int) -> None:
    """Follows a group to its supergroup, when only a refusal told of that. Telegram keeps updates for just a day."""
    moved = Event(kind="group_moved", address=Address(user=0, chat=old), at=app.now(), data={"to": new})
    if event := await _about_known_group(app, moved):
        await TELEGRAM_INBOX.add(app.store, [event])


async def _about_known_group(app: App, event: Event) -> Event | None:
    """Notes that a known group moved or removed the bot, and returns the event. None for an unknown group.

    Anyone may remove the bot or upgrade the group, so the event is put in the owner's name.
    """
    if await View(app.store, people.NOBODY).get(Group, str(event.address.chat)) is None:
        return None
    await people.note_group_event(app.store, event)
    owner = await people.owner_address(app.store, app.settings)
    # Both the old and the new chat announce a move.
    event_id = f"moved{event.address.chat}" if event.kind == "group_moved" else event.id
    return event.but(id=event_id, address=event.address.but(user=owner.user), name="", username="")


async def _from_stranger(app: App, client: Client, event: Event) -> Event | None:
    if event.kind == "tap":
        with speaking(await newcomers_locale(app.settings, event.language)):
            await _toast(app, event, cards.NOT_YOURS())
    elif event.kind == "message" and event.address.chat > 0 and client.flood.may_answer_stranger(event.address.user):
        await app.signals.publish(STRANGER_TOPIC, f"{event.address.user}:{event.language}")
    return None


async def _refuse_flood(app: App, event: Event, *, first: bool) -> None:
    notice = cards.TOO_FAST(limit=MAX_UPDATES_A_MINUTE)
    if event.kind == "tap":
        await _toast(app, event, notice)
    if first:
        await _tell(app, event, notice)


async def _tell(app: App, event: Event, notice: str) -> None:
    changes, address, html = Changes(app.store, people.NOBODY), event.address, str(escape(notice))
    outbox.send(changes, Outgoing(chat=address.chat, thread=address.thread, html=html, reply_to=event.message_id))
    await changes.commit()


async def _toast(app: App, tap: Event, text: str) -> None:
    live = Live(kind="toast", chat=tap.address.chat, id=tap.tap_id, text=text)
    await app.signals.publish("live", live.model_dump_json())
