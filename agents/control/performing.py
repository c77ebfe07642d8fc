"""Running one tool call. An outside effect happens at most once, whenever the process is killed."""

import json
import logging
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from agents.context import Context
from agents.tools.base import Tool, ToolError, Unclear
from store import undo
from store.connection import patiently
from store.errors import Conflict, StoreDown, StoreError
from store.indexes import digest
from store.kinds.runs import Action

log = logging.getLogger(__name__)

ACTION_REMEMBERED = timedelta(days=8)  # longer than a paused run lasts
MAX_RESULT_CHARACTERS = 12_000
UNKNOWN = (
    "It was started, but Keepword stopped before it heard back. It may or may not have happened, and is not retried."
)


@dataclass(frozen=True)
class Result:
    outcome: Literal["done", "failed", "unknown"]
    text: str


def action_id(run_id: str, tool: Tool) -> str:
    """A turn that is taken again gets new call ids from the model, so an action is known by what it does."""
    return digest(json.dumps([run_id, tool.name, tool.model_dump(mode="json")], sort_keys=True))


async def earlier_result(context: Context, id_: str) -> Result | None:
    async with context.aside() as aside:
        action = await aside.changes.get(Action, id_)
    if action is None:
        return None
    if action.status == "running":
        return Result("unknown", UNKNOWN)
    await undo.apply(context.changes, action.swaps)
    return Result(action.status, action.result)


async def perform(context: Context, tool: Tool, id_: str) -> Result:
    if not tool.acts_outside():
        return await _attempt(context, tool)
    if result := await earlier_result(context, id_):
        return result
    async with context.aside() as aside:
        action = aside.changes.put(Action(id=id_, expires_at=context.now + ACTION_REMEMBERED))
    with context.changes.trial() as trial:
        result = await _attempt(context, tool)

    async def note_outcome() -> None:
        async with context.aside() as aside:
            await aside.changes.get(Action, id_)
            aside.changes.put(action.but(status=result.outcome, result=result.text, swaps=undo.forwards(trial.edits())))

    if result.outcome != "unknown":
        await patiently(note_outcome)
    return result


async def _attempt(context: Context, tool: Tool) -> Result:
    try:
        with context.changes.trial():
            result = Result("done", await tool.run(context))
    except (StoreDown, Conflict):
        raise
    except (ToolError, StoreError) as error:
        result = Result("unknown" if isinstance(error, Unclear) else "failed", str(error))
    except Exception:
        log.exception("The tool %s broke", tool.name)
        result = Result("unknown" if tool.acts_outside() else "failed", "The tool broke. The log has the details.")
    text = result.text
    for secret in context.settings.secrets():
        text = text.replace(secret, "[hidden]")
    return Result(
        result.outcome, text if len(text) <= MAX_RESULT_CHARACTERS else text[:MAX_RESULT_CHARACTERS] + "\n[cut]"
    )
