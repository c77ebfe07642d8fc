"""The alarms of a task or an event."""

from actions.transfer.items import ImportItem, Moment, start_of
from actions.transfer.readers import labels
from actions.transfer.readers.dates import read_offset
from actions.transfer.readers.ical.blocks import Block, Property
from actions.transfer.readers.ical.times import Times, between
from actions.transfer.readers.read_context import ReadContext
from when import Schedule
from wording.catalogue import _


def add_alarm(
    item: ImportItem, alarm: Block, start: Moment | None, end: Moment | None, times: Times, context: ReadContext
) -> None:
    trigger = alarm.take("TRIGGER")
    if proximity := alarm.text("X-APPLE-PROXIMITY") or alarm.text("PROXIMITY"):  # its trigger is a made-up time
        item.late_note("On leaving" if proximity.upper() in ("DEPART", "DISCONNECT") else "On arriving", _place(alarm))
        context.problem(item.place, _("a reminder for a place cannot ring here; the place is in the notes"))
        return
    if trigger is None or alarm.text("ACTION").upper() == "NONE":  # Apple's way to say "no alarm"
        return
    offset = read_offset(trigger.text.upper())
    anchor = end if trigger.parameters.get("RELATED", "").upper() == "END" else start
    if offset is not None and anchor:
        at = start_of(anchor, context.zone) + offset
    elif moment := times.moment(item, labels.ALARM, trigger):
        at = start_of(moment, context.zone)
    else:
        return
    if item.due and offset is not None and anchor:
        item.leads.append(between(anchor, item.due, context) - offset)
    elif item.due and item.repeat and not item.record_id:  # Apple gives the alarm of the first occurrence
        item.leads.append(between(at, item.due, context))
    else:
        item.reminders.append(Schedule.once(at))


def _place(alarm: Block) -> str:
    """The place of a location alarm, as Apple writes it or as RFC 9074 does."""
    if place := alarm.take("X-APPLE-STRUCTURED-LOCATION"):
        parts = [place.parameters.get("X-TITLE", ""), place.parameters.get("X-ADDRESS", ""), place.value]
    else:
        parts = [block.text(name) for block in alarm.blocks for name in ("NAME", "URL")]
    return ", ".join(" ".join(Property(part, {}).text.split()) for part in parts if part) or "a place without a name"
