"""Receipts, written from the staged records and committed with them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from markupsafe import Markup

from actions.commit import edits_of, settled_edits
from actions.context import Agency
from actions.household.errands import other_members
from actions.todos.default_rings import new_ring
from actions.todos.stranded_reminders import left_behind
from actions.undo import Undone
from agents.memory.documents import SCHEMA_OF
from bot.cards import deadlines, escalation, import_summaries, list_changes, todos
from bot.cards import receipts as cards
from bot.cards.buttons import button, italic, lines
from bot.cards.lists import list_label
from bot.cards.many_todos import DescribedEdit, shortened
from bot.cards.markdown import plain
from bot.cards.occurrences import ALL_DONE
from bot.cards.onboarding import still_in_zone
from bot.cards.receipts import ReceiptLine
from bot.cards.todo_changes import changed_fields, left_behind_button, left_behind_note, taken_back
from bot.turns.routes import Routes
from bot.turns.turn import Turn
from store.changes import Edit, with_moves_joined
from store.kinds.calendar import CalendarEvent, reminder_id
from store.kinds.files import File
from store.kinds.lists import TodoList
from store.kinds.memory import FactRecord, InstructionRecord, ProfileRecord
from store.kinds.occurrences import EndedOccurrence
from store.kinds.todos import Todo
from store.pacing import paced, pause_after
from store.queues.messages import Button
from store.record import Record
from wording.catalogue import _
from wording.text import dotted

routes = Routes()

MAX_OFFERS = 3

routes.receipt(ProfileRecord)(lambda _turn, edit: cards.profile_line(edit))
routes.receipt(InstructionRecord)(lambda _turn, edit: cards.note_line(Edit(edit.before, edit.after)))
routes.receipt(FactRecord)(lambda _turn, edit: cards.note_line(Edit(edit.before, edit.after)))
routes.receipt(TodoList)(lambda _turn, edit: list_changes.list_line(edit))
routes.receipt(File)(lambda _turn, edit: cards.file_line(edit))


@routes.receipt(Todo)
def describe_todo(turn: Turn, edit: Edit[Todo]) -> ReceiptLine:
    verb = cards.todo_verb(edit, is_undo=turn.agency is Agency.UNDO)
    return ReceiptLine(verb, edit.record.task, cards.LazyDetails(lambda: _todo_details(turn, edit, verb)))


def _todo_details(turn: Turn, edit: Edit[Todo], verb: cards.Verb) -> list[str]:
    before, after, is_undo = edit.before, edit.after, turn.agency is Agency.UNDO
    details = cards.todo_details(edit, turn.now, is_undo=is_undo)
    if after is None:
        return details
    if after.parent != (before and before.parent):
        details = [todos.place_in_tree(after, _parent_of(turn, after)), *details]
    if is_undo and _is_unskipped(edit):
        gone = (each.before for each in edits_of(turn, EndedOccurrence) if each.before and not each.after)
        outcomes = [each.outcome for each in gone if each.todo == after.id and each.space == after.space]
        details = [*taken_back(outcomes, after, turn.now), *details]
    is_said = bool(before and before.alarms and not after.alarms)  # “No reminder now”
    if not is_said and deadlines.falls_silent(before, after, turn.now):
        details.append(deadlines.silence_note(after))
    if at := new_ring(turn, before, after):
        details.append(deadlines.default_ring(at, turn.now))
    if verb == "finish" or (before and _ringing(before) == _ringing(after)):
        return details
    details += [*escalation.ladder(turn, after), *todos.quiet_note(after, turn.preferences, turn.now)]
    if after.space == turn.seat.scope.own or after.address.user == turn.address.user:
        details += todos.hush_and_trip_notes(after, turn.preferences, turn.now)
    return details


def _is_unskipped(edit: Edit[Todo]) -> bool:
    """Whether an Undo has given a to-do one of its times back, other than by taking a tick back."""
    before, after = edit.before, edit.after
    if not (before and after) or before.done_at != after.done_at:
        return False
    return (before.alarms, before.deadline_series) != (after.alarms, after.deadline_series)


def _parent_of(turn: Turn, todo: Todo | None) -> Todo | None:
    return turn.changes.at_hand(Todo, todo.parent) if todo and todo.parent else None


def _ringing(todo: Todo) -> tuple[object, ...]:
    return todo.alarms, todo.nag_every, todo.escalate


@dataclass(frozen=True)
class Receipt:
    """What a turn has changed, in words, with its Undo and other buttons."""

    text: Markup
    undo_id: str
    about: tuple[str, ...]
    extra: Button | None = None
    offers: Sequence[Button] = ()  # what may be wanted next

    @property
    def undo(self) -> Button:
        return button(_("↩️ Undo"), "undo", self.undo_id)

    def send(self, speak: Callable[..., None]) -> None:
        """Sends the receipt through `speak`, which is the turn's `say` or `show`."""
        buttons = [self.undo, self.extra] if self.extra else [self.undo]
        speak(self.text, [buttons, self.offers], about=self.about, card=f"receipt:{self.undo_id}")


