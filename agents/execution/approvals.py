"""Holding the agent's calls for approval, and carrying them out on the tap.

An approval is a record. The run ends when one is staged, and the tap is a new turn.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from actions.api_clients.approvals import ANSWERS_TOPIC, refuse_if_lapsed
from actions.consent import holding
from actions.consent.effects import Effect
from actions.errors import Refused
from agents.context import Context, Run
from agents.execution.execute import ToolResult, earlier_result, perform
from agents.marks import as_data
from agents.tools.base import Facts, Tool
from agents.tools.catalogue import find_tool
from store.kinds.runs import Approval, Call, Outcome, Pause, Progress
from store.workspace import WorkspaceError
from wording.catalogue import Locale, _, current_locale, speaking

WAITING = "Waiting for the user's approval."
MAX_KEPT_RESULT = 300


def _as_called(tool: Tool) -> dict[str, Any]:
    return {"tool": tool.name, "arguments": tool.model_dump(mode="json", exclude_unset=True)}


async def hold_call(run: Run, call_id: str, tool: Tool, reason: str) -> str:
    """Stages an approval for a call that cannot be run ahead, and returns the result for the model."""
    facts = await tool.facts(run.context)
    tool.card(facts, run.context)  # a call that cannot be worded is refused now
    holding.ask(run.context, reason, run=run.progress.id, calls=[call_id], facts=facts, **_as_called(tool))
    return WAITING


def hold_effect(run: Run, call_id: str, tool: Tool, reason: str, effect: Effect, result: str) -> str:
    """Stages an approval for what a call has staged and taken back, and returns the result for the model."""
    what = {"swaps": effect.as_swaps(), "result": result, **_as_called(tool)}
    holding.ask(run.context, reason, run=run.progress.id, calls=[call_id], **what)
    return WAITING


def hold_changes(run: Run, calls: Sequence[Mapping[str, Any]], effect: Effect, reason: str) -> dict[str, str]:
    """Asks for one approval of the changes that the model's answer would make. Returns "waiting" for each call id."""
    ids = [call["id"] for call in calls]
    holding.ask(run.context, reason, run=run.progress.id, calls=ids, swaps=effect.as_swaps())
    held = (Call(id=call["id"], tool=call["name"], outcome="waiting", was_held=True) for call in calls)
    run.update(calls=(*run.progress.calls, *held))
    return {call["id"]: WAITING for call in calls}


def reopen(context: Context, approval: Approval, **changed: Any) -> Approval:
    """Puts an approval to the user anew, with a fresh time limit."""
    refuse_if_lapsed(approval, context.now)
    return context.changes.put(
        approval.but(open_until=context.now + holding.OPEN_FOR, asked=approval.asked + 1, **changed)
    )


async def was_started(context: Context, approval: Approval) -> bool:
    """Whether the approval's outside call has begun, so that it is too late to deny it."""
    with context.changes.trial() as trial:
        started = await earlier_result(context, approval.id) is not None
    trial.take_back()
    return started


async def approve(context: Context, approval: Approval) -> Pause | None:
    """Do exactly what the card showed, or ask again if that is no longer what would happen.

    Returns the paused run once nothing else in it is waiting.
    """
    if approval.program:
        return await settle(context, approval, "done", "")
    context.origin = approval.origin  # time phrases count from the request, as they did for the card
    if approval.swaps and await holding.carry_out(context, await Effect.stored_as(approval.swaps)):
        return await settle(context, approval, "done", approval.result or "Saved.")
    if not approval.tool:
        if effect := await holding.as_things_stand(context, await Effect.stored_as(approval.swaps)):
            return _ask_again(context, approval, swaps=effect.as_swaps())
        why = _("These items, or their list, have changed since. Nothing was saved.")
        return await settle(context, approval, "failed", why)
    outside = False
    try:
        tool = (await find_tool(context, approval.tool)).model_validate(approval.arguments)
        reads_outside = await tool.reads_outside(context)
        if tool.only_stages:
            return await _stage_afresh(context, approval, tool)
        if not (result := await earlier_result(context, approval.id)):
            facts = await tool.facts(context)
            if not _is_as_shown(context, approval, tool, facts):
                return _ask_again(context, approval, facts=facts)
            result = await perform(context, tool, approval.id)
        outside = reads_outside and result.quotes(tool)
        falls_short = result.outcome == "done" and not tool.backs(result.text)
        if falls_short and (pause := await context.changes.get(Pause, approval.run)):
            calls = [call.but(verbs=()) if call.id in approval.calls else call for call in pause.progress.calls]
            context.changes.put(pause.but(progress=pause.progress.but(calls=calls)))
    except (Refused, WorkspaceError) as error:
        result = ToolResult("failed", str(error), advice=error.advice if isinstance(error, Refused) else "")
    return await settle(context, approval, result.outcome, result.text, outside=outside, advice=result.advice)


