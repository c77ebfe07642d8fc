"""Reads the words for a change to many to-dos, and carries it out. The plain wordings and the agent share it."""

from actions.context import ActionContext
from actions.errors import Refused
from actions.household.list_changes import change_whole_list
from actions.todos.bulk import BulkChange, BulkOutcome, Tagging, ToList, ToPriority, change_chosen, change_many
from actions.todos.filters import TodoFilter, is_known
from actions.todos.placing import tidy_tags
from phrases.fields import read_deadline
from phrases.filters import PRIORITY_WORDS, read_filter
from phrases.intents import BulkVerb
from store.kinds.todos import Todo
from wording.catalogue import _
from wording.text import clip


async def _named(context: ActionContext, words: str) -> list[Todo] | TodoFilter:
    """The to-dos with these ids, or else the filter that the words describe."""
    ids = list(dict.fromkeys(words.replace(",", " ").split()))
    if ids and len(found := await context.changes.get_many(Todo, ids)) == len(ids):
        return found
    which = await read_filter(context.changes, words)
    if not await is_known(context.changes, which):
        raise Refused(_("There is no list or tag called “{name}”. /lists shows the lists.", name=clip(words, 60)))
    context.chose_unseen = True
    return which


def read_place(words: str) -> ToList:
    """Reads a list and perhaps a section: "Work", or "Work / Next week"."""
    name, _slash, section = (part.strip() for part in words.strip().removeprefix("#").partition(" / "))
    return ToList(name or None, section or None)


def _read_change(context: ActionContext, verb: BulkVerb, to: str) -> BulkChange:
    if verb == "done" or verb == "archive" or verb == "delete":
        return verb
    if verb == "list" and to.strip():
        return read_place(to)
    if verb == "date" and to.strip():
        return read_deadline(context, to)
    if verb == "priority" and to.casefold() in (*PRIORITY_WORDS, "none", "p4"):
        return ToPriority(PRIORITY_WORDS.get(to.casefold()))
    if verb in ("tag", "untag") and tidy_tags([to]):
        return Tagging(to, remove=verb == "untag")
    raise Refused(_("I could not tell what they should change to."), advice="Give `to`.")


async def change_named(context: ActionContext, which: str, verb: BulkVerb, to: str = "") -> BulkOutcome | None:
    """Applies a change to the to-dos, or the whole list, that the words name. Returns None for a whole list."""
    if verb == "rename" or verb == "restore":
        await change_whole_list(context, which.removeprefix("#"), verb, to.removeprefix("#"))
        return None
    named, change = await _named(context, which), _read_change(context, verb, to)
    return await (
        change_many(context, named, change) if isinstance(named, list) else change_chosen(context, named, change)
    )