async def receipt_lines(turn: Turn, edits: list[Edit[Record]], *, briefly: bool = False) -> list[ReceiptLine]:
    """The receipt's lines for some edits. With `briefly`, subtasks and like changes are folded into one line."""
    joined = list_changes.worth_telling(with_moves_joined(edits), briefly=briefly)
    describers, described = turn.app.routes.describers, list[ReceiptLine]()
    told: dict[int, DescribedEdit] = {}  # by the place of its line
    of_events = {reminder_id(each.record.uid) for each in joined if isinstance(each.record, CalendarEvent)}
    await pause_after(len(edits))
    async for edit in paced(joined):
        before, after = edit.before, edit.after
        if (
            isinstance(before, Todo)
            and isinstance(after, Todo)
            and after.id in of_events
            and before.status == after.status
        ):
            # Its event's line has the new name and time already.
            details = changed_fields(
                before.but(task=after.task, deadline=after.deadline, all_day=after.all_day), after, turn.now
            )
            left = None if turn.agency is Agency.UNDO else left_behind(before, after, turn.now)
            details += [left_behind_note(left, turn.now)] if left else []
            described += [ReceiptLine("change", cards.ITS_REMINDER(), details)] if details else []
        elif type(edit.record) in describers and (said := describers[type(edit.record)](turn, edit)):
            if briefly and isinstance(before, Todo | None) and isinstance(after, Todo | None):
                told[len(described)] = DescribedEdit(Edit(before, after), said, _parent_of(turn, after))
            described.append(said)
    await pause_after(len(told))
    short = dict(shortened(list(told.values()), turn.now, is_undo=turn.agency is Agency.UNDO))
    kept = (short.get(told[at].edit.record.id) if at in told else line for at, line in enumerate(described))
    return list(filter(None, kept))


async def receipt_of(turn: Turn) -> Receipt | None:
    """The receipt for all undoable changes that the turn has staged, or None if there are none.

    Its button names the Undo that the commit will write.
    """
    edits = await settled_edits(turn)
    if not edits:
        return None
    turn.has_receipt = True
    about = dict.fromkeys(edit.record.id for edit in edits if edit.after and type(edit.record) in SCHEMA_OF)
    apart_from_lists = [edit for edit in edits if not isinstance(edit.record, TodoList)]
    only = apart_from_lists[0].after if len(apart_from_lists) == 1 else None
    extra = todos.quiet_override(only, turn.preferences) if isinstance(only, Todo) else None
    question, other_lists = _other_list_offer(turn)
    audience = list_changes.who_sees_it(with_moves_joined(edits))
    if turn.thought_shared and await other_members(turn):
        audience = list_changes.not_shared(turn.thought_shared)
    text = lines(cards.receipt(await receipt_lines(turn, edits, briefly=True)), audience and italic(audience), question)
    await pause_after(len(edits))
    return Receipt(text, turn.undo_id, tuple(about)[: cards.MAX_LINES], extra, [*other_lists, *_offers(turn, edits)])


