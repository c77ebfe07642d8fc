"""Finding out a person's time zone: /timezone, a city's name, a shared location, or where they say they live."""

import asyncio
from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from actions.zone_moves import set_home_zone
from bot.cards import onboarding as cards
from bot.cards.buttons import button, lines
from bot.chat.onboarding.first_steps import offer_brief
from bot.turns.places import NamedZone, zone_at, zones_for
from bot.turns.questions import HOME_ZONE, open_question, question_card
from bot.turns.receipts import receipt_lines, receipt_of
from bot.turns.routes import Routes, Stage
from bot.turns.turn import Turn
from store.changes import Edit
from store.kinds.memory import ProfileRecord
from store.kinds.todos import Todo
from wording.catalogue import N_

routes = Routes()

QUESTION_LASTS = timedelta(days=1)
MAX_WORDS_IN_ANSWER = 7
SEASONS = (timedelta(), timedelta(days=91), timedelta(days=182), timedelta(days=273))


async def ask_for_city(turn: Turn, question: str) -> None:
    turn.say(question, asks_location=True)
    await turn.expect("city", {}, QUESTION_LASTS)


@routes.command("timezone", N_("See or change your time zone"))
async def timezone(turn: Turn, name: str) -> None:
    if name:
        await _take(turn, await asyncio.to_thread(zones_for, name), name)
    elif turn.knows_home_zone:
        turn.say(cards.current_zone(turn.now.astimezone(turn.home_zone)), asks_location=True)
        await turn.expect("city", {"optional": True})
    else:
        await ask_for_city(turn, cards.ASK_CITY())


@routes.answer("city")
async def read_city(turn: Turn, question: dict[str, Any]) -> bool:
    text = turn.event.text
    if turn.event.location:
        await _take(turn, await _located(turn.event.location), cards.SHARED_LOCATION())
        return True
    if turn.event.attachments or turn.origin.outside or len(text.split()) > MAX_WORDS_IN_ANSWER:
        return False
    places = await asyncio.to_thread(zones_for, text)
    # One unknown word is likely a village or a slip. More is likely a request, which must not be swallowed.
    if not places and (question.get("optional") or len(text.split()) != 1):
        return False
    await _take(turn, places, text)
    return True


@routes.reader(Stage.LOCATION)
async def read_location(turn: Turn) -> bool:
    """Sets or offers the zone of a location that nobody asked for, or that came after the question had lapsed."""
    if not turn.event.location or turn.event.text or turn.event.forward:
        return False
    places = await _located(turn.event.location)
    if not places or not turn.knows_home_zone:
        await _take(turn, places, cards.SHARED_LOCATION())
    elif not _offer_if_different(turn, places[0]):
        turn.say(cards.same_zone(turn.now.astimezone(turn.home_zone)))
    return True


@routes.button("zone")
async def zone_chosen(turn: Turn, choice: str) -> None:
    offer, _, index = choice.partition(":")
    if data := await turn.take_offer(offer):
        await _set_zone(turn, NamedZone(*data["places"][int(index)]))


@routes.changed(Todo)
async def warn_of_unknown_zone(turn: Turn, edits: list[Edit[Todo]]) -> None:
    """Warns someone whose zone is unknown when they set a time, so that "9:00" is not silently taken as UTC."""
    if turn.knows_home_zone or not any(_gains_a_time(edit) for edit in edits):
        return
    if await turn.stop_expecting("city"):
        turn.say(f"{cards.ZONE_UNKNOWN()} {cards.SEND_TIMEZONE_TO_CORRECT()}")
    else:
        await ask_for_city(turn, f"{cards.ZONE_UNKNOWN()} {cards.ASK_CITY_TO_CORRECT()}")


@routes.changed(ProfileRecord)
async def notice_new_home(turn: Turn, edits: list[Edit[ProfileRecord]]) -> None:
    before, after = edits[0].before, edits[0].after
    if not turn.settings.timezone and after and after.location and after.location != (before and before.location):
        turn.queue("new-home", {"location": after.location})  # so that the receipt need not wait for the look-up


@routes.event("new-home")
async def follow_new_home(turn: Turn) -> None:
    places = await asyncio.to_thread(zones_for, turn.event.data["location"])
    if places and not turn.knows_home_zone:
        await _take(turn, places, turn.event.data["location"])
    elif len(places) == 1:
        _offer_if_different(turn, places[0])


async def _located(location: tuple[float, float]) -> list[NamedZone]:
    zone = await asyncio.to_thread(zone_at, *location)
    return [NamedZone(zone, zone)] if zone else []


async def _take(turn: Turn, places: list[NamedZone], asked: str) -> None:
    """Sets the zone if one place fits. Otherwise asks which place, or for another name."""
    if not places:
        await ask_for_city(turn, cards.place_not_found(asked))
    elif len(places) == 1:
        await _set_zone(turn, places[0])
    else:
        offer = open_question(turn, {"places": [(place.name, place.zone) for place in places]}, HOME_ZONE)
        keys = [
            button(label, "zone", offer, index)
            for index, label in enumerate(cards.short_names([place.name for place in places]))
        ]
        half = (len(keys) + 1) // 2
        turn.say(cards.WHICH_ONE(), [keys[:half], keys[half:]], card=question_card(offer))
        await turn.expect("city", {"optional": True})


def _offer_if_different(turn: Turn, place: NamedZone) -> bool:
    zone = ZoneInfo(place.zone)
    if _same_clocks(zone, turn.home_zone, turn.now):
        return False
    offer, now_there = open_question(turn, {"places": [(place.name, place.zone)]}, HOME_ZONE), turn.now.astimezone(zone)
    turn.say(
        cards.offer_zone(place.name, now_there),
        [[button(cards.use_zone(now_there), "zone", offer, 0)]],
        card=question_card(offer),
    )
    return True


async def _set_zone(turn: Turn, place: NamedZone) -> None:
    old, now = turn.home_zone, turn.now.astimezone(ZoneInfo(place.zone))
    is_the_first = not turn.knows_home_zone
    move = await set_home_zone(turn, place.zone)
    await turn.stop_expecting("city")
    moved = [edit for edit in turn.changes.edits() if isinstance(edit.record, Todo)]
    text = cards.zone_set(
        place.name, now, [] if _same_clocks(old, ZoneInfo(place.zone), now) else await receipt_lines(turn, moved)
    )
    if move and not _same_clocks(old, ZoneInfo(place.zone), now):
        text = lines(text, cards.more_moved(move.moved))
    if receipt := await receipt_of(turn):
        turn.show(text, [[receipt.undo]], card=f"receipt:{receipt.undo_id}")
    else:
        turn.show(text)
    if is_the_first:
        await offer_brief(turn)


def _same_clocks(one: ZoneInfo, other: ZoneInfo, now: datetime) -> bool:
    return all(
        (now + span).astimezone(one).utcoffset() == (now + span).astimezone(other).utcoffset() for span in SEASONS
    )


def _gains_a_time(edit: Edit[Todo]) -> bool:
    def times(todo: Todo | None) -> set[object]:
        if todo is None:
            return set()
        return {alarm.schedule for alarm in todo.alarms} | (
            {todo.deadline} if todo.deadline and not todo.all_day else set()
        )

    return bool(times(edit.after) - times(edit.before))
