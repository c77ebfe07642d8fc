"""The times of one calendar, whose zones may have IANA names, Windows names, or only a definition."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta, tzinfo
from typing import cast
from zoneinfo import ZoneInfo

from icalendar import Timezone
from icalendar.timezone.windows_to_olson import WINDOWS_TO_OLSON

from actions.transfer.items import ImportItem, Moment, start_of
from actions.transfer.readers import labels
from actions.transfer.readers.dates import read_offset
from actions.transfer.readers.ical.blocks import Block, Property
from actions.transfer.readers.read_context import ReadContext
from when import find_zone
from wording.catalogue import N_

_PERIOD = re.compile(r"([^/]{8,})/([^/]+)")
_WINDOWS = {name.casefold(): zone for name, zone in WINDOWS_TO_OLSON.items()}


class Times:
    def __init__(self, calendar: Block, context: ReadContext) -> None:
        self._context = context
        self._definitions = {block.text("TZID"): block for block in calendar.blocks if block.name == "VTIMEZONE"}
        self._zones: dict[str, ZoneInfo | None] = {}
        # Google writes UTC times, and says here whose clock they keep to.
        self._home = self._zone(calendar.text("X-WR-TIMEZONE"))

    def moment(self, item: ImportItem, label: N_, given: Property | None) -> Moment | None:
        return next(iter(self.moments(item, label, [given])), None) if given else None

    def moments(self, item: ImportItem, label: N_, properties: list[Property]) -> list[Moment]:
        """Reads the properties' dates and times. Each time gets a zone with an IANA name, which a repeat needs."""
        moments: list[Moment] = []
        for given in properties:
            name = given.parameters.get("TZID", "")
            zone = self._zone(name) or self._context.zone_named(item, name)
            for text in given.value.split(",") if label is labels.EXCEPTION else [given.value]:
                moment = self._context.moment(item, label, text, zone)
                if isinstance(moment, datetime) and not isinstance(moment.tzinfo, ZoneInfo):
                    moment = moment.astimezone(self._home or ZoneInfo("UTC"))
                moments += [moment] if moment else []
        return moments

    def periods(self, item: ImportItem, properties: list[Property]) -> Iterator[tuple[Moment, timedelta | None]]:
        """Each RDATE, with its length if it has one of its own."""
        for given in properties:
            for text in given.value.split(","):
                period = _PERIOD.fullmatch(text.strip().upper())
                first, last = period.groups() if period else (text, "")
                if start := self.moment(item, labels.EXTRA_DATE, Property(first, given.parameters)):
                    length = read_offset(last)
                    if last and length is None:
                        end = self.moment(item, labels.END, Property(last, given.parameters))
                        length = between(start, end, self._context) if end else None
                    yield start, length and max(length, timedelta())

    def _zone(self, name: str) -> ZoneInfo | None:
        if name and name not in self._zones:
            # Mozilla and others put a prefix before the IANA name.
            endings = ("/".join(name.split("/")[-parts:]) for parts in (3, 2))
            found = _WINDOWS.get(name.casefold()) or next(filter(None, map(find_zone, endings)), None)
            self._zones[name] = ZoneInfo(found) if found else self._like_definition(name)
        return self._zones.get(name)

    def _like_definition(self, name: str) -> ZoneInfo | None:
        """A zone whose clocks agree with the file's definition all through this year."""
        if name not in self._definitions:
            return None
        with suppress(ValueError, KeyError, TypeError, IndexError, OverflowError):
            definition = cast(Timezone, Timezone.from_ical(_written(self._definitions[name], f"TZID:{name}\n")))
            wanted = self._offsets(definition.to_tz(lookup_tzid=False))
            candidates = [self._context.zone, *map(ZoneInfo, sorted(set(_WINDOWS.values())))]
            return next((zone for zone in candidates if self._offsets(zone) == wanted), None)
        return None

    def _offsets(self, zone: tzinfo) -> list[object]:
        year = self._context.now.year
        return [zone.utcoffset(datetime(year, month, day, 12)) for month in range(1, 13) for day in (1, 8, 15, 22, 28)]


def between(start: Moment, end: Moment, context: ReadContext) -> timedelta:
    if not isinstance(start, datetime) and not isinstance(end, datetime):
        return end - start
    return timedelta(seconds=start_of(end, context.zone).timestamp() - start_of(start, context.zone).timestamp())


def _written(block: Block, first_line: str = "") -> str:
    # Zones change their clocks yearly. A rule that says otherwise could take hours to expand.
    if any("FREQ=YEARLY" not in rule.value or "BYSECOND" in rule.value for rule in block.properties.get("RRULE", [])):
        raise ValueError("not a zone's rule")
    lines = (f"{name}:{each.value}\n" for name, properties in block.properties.items() for each in properties)
    return f"BEGIN:{block.name}\n{first_line}{''.join(lines)}{''.join(map(_written, block.blocks))}END:{block.name}\n"
