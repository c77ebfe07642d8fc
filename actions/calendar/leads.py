"""How long before an event it rings."""

from collections.abc import Sequence
from datetime import timedelta

from actions.calendar.entries import DAY
from actions.calendar.phrases import MAX_LEADS
from actions.errors import Refused
from store.kinds.calendar import CalendarEvent
from wording.catalogue import _

BEFORE_AN_APPOINTMENT = timedelta(hours=1)
LONGEST_LEAD = timedelta(days=31)

Leads = tuple[timedelta, ...]


def checked_leads(leads: Sequence[timedelta]) -> Leads:
    """The lead times, longest first and each once. Refuses too many, and any that is out of range."""
    if len(set(leads)) > MAX_LEADS or not all(timedelta() <= lead <= LONGEST_LEAD for lead in leads):
        raise Refused(
            _("An event can have {count} alerts, up to {days} days before it.", count=MAX_LEADS, days=LONGEST_LEAD.days)
        )
    return tuple(sorted(set(leads), reverse=True))


def usual_leads(event: CalendarEvent) -> Leads:
    """The default lead time, for an appointment that does not say when to ring."""
    return (DAY if event.all_day else BEFORE_AN_APPOINTMENT,)
