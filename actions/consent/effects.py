"""What a set of staged edits would do. Risk is graded from this, whichever tool or door staged them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from store import undo
from store.changes import Edit, with_moves_joined
from store.kinds.todos import Todo
from store.kinds.undo import Swap
from store.pacing import paced
from store.record import HOUSEHOLD, Record


@dataclass(frozen=True)
class Effect:
    edits: list[Edit[Record]]  # one for each record that a person knows of

    @classmethod
    def of(cls, staged: Iterable[Edit[Record]]) -> Self:
        return cls(with_moves_joined(edit for edit in staged if edit.record.undoable))

    @classmethod
    async def stored_as(cls, swaps: tuple[Swap, ...]) -> Self:
        """The effect that an approval holds. It is empty if any part cannot be read."""
        try:
            return cls.of([undo.edit_of(swap) async for swap in paced(swaps)])
        except (ValueError, LookupError, TypeError, OverflowError):  # a validator's own error may be any of these
            return cls([])

    def as_swaps(self) -> tuple[Swap, ...]:
        edits = []
        for edit in self.edits:
            moves = edit.before and edit.after and edit.before.space != edit.after.space
            edits += [Edit(edit.before, None), Edit(None, edit.after)] if moves else [edit]
        return undo.swaps_for(edits)

    @property
    def shared(self) -> list[Todo]:
        """The to-dos that were one person's own, and that the household would see."""
        return [
            edit.after
            for edit in self.edits
            if isinstance(edit.after, Todo) and edit.before and edit.before.space != edit.after.space == HOUSEHOLD
        ]

    @property
    def deleted(self) -> list[Record]:
        return [edit.record for edit in self.edits if edit.after is None]

    @property
    def ended(self) -> list[Todo]:
        """The open to-dos that would be deleted or archived, without the subtasks that go along."""
        found = {
            edit.before.id: edit.before
            for edit in self.edits
            if isinstance(edit.before, Todo) and edit.before.is_open
            if not isinstance(edit.after, Todo) or edit.after.status == "archived"
        }
        return [todo for todo in found.values() if todo.parent not in found]

    @property
    def shares_a_whole_list(self) -> bool:
        """Whether the to-dos become shared only because the list that they stay on does."""
        lists = {edit.before.id: edit.before.list_id for edit in self.edits if isinstance(edit.before, Todo)}
        return all(lists[todo.id] == todo.list_id for todo in self.shared)

    @property
    def shares_one_todo(self) -> bool:
        """Whether one to-do would be shared, with its subtasks, and no list would go, as it does in a merge."""
        ids = {todo.id for todo in self.shared}
        leading = [todo for todo in self.shared if todo.parent not in ids]
        return len(leading) == 1 and all(isinstance(record, Todo) for record in self.deleted)
