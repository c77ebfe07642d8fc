"""Reads schema.org reservations: flights, trains, buses, boats, hotels, tables, tickets and hired cars."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from typing import Any

from actions.calendar.entries import DAY
from actions.calendar.phrases import HOUR
from actions.mail.found import MAX_EVENTS, Findings, MailedEvent
from actions.transfer.incoming.records import Arrival
from actions.transfer.items import start_of
from actions.transfer.readers.dates import YEARS
from store.indexes import digest
from store.kinds.calendar import CalendarEvent
from store.kinds.memory import Origin
from when import Schedule
from wording.catalogue import _
from wording.text import clip, dotted

Thing = dict[str, Any]
LONGEST_NAME = 120
BEFORE_A_FLIGHT = (DAY, 3 * HOUR)  # to check in, and to set off

_MARKS = {
    "Flight": "✈️",
    "Train": "🚆",
    "Bus": "🚌",
    "Boat": "⛴",
    "Lodging": "🏨",
    "FoodEstablishment": "🍽",
    "RentalCar": "🚗",
    "Taxi": "🚕",
}
_STARTS = ("departureTime", "checkinTime", "checkinDate", "pickupTime", "startTime", "startDate")
_ENDS = ("arrivalTime", "checkoutTime", "checkoutDate", "dropoffTime", "endTime", "endDate")
_STOPS = ("Airport", "Station", "BusStop", "BoatTerminal")
_ADDRESS = ("streetAddress", "postalCode", "addressLocality")


def read_reservations(markup: list[Any], arrival: Arrival, found: Findings) -> None:
    """Adds an event to `found` for each reservation in a mail's markup.

    Several travellers on one leg make one event.
    """
    events: dict[str, MailedEvent] = {}
    for reservation in _reservations(markup):
        if (mailed := _mailed(reservation, arrival, events)) is None:
            found.remarks.append(_("It holds a reservation whose date I cannot read."))
        elif len(events) == MAX_EVENTS and mailed.uid not in events:
            found.remarks.append(_("Only its first {most} events are shown.", most=MAX_EVENTS))
            break
        else:
            events.setdefault(mailed.uid, mailed)
    found.events += events.values()


def _reservations(value: Any) -> Iterator[Thing]:
    if isinstance(value, dict) and _kind(value).endswith("Reservation"):
        trips = value.get("reservationFor")
        yield from (value | {"reservationFor": trip} for trip in (trips if isinstance(trips, list) else [trips]))
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _reservations(each)


def _kind(thing: Thing) -> str:
    return _words(thing.get("@type")).rpartition("/")[2]


def _words(value: Any) -> str:
    """A text, or the name of a thing."""
    if isinstance(value, list):
        return _words(value[0]) if value else ""
    if isinstance(value, dict):
        return _words(value.get("name") or value.get("@value") or value.get("@id"))
    return clip(str(value), LONGEST_NAME) if isinstance(value, str | int) else ""


def _code(value: Any) -> str:
    """An airport's or an airline's IATA code, or else its name."""
    return (isinstance(value, dict) and _words(value.get("iataCode"))) or _words(value)


def _mailed(reservation: Thing, arrival: Arrival, earlier: dict[str, MailedEvent]) -> MailedEvent | None:
    booked = reservation["reservationFor"]
    booked = booked if isinstance(booked, dict) else {"name": booked}
    kind, fields = _kind(reservation).removesuffix("Reservation"), booked | reservation
    start, end = (next(filter(None, (_moment(fields.get(name)) for name in names)), None) for names in (_STARTS, _ENDS))
    stops = [
        next(filter(None, (booked.get(side + stop) for stop in _STOPS)), None) for side in ("departure", "arrival")
    ]
    route, number = (
        " → ".join(filter(None, map(_code, stops))),
        _words(fields.get("reservationNumber") or fields.get("reservationId")),
    )
    name = " ".join(filter(None, [_service(booked), route])) or _words(booked) or _("Reservation")
    title = f"{_MARKS.get(kind, '🎟')} {name}"
    # A rebooked leg keeps its number and its route, and so changes the event that is there.
    uid = _uid(kind, number or start, route or _words(booked))
    if re.search(r"(?i)cancel", _words(fields.get("reservationStatus")) + _words(fields.get("eventStatus"))):
        return MailedEvent(uid, title, None)
    if start is None:
        return None
    schedule = Schedule.once(_instant(start, arrival))
    if (twin := earlier.get(uid)) and twin.event and twin.event.schedule != schedule:
        uid = _uid(uid, start)
    is_stay, all_day = kind in ("Lodging", "RentalCar"), not isinstance(start, datetime)
    event = CalendarEvent(
        uid=uid,
        title=title,
        schedule=schedule,
        duration=_length(start, end, arrival),
        all_day=all_day,
        busy=not is_stay,
        leads=BEFORE_A_FLIGHT if kind == "Flight" and not all_day else (),
        location=_place(stops[0] or fields.get("pickupLocation") or booked.get("location") or booked) or None,
        notes=dotted([number and _("Booking {number}", number=number), _clock_remark(start)]) or None,
        origin=Origin(at=arrival.now, outside=True),
    )
    return MailedEvent(uid, title, event)


def _uid(*parts: object) -> str:
    return f"{digest(' '.join(map(str, parts)).casefold())}@keepword"


def _service(trip: Thing) -> str:
    """The name of a flight, train or bus, such as "LH 2029" or "ICE 71"."""
    number = _words(trip.get("flightNumber") or trip.get("trainNumber") or trip.get("busNumber"))
    line = _code(
        trip.get("airline") or trip.get("trainName") or trip.get("busName") or (number and trip.get("provider"))
    )
    return number if number.startswith(line) else f"{line} {number}".strip()


def _place(place: Any) -> str:
    address = place.get("address") if isinstance(place, dict) else None
    parts = [_words(address.get(name)) for name in _ADDRESS] if isinstance(address, dict) else [_words(address)]
    is_only_the_title = isinstance(place, dict) and _kind(place).endswith("Event")
    return ", ".join(filter(None, ["" if is_only_the_title else _words(place), *parts]))


def _moment(value: Any) -> date | None:
    """Reads a date or a time. It takes only ISO 8601, since 03/04 could be either of two days."""
    text = re.sub(r"([+-])(\d:\d\d)$", r"\g<1>0\2", _words(value))
    with suppress(ValueError):
        moment = datetime.fromisoformat(text) if len(text) > len("2000-01-01") else date.fromisoformat(text)
        return moment if moment.year in YEARS else None
    return None


def _instant(moment: date, arrival: Arrival) -> datetime:
    at = start_of(moment, arrival.zone)
    return at.astimezone(arrival.zone) if at.tzinfo else at.replace(tzinfo=arrival.zone)


def _clock_remark(start: date) -> str | None:
    if not isinstance(start, datetime):
        return None
    if start.tzinfo is None:
        return _("The mail names no time zone, so this is on your clock.")
    return f"{start:%H:%M} {start.tzname()}"  # as the ticket has it


def _length(start: date, end: date | None, arrival: Arrival) -> timedelta:
    if not isinstance(start, datetime):
        return max(((end.date() if isinstance(end, datetime) else end or start) - start) + DAY, DAY)
    length = _instant(end or start, arrival).astimezone(UTC) - _instant(start, arrival).astimezone(UTC)
    return length if length > timedelta() else HOUR
