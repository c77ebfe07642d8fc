"""How large a to-do may be, whichever door it came through and whatever was merged into it."""

from actions.errors import Refused
from memory_schemas import MAX_ITEMS, MAX_LINE, MAX_NOTE, MAX_TAG, MAX_TAGS
from store.kinds.todos import Todo
from wording.catalogue import N_, show_number

_LIMITS = (
    (MAX_LINE, N_("A to-do’s name can have at most {limit} characters. Longer text fits in its notes.")),
    (MAX_LINE, N_("A list needs a name of up to {limit} characters.")),
    (MAX_NOTE, N_("A to-do’s notes can have at most {limit} characters.")),
    (MAX_TAGS, N_("A to-do can have at most {limit} tags.")),
    (MAX_TAG, N_("A tag can have at most {limit} characters.")),
    (MAX_ITEMS, N_("A to-do can have at most {limit} ideas.")),
    (MAX_LINE, N_("An idea can have at most {limit} characters.")),
)


def _sizes(todo: Todo | None) -> list[int]:
    """A to-do's sizes, in the order of `_LIMITS`."""
    if todo is None:
        return [0] * len(_LIMITS)
    tag, idea = (max(each, key=len, default="") for each in (todo.tags, todo.solutions))
    return list(map(len, (todo.task, todo.list_name or "", todo.notes or "", todo.tags, tag, todo.solutions, idea)))


def broken_limit(todo: Todo, stored: Todo | None) -> Refused | None:
    """The refusal for the first limit that a to-do breaks, if any.

    Only growth counts, so that a larger imported to-do can still be edited.
    """
    for (limit, message), size, was in zip(_LIMITS, _sizes(todo), _sizes(stored), strict=True):
        if size > max(limit, was):
            return Refused(message(limit=show_number(limit)))
    return None
