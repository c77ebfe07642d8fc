"""Cal.com's API, version 2, for one provider."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from tests.doubles.http import Reply, Server

LINK = "https://cal.com/brightsmile/checkup"
TAKEN = "User either already has booking at this time or is not available"
VERSIONS = {"event-types": "2024-06-14", "slots": "2024-09-04", "bookings": "2026-02-25"}


def refusal(status, message):
    return Reply({"status": "error", "error": {"message": message}}, status)


def success(data, status=200):
    return Reply({"status": "success", "data": data}, status)


class CalCom(Server):
    def __init__(self):
        super().__init__()
        self.kinds = [{"id": 42, "slug": "checkup", "title": "Check-up", "lengthInMinutes": 30, "price": 0}]
        self.open = []  # aware datetimes
        self.bookings = {}
        self.new_status = "accepted"
        self.instead = {}  # by (method, path): answered without doing anything
        self.after_booking = None  # answered once the booking has been made

    @property
    def posts(self):
        return [request for request in self.requests if request.method == "POST"]

    def answer(self, request):
        if reply := self.instead.get((request.method, request.path)):
            return reply
        resource, *rest = request.path.removeprefix("/v2/").split("/")
        if request.headers.get("cal-api-version") != VERSIONS.get(resource):
            return refusal(404, f"Cannot {request.method} {request.path}")
        if resource == "event-types":
            wanted = request.query.get("eventSlug")
            found = [kind for kind in self.kinds if wanted in (None, kind["slug"])]
            return success(found if request.query["username"] == "brightsmile" else [])
        if resource == "slots":
            return self._slots(request.query)
        if not rest:
            return self._book(request.json())
        if rest[0] not in self.bookings:
            return refusal(404, "Booking not found")
        if rest[1:] == ["cancel"]:
            self.bookings[rest[0]]["status"] = "cancelled"
        return success(self.bookings[rest[0]])

    def _slots(self, query):
        if query.get("eventTypeId") != "42" and query.get("teamSlug") != "brightsmile":
            return refusal(404, "Event Type not found")
        start, end, days = datetime.fromisoformat(query["start"]), datetime.fromisoformat(query["end"]), {}
        for slot in sorted(self.open):
            if start <= slot <= end:
                local = slot.astimezone(ZoneInfo(query["timeZone"]))
                days.setdefault(str(local.date()), []).append({"start": local.isoformat(timespec="milliseconds")})
        return success(days)

    def _book(self, body):
        start = datetime.fromisoformat(body["start"])
        if not body["start"].endswith("Z") or set(body["attendee"]) != {"name", "email", "timeZone"}:
            return refusal(400, "Invalid start or attendee")
        if start not in self.open:
            return refusal(400, TAKEN)
        self.open.remove(start)
        uid, end = f"uid{len(self.bookings) + 1}", start + timedelta(minutes=self.kinds[0]["lengthInMinutes"])
        times = {"start": start.astimezone(UTC).isoformat(), "end": end.astimezone(UTC).isoformat()}
        self.bookings[uid] = {"uid": uid, "status": self.new_status, "attendees": [body["attendee"]], **times}
        return self.after_booking or success(self.bookings[uid], 201)
