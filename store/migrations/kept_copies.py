"""Upgrades the copies of to-dos in Undos, approvals and open questions, which must still match the to-dos."""

import json
from typing import Any

from store import set_aside
from store.indexes import records_key
from store.kinds.lists import TodoList, sounds_like_a_checklist
from store.kinds.todos import Todo
from store.migrations.run import Migration
from store.migrations.shelf import Shelf
from store.record import HOUSEHOLD, KINDS, Expiring
from store.todo_indexes import name_mark

OLD_KIND = "shared_list"
_SIDES = ("expected", "image")


async def convert_kept_copies(migration: Migration, shelf: Shelf) -> None:
    kinds = [
        name
        for name, kind in KINDS.items()
        if issubclass(kind, Expiring) and {"swaps", "data"} & kind.model_fields.keys()
    ]
    for space in migration.spaces:
        for kind in kinds:
            stored = {id_: set_aside.fields_of(text) for id_, text in (await migration.texts(space, kind)).items()}
            converted = {id_: _converted(fields, shelf) for id_, fields in stored.items()}
            changed = (id_ for id_ in stored if converted[id_] != stored[id_])
            await migration.write(
                [("HSET", records_key(space, kind), id_, json.dumps(converted[id_]))] for id_ in changed
            )


def _converted(value: Any, shelf: Shelf) -> Any:
    if isinstance(value, list):
        return [_converted(each, shelf) for each in value]
    if not isinstance(value, dict):
        return value
    if value.get("list_name") and "origin" in value and (todo := set_aside.parsed(Todo, json.dumps(value))):
        return shelf.filed(todo).model_dump(mode="json")
    return {name: _swaps(each, shelf) if name == "swaps" else _converted(each, shelf) for name, each in value.items()}


def _swaps(swaps: Any, shelf: Shelf) -> Any:
    if not (isinstance(swaps, list) and all(isinstance(each, dict) for each in swaps)):
        return swaps  # damaged, which a tap will say
    ending, starting = (
        [_list_of(each, side, shelf) for each in swaps if each.get("kind") == OLD_KIND and each.get(side)]
        for side in _SIDES
    )
    pairs: list[tuple[TodoList | None, TodoList | None]]
    if len(ending) == len(starting) == 1:  # a rename, which is now a change of one record
        current = ending[0] if shelf.called(ending[0].name, ending[0].space) else starting[0]
        ending, starting = [current.but(name=ending[0].name)], [current.but(name=starting[0].name)]
        pairs = [(ending[0], starting[0])]
    else:
        pairs = [*((each, None) for each in ending), *((None, each) for each in starting)]
    named = Shelf()
    named.add([*ending, *starting], space=HOUSEHOLD, is_personal=False)

    def filed(text: str | None) -> str | None:
        todo = set_aside.parsed(Todo, text) if text else None
        return shelf.filed(named.filed(todo)).model_dump_json() if todo else text

    return [
        *(_list_swap(*pair) for pair in pairs),
        *(
            each | {side: filed(each.get(side)) for side in _SIDES} if each.get("kind") == Todo.kind else each
            for each in swaps
            if each.get("kind") != OLD_KIND
        ),
    ]


def _list_of(swap: dict[str, Any], side: str, shelf: Shelf) -> TodoList:
    space, name = swap["space"], str(set_aside.fields_of(swap[side]).get("name") or swap["id"])
    stored = shelf.called(name, space)
    if stored and (space == HOUSEHOLD or side == "expected"):
        return stored
    return TodoList(
        id=name_mark(name),
        space=space,
        name=name,
        is_live=space != HOUSEHOLD,
        is_checklist=sounds_like_a_checklist(name),
    )


def _list_swap(expected: TodoList | None, image: TodoList | None) -> dict[str, Any]:
    [home, *_] = filter(None, (expected, image))
    texts = (each and each.model_dump_json() for each in (expected, image))
    return {"kind": TodoList.kind, "space": home.space, "id": home.id, **dict(zip(_SIDES, texts, strict=True))}
