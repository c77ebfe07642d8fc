"""Lists in words: a page of to-dos, the lists, and the workspace's files."""

from collections.abc import Sequence
from datetime import datetime

from markupsafe import Markup

from actions.todos.filters import EVERYTHING, TodoFilter
from actions.todos.queries import ListSummary, TodoPage, TodoRow
from actions.todos.tree import Branch
from bot.cards import todos
from bot.cards.buttons import BUTTONS_A_ROW, bold, italic, lines, page_of
from store.kinds.files import File
from store.kinds.lists import TodoList
from store.kinds.todos import Todo
from store.queues.messages import Button
from store.record import HOUSEHOLD
from wording.catalogue import N_, _, ngettext, show_number
from wording.text import clip, dotted, say_size
from wording.times import show_time

WHOLE_LIST = 40  # a list of up to this many is one message, so nobody turns pages in a shop
LONGEST_MESSAGE = 3300  # leaves room for a receipt
STEPS_ON_A_CARD = 15
LONGEST_NAME = 60
CHECKLISTS_NAMED = 5

BACK = N_("Back")
NOTHING_HERE = N_("Nothing is left here. /list shows everything.")
NO_LISTS = N_("There are no lists yet. Say “add milk to the shopping list” to start one.")
NO_FILES = N_("There are no files. Send me one, or ask me to write one.")


def keypad(keys: Sequence[Button], width: int = BUTTONS_A_ROW) -> list[Sequence[Button]]:
    """The buttons in rows of `width`."""
    return [keys[at : at + width] for at in range(0, len(keys), width)]


def list_label(home: TodoList, longest: int = LONGEST_NAME) -> str:
    return ("👥 " if home.is_shared else "") + clip(home.name, longest)


def checklists(found: Sequence[ListSummary]) -> Markup | None:
    """Says where the items are that the view of everything leaves out."""
    counts = [f"{list_label(each.list, 30)} ({show_number(each.count)})" for each in found[:CHECKLISTS_NAMED]]
    return (
        italic(_("Under /lists: {lists}", lists=", ".join(counts + ["…"] * bool(found[CHECKLISTS_NAMED:]))))
        if found
        else None
    )


def filter_name(which: TodoFilter) -> str:
    state = {"open": None, "overdue": _("Overdue"), "done": _("Finished")}[which.state]
    name, tag = (each and clip(each, LONGEST_NAME) for each in (which.list_name, which.tag))
    return dotted([name, tag and f"@{tag}", which.priority and todos.priority_name(which.priority), state]) or _(
        "To-dos"
    )


def page(which: TodoFilter, shown: TodoPage, now: datetime) -> Markup:
    """A page of to-dos, under the headings of the list's sections, or of what is shared."""
    parts: list[str] = [
        bold(filter_name(which)) + f" · {show_number(shown.total)}" + page_of(shown.number, shown.pages)
    ]
    heading = None
    for number, row in enumerate(shown.rows, shown.number * shown.size + 1):
        if heading != (heading := _heading(which, row.todo)):
            parts += ["", bold(heading)] if heading else [""]
        parts.append(_row(number, row, now, with_list=not which.list_name))
    return lines(*parts)


def _heading(which: TodoFilter, todo: Todo) -> str | None:
    if which == EVERYTHING:
        return _("👥 Shared") if todo.space == HOUSEHOLD else None
    return clip(todo.section, LONGEST_NAME) if which.is_outline and todo.section else None


def _row(number: int, row: TodoRow, now: datetime, *, with_list: bool) -> Markup:
    return todos.row(number, row.todo, now, with_list=with_list, progress=row.progress, parent=row.parent)


def nothing_found(which: TodoFilter) -> str:
    if which == EVERYTHING:
        return todos.EMPTY_LIST()
    if which.list and which.is_outline:
        name = clip(which.list.name, LONGEST_NAME)
        if which.list.archived_at:
            return _("The list “{name}” is archived.", name=name)
        return _("Nothing is open on a list called “{name}”. /lists shows your lists.", name=name)
    return _("No to-do fits: {filter}. /list shows everything.", filter=filter_name(which))


def subtasks(parent: Branch, shown: TodoPage, now: datetime) -> Markup:
    title = bold(clip(parent.todo.task, todos.LONGEST_TASK_IN_LIST)) + " · " + todos.show_progress(parent.progress)
    numbered = enumerate(shown.rows, shown.number * shown.size + 1)
    return lines(title + page_of(shown.number, shown.pages), *(_row(*each, now, with_list=False) for each in numbered))


def item(branch: Branch, parent: Todo | None, now: datetime) -> Markup:
    """One to-do's card: every field, and its subtasks as a checklist."""
    under = todos.place_in_tree(branch.todo, parent) if parent else None
    if not branch.children:
        return lines(todos.card(branch.todo, now), under)
    steps = [
        f"{indent}{'☐' if each.todo.is_open else '☑'} {clip(each.todo.task, LONGEST_NAME)}"
        for child in branch.children
        for indent, each in [("", child), *(("     ", below) for below in child.children)]
    ]
    rest = italic(_("and {count} more", count=len(steps) - STEPS_ON_A_CARD)) if steps[STEPS_ON_A_CARD:] else None
    title = _("Subtasks: {progress}", progress=todos.show_progress(branch.progress))
    return lines(todos.card(branch.todo, now), under, "", title, *steps[:STEPS_ON_A_CARD], rest)


def all_lists(
    numbered: Sequence[tuple[int, ListSummary]], total: int, unlisted: int, number: int, pages: int
) -> Markup:
    rows = (f"{at}. {list_label(each.list)} · {show_number(each.count)}" for at, each in numbered)
    rest = ngettext("{count} to-do is on no list: /list", "{count} to-dos are on no list: /list", unlisted)
    title = bold(_("Lists")) + f" · {show_number(total)}" + page_of(number, pages)
    return lines(title, *rows, italic(rest) if unlisted > 0 else None)


def archived_lists(numbered: Sequence[tuple[int, ListSummary]], number: int, pages: int) -> Markup:
    rows = (f"{at}. {list_label(each.list)}" for at, each in numbered)
    return lines(bold(_("Archived lists")) + page_of(number, pages), *rows)


def sections(home: TodoList, shown: int, chosen: str = "") -> Markup:
    texts = {name: f"{at}. {clip(name, LONGEST_NAME)}" for at, name in enumerate(home.sections[:shown], 1)}
    rows = (bold(text) if name == chosen else text for name, text in texts.items())
    return lines(bold(list_label(home)), *rows, None if home.sections else _("It has no sections yet."))


def files(numbered: Sequence[tuple[int, File]], total: int, number: int, pages: int, now: datetime) -> Markup:
    rows = (
        lines(
            f"{at}. {clip(file.id, 120)}",
            "     " + italic(dotted([say_size(file.size), show_time(file.changed_at, now)])),
        )
        for at, file in numbered
    )
    return lines(bold(_("Files")) + f" · {show_number(total)}" + page_of(number, pages), *rows)
