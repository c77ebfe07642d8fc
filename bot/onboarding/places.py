"""A time zone from a place's name or from coordinates, with no network.

The maps take tens of megabytes, so each look-up opens them in a process that then ends. That blocks for up to a
second or two: call these in a thread.
"""

import json
import re
import subprocess
import sys
from dataclasses import dataclass
from zoneinfo import available_timezones

MAX_NAME_LENGTH = 100
MAX_CHOICES = 4
LOOKUP_SECONDS = 60
# People mean the zone that follows daylight saving, whichever half of the year they name.
_ABBREVIATIONS = {
    name: zone
    for zone, names in {
        "Europe/Paris": ("cet", "cest"),
        "Europe/Athens": ("eet", "eest"),
        "America/New_York": ("est", "edt", "eastern", "eastern time"),
        "America/Chicago": ("cdt", "central time"),
        "America/Denver": ("mdt", "mountain time"),
        "America/Los_Angeles": ("pst", "pdt", "pacific", "pacific time"),
    }.items()
    for name in names
}
_LEAD_IN = re.compile(r"(?:(?:i'?m|i’m|i am|i live|we live|we are|we're)\s+)?(?:in|near|from)\s+", re.IGNORECASE)


@dataclass(frozen=True)
class Place:
    name: str  # "Portland, Maine, United States"
    zone: str


def zones_for(name: str) -> list[Place]:
    """The likely readings of a city, country, zone name or UTC offset: one for each zone, likeliest first."""
    name = name.strip()
    if not name or len(name) > MAX_NAME_LENGTH:
        return []
    if lead_in := _LEAD_IN.match(name):
        name = name[lead_in.end() :]
    if place := _named_zone(name):
        return [place]
    by_zone: dict[str, Place] = {}
    for place in _look_up(name=name):
        by_zone.setdefault(place.zone, place)
    return list(by_zone.values())[:MAX_CHOICES]


def zone_at(latitude: float, longitude: float) -> str | None:
    if not (-90 <= latitude <= 90 and -180 <= longitude <= 180):
        return None
    return next((place.zone for place in _look_up(latitude=latitude, longitude=longitude)), None)


def _named_zone(name: str) -> Place | None:
    if re.fullmatch(r"(?:utc|gmt)(?:\s*[+-]0+(?::00)?)?", name, re.IGNORECASE):
        return Place("UTC", "UTC")
    if offset := re.fullmatch(r"(?:utc|gmt)?\s*([+-])\s*(\d\d?)(?::?00)?", name.replace("−", "-"), re.IGNORECASE):
        hours = int(offset[1] + offset[2])
        zone = f"Etc/GMT{-hours:+}"  # these zones' names have the sign the other way round
        return Place(f"UTC{hours:+}", zone) if zone in available_timezones() else None
    wanted = _ABBREVIATIONS.get(name.lower(), name).lower().replace(" ", "_")
    return next((Place(zone, zone) for zone in available_timezones() if "/" in zone and zone.lower() == wanted), None)


def _look_up(**question: str | float) -> list[Place]:
    # -P keeps the working folder, which may hold anything, off the import path.
    command = [sys.executable, "-P", "-m", "bot.onboarding.gazetteer"]
    answer = subprocess.check_output(command, input=json.dumps(question), text=True, timeout=LOOKUP_SECONDS)
    known = available_timezones()
    return [Place(name, zone) for name, zone in json.loads(answer) if zone in known]
