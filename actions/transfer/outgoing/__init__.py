"""The files that an export writes."""

import asyncio
import importlib
from datetime import datetime
from zoneinfo import ZoneInfo

from actions.transfer.archive import write_json
from store.view import View

FORMATS = ("json", "ics", "csv")


async def export(view: View, format_: str, now: datetime) -> bytes:
    """The bytes of an export in one of `FORMATS`. `now` is in the person's zone."""
    zone = ZoneInfo(str(now.tzinfo))
    if format_ == "json":
        return await write_json(view, zone)
    if format_ == "csv":
        from actions.transfer.outgoing.table import write_csv

        return await write_csv(view, zone)
    writer = await asyncio.to_thread(importlib.import_module, "actions.transfer.outgoing.calendar")  # slow to load
    content: bytes = await writer.write_ics(view, now)
    return content
