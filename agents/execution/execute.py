"""Running one tool call. An outside effect happens at most once, whenever the process is killed."""

import json
import logging
import time
from asyncio import sleep
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Literal

from actions.errors import Refused, Unclear
from agents.context import Context
from agents.tools.base import Tool
from agents.tools.texts import cut_result
from agents.trust import note_links
from store import undo
from store.connection import retry_while_redis_down
from store.counters import tool_stats
from store.errors import AlreadyHandled, Conflict, StoreDown, StoreError
from store.indexes import digest
from store.kinds.runs import ToolAttempt
from textfiles.storable import storable
from wording.catalogue import N_, _

log = logging.getLogger(__name__)

ATTEMPT_REMEMBERED = timedelta(days=8)  # longer than a paused run lasts
LONGEST_RESULT = 12_000  # of any tool; most cut their own results shorter
RETRY_SECONDS = (1.0, 2.0, 4.0)
KEEPS_FAILING = 3  # calls in a row
UNKNOWN = N_(
    "It was started, but Keepword stopped before it heard back. It may or may not have happened, and is not retried."
)


@dataclass(frozen=True)
class ToolResult:
    """How a call ended. `passing` says that the fault may go away by itself."""

    outcome: Literal["done", "failed", "unknown"]
    text: str
    passing: bool = False
    advice: str = ""  # for the model alone

    def quotes(self, tool: Tool) -> bool:
        """Whether the result's text can hold what the tool read."""
        return self.outcome == "done" or tool.errors_quote


def attempt_id(run_id: str, tool: Tool) -> str:
    """Names a call by its run, tool and arguments, since a turn that is taken again gets new call ids."""
    return digest(json.dumps([run_id, tool.name, tool.model_dump(mode="json")], sort_keys=True))


async def earlier_result(context: Context, id_: str) -> ToolResult | None:
    """The result of an outside call that was started before, with its changes staged again. None if it was not."""
    async with context.separate_commit() as separate:
        attempt = await separate.changes.get(ToolAttempt, id_)
    if attempt is None:
        return None
    if attempt.status == "running":
        return ToolResult("unknown", UNKNOWN())
    await undo.apply(context.changes, attempt.swaps)
    return ToolResult(attempt.status, attempt.result)


async def perform(context: Context, tool: Tool, id_: str) -> ToolResult:
    """Runs a call. One that acts outside is first recorded under `id_`, and is never run twice."""
    if not tool.acts_outside():
        return await _run_counted(context, tool)
    if result := await earlier_result(context, id_):
        return result
    async with context.separate_commit() as separate:
        attempt = separate.changes.put(ToolAttempt(id=id_, expires_at=context.now + ATTEMPT_REMEMBERED))
    with context.changes.trial() as trial:
        result = await _run_counted(context, tool)

    async def note_outcome() -> None:
        async with context.separate_commit() as separate:
            await separate.changes.get(ToolAttempt, id_)
            separate.changes.put(
                attempt.but(status=result.outcome, result=result.text, swaps=undo.swaps_for(trial.edits()))
            )

    if result.outcome != "unknown":
        await retry_while_redis_down(note_outcome)
    return result


async def _run_counted(context: Context, tool: Tool) -> ToolResult:
    started, advice = time.monotonic(), ""
    result = await _attempt(context, tool)
    pauses = [] if tool.acts_outside() else list(RETRY_SECONDS)
    while result.passing and pauses:
        await sleep(pauses.pop(0))
        result = await _attempt(context, tool)
        advice = f"It was tried {len(RETRY_SECONDS) + 1} times. Plan another way." if result.passing else ""
    worked, seconds = result.outcome == "done", time.monotonic() - started
    streak = await retry_while_redis_down(
        lambda: tool_stats.add(context.changes, context.now.date(), tool.name, worked=worked, seconds=seconds)
    )
    if streak >= KEEPS_FAILING:
        advice = f"{tool.name} keeps failing: {streak} calls in a row. Use another tool, or tell the user."
    if worked:
        await retry_while_redis_down(lambda: note_links(context, tool.source_text(result.text)))
    return replace(result, advice=f"{result.advice} {advice}".strip())


async def _attempt(context: Context, tool: Tool) -> ToolResult:
    try:
        with context.changes.trial():
            result = ToolResult("done", await tool.run(context))
    except (StoreDown, Conflict, AlreadyHandled):
        raise
    except (Refused, StoreError) as error:
        result = ToolResult("unknown" if isinstance(error, Unclear) else "failed", str(error))
        if isinstance(error, Refused):
            result = replace(result, passing=error.passing, advice=error.advice)
    except Exception:
        log.exception("The tool %s broke", tool.name)
        result = ToolResult(
            "unknown" if tool.acts_outside() else "failed", _("The tool broke. The log has the details.")
        )
    text, advice = (context.settings.without_secrets(storable(each)) for each in (result.text, result.advice))
    return replace(result, text=cut_result(text, LONGEST_RESULT), advice=advice)
