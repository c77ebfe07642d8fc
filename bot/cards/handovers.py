"""Handing a to-do to another member, in words."""

from collections.abc import Sequence
from datetime import datetime

from markupsafe import Markup

from actions.consent.holding import HAS_CHANGED
from bot.cards import todos
from bot.cards.buttons import bold, italic, lines
from bot.cards.receipts import ReceiptLine
from store.changes import Edit
from store.kinds.household import Handover
from store.kinds.todos import Todo
from wording.catalogue import N_, _, ngettext, translated

ACCEPT, DECLINE = N_("👍 Accept"), N_("🚫 Decline")


def offer_line(edit: Edit[Handover]) -> ReceiptLine:
    name = edit.record.member_name
    if edit.after is None:
        return ReceiptLine("change", edit.record.task, [_("No longer offered to {name}", name=name)])
    return ReceiptLine("offer", edit.after.task, [_("It stays yours until {name} accepts.", name=name)])


def offered_already(offer: Handover) -> Markup:
    return lines(_("{name} has not answered yet: {task}", name=offer.member_name, task=bold(offer.task)))


def offered(found: Sequence[Todo], giver: str, now: datetime, *, has_changed: bool) -> Markup:
    """Asks a member to take over a to-do. It shows all that Accept brings: the to-do and then its subtasks."""

    def in_full(todo: Todo) -> list[str | None]:
        return [*todos.details(todo.but(notes=None), now), f"🗒 {todo.notes}" if todo.notes else None]

    count = ngettext("With {count} subtask", "With {count} subtasks", len(found) - 1) if found[1:] else None
    subtasks = (line for todo in found[1:] for line in (f"{'☐' if todo.is_open else '☑'} {todo.task}", *in_full(todo)))
    heading = _("📨 {name} asks you to take over: {task}", name=giver, task=bold(found[0].task))
    return lines(
        heading, *in_full(found[0]), count, *subtasks, italic(translated(HAS_CHANGED)) if has_changed else None
    )


def withdrawn(task: str, giver: str) -> Markup:
    return lines(_("↩️ {name} no longer asks you to take over: {task}", name=giver, task=bold(task)))


def you_answered(task: str, giver: str) -> Markup:
    return lines(bold(task), _("I am telling {name}.", name=giver))


def answered(offer: Handover, *, accepts: bool) -> Markup:
    """Tells the giver whether the other member accepted."""
    name, task = offer.member_name, bold(offer.task)
    if accepts:
        return lines(_("👍 {name} has taken over: {task}", name=name, task=task))
    return lines(_("🚫 {name} declined: {task}", name=name, task=task), _("It stays yours."))


def received(todo: Todo | None, giver: str, now: datetime) -> Markup:
    """Tells the member who accepted that the to-do is theirs, or that it is gone."""
    if todo is None:
        return lines(_("{name} has finished that one or taken it back, so nothing was added.", name=giver))
    return lines(_("👍 Yours now, from {name}: {task}", name=giver, task=bold(todo.task)), *todos.details(todo, now))
