"""Finding the parents that a file's items name."""

from collections.abc import Sequence

from actions.transfer.items import ImportItem, quoted
from actions.transfer.readers import labels
from actions.transfer.readers.read_context import ReadContext
from wording.catalogue import _


def link_parents(items: Sequence[ImportItem], names: Sequence[tuple[str, str]], context: ReadContext) -> None:
    """Sets each item's parent.

    `names` has each item's own name and its parent's. Of namesakes, the nearest one above is meant.
    """
    named = {own: item for item, (own, _parent) in zip(reversed(items), reversed(names), strict=True)}
    for item, (own, parent) in zip(items, names, strict=True):
        if parent in named and parent:
            item.parent = named[parent]
        elif parent:
            lacks_parent(item, parent, context)
        named[own] = item


def lacks_parent(item: ImportItem, name: str, context: ReadContext) -> None:
    """Reports that an item's parent is not in the file, and keeps the parent's name in the notes."""
    item.late_note(labels.PART_OF.english, name)
    context.problem(item.place, _("its parent {name} is not in the file, so it stands alone", name=quoted(name)))
