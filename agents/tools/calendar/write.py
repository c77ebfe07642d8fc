"""Tools that change the calendar."""

import json
from typing import Annotated, ClassVar

from pydantic import Field, StringConstraints

from actions.calendar import storage
from actions.calendar.describe import say_alerts, say_change, say_move, say_rewording, say_sharing, say_when
from actions.calendar.entries import MAX_TITLE
from actions.calendar.leads import usual_leads
from actions.calendar.operations import (
    EventWords,
    SavedEvent,
    add_appointment,
    add_event,
    after_cancelling,
    cancel_event,
    draft_event,
    move_event,
    reword_event,
)
from actions.calendar.phrases import leads_in, read_length, read_move, read_timing, read_window
from actions.calendar.reschedule import moved_event
from actions.calendar.sources import dav
from actions.errors import Refused
from actions.household.shared_events import as_shared, participants
from agents.context import Context
from agents.tools.base import Facts, Risk
from agents.tools.calendar.read import CalendarTool
from memory_schemas import MAX_ITEMS
from store.kinds.calendar import CalendarEvent
from when import say_time
from wording.catalogue import _, show_number

MAX_NOTES = 10_000

Title = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_TITLE)]
RingFor = Annotated[
    list[Title] | None,
    Field(max_length=MAX_ITEMS, description='Only for the family calendar, which all see. Names, "me" or "everyone"'),
]
OneDay = Annotated[str | None, Field(description="The day of one occurrence, to leave the rest of a series alone")]


async def draft(title: str, when: str, duration: str | None, context: Context) -> CalendarEvent:
    timing, length = read_timing(when, context), read_length(duration) if duration else None
    return await draft_event(context, storage.new_uid(title, when, context), title, timing, length)


def _as_facts(**events: CalendarEvent | None) -> Facts:
    """Events as an approval's facts, without what differs each time that an event is drafted or fetched."""
    return {
        name: each and each.model_dump(mode="json", exclude={"id", "uid", "origin"}) for name, each in events.items()
    }


def _event(facts: Facts, context: Context) -> CalendarEvent:
    return CalendarEvent.model_validate_json(json.dumps(facts | {"origin": context.origin.model_dump(mode="json")}))


def _told(what: str, saved: SavedEvent, context: Context) -> str:
    rings = saved.reminder and saved.reminder.next_reminder
    reminder = (
        f"Reminder: {say_time(rings, context.now)}." if rings else "No reminder will ring: its time has already passed."
    )
    overlaps = (f"It overlaps {each}." for each in saved.overlaps)
    alerts = [each for each in (reminder if saved.reminder else None, say_alerts(saved.after)) if each]
    return " ".join([what, *alerts, *overlaps, *saved.problems])


class CreateEvent(CalendarTool):
    """Add an event to the user's calendar. Nobody is invited."""

    name: ClassVar[str] = "create_event"
    verbs: ClassVar[frozenset[str]] = frozenset({"schedule", "add", "create", "remind"})

    title: Title
    when: str = Field(description="The user's words, repeats too. A day alone is all day")
    duration: str | None = None
    remind: str | None = Field(None, description="e.g. 30 minutes before. It follows the event")
    location: Title | None = None
    notes: str | None = Field(None, max_length=MAX_NOTES)
    busy: bool = Field(True, description="false for birthdays and the like")
    ring_for: RingFor = None

    def sends_out(self) -> bool:
        return bool(self.ring_for)

    def risk(self) -> Risk:
        return Risk.MODERATE

    async def facts(self, context: Context) -> Facts:
        return _as_facts(event=await draft(self.title, self.when, self.duration, context))

    def card(self, facts: Facts, context: Context) -> str:
        event = _event(facts["event"], context)
        lines = (
            _("Add to your calendar: {title}", title=event.title),
            say_when(event, context.now),
            self.location,
            self.notes,
        )
        shared = say_sharing(self.ring_for) if self.ring_for else None
        return "\n".join(filter(None, [*lines, self.remind and _("Reminder: {when}", when=self.remind), shared]))

    async def run(self, context: Context) -> str:
        event = await draft(self.title, self.when, self.duration, context)
        if twins := await context.changes.twins(event):
            return f"Already added, with id {twins[0].id}."
        event = event.but(location=self.location, notes=self.notes, busy=self.busy)
        leads = leads_in(self.remind) if self.remind else []
        if self.ring_for:  # not an empty list, which models send for no value
            among = await participants(context, self.ring_for)
            saved = await add_event(context, as_shared(context, event, among, leads))
        elif context.origin.outside and not leads and dav.in_use(context):
            saved = await add_event(context, event, usual_leads(event))
        elif context.origin.outside and not leads:
            saved = await add_appointment(context, event)
        else:
            saved = await add_event(context, event, leads)
        return _told(f"Added {event.title}: {say_when(event, context.now)} (id {saved.after.id}).", saved, context)


