"""The replies to everyday requests that changed nothing."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime

from markupsafe import Markup

from actions.todos.list_names import MINE, OURS
from bot.cards.buttons import lines
from bot.cards.reminders import THIS_ONE, WHICH
from phrases.intents import AboutTodo, Delete, Done
from store.kinds.todos import Todo
from wording.catalogue import N_, _
from wording.text import clip, dotted, listed
from wording.times import show_date, show_time

NO_NUMBERS = N_("Nothing changed: I do not know which list those numbers are from. Send /list or /today first.")
TAP_ITS_UNDO = N_("That was not your last change, so I left it. Its own Undo button takes it back.")
LEAVE_IT = N_("Leave it")
LEFT = N_("Nothing changed.")


def not_on_the_list(numbers: list[int]) -> str:
    return _("Nothing changed: that list has no number {numbers}.", numbers=listed(map(str, numbers[:10]), "or"))


def nothing_changed(why: str) -> Markup:
    return lines(why, LEFT())


def not_found(name: str, list_name: str) -> str:
    list_name = list_name.removeprefix(MINE).removeprefix(OURS)
    return _("Nothing changed: “{name}” is not on the {list} list.", name=clip(name, 80), list=clip(list_name, 60))


def which(intent: AboutTodo, todos: Sequence[Todo], days: Mapping[str, tuple[date, date]], now: datetime) -> Markup:
    """Asks which of the matching to-dos was meant. `days` has the first and last day that was named of a repeat."""
    if isinstance(intent, Delete | Done):
        question = _("Which one shall I remove?") if isinstance(intent, Delete) else _("Which one is done?")
    else:
        question = WHICH() if len(todos) > 1 else THIS_ONE()

    def row(todo: Todo) -> str:
        at = todo.next_reminder or todo.deadline
        when = show_time(at, now, has_time=bool(todo.next_reminder) or not todo.all_day) if at else None
        named = "–".join(show_date(day, now.year) for day in dict.fromkeys(days.get(todo.id, ())))
        return dotted([clip(todo.task, 80), todo.list_name, named or when])

    return lines(question, *(f"{number}. {row(todo)}" for number, todo in enumerate(todos, 1)))
