"""From a file's bytes to items. The format is told by the content; the name only settles doubts. No I/O."""

import re
from collections.abc import Callable
from datetime import datetime
from functools import partial

from bot.transfer.items import MAX_ARCHIVE_BYTES, MAX_FILE_BYTES, MEGABYTE, DayOrMonth, Found, NotTasks, Refused
from bot.transfer.readers import lines, structured, tables, zipped
from bot.transfer.readers.decoding import decode
from bot.transfer.readers.sitting import Sitting

_CALENDAR = re.compile(r"^\W*BEGIN\s*:\s*V(CALENDAR|TODO|EVENT)\W*$", re.IGNORECASE | re.MULTILINE)
_JSON = re.compile(r"""\s*+(?://.*+\s*+)*+(\{\s*["'}/]|\[\s*[\[{"/]|\[\s*\]\s*$)""")
_OPENING = 2000


def read_file(content: bytes, name: str, now: datetime, day_first: bool | None = None) -> Found:
    """Raises `Refused`. `now` is in the zone that times without one are read in."""
    limit = MAX_ARCHIVE_BYTES if b'"format"' in content[:_OPENING] else MAX_FILE_BYTES
    if len(content) > limit:
        raise Refused(f"It is larger than {limit // MEGABYTE} MB, which is the limit for one import.")
    if name.lower().endswith(".zip") and content.startswith(b"PK"):
        return zipped.read(content, lambda member, its_name: _read_text(member, its_name, now, day_first))
    return _read_text(content, name, now, day_first)


def _read_text(content: bytes, name: str, now: datetime, day_first: bool | None) -> Found:
    text, doubts = decode(content)
    if not text.strip():
        raise NotTasks("It is empty.")
    reader = _reader_for(text, name)
    sitting = Sitting(name, now, day_first)
    found = reader(sitting)
    if sitting.doubt:
        found = reader(Sitting(name, now, _order_shown(sitting.orders_seen, sitting.doubt)))
    found.problems[:0] = doubts
    return found


def _order_shown(orders_seen: set[bool], doubt: DayOrMonth) -> bool:
    """A 25/12 anywhere in the file settles its 3/4 too."""
    if len(orders_seen) != 1:
        raise doubt
    return next(iter(orders_seen))


def _reader_for(text: str, name: str) -> Callable[[Sitting], Found]:
    if _CALENDAR.search(text[:_OPENING]):
        from bot.transfer.readers.ical.reader import read  # icalendar is slow to load

        return partial(read, text)
    if _JSON.match(text[:_OPENING]) or name.lower().endswith((".json", ".jsonl")):
        return structured.reader_for(text)
    if name.lower().endswith((".ics", ".ical")):
        raise Refused("It has no BEGIN:VCALENDAR line, so it is not an iCalendar file.")
    return tables.reader_for(text, name) or lines.reader_for(text, name)
