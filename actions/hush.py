"""“Do not disturb”, and snoozing all that has rung."""

from datetime import UTC, datetime, timedelta

from actions.context import ActionContext
from actions.errors import Refused
from actions.preferences import set_preferences
from actions.todos.occurrences.answers import answer_reminder
from actions.todos.occurrences.lifecycle import STILL_RINGING
from actions.todos.occurrences.quiet import hush_end
from actions.todos.occurrences.ring import Ring, wake_todo
from store.changes import Edit
from store.kinds.preferences import Preferences
from store.kinds.todos import Todo
from wording.catalogue import _

USUAL_HUSH = timedelta(hours=1)
LONGEST_HUSH = timedelta(days=14)
MAX_AT_ONCE = 500


async def hush(context: ActionContext, until: datetime | timedelta = USUAL_HUSH) -> bool:
    """Turns on “do not disturb”, which holds rings until then. False when that is set already."""
    now = context.now.astimezone(UTC)
    end = now + until if isinstance(until, timedelta) else until.astimezone(UTC)
    if end <= now:
        raise Refused(_("That time has passed. Pick another."))
    if end - now > LONGEST_HUSH:
        raise Refused(_("Do not disturb lasts two weeks at most. For longer, pause the reminders."))
    return await set_preferences(context, hush_until=end)


async def end_hush(context: ActionContext) -> None:
    if not hush_end(context.preferences, context.now):
        raise Refused(_("Do not disturb is not on."))
    await set_preferences(context, hush_until=None)


async def follow_hush(context: ActionContext, edits: list[Edit[Preferences]]) -> None:
    """Moves the held rings to the new end of “do not disturb”, when that ends early or is set anew."""
    old, new = (each and hush_end(each, context.now) for each in (edits[0].before, edits[0].after))
    if old and old != new:
        for todo in await context.changes.find(Todo, "held", await context.changes.count(Todo, "held")):
            if context.rings_for_me(todo):
                context.changes.put(todo.but(held_until=new or context.now))


async def wake_held(context: ActionContext, woken: Todo, most: int) -> list[Ring]:
    """Rings a held to-do and others that waited for the same chat, up to `most`, in the order that they fell due."""
    held = await context.changes.find(Todo, "held", MAX_AT_ONCE)
    others = [each for each in held if each.address == woken.address and each.id != woken.id]
    others = [each for each in others if each.held_until and each.held_until <= context.now]
    todos = sorted([woken, *others[: most - 1]], key=lambda each: each.next_reminder or context.now)
    return list(filter(None, [await wake_todo(context, todo) for todo in todos]))


async def snooze_all(context: ActionContext, until: datetime | timedelta | None = None) -> list[Todo]:
    """Puts off every reminder that has rung in the last day and waits for an answer."""
    since = (context.now - STILL_RINGING).timestamp()
    found = await context.changes.find(Todo, "unanswered", MAX_AT_ONCE, low=since)
    if not (ringing := [todo for todo in found if context.rings_for_me(todo) and not todo.paused]):
        raise Refused(_("No reminder is waiting for an answer. For some quiet, say “do not disturb for an hour”."))
    return [answer_reminder(context, todo, "snooze", until, rang=True) for todo in ringing]
