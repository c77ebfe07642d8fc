"""The agent: LangChain's loop, with one middleware that puts Keepword's rules around every step."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from langchain.agents import create_agent
from langchain.agents.middleware import AgentMiddleware, ModelRequest, ModelResponse, ToolCallRequest
from langchain_core.messages import (
    AIMessage,
    BaseMessage,
    HumanMessage,
    SystemMessage,
    ToolMessage,
    convert_to_messages,
    convert_to_openai_messages,
)

from agents.claims.guard import nudge, screen
from agents.claims.prices import nudge_about_prices
from agents.context import Run
from agents.execution.memory_calls import take_memory_calls
from agents.execution.tool_calls import take_tool_call
from agents.langchain_setup import UnaskedModel
from agents.memory.tool_schemas import MEMORY_TOOLS
from agents.model.failures import ModelError
from agents.model.providers import chat_models
from agents.model.request import ask
from agents.model_clients import ModelClients
from agents.prompt import SYSTEM, Briefing, build_briefing
from agents.small_models.step import SmallModel
from agents.tools.catalogue import offered
from agents.trust import mark_if_copied
from configuration import Settings

MAX_CALLS_PER_STEP = 20
SHORTENED_RESULT = 1000
# Ollama drops a call to a tool that it was not offered, which leaves an empty answer.
NOTHING_CAME = "Your reply was empty. Call a listed tool by its exact name, or answer in words."


@dataclass
class _Work:
    run: Run
    briefing: Briefing
    small_model: SmallModel | None
    calls_this_step: int = 0


class _Rules(AgentMiddleware[Any, _Work]):
    async def awrap_model_call(
        self, request: ModelRequest[_Work], handler: Callable[..., Awaitable[Any]]
    ) -> ModelResponse[Any]:
        work, steps = request.runtime.context, list[BaseMessage](request.messages[1:])
        run = work.run
        if steps:
            run.update(messages=tuple(convert_to_openai_messages(steps)))
        if run.is_over or run.is_waiting:
            return ModelResponse([AIMessage("")])
        if run.on_step:
            await run.on_step(run)
        answer = await _next_answer(work, steps)
        work.calls_this_step = 0
        mark_if_copied(run, f"{answer.text} {[call['args'] for call in answer.tool_calls]}")
        return ModelResponse([answer, *await _act_on(run, answer, is_first=not steps)])

    async def awrap_tool_call(self, request: ToolCallRequest, handler: Callable[..., Awaitable[Any]]) -> ToolMessage:
        work, call = request.runtime.context, request.tool_call
        assert isinstance(work, _Work)
        async with work.run.one_at_a_time:  # a later call must see what an earlier one staged
            work.calls_this_step += 1
            if work.calls_this_step > MAX_CALLS_PER_STEP:
                result = f"Not run: at most {MAX_CALLS_PER_STEP} calls in one reply."
            else:
                result = await take_tool_call(work.run, str(call["id"]), call["name"], call["args"])
        return ToolMessage(result, tool_call_id=call["id"])


async def _next_answer(work: _Work, steps: list[BaseMessage]) -> AIMessage:
    """Asks the model for its next step. An empty answer, a false claim or an unbacked price goes back once, unseen."""
    run = work.run
    if run.progress.steps >= run.max_steps:
        raise ModelError("steps")
    run.update(steps=run.progress.steps + 1)
    answer = await _ask(work, steps)
    if not answer.tool_calls and not answer.text.strip() and not steps:
        answer = await _ask(work, [HumanMessage(NOTHING_CAME)])
        if not answer.tool_calls and not answer.text.strip():
            raise ModelError("malformed")
    if not answer.tool_calls and (await screen(run, answer.text)).is_false and run.first_mistake("claim"):
        return await _ask(work, [*steps, answer, HumanMessage(nudge(run))])
    if not answer.tool_calls and (advice := nudge_about_prices(run, answer.text)) and run.first_mistake("price"):
        return await _ask(work, [*steps, answer, HumanMessage(advice)])
    return answer


async def _ask(work: _Work, steps: list[BaseMessage]) -> AIMessage:
    run, briefing = work.run, work.briefing
    if work.small_model:
        return await work.small_model.answer(steps)
    tools = [*MEMORY_TOOLS.values(), *await offered(run.context, run.progress.groups)]
    photos: list[Any] = [{"type": "image_url", "image_url": {"url": url}} for url in run.progress.notes.images]
    request = HumanMessage([{"type": "text", "text": briefing.request}, *photos] if photos else briefing.request)
    model_name = run.context.settings.vision_model if photos else None
    send = partial(ask, run, tools=tools, model_name=model_name, on_text=run.on_text)
    try:
        return await send([SystemMessage(SYSTEM), *convert_to_messages(briefing.history), request, *steps])
    except ModelError as error:
        if error.cause != "too long":
            raise
    return await send([SystemMessage(SYSTEM), request, *map(_shortened, steps)])


def _shortened(message: BaseMessage) -> BaseMessage:
    if not isinstance(message, ToolMessage) or len(message.text) <= SHORTENED_RESULT:
        return message
    ending = "\n[cut]\n</outside>" if message.text.startswith("<outside>") else "\n[cut]"
    return message.model_copy(update={"content": message.text[:SHORTENED_RESULT] + ending})


async def _act_on(run: Run, answer: AIMessage, *, is_first: bool) -> list[ToolMessage]:
    """Settles an answer's memory calls and screens its words. A plain change ends the run with no second model call."""
    memory_calls = [call for call in answer.tool_calls if call["name"] in MEMORY_TOOLS]
    results, try_again = await take_memory_calls(run, memory_calls) if memory_calls else ({}, False)
    if len(memory_calls) == len(answer.tool_calls):
        # After other tools have run, a save with no words still owes the user the answer that they asked for.
        owes_answer = bool(run.progress.calls) and not is_first and not answer.text.strip()
        run.is_over = not (try_again or run.keeps_going or owes_answer)
        if answer.text.strip():
            screened = await screen(run, answer.text)
            earlier = run.answer if run.progress.plan and run.answer not in screened.text else ""
            run.answer, run.withheld_claim = f"{earlier}\n\n{screened.text}".strip(), screened.is_false
    return [ToolMessage(result, tool_call_id=call_id) for call_id, result in results.items()]


def prepare(clients: ModelClients, settings: Settings) -> Any:
    """The agent, built once. Calling this early spares the first message the wait."""
    if clients.agent is None:
        chat_models(clients, settings)
        clients.agent = create_agent(UnaskedModel(), middleware=[_Rules()], context_schema=_Work)
    return clients.agent


async def run_agent(run: Run) -> None:
    """Take the run as far as it goes: to an answer, or to something that the user must decide. Raises `ModelError`."""
    messages = [HumanMessage(run.progress.request), *convert_to_messages(run.progress.messages)]
    limits = {"recursion_limit": 2 * run.max_steps + 10}
    agent = prepare(run.context.models, run.context.settings)
    briefing = await build_briefing(run)
    small_model = SmallModel(run, briefing) if run.context.settings.has_small_model else None
    await agent.ainvoke({"messages": messages}, limits, context=_Work(run, briefing, small_model))
