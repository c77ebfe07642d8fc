"""Workspace files as text, and text cut to fit a prompt."""

import asyncio
from contextlib import suppress

from actions.errors import Refused
from agents.context import Context
from store import workspace
from textfiles.decoding import decode
from wording.catalogue import _

MAX_RESULT_CHARACTERS = 8000
MAX_RESULT_BYTES = 4 * (MAX_RESULT_CHARACTERS + 1)  # enough UTF-8 for `cut_result` to see that there was more


def cut_result(text: str, limit: int = MAX_RESULT_CHARACTERS) -> str:
    return text if len(text) <= limit else f"{text[:limit]}\n[Cut after {limit} characters.]"


async def file_text(context: Context, path: str) -> str:
    try:
        decoded = await asyncio.to_thread(decode, await workspace.read(context.changes, path))
    except workspace.WorkspaceError as error:
        raise Refused(str(error)) from None
    if decoded is None:
        raise Refused(_("{path} is not a text file.", path=path))
    return decoded.text


async def holds_outside_text(context: Context, path: str) -> bool:
    with suppress(workspace.WorkspaceError):
        return (await workspace.describe(context.changes, path)).outside
    return False
