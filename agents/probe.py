"""Find out whether the configured model answers and can call a tool, for `keepword setup` and `keepword doctor`."""

import json
from typing import Any

import openai
from openai.types.chat import ChatCompletionFunctionToolParam

from configuration import OPENAI_URL, Settings

LIST_SECONDS = 10
MAX_QUOTED_CHARACTERS = 200
REQUEST = "Use the save_task tool to save the task: buy milk"
TOOL: ChatCompletionFunctionToolParam = {
    "type": "function",
    "function": {
        "name": "save_task",
        "description": "Save a task on the user's list.",
        "parameters": {"type": "object", "properties": {"task": {"type": "string"}}, "required": ["task"]},
    },
}


class ModelProblem(Exception):
    """What is wrong with the model, and how to mend it."""


def check_tool_calling(settings: Settings) -> None:
    """Make one small request, with the tool offered and not forced, as the assistant does. Raises ModelProblem."""
    effort: Any = settings.reasoning_effort_for(settings.openai_model) or openai.omit
    with _client(settings, settings.model_timeout) as client:
        try:
            answer = client.chat.completions.create(
                model=settings.openai_model,
                messages=[{"role": "user", "content": REQUEST}],
                tools=[TOOL],
                reasoning_effort=effort,
            )
        except openai.APIError as error:
            raise ModelProblem(_explain(error, settings, client.base_url.host)) from None
        except ValueError:  # the body is not the JSON that its header promised
            answer = None
    if not (choices := getattr(answer, "choices", None)):
        raise ModelProblem("The address answers, but not as a model does. Check OPENAI_BASE_URL; most end in /v1.")
    if not any(_is_the_call(call) for call in choices[0].message.tool_calls or []):
        raise ModelProblem(_cannot_call_tools(settings))


def list_models(settings: Settings) -> list[str]:
    """The models that the provider offers; none if it will not say."""
    with _client(settings, LIST_SECONDS) as client:
        try:
            return sorted(model.id for model in client.models.list())
        except (openai.APIError, ValueError, AttributeError, TypeError):  # the last three: not a list of models
            return []


def _client(settings: Settings, timeout: float) -> openai.OpenAI:
    return openai.OpenAI(
        # Both are always given, or the client would look in the environment itself.
        api_key=settings.openai_api_key.get_secret_value() if settings.openai_api_key else "none",
        base_url=settings.openai_base_url or OPENAI_URL,
        timeout=timeout,
        max_retries=0,
    )


def _is_the_call(call: Any) -> bool:
    try:
        return call.function.name == "save_task" and isinstance(json.loads(call.function.arguments)["task"], str)
    except (AttributeError, KeyError, TypeError, ValueError):
        return False


def _cannot_call_tools(settings: Settings) -> str:
    return (
        f"{settings.openai_model} did not call the tool that it was given. Set OPENAI_MODEL to a model with tool "
        "calling (llama.cpp's server also needs --jinja)."
    )


def _explain(error: openai.APIError, settings: Settings, host: str) -> str:
    if isinstance(error, openai.APITimeoutError):
        return f"{host} did not answer in {settings.model_timeout:g} s. For a slow model, raise KEEPWORD_MODEL_TIMEOUT."
    if not isinstance(error, openai.APIStatusError):
        return f"Cannot reach {host}. Check OPENAI_BASE_URL, the network, and that the server is running."
    said = str(error.body.get("message", error.message)) if isinstance(error.body, dict) else ""
    for secret in settings.secrets():
        said = said.replace(secret, "[hidden]")
    if error.status_code in (401, 403):
        return f"{host} refused the key. Check OPENAI_API_KEY, and that it may use {settings.openai_model}."
    if error.status_code == 402 or error.type == "insufficient_quota":
        return f"The account at {host} is out of credit. Add some, or choose another provider."
    if error.status_code == 429:
        return f"{host} is limiting requests. Try again in a minute."
    if "reasoning_effort" in said:
        return f"{settings.openai_model} needs another KEEPWORD_REASONING_EFFORT: try none, or low."
    if error.code == "tool_use_failed" or "tool" in said.lower():
        return _cannot_call_tools(settings)
    if error.status_code == 404:
        return f"{host} has no model {settings.openai_model} at this address. Check OPENAI_MODEL and OPENAI_BASE_URL."
    quoted = " ".join(said.split())[:MAX_QUOTED_CHARACTERS].rstrip(".") or "no reason given"
    return f"{host} answered {error.status_code}: {quoted}. Check OPENAI_MODEL, or try again later."