def _ask_again(context: Context, approval: Approval, **what: Any) -> Pause | None:
    """Reopens an approval whose effect has changed. Returns None, since the run stays paused."""
    reopen(context, approval, preview="", reason=holding.HAS_CHANGED, **what)
    return None


async def _stage_afresh(context: Context, approval: Approval, tool: Tool) -> Pause | None:
    """Runs a call again whose stored effect is out of date, or that an earlier release kept without one."""
    with context.changes.trial() as trial:
        result = await perform(context, tool, approval.id)
        effect = await holding.effect_of(context, trial)
    trial.take_back()
    stored = [edit.before for edit in effect.edits if edit.before]
    is_as_shown = approval.preview and not await holding.changed_since(context, stored, approval.at)
    if effect.edits and not (is_as_shown and await holding.carry_out(context, effect)):
        return _ask_again(context, approval, swaps=effect.as_swaps(), result=result.text)
    return await settle(context, approval, result.outcome, result.text, advice=result.advice)


def _is_as_shown(context: Context, approval: Approval, tool: Tool, facts: Facts) -> bool:
    if not approval.preview:
        return facts == approval.facts
    # An earlier release kept only its wording, in the reader's language or in English. All of it must still be true.
    for locale in (context.locale, Locale()):
        with speaking(locale):
            if _words(approval.preview) <= _words(tool.card(facts, context)):
                return True
    return False


def _words(text: str) -> set[str]:
    return set(re.findall(r"[\w:@.]*\w", text)) - {"today", "tomorrow"}


async def deny(context: Context, approval: Approval) -> Pause | None:
    return await settle(context, approval, "denied", "The user said no. Do not try it again.")


async def settle(
    context: Context, approval: Approval, outcome: Outcome, text: str, *, outside: bool = False, advice: str = ""
) -> Pause | None:
    """Stores an approval's outcome and gives it to the waiting calls. Returns the run once nothing else waits."""
    refuse_if_lapsed(approval, context.now)
    context.changes.signal(ANSWERS_TOPIC)
    context.changes.put(approval.but(status=outcome, result=text[:MAX_KEPT_RESULT], language=current_locale().language))
    text = text if outcome in ("done", "denied") else f"{outcome.capitalize()}: {text}\n{advice}".rstrip()
    return await answer_calls(context, approval.run, approval.calls, outcome, text, outside=outside)


async def answer_calls(
    context: Context, run_id: str, calls: tuple[str, ...], outcome: Outcome, text: str, *, outside: bool = False
) -> Pause | None:
    """Give waiting calls their result. Returns the paused run once nothing else in it is waiting."""
    pause = await context.changes.get(Pause, run_id)
    if pause is None:
        return None
    progress = with_outcome(pause.progress, calls, outcome, as_data(text) if outside else text)
    if outside:
        pause = pause.but(origin=pause.origin.but(outside=True))
        progress = progress.but(read_outside=True)
    pause = context.changes.put(pause.but(progress=progress))
    return None if any(call.outcome == "waiting" for call in progress.calls) else pause


def with_outcome(progress: Progress, call_ids: tuple[str, ...], outcome: Outcome, result: str) -> Progress:
    """The progress as if those waiting calls had given this result at once."""
    detail = "" if outcome == "done" else result
    return progress.but(
        calls=[call.but(outcome=outcome, detail=detail) if call.id in call_ids else call for call in progress.calls],
        messages=[
            {**message, "content": result} if message.get("tool_call_id") in call_ids else message
            for message in progress.messages
        ],
    )
