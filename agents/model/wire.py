"""A request's JSON, in the form that one model takes."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from langchain_core.messages import BaseMessage, convert_to_openai_messages

from agents.function_schemas import allowing_null
from agents.model.providers import THINKING_TOKENS, ChatModel
from store.kinds.runs import ProviderFields

Json = dict[str, Any]

# Google's documented stand-in, for a call that another model made.
UNSIGNED = {"google": {"thought_signature": "skip_thought_signature_validator"}}


@dataclass(frozen=True)
class Query:
    messages: Sequence[BaseMessage]
    tools: Sequence[Json] = ()
    provider_fields: Mapping[str, ProviderFields] = field(default_factory=dict)
    response_format: Json | None = None
    max_tokens: int | None = None


def request_body(model: ChatModel, query: Query) -> Json:
    cures, cap = model.cures, query.max_tokens or model.max_tokens
    body = {
        "model": model.model_name,
        "messages": _messages(model, query),
        "tools": (allowing_null(list(query.tools)) if "nulls" in cures else list(query.tools)) or None,
        "response_format": query.response_format,
        "reasoning_effort": model.reasoning_effort,
        "temperature": model.temperature,
        # Ollama knows only the older name.
        "max_completion_tokens" if "max_tokens" in cures else "max_tokens": cap
        and cap + THINKING_TOKENS * model.thinks,
        "stream": True,
        "stream_options": {"include_usage": True},
    }
    return {name: value for name, value in body.items() if value is not None and name not in cures}


def _messages(model: ChatModel, query: Query) -> list[Json]:
    messages: list[Json] = []
    for given in convert_to_openai_messages(query.messages):
        message = {key: value for key, value in given.items() if key != "name"}
        if "role order" in model.cures and message["role"] == "user" and messages and messages[-1]["role"] == "tool":
            messages.append({"role": "assistant", "content": "…"})
        if message["role"] == "assistant":
            _give_back(model, message, query.provider_fields)
        if "short ids" in model.cures:
            for holder, key in [(message, "tool_call_id"), *((call, "id") for call in message.get("tool_calls", ()))]:
                if key in holder:
                    holder[key] = hashlib.sha256(holder[key].encode()).hexdigest()[:9]
        messages.append(message)
    return messages


def _give_back(model: ChatModel, message: Json, kept: Mapping[str, ProviderFields]) -> None:
    """Returns a provider's own fields with a message, but only to the model that sent them. Another would refuse."""
    for call in message.get("tool_calls", ()):
        message["content"] = message["content"] or None
        if (fields := kept.get(call["id"])) and fields.model == model.model_name:
            call.update(fields.of_call)
            message.update(fields.of_message)
    if "signatures" in model.cures and message.get("tool_calls"):
        message["tool_calls"][0].setdefault("extra_content", UNSIGNED)
    if "reasoning" in model.cures:
        message.setdefault("reasoning_content", " ")
