"""Saving a pin as a place, and /places."""

import math
from datetime import timedelta
from typing import Any

from actions.errors import Refused
from actions.triggers.places import delete_place, missing_places, places_of, save_place
from actions.triggers.weather import HOME
from bot.cards import failures
from bot.cards import triggers as cards
from bot.cards.buttons import BUTTONS_A_ROW, arrows, button, page_of
from bot.cards.receipts import ReceiptLine
from bot.turns.receipts import confirm
from bot.turns.routes import Routes, Stage
from bot.turns.turn import Turn
from store.changes import Edit
from store.kinds.triggers import MAX_NAME, Place
from wording.catalogue import N_, _
from wording.text import clip

routes = Routes()

PIN_KEPT_FOR = timedelta(hours=1)
MAX_NAMES_OFFERED = 3
MAX_WORDS_IN_NAME = 4  # more is likely a request, which must not be swallowed


@routes.receipt(Place)
def describe_place(_turn: Turn, edit: Edit[Place]) -> ReceiptLine:
    if edit.after is None:
        return ReceiptLine("delete", edit.record.name)
    return ReceiptLine("change" if edit.before else "remember", edit.after.name, [cards.place_details(edit.after)])


@routes.reader(Stage.PIN)
async def offer_to_save(turn: Turn) -> bool:
    """Offers to save a pin as a place. A pin that no reminder waits for also goes on to the time zone's reader."""
    event = turn.event
    if not event.location or event.forward or turn.seat.in_group:
        return False
    missing = (await missing_places(turn))[:MAX_NAMES_OFFERED]
    if event.text and not missing and turn.settings.has_model:  # a venue, which the agent can talk about
        return False
    labels = {name: clip(name, 30) for name in missing} or {HOME: _("Home"), "work": _("Work")}
    offer = turn.offer({"location": event.location, "names": list(labels)}, PIN_KEPT_FOR)
    names = [button(label, "pin", offer, number) for number, label in enumerate(labels.values())]
    turn.say(cards.SAVE_PIN(), [names, [button(_("Another name…"), "pin", offer, "ask")]])
    return bool(missing or event.text)


@routes.button("pin")
async def name_pin(turn: Turn, argument: str) -> None:
    offer, _colon, choice = argument.partition(":")
    if not (pin := await turn.take_offer(offer)):
        return
    if choice == "ask":
        await turn.expect("place-name", {"location": pin["location"]})
        turn.show(cards.ASK_PLACE_NAME())
    else:
        await confirm(turn, [await save_place(turn, pin["names"][int(choice)], *pin["location"])])


@routes.answer("place-name")
async def take_name(turn: Turn, pin: dict[str, Any]) -> bool:
    name = turn.own_text.strip()
    if not name or len(name) > MAX_NAME or len(name.split()) > MAX_WORDS_IN_NAME:
        return False
    await confirm(turn, [await save_place(turn, name, *pin["location"])])
    return True


@routes.command("places", N_("Places for reminders"))
@routes.button("places")
async def list_places(turn: Turn, page_asked: str) -> None:
    if turn.seat.in_group:
        raise Refused(_("Your places, chats and webhooks are private, so ask in our private chat."))
    places = await places_of(turn.changes)
    pages = max(1, math.ceil(len(places) / BUTTONS_A_ROW))
    page = min(int(page_asked[:3]) if page_asked.isdecimal() else 0, pages - 1)
    shown = dict(list(enumerate(places, 1))[page * BUTTONS_A_ROW :][:BUTTONS_A_ROW])
    keys = [button(f"✕{number}", "place-delete", place.id) for number, place in shown.items()]
    turn.show(cards.place_list(shown, page_of(page, pages)), [keys, arrows(page, pages, "places")])


@routes.button("place-delete")
async def tap_delete(turn: Turn, place_id: str) -> None:
    if not (place := await turn.changes.get(Place, place_id)):
        raise Refused(failures.GONE())
    delete_place(turn, place)
    await confirm(turn)
