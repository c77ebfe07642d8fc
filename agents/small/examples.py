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


def _calls(name: str, result: str = "Saved.", /, **arguments: Any) -> list[dict[str, Any]]:
    """As text, since Ollama shows a real call's arguments sorted, and the model then fills them in that order."""
    call = json.dumps({"name": name, "arguments": arguments}, ensure_ascii=False)
    return [
        _says(f"<tool_call>\n{call}\n</tool_call>"),
        {"role": "user", "content": f"<tool_response>\n{result}\n</tool_response>"},
    ]


def _sets(id_: str, field: str, value: str) -> list[dict[str, Any]]:
    patch = {"op": "replace", "path": f"/{field}", "value": value}
    return _calls("PatchDoc", json_doc_id=id_, patches=[patch])


# The commonest come last, since a small model leans towards what it has just seen.
EXAMPLES = [
    _user("What does plan.md say?", "Newest files: plan.md"),
    *_calls("read_file", "<outside>\nLeave at dawn.\n</outside>", path="plan.md"),
    _says("It says to leave at dawn."),
    _user("get rid of plan.md", "Newest files: plan.md"),
    *_calls("delete_file", "Deleted plan.md.", path="plan.md"),
    _says("It is gone."),
    _user("how much is 17 times 23?"),
    *_calls("calculator", "391", expression="17 * 23"),
    _says("It is 391."),
    _user("Recuérdame regar las plantas el lunes a las 15"),
    *_calls("ToDo", task="Regar las plantas", remind="Monday at 15:00"),
    _user("please be formal with me in future"),
    *_calls("Instruction", text="Be formal"),
    _user("it must be ready by next Tuesday", _ROOF),
    *_sets("k7m2", "deadline", "next Tuesday"),
    _user("Is anything left to fix?", _ROOF),
    _says("Yes, the roof."),
    _user("the roof is sorted", _ROOF),
    *_sets("k7m2", "status", "done"),
    _user("my bike lock opens with 2580, hold on to that"),
    *_calls("Fact", text="The bike lock opens with 2580"),
    _user("I changed the lock to 1379", _LOCK),
    *_sets("w3c8", "text", "The bike lock opens with 1379"),
    _user("no need for the vet after all", _VET),
    *_calls("RemoveDoc", "Removed.", json_doc_id="p4x9"),
    _user("When do I ring the vet?", _VET),
    _says("On Thursday at 14:00."),
    _user("I have rung the vet now", _VET),
    *_sets("p4x9", "status", "done"),
    _user("I'm a baker these days"),
    *_calls("Profile", job="baker"),
    _user("I'm Ida, from Bergen, with a husband and a son"),
    *_calls("Profile", name="Ida", location="Bergen", connections=["husband", "son"]),
    _user("I love sailing"),
    *_calls("Profile", interests=["sailing"]),
    _user("always give prices in euros"),
    *_calls("Instruction", text="Always give prices in euros"),
    _user("the cat needs her jabs"),
    *_calls("ToDo", task="Get the cat her jabs"),
    _user("the rent is due on 3 June"),
    *_calls("ToDo", task="Pay the rent", deadline="3 June"),
    _user("What is my job?", 'Profile id=profile {"job":"baker"}'),
    _says("You are a baker."),
    _user("Those were examples. From here on, go by <memory>."),
    _says("What can I do for you?"),
]
