"""Worked examples for small models, which learn a call's shape from seeing one and not from its schema."""

import json
from typing import Any

_CLOCK = "Now: Mon 04 May 2026 18:30, Europe/Oslo"
_ROOF = 'ToDo id=k7m2 {"task":"Fix the roof"}'
_VET = 'ToDo id=p4x9 {"task":"Ring the vet","remind":"Thu 7 May, 14:00"}'
_LOCK = 'Fact id=w3c8 {"text":"The bike lock opens with 2580"}'


def _user(text: str, *memory: str) -> dict[str, Any]:
    return {"role": "user", "content": "\n".join(["<memory>", *memory, _CLOCK, "</memory>", text])}


def _says(text: str) -> dict[str, Any]:
    return {"role": "assistant", "content": text}


def _calls(number: int, name: str, result: str = "Saved.", /, **arguments: Any) -> list[dict[str, Any]]:
    call_id, function = f"example_{number}", {"name": name, "arguments": json.dumps(arguments)}
    return [
        {"role": "assistant", "content": "", "tool_calls": [{"id": call_id, "type": "function", "function": function}]},
        {"role": "tool", "tool_call_id": call_id, "content": result},
    ]


def _sets(number: int, id_: str, field: str, value: str) -> list[dict[str, Any]]:
    patch = {"op": "replace", "path": f"/{field}", "value": value}
    return _calls(number, "PatchDoc", json_doc_id=id_, patches=[patch])


# The commonest come last, since a small model leans towards what it has just seen.
EXAMPLES = [
    _user("What does plan.md say?", "Newest files: plan.md"),
    *_calls(1, "read_file", "<outside>\nLeave at dawn.\n</outside>", path="plan.md"),
    _says("It says to leave at dawn."),
    _user("get rid of plan.md", "Newest files: plan.md"),
    *_calls(2, "delete_file", "Deleted plan.md.", path="plan.md"),
    _says("It is gone."),
    _user("how much is 17 times 23?"),
    *_calls(3, "calculator", "391", expression="17 * 23"),
    _says("It is 391."),
    _user("Recuérdame regar las plantas el lunes a las 15"),
    *_calls(4, "ToDo", task="Regar las plantas", remind="Monday at 15:00"),
    _user("please be formal with me in future"),
    *_calls(5, "Instruction", text="Be formal"),
    _user("it must be ready by next Tuesday", _ROOF),
    *_sets(6, "k7m2", "deadline", "next Tuesday"),
    _user("Is anything left to fix?", _ROOF),
    _says("Yes, the roof."),
    _user("the roof is sorted", _ROOF),
    *_sets(7, "k7m2", "status", "done"),
    _user("the vet is out until 4pm, so move that", _VET),
    *_sets(8, "p4x9", "remind", "Thursday at 4pm"),
    _user("no need for the vet after all", _VET),
    *_calls(9, "RemoveDoc", "Removed.", json_doc_id="p4x9"),
    _user("my bike lock opens with 2580"),
    *_calls(10, "Fact", text="The bike lock opens with 2580"),
    _user("I changed the lock to 1379", _LOCK),
    *_sets(11, "w3c8", "text", "The bike lock opens with 1379"),
    _user("the rent is due by 3 June"),
    *_calls(12, "ToDo", task="Pay the rent", deadline="3 June"),
    _user("always give prices in euros"),
    *_calls(13, "Instruction", text="Always give prices in euros"),
    _user("Good evening!"),
    _says("Good evening! What can I do for you?"),
    _user("the cat needs her jabs"),
    *_calls(14, "ToDo", task="Get the cat her jabs"),
    _user("I'm a baker in Bergen, I have a son, and I love to sail"),
    *_calls(15, "Profile", job="baker", location="Bergen", connections=["son"], interests=["sailing"]),
    _user("Those were examples, and none of it is about me."),
    _says("Understood."),
]
