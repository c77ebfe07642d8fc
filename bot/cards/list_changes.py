"""What a receipt says of lists: what happened to one, and who can see the change."""

from collections.abc import Sequence

from bot.cards.receipts import ReceiptLine
from store.changes import Edit
from store.kinds.lists import TodoList
from store.kinds.todos import Todo
from store.record import HOUSEHOLD, Record
from wording.catalogue import _, ngettext, pgettext
from wording.text import clip, labelled, listed, old_to_new

LISTS_NAMED = 3
_FOLLOWS_THE_LIST = {"space", "origin", "address", "turns", "on_checklist", "list_id"}


def worth_telling(edits: list[Edit[Record]], *, briefly: bool) -> list[Edit[Record]]:
    """The edits that a receipt should mention, lists first.

    A list that was only made for a to-do is left out. `briefly` also drops to-dos that only follow their list.
    """
    lists = [edit for edit in edits if isinstance(edit.record, TodoList)]
    if not lists:
        return edits
    changed = {edit.record.id for edit in lists if briefly}
    others = [edit for edit in edits if not isinstance(edit.record, TodoList) and not _only_follows(edit, changed)]
    return [edit for edit in lists if not (others and _is_in_passing(edit))] + others


def _only_follows(edit: Edit[Record], lists: set[str]) -> bool:
    before, after = edit.before, edit.after
    if not (
        isinstance(before, Todo)
        and isinstance(after, Todo)
        and before.list_id == after.list_id
        and after.list_id in lists
    ):
        return False
    unheeded = dict.fromkeys(_FOLLOWS_THE_LIST)
    return vars(before) | unheeded == vars(after) | unheeded


def _is_in_passing(edit: Edit[Record]) -> bool:
    before, after = edit.before, edit.after
    if isinstance(before, TodoList) and isinstance(after, TodoList):
        return before.but(sections=after.sections, other_names=after.other_names) == after
    return isinstance(edit.record, TodoList) and not edit.record.is_shared


def list_line(edit: Edit[TodoList]) -> ReceiptLine | None:
    before, after = edit.before, edit.after
    subject = _("the list {name}", name=edit.record.name)
    if after is None:
        return ReceiptLine("delete", subject)
    if after.is_shared != bool(before and before.is_shared):
        state = _("Shared: everyone can see it, add to it and tick it") if after.is_shared else _("No longer shared")
        return ReceiptLine("change", subject, [state])
    if before is None:
        return ReceiptLine("add", subject)
    if before.archived_at != after.archived_at:
        return ReceiptLine("archive" if after.archived_at else "reopen", subject)
    details = []
    if before.name != after.name:
        details.append(labelled(pgettext("of a to-do", "Name"), old_to_new(before.name, after.name)))
    elif names := [name for name in after.other_names if name not in before.other_names]:
        details.append(_("Also answers to: {names}", names=", ".join(names)))
    if before.sections != after.sections:
        details.append(labelled(_("Sections"), clip(", ".join(after.sections), 300) or _("none")))
    if before.is_checklist != after.is_checklist:
        details.append(_("Its items stay out of /list") if after.is_checklist else _("Its items show in /list"))
    return ReceiptLine("change", subject, details)


def who_sees_it(edits: Sequence[Edit[Record]]) -> str | None:
    """The foot of a receipt that changes a to-do which the household can see, or could until now."""
    if any(
        isinstance(edit.record, TodoList) and edit.before and edit.before.space != edit.record.space for edit in edits
    ):
        return None  # the list's own line says it
    todos = [(edit.before, edit.record) for edit in edits if isinstance(edit.record, Todo)]
    names = list(
        {todo.list_name or "": None for _before, todo in todos if isinstance(todo, Todo) and todo.space == HOUSEHOLD}
    )
    if names:
        shown = listed(clip(name, 40) for name in names[:LISTS_NAMED])
        return ngettext("👥 On the shared list {names}", "👥 On the shared lists {names}", len(names), names=shown)
    return _("No longer shared") if any(before and before.space == HOUSEHOLD for before, _todo in todos) else None


def not_shared(home: TodoList) -> str:
    """The foot of a receipt for a list that was called "our", though nobody else can see it."""
    return _("Only you can see {name}. /share {name} shares it.", name=home.name)


def other_list_question(taken: TodoList, meant: TodoList) -> str:
    """Points out that a to-do went on the list `taken`, where `meant` may have been intended."""
    if meant.is_called(taken.name):
        return _("That is your own list {name}, not the shared one.", name=taken.name)
    return _("{name} is a new list that only you can see. Did you mean {other}?", name=taken.name, other=meant.name)
