"""Checks the names of lists, and finds the list that a name means."""

from itertools import count

from rapidfuzz.distance import OSA

from actions.errors import Refused
from store.changes import Changes
from store.kinds.lists import SHOPPING_WORDS, TodoList
from store.record import HOUSEHOLD
from store.todo_indexes import name_index, name_key
from store.view import View
from store.words import stem, words
from wording.catalogue import _
from wording.text import clip

MAX_NAME = 60  # of a list that is made by name, shared or renamed
MAX_LISTS = 1000  # that are not archived
SHORTEST_MISTYPED = 4

_FILLERS = frozenset(words("list liste lista список de des del della di da das la le food weekly family household"))
OURS, MINE = "our ", "my "  # before a name, they ask for the shared list of that name, or the private one
_ASKS_FOR_SHARED = ("shared ", "👥")
_OF_THE_FAMILY = ("family ", "household ")
_ASKS_FOR_PRIVATE = ("own ", "private ", "personal ")


def tidy_name(name: str) -> str:
    return " ".join(name.split())


def checked_name(name: str) -> str:
    if not 0 < len(name := tidy_name(name)) <= MAX_NAME:
        raise Refused(_("A list needs a name of up to {limit} characters.", limit=MAX_NAME))
    return name


def same_name(one: str | None, other: str | None) -> bool:
    return name_key(one or "") == name_key(other or "")


async def lists_called(view: View, name: str) -> list[TodoList]:
    """Every list that answers to the name, the likeliest first.

    Of two with one name the private list comes first, so that a name alone never shares anything by surprise.
    "Our gifts" and "shared gifts" ask for the other, and "my own gifts" never means a shared one.
    """
    shared, private = (_after(openings, name_key(name)) for openings in (_ASKS_FOR_SHARED, _ASKS_FOR_PRIVATE))
    if _is_shopping(of_the_family := _after(_OF_THE_FAMILY, name_key(name))):
        shared = of_the_family  # "family gifts" is only asked about, since it may be a list of its own
    found, either = await view.members(TodoList, [name_index(name), name_index(shared or private or name)])
    if (shared or private) and not found:
        found, name = [each for each in either if each.is_shared == bool(shared)], shared or private
    is_ours = name.casefold().startswith(OURS)
    return sorted(
        found, key=lambda each: (bool(each.archived_at), not each.is_called(name), (each.space == HOUSEHOLD) != is_ours)
    )


async def name_for_new_list(view: View, name: str) -> str:
    """The name without the words that only say whose it is: "our", "own", or "private" beside a shared one."""
    private = _after(_ASKS_FOR_PRIVATE, name)
    is_only_whose = private and (name.lower().startswith("own ") or await lists_called(view, private))
    return private if is_only_whose else name.removeprefix(OURS)


def _after(openings: tuple[str, ...], name: str) -> str:
    return next((name[len(each) :].strip() for each in openings if name.lower().startswith(each)), "")


async def lists_meant(view: View, name: str) -> list[TodoList]:
    """The lists in which to look for a to-do. "Our" and "my" each choose one of two that have the same name."""
    found = await lists_called(view, name)
    return found[:1] if name.startswith((OURS, MINE)) else found


async def list_called(view: View, name: str, *, space: str | None = None) -> TodoList | None:
    """The list that the name means, or the one that it means within a space."""
    return next((each for each in await lists_called(view, name) if space in (None, each.space)), None)


async def existing_list(
    view: View, name: str, *, shared: bool = False, archived: bool = False, other_than: TodoList | None = None
) -> TodoList:
    """The list with that id or name. The keywords say which to prefer where several have the name."""
    found = await view.get_many(TodoList, [name]) or await lists_called(view, name)
    if not found:
        raise Refused(_("There is no list called “{name}”. /lists shows them.", name=clip(name, MAX_NAME)))
    found.sort(key=lambda each: bool(other_than and each.id == other_than.id))
    return next((each for each in found if (shared and each.is_shared) or (archived and each.archived_at)), found[0])


async def list_with_id(view: View, list_id: str) -> TodoList:
    if (found := await view.get(TodoList, list_id)) is None:
        raise Refused(_("That list is gone, or is no longer shared with you."))
    return found


async def namesake_of(view: View, home: TodoList) -> TodoList | None:
    """Another list with the same name in the same space, which there must not be."""
    same = (each for each in await lists_called(view, home.name) if each.is_called(home.name))
    return next((each for each in same if each.space == home.space and each.id != home.id), None)


async def keep_names_apart(changes: Changes) -> None:
    """Number a staged list whose name is taken in its space, as can happen when sharing ends or is undone."""
    for edit in changes.joined_edits(TodoList):
        if (home := edit.after) and not (
            edit.before and edit.before.is_called(home.name) and edit.before.space == home.space
        ):
            name, numbers = home.name, count(2)
            while await namesake_of(changes, home):
                home = home.but(name=f"{name} {next(numbers)}")
            changes.put(home)


async def list_nearly_called(view: View, name: str) -> TodoList | None:
    """A list that the person may have meant: "groceries" for "grocery" or for "shopping", and "Work" for "Wrok"."""
    # Not through `view`: other people's changes to lists that are merely compared must not undo the decision.
    active = await View(view.store, view.scope).find(TodoList, "active", MAX_LISTS)
    near = (each for each in active if _are_near(name_key(name), name_key(each.name)))
    is_ours = name.casefold().startswith((OURS, *_OF_THE_FAMILY))
    return min(
        near,
        key=lambda each: (is_ours and not each.is_shared, OSA.distance(name_key(name), name_key(each.name))),
        default=None,
    )


async def own_shopping_list(view: View, name: str) -> TodoList | None:
    """The private list that an unknown word for shopping stands for: "shopping" for "grocery"."""
    if not _is_shopping(name.removeprefix(OURS)) or await lists_called(view, name):
        return None
    near = await list_nearly_called(view, name)
    return near if near and not near.is_shared and _is_shopping(near.name) else None


def _is_shopping(name: str) -> bool:
    return SHOPPING_WORDS.issuperset(words(name) or [""])


def _are_near(one: str, other: str) -> bool:
    first, second = ([word for word in words(name) if word not in _FILLERS] or words(name) for name in (one, other))
    if not (first and second):
        return False
    if SHOPPING_WORDS.issuperset(first + second) or "".join(map(stem, first)) == "".join(map(stem, second)):
        return True
    is_numbered = any(each.isdigit() for each in one + other)  # "week 1" is no slip for "week 2"
    return not is_numbered and min(len(one), len(other)) >= SHORTEST_MISTYPED and OSA.distance(one, other) == 1
