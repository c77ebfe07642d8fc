"""What the daily brief says beyond the day's rows: clashes, what slipped, and what is awaited."""

from dataclasses import dataclass

from actions.calendar.entries import DAY, AgendaEntry
from actions.context import ActionContext
from actions.day.busy import clashes_in, commitments
from actions.day.habits import Habit, habits
from actions.todos.queries import owed_by_others
from store.connection import together
from store.kinds.todos import Todo


@dataclass(frozen=True)
class Outlook:
    clashes: list[tuple[AgendaEntry, AgendaEntry]]
    missed: list[Habit]  # yesterday
    awaited: list[Todo]  # the first few
    awaited_count: int

    @property
    def outside(self) -> bool:
        todos = [*self.awaited, *(each.todo for each in self.missed)]
        return any(todo.origin.outside for todo in todos) or any(a.outside or b.outside for a, b in self.clashes)


async def outlook(context: ActionContext, most: int) -> Outlook:
    """Today's clashes, the habits missed yesterday, and the first `most` things that others owe."""
    today = context.now.date()
    busy, yesterday, awaited = await together(
        commitments(context, today, 1), habits(context, today - DAY, today - DAY), owed_by_others(context, most, 0)
    )
    return Outlook(clashes_in(busy, context.now), [each for each in yesterday if each.missed], *awaited)
