"""Tools that come before a booking, or stand in for one."""

from itertools import groupby
from typing import ClassVar

from pydantic import Field

from actions.calendar.agenda import agenda, clashes
from actions.calendar.bookings import forget_provider, save_provider
from actions.calendar.describe import say_when
from actions.calendar.entries import DAY
from actions.calendar.operations import add_event
from actions.calendar.phrases import read_window
from actions.errors import Refused
from actions.todos.operations import add_todo
from actions.todos.postponing import to_moment
from agents.context import Context
from agents.tools.base import Risk, Tool
from agents.tools.booking import calcom
from agents.tools.booking.providers import find_page, is_link, page_at
from agents.tools.calendar.write import Title, draft
from when import say_duration, say_time
from wording.catalogue import _

MAX_DAYS_SHOWN = 14
MAX_SLOTS_A_DAY = 16
MAX_LINK = 2000


class BookingTool(Tool):
    group: ClassVar[str] = "booking"
    private_only: ClassVar[bool] = True


class BookingSlots(BookingTool):
    """A provider's open appointments that the user is free for."""

    name: ClassVar[str] = "booking_slots"

    provider: str = Field(description="A saved name, such as dentist, or a booking link")
    when: str = Field("next 7 days", description="The user's words: next week after 5pm")

    async def reads_outside(self, context: Context) -> bool:
        return True

    async def run(self, context: Context) -> str:
        stretches = read_window(self.when, context).stretches(context.now)
        if not stretches:
            raise Refused(_("“{time}” has passed.", time=self.when))
        service = await calcom.service_at(await find_page(self.provider, context), context)
        start, end = stretches[0][0], stretches[-1][1]
        offered = await calcom.slots(service, start, end, context)
        wanted = [at for at in offered if any(opens <= at < closes for opens, closes in stretches)]
        mine = await agenda(context, start, end + DAY)
        free = [at for at in wanted if not clashes(mine.entries, at, offered[at])]
        if free:
            heading = f"{service.title}, {say_duration(offered[free[0]])}. Nothing is booked yet. Open:"
        elif wanted:
            heading = f"{service.title} is open only at times that clash with the user's calendar:"
        elif offered:
            heading = f"{service.title} has no slot at those hours. Other times on those days:"
        else:
            heading = f"{service.title} has no open slot then. Nothing is booked. Try other days: {service.link}"
        by_day = groupby(free or wanted or offered, lambda at: say_time(at, context.now, has_time=False))
        lines = [
            f"{day}: " + ", ".join(f"{at.astimezone(context.zone):%H:%M}" for at in list(times)[:MAX_SLOTS_A_DAY])
            for day, times in by_day
        ]
        return "\n".join([heading, *lines[:MAX_DAYS_SHOWN], *mine.problems])


class SaveProvider(BookingTool):
    """Remember a provider's booking link under the user's name for it."""

    name: ClassVar[str] = "save_provider"
    verbs: ClassVar[frozenset[str]] = frozenset({"save", "remember", "remove"})

    label: Title = Field(description="e.g. dentist")
    link: str = Field(max_length=MAX_LINK, description="Empty to forget it")

    def risk(self) -> Risk:
        return Risk.MODERATE

    def visits(self) -> str | None:
        """The link, which counts as visited since later bookings send the user's name and e-mail address there."""
        return self.link or None

    async def run(self, context: Context) -> str:
        if not (link := self.link.strip()):
            return f"Forgot {(await forget_provider(context, self.label)).name}."
        if not is_link(link):
            raise Refused(_("That is not a link."), advice="Ask the user for the provider's booking page.")
        await save_provider(context, self.label, link)
        bookable = page_at(link, context.settings)
        return f"Saved {self.label}." + ("" if bookable else " It is not on Cal.com, so only the user can book it.")


class HoldAppointment(BookingTool):
    """When a provider cannot be booked from here: hold the time in the calendar and add a to-do to book it."""

    name: ClassVar[str] = "hold_appointment"
    verbs: ClassVar[frozenset[str]] = frozenset({"hold", "add"})

    provider: str = Field(min_length=1, max_length=150)
    when: str = Field(description="The time to keep free")
    contact: str | None = Field(None, max_length=MAX_LINK, description="Link or phone, from the user or a source")
    duration: str | None = None

    def risk(self) -> Risk:
        return Risk.MODERATE

    async def run(self, context: Context) -> str:
        event = await draft(
            _("Hold, not booked: {provider}", provider=self.provider), self.when, self.duration, context
        )
        if event.all_day or event.schedule.repeats:
            raise Refused(_("A hold needs one day and an hour."), advice="Find a free slot first.")
        start = event.schedule.first
        await add_event(context, event.but(notes=self.contact))
        task = _("Book {provider} yourself", provider=self.provider) + (f": {self.contact}" if self.contact else "")
        await add_todo(context, task, {"deadline": to_moment(context, start)})
        return (
            f"NOT booked. {say_when(event, context.now)} is held in the calendar, and there is a to-do to book it. "
            "Tell the user that they must book it themselves."
        )
