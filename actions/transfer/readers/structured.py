"""JSON files: parses them within the limits, and tells whose they are."""

import json
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from actions.transfer.items import Found, ImportRefused, NotTasks, refuse_too_many
from actions.transfer.readers.apps import google_keep, google_tasks, keepword, taskwarrior, trello
from actions.transfer.readers.json_values import DECODER, damaged, refuse_too_deep, too_deep, whole_characters
from actions.transfer.readers.read_context import ReadContext
from wording.catalogue import N_, _

_BETWEEN = re.compile(r"[\s,]*")
# Comment lines and trailing commas. Strings are matched too, so that what is inside them is left alone.
_HAND_EDITS = re.compile(r'("(?:[^"\\]++|\\.)*+"?)|^[ \t]*+(?://|#).*|,(?=\s*+[\]}])', re.MULTILINE)
_OF_TASKS = re.compile(r'"(todos|uuid|idList|idBoard|listContent|tasks#\w+)"')
_ONCE_A_TASK = ('"uuid"', '"tasks#task"')
_SIGNS = (
    '"items"',
    '"description"',
    '"format"',
    'TimestampUsec"',
    '"idList"',
)  # every file that a reader takes has one
_NO_TASKS = N_("It is JSON, but holds no tasks from Google Tasks, Google Keep, Trello, Taskwarrior or Keepword.")
UNSEEN_UP_TO = 100_000  # characters; a longer text is looked at before it is parsed


def reader_for(text: str) -> Callable[[ReadContext], Found]:
    if len(text) > UNSEEN_UP_TO:
        if not any(sign in text for sign in _SIGNS):
            raise NotTasks(_NO_TASKS())
        refuse_too_many(max(map(text.count, _ONCE_A_TASK)))
    text = whole_characters(text)
    try:
        values = _parse(text)
    except ImportRefused:
        if (tidied := _HAND_EDITS.sub(lambda match: match[1] or "", text)) == text:
            raise
        values = _parse(tidied)
    refuse_too_deep(values)
    document: Any = values[0] if len(values) == 1 else values
    if keepword.fits(document):
        return lambda _: keepword.read(document)
    if google_tasks.fits(document):
        return partial(google_tasks.read, document)
    if trello.fits(document):
        return partial(trello.read, document)
    tasks = document if isinstance(document, list) else [document]
    if tasks and all(map(google_keep.fits, tasks)):
        return partial(google_keep.read, tasks)
    if taskwarrior.fits(tasks):
        refuse_too_many(len(tasks))
        return partial(taskwarrior.read, tasks)
    raise NotTasks(_NO_TASKS())


def _parse(text: str) -> list[Any]:
    """Parses one JSON value, or one to a line as Taskwarrior can write them."""
    values, at = list[Any](), 0
    try:
        while (gap := _BETWEEN.match(text, at)) and gap.end() < len(text):
            value, at = DECODER.raw_decode(text, gap.end())
            values.append(value)
            refuse_too_many(len(values))
    except RecursionError:
        raise too_deep() from None
    except json.JSONDecodeError as error:
        raise damaged(error, ImportRefused if _OF_TASKS.search(text) else NotTasks) from None
    except ValueError:
        raise ImportRefused(_("It holds a number that is too long to read.")) from None
    return values
