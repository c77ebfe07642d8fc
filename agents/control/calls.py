"""One call from the model to a tool: check it, pass the gate, run it, record it."""

from typing import Any

from pydantic import ValidationError

from agents.control.approvals import hold_call
from agents.control.gate import reason_to_ask
from agents.control.performing import Result, action_id, perform
from agents.run import Run, as_data
from agents.tools.base import Tool, ToolError
from agents.tools.catalogue import find_tool
from store.workspace import WorkspaceError


async def take_tool_call(run: Run, call_id: str, name: str, arguments: dict[str, Any]) -> str:
    """The result for the model."""
    context, outside = run.context, False
    try:
        tool = _parse(await find_tool(context, name), arguments)
        if (reason := await reason_to_ask(run, tool)) is not None:
            return await hold_call(run, call_id, tool, reason)
        result = await perform(context, tool, action_id(run.progress.id, tool))
        outside = result.outcome == "done" and await tool.reads_outside(context)
    except (ToolError, WorkspaceError) as error:
        result = Result("failed", str(error))
    run.record(call_id, name, result.outcome, "" if result.outcome == "done" else result.text)
    if outside:
        run.saw_outside_text()
        return as_data(result.text)
    return result.text if result.outcome == "done" else f"{result.outcome.capitalize()}: {result.text}"


def _parse(tool: type[Tool], arguments: dict[str, Any]) -> Tool:
    try:
        return tool.model_validate({name: value for name, value in arguments.items() if value is not None})
    except ValidationError as error:
        problems = (f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}" for problem in error.errors()[:5])
        raise ToolError(f"Bad arguments. {'; '.join(problems)}") from None