def _other_list_offer(turn: Turn) -> tuple[str | None, list[Button]]:
    """A question and its button, where a name may have meant another list than the one that was taken."""
    for taken_id, meant in turn.other_lists.items():
        moved = turn.changes.joined_edits(Todo)
        ids = [e.after.id for e in moved if e.after and e.after.list_id == taken_id != (e.before and e.before.list_id)]
        if ids and (taken := turn.changes.at_hand(TodoList, taken_id)):
            offer = turn.offer({"todos": ids, "taken": taken_id, "meant": meant.id})
            label = _("Move to {name}", name=list_label(meant, 24))
            return list_changes.other_list_question(taken, meant), [button(label, "list-meant", offer)]
    return None, []


def _offers(turn: Turn, edits: list[Edit[Record]]) -> list[Button]:
    found = [
        (edit.after, left)
        for edit in edits
        if isinstance(edit.before, Todo) and isinstance(edit.after, Todo)
        if (left := left_behind(edit.before, edit.after, turn.now))
    ]
    offers = (left_behind_button(todo, left, turn.now, named=len(found) > 1) for todo, left in found[:MAX_OFFERS])
    return list(filter(None, offers)) or _ring_offers(turn, edits) or _end_offer(edits)


def _ring_offers(turn: Turn, edits: list[Edit[Record]]) -> list[Button]:
    silent = [
        edit.after
        for edit in edits
        if isinstance(edit.before, Todo | None) and isinstance(edit.after, Todo)
        if deadlines.falls_silent(edit.before, edit.after, turn.now)
    ]
    match turn.changes.joined_edits(Todo):
        case [Edit(before, Todo() as only)] if new_ring(turn, before, only):
            return [button(deadlines.NO_REMINDER(), "no-ring", only.id)]
    return [deadlines.silence_button(todo, turn.now, named=len(silent) > 1) for todo in silent[:MAX_OFFERS]]


def _end_offer(edits: list[Edit[Record]]) -> list[Button]:
    """A button that ends a to-do of which one time was ticked, since "the course is finished" may have meant all."""
    before, after = edits[0].before, edits[0].after
    if len(edits) == 1 and isinstance(before, Todo) and isinstance(after, Todo) and after.is_open:
        return (
            [button(todos.FOR_GOOD() if after.repeats else ALL_DONE(), "end-repeat", after.id)]
            if after.done_at and after.done_at != before.done_at
            else []
        )
    return []


def unchanged(turn: Turn, records: Sequence[Record]) -> Markup:
    """The text that says these records were stored already."""

    def subject(record: Record) -> str:
        if isinstance(record, Todo):
            return dotted([record.task, *todos.details(record, turn.now)])
        return record.searchable() or _("Your profile")

    return cards.already_stored([f"• {subject(record)}" for record in records])


async def confirm(turn: Turn, asked_for: Sequence[Record] = (), *, also: Sequence[Button] = ()) -> Receipt | None:
    """Show the receipt and enter it in the history. If nothing changed, say that `asked_for` was stored already."""
    if receipt := await receipt_of(turn):
        text, about = receipt.text, receipt.about
        replace(receipt, offers=[*receipt.offers, *also]).send(turn.show)
    else:
        text, about = unchanged(turn, asked_for), tuple(record.id for record in asked_for)
        turn.show(text, about=about)
    remember_shown(turn, text, about, [*asked_for, *(edit.record for edit in turn.changes.edits())])
    return receipt


def remember_shown(turn: Turn, text: Markup, about: Sequence[str], shown: Sequence[Record]) -> None:
    """Enters a card in the agent's history, marked as outside text if a record on it came from outside."""
    is_outside = any(isinstance(record, Todo | FactRecord) and record.origin.outside for record in shown)
    turn.remember(f"[{plain(text)}]", about, outside=is_outside or turn.origin.outside)


async def tell_undone(turn: Turn, undone: Undone) -> Markup:
    """Words what an Undo took back, and enters that in the history."""
    edits = undone.edits
    audience = list_changes.who_sees_it(with_moves_joined(edits))
    text = lines(
        cards.undone(await receipt_lines(turn, edits, briefly=True)),
        audience and italic(audience),
        import_summaries.kept(undone.kept) or None,
        still_in_zone(undone.unmoved),
    )
    remember_shown(turn, text, [edit.record.id for edit in edits if edit.after], [edit.record for edit in edits])
    return text
