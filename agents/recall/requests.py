"""What the person has asked of other members, for the model."""

from datetime import datetime

from actions import listings
from agents.context import Context
from store.connection import together
from store.kinds.household import Errand, Handover
from when import say_repeat, say_time
from wording.text import clip

IN_PROMPT = 4
LONGEST_TASK = 80
_STATES = {"open": "not done yet", "overdue": "overdue", "done": "done"}


async def asked_of_others(context: Context, count: int) -> list[Errand | Handover]:
    """The person's open handovers and reminders for others, the latest first."""
    errands, offers = await together(
        listings.OPEN_ERRANDS.page(context.changes, count),
        listings.OPEN_HANDOVERS.page(context.changes, count),
    )
    asked: list[Errand | Handover] = [*offers, *errands]
    return asked[:count]


def request_line(asked: Errand | Handover, now: datetime) -> str:
    if isinstance(asked, Handover):
        state = "offered, no answer yet"
    else:
        schedule = asked.schedule
        state = (
            f"{say_repeat(schedule) if schedule.repeats else say_time(schedule.first, now)}; {_STATES[asked.status]}"
        )
    return f"Asked of {asked.member_name}: {clip(asked.task, LONGEST_TASK)} ({state}; id {asked.id})".replace("<", "‹")