class EventTool(CalendarTool):
    id: str

    def acts_outside(self) -> bool:
        return storage.is_remote(self.id)


class MoveEvent(EventTool):
    """Move an event. Its reminder follows."""

    name: ClassVar[str] = "move_event"
    verbs: ClassVar[frozenset[str]] = frozenset({"move", "reschedule", "update", "remind"})

    to: str = Field(description="The user's words: 4pm, Friday, an hour later")
    on: OneDay = None
    duration: str | None = None
    remind: str | None = Field(None, description="Only to set a new lead time")

    def risk(self) -> Risk:
        return Risk.MODERATE

    async def facts(self, context: Context) -> Facts:
        before = await storage.load(self.id, context)
        after = moved_event(before, read_move(context, self.to, self.on, self.duration), context)
        return _as_facts(before=before, after=after)

    def card(self, facts: Facts, context: Context) -> str:
        before, after = _event(facts["before"], context), _event(facts["after"], context)
        return _("Move {title}\n{change}", title=before.title, change=say_change(before, after, context.now))

    async def run(self, context: Context) -> str:
        before, move = await storage.load(self.id, context), read_move(context, self.to, self.on, self.duration)
        saved = await move_event(context, before, move, leads_in(self.remind) if self.remind else ())
        return _told(
            f"The event is moved: {say_move(before, saved.after, context.now) or 'no change'}.", saved, context
        )


class EditEvent(EventTool):
    """Rename an event, or change its place or notes."""

    name: ClassVar[str] = "edit_event"
    verbs: ClassVar[frozenset[str]] = frozenset({"update", "rename", "add", "save"})

    title: Title | None = None
    location: str | None = Field(None, max_length=MAX_TITLE, description="Empty clears it")
    add_note: str | None = Field(None, max_length=MAX_NOTES)
    clear_notes: bool = False

    def risk(self) -> Risk:
        return Risk.MODERATE

    def _words(self, event: CalendarEvent) -> EventWords:
        notes = "\n".join(filter(None, [None if self.clear_notes else event.notes, self.add_note]))
        if len(notes) > MAX_NOTES and self.add_note:
            raise Refused(_("An event's notes may have at most {limit} characters.", limit=show_number(MAX_NOTES)))
        location = event.location if self.location is None else self.location.strip() or None
        return {"title": self.title or event.title, "location": location, "notes": notes or None}

    async def facts(self, context: Context) -> Facts:
        event = await storage.load(self.id, context)
        return _as_facts(before=event, after=event.but(**self._words(event)))

    def card(self, facts: Facts, context: Context) -> str:
        before, after = _event(facts["before"], context), _event(facts["after"], context)
        return "\n".join([_("Change {title}", title=before.title), *say_rewording(before, after, MAX_NOTES)])

    async def run(self, context: Context) -> str:
        event = await storage.load(self.id, context)
        await reword_event(context, event, **self._words(event))
        return "Changed."


class CancelEvent(EventTool):
    """Remove an event and its reminder."""

    name: ClassVar[str] = "cancel_event"
    verbs: ClassVar[frozenset[str]] = frozenset({"cancel", "remove", "delete"})

    on: OneDay = None

    def risk(self) -> Risk:
        return Risk.CRITICAL if storage.is_remote(self.id) else Risk.MODERATE

    async def facts(self, context: Context) -> Facts:
        before = await storage.load(self.id, context)
        after = after_cancelling(context, before, read_window(self.on, context) if self.on else None)
        return _as_facts(before=before, after=after)

    def card(self, facts: Facts, context: Context) -> str:
        before, now = _event(facts["before"], context), context.now
        when = say_change(before, _event(facts["after"], context), now) if facts["after"] else say_when(before, now)
        return _("Cancel {title}\n{when}", title=before.title, when=when)

    async def run(self, context: Context) -> str:
        before = await storage.load(self.id, context)
        after = await cancel_event(context, before, read_window(self.on, context) if self.on else None)
        which = f": {say_move(before, after, context.now)}" if after else ""
        return f"The event is cancelled{which}. Any reminder follows."
