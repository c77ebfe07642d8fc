"""The pickers for a list, a section, tags and a priority. Each changes one to-do, or all that are selected."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse
from pydantic import Field

from actions.errors import Refused
from actions.todos.bulk import MAX_BULK, Tagging, ToList, ToPriority, change_many, move_to_list
from actions.todos.list_names import list_with_id
from actions.todos.queries import all_lists, all_tags
from bot.cards.todos import PRIORITIES
from bot.turns.turn import Turn
from bot.webapp.changing import Answer, Change, Form, Outcome
from bot.webapp.visits import Visit
from memory_schemas import MAX_LINE, MAX_TAGS, Priority
from store.kinds.todos import Todo
from wording.catalogue import _

router = APIRouter(prefix="/todos")

MAX_TAGS_OFFERED = 100
Ids = Annotated[list[str], Field(max_length=MAX_BULK)]
IdsInQuery = Annotated[list[str], Query(max_length=MAX_BULK, default_factory=list)]
Words = Annotated[str, Field(max_length=MAX_LINE)]
Tags = Annotated[list[Words], Field(max_length=MAX_TAGS_OFFERED + MAX_TAGS)]


async def selected_todos(turn: Turn, ids: list[str]) -> list[Todo]:
    """The selected to-dos. Refuses if none is selected, or one is gone."""
    if not ids:
        raise Refused(_("Select some to-dos first."))
    if len(todos := await turn.changes.get_many(Todo, dict.fromkeys(ids))) < len(set(ids)):
        raise Refused(_("That to-do is gone."))
    return todos


@router.get("/list")
async def list_picker(visit: Visit, ids: IdsInQuery) -> HTMLResponse:
    todos, found = await selected_todos(visit.turn, ids), await all_lists(visit.turn.changes)
    return await visit.sheet("pick_list.html", todos=todos, lists=[each.list for each in found])


@router.get("/section")
async def section_picker(visit: Visit, ids: IdsInQuery) -> HTMLResponse:
    todos = await selected_todos(visit.turn, ids)
    home = await list_with_id(visit.turn.changes, todos[0].list_id or "")
    return await visit.sheet("pick_section.html", todos=todos, home=home)


class ListChoice(Form):
    ids: Ids
    list_id: Words | None = None  # "" is no list. It must be said, so that an empty form moves nothing
    name: Words = ""  # of a new list
    section: Words = ""


@router.post("/list")
async def put_on_list(change: Change, given: ListChoice) -> Answer:
    async def decide(turn: Turn) -> None:
        if given.list_id is None and not given.name:
            raise Refused(_("Choose a list."))
        home = await list_with_id(turn.changes, given.list_id) if given.list_id else given.name or None
        await move_to_list(turn, _leading(await selected_todos(turn, given.ids)), ToList(home, given.section or None))

    return await change(decide)


def _leading(todos: list[Todo]) -> list[Todo]:
    """The to-dos without the subtasks whose parent is among them, since those go along with it."""
    ids = {todo.id for todo in todos}
    return [todo for todo in todos if todo.parent not in ids]


@router.get("/tags")
async def tag_picker(visit: Visit, ids: IdsInQuery) -> HTMLResponse:
    todos = await selected_todos(visit.turn, ids)
    held = [tag for tag in todos[0].tags if all(tag in todo.tags for todo in todos)]
    known = {tag.casefold(): tag for tag, _count in (await all_tags(visit.turn.changes))[:MAX_TAGS_OFFERED]}
    offered = known | {tag.casefold(): tag for tag in held}
    return await visit.sheet(
        "pick_tags.html", todos=todos, held=held, offered=[offered[key] for key in sorted(offered)]
    )


class TagChoice(Form):
    ids: Ids
    held: Tags  # those that were ticked when the picker opened. Only the difference is applied
    tags: Tags = []
    new: Words = ""


@router.post("/tags")
async def set_tags(change: Change, given: TagChoice) -> Answer:
    async def decide(turn: Turn) -> None:
        wanted = [*given.tags, *filter(str.strip, given.new.split(","))]
        changes = [Tagging(tag, remove=True) for tag in given.held if tag not in wanted]
        for each in changes + [Tagging(tag) for tag in wanted if tag not in given.held]:
            await change_many(turn, await selected_todos(turn, given.ids), each)

    return await change(decide)


@router.get("/several")
async def several_sheet(visit: Visit, ids: IdsInQuery) -> HTMLResponse:
    return await visit.sheet("several.html", todos=await selected_todos(visit.turn, ids), priorities=PRIORITIES)


class Several(Form):
    ids: Ids
    do: Literal["tick", "archive", "delete", "priority"]
    priority: Priority | None = None


@router.post("/several")
async def change_several(change: Change, given: Several) -> Answer:
    async def decide(turn: Turn) -> Outcome:
        wanted = ToPriority(given.priority) if given.do == "priority" else given.do
        return Outcome(note=(await change_many(turn, await selected_todos(turn, given.ids), wanted)).note)

    return await change(decide)
