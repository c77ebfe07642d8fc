import re

from tests.doubles.model import calls


def patch(record_id, **fields):
    patches = [{"op": "replace", "path": f"/{name}", "value": value} for name, value in fields.items()]
    return "PatchDoc", {"json_doc_id": record_id, "planned_edits": "as asked", "patches": patches}


def id_in(asked, words):
    """The id that the prompt shows for a record, as a model would read it."""
    return re.search(rf"id=(\w+) [^\n]*{words}", asked.text)[1]


def patches(words, **fields):
    return lambda asked: calls(patch(id_in(asked, words), **fields))


def todo(task, **fields):
    return "ToDo", {"task": task, **fields}


async def add(bot, *tasks, **fields):
    return await bot.say("Some things came up.", calls(*(todo(task, **fields) for task in tasks)))
