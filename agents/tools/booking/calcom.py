"""Cal.com's API, version 2. Each endpoint wants its own `cal-api-version`."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, Literal, TypeVar
from urllib.parse import quote

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from actions.calendar.entries import one_line
from actions.errors import NotSent, Refused, Unclear
from actions.http.client import PASSING_STATUSES, Reply, call_service
from agents.context import Context
from agents.tools.booking.providers import CANNOT_BOOK, BookingPage
from store.kinds.calendar import Attendee
from store.record import Instant
from wording.catalogue import _

T = TypeVar("T")

NAME = "Cal.com"
EVENT_TYPES_VERSION, SLOTS_VERSION, BOOKINGS_VERSION = "2024-06-14", "2024-09-04", "2026-02-25"
USUAL_LENGTH = timedelta(minutes=30)  # for a team's page, when its slots come without an end


class _EventType(BaseModel):
    id: int
    slug: str
    title: str = ""
    minutes: int = Field(alias="lengthInMinutes", gt=0, le=100_000)
    price: float | None = None


class Slot(BaseModel):
    start: Instant
    end: Instant | None = None


class BookingAnswer(BaseModel):
    uid: str = Field(pattern=r"^[A-Za-z0-9_-]{1,100}$")  # with \w, this pattern compiles to 10 MB
    status: Literal["accepted", "pending", "cancelled", "rejected"]
    start: Instant | None = None
    end: Instant | None = None


@dataclass(frozen=True)
class Service:
    """One kind of appointment with one provider."""

    title: str
    link: str
    length: timedelta
    selector: dict[str, str | int]  # how the slots and bookings endpoints name it


async def _call(context: Context, path: str, version: str, params: Any = None, body: Any = None) -> Reply:
    headers = {"cal-api-version": version}
    # Public pages need no key, and the owner's would let others act as the owner.
    if (key := context.settings.calcom_api_key) and context.seat.is_owner:
        headers["Authorization"] = f"Bearer {key.get_secret_value()}"
    url, method = context.settings.calcom_url + path, "GET" if body is None else "POST"
    return await call_service(NAME, url, method=method, params=params, headers=headers, body=body)


def _data(reply: Reply, shape: type[T]) -> T:
    if not reply.ok:
        raise _refusal(reply)
    try:
        return TypeAdapter(shape).validate_python(reply.json()["data"])
    except (ValidationError, KeyError, TypeError):
        raise Refused(_("{name} answered in a form that is not understood.", name=NAME)) from None


def _refusal(reply: Reply) -> Refused:
    try:
        status = f"{reply.status}: {one_line(reply.json()['error']['message']).rstrip('.')}"
    except (Refused, KeyError, TypeError):
        status = str(reply.status)
    advice = " " + _("Check CALCOM_API_KEY.") if reply.status == 401 else ""
    why = _("{name} answered {status}.", name=NAME, status=status)
    return Refused(why + advice, passing=reply.status in PASSING_STATUSES)


async def service_at(page: BookingPage, context: Context) -> Service:
    if page.is_team:  # a team's services can be listed only by its members
        if not page.service:
            raise Refused(
                _("That is a team's front page."), advice="Ask the user for the link of one kind of appointment."
            )
        selector: dict[str, str | int] = {"teamSlug": page.owner, "eventTypeSlug": page.service}
        selector |= {"organizationSlug": page.organization} if page.organization else {}
        return Service(page.label or _titled(page.service, page.owner), page.link, USUAL_LENGTH, selector)
    asked = {"username": page.owner, "eventSlug": page.service, "orgSlug": page.organization}
    reply = await _call(context, "/event-types", EVENT_TYPES_VERSION, {k: v for k, v in asked.items() if v})
    offered = [] if reply.status == 404 else _data(reply, list[_EventType])
    offered = [each for each in offered if page.service.lower() in ("", each.slug.lower())]
    if not offered:
        raise Refused(
            _("{name} has nothing to book at {link}.", name=NAME, link=page.link),
            advice="Check the link with the user.",
        )
    if len(offered) > 1:
        choices = "; ".join(f"{one_line(e.title)}, {e.minutes} min: {page.link}/{quote(e.slug)}" for e in offered[:15])
        raise Refused(
            _("This provider has several kinds of appointment: {choices}", choices=choices),
            advice="Use the link of one.",
        )
    (kind,) = offered
    link = page.link if page.service else f"{page.link}/{quote(kind.slug)}"
    if kind.price:
        raise Refused(
            _("{link} takes payment when booking, which only you can do. Nothing was booked.", link=link),
            advice=CANNOT_BOOK,
        )
    title = _titled(one_line(kind.title or kind.slug), page.label or page.owner)
    return Service(title, link, timedelta(minutes=kind.minutes), {"eventTypeId": kind.id})


def _titled(appointment: str, provider: str) -> str:
    return _("{appointment} with {provider}", appointment=appointment, provider=provider)


def _utc(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"


async def slots(service: Service, start: datetime, end: datetime, context: Context) -> dict[datetime, timedelta]:
    """The length of each open slot that starts in a range, by its start, earliest first."""
    asked = {"start": _utc(start), "end": _utc(end), "timeZone": context.zone.key, "format": "range"}
    by_day = _data(await _call(context, "/slots", SLOTS_VERSION, service.selector | asked), dict[str, list[Slot]])
    found = sorted((slot for day in by_day.values() for slot in day), key=lambda slot: slot.start)
    return {s.start: s.end - s.start if s.end else service.length for s in found if start <= s.start < end}


async def _act(context: Context, path: str, body: dict[str, Any]) -> BookingAnswer:
    """Makes or cancels a booking. Raises Unclear unless the answer shows either what was done or that nothing was."""
    try:
        reply = await _call(context, path, BOOKINGS_VERSION, body=body)
    except NotSent as error:
        raise Refused(str(error)) from None
    except Refused as error:
        raise Unclear(str(error)) from None
    if 400 <= reply.status < 500 and reply.status != 408:
        raise Refused(str(_refusal(reply)))
    try:
        return _data(reply, BookingAnswer)
    except Refused as error:
        raise Unclear(str(error)) from None


async def book(service: Service, start: datetime, who: Attendee, notes: str | None, context: Context) -> BookingAnswer:
    attendee = {"name": who.name, "email": who.email, "timeZone": context.zone.key}
    body: dict[str, Any] = {**service.selector, "start": _utc(start), "attendee": attendee}
    return await _act(context, "/bookings", body | ({"bookingFieldsResponses": {"notes": notes}} if notes else {}))


async def cancel(uid: str, reason: str, context: Context) -> BookingAnswer:
    return await _act(context, f"/bookings/{uid}/cancel", {"cancellationReason": reason})


async def look_up(uid: str, context: Context) -> BookingAnswer:
    return _data(await _call(context, f"/bookings/{uid}", BOOKINGS_VERSION), BookingAnswer)
