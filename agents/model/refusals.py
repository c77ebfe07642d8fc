"""What a provider's error means, as a status or inside a stream, and how asking differently avoids some errors."""

import re
from dataclasses import dataclass
from typing import Any

import openai

from agents.model.failures import Cause, ModelError
from agents.model.providers import ChatModel

# By what the refusal says. `wire.py` applies each to every later request to that model.
CURES = {
    "nulls": r"(?:got|is|was) null",
    "signatures": r"thought.signature",
    "reasoning": r"reasoning_content.*(?:passed back|missing)|missing.*reasoning_content",
    "role order": r"role 'user' after role 'tool'",
    "short ids": r"tool call id.*length of 9",
    "stream_options": r"stream_options",
    "temperature": r"temperature",
    "max_tokens": r"max_tokens.*max_completion_tokens",
}
EFFORTS = ("none", "minimal", "low", "medium", "high")
_STATUS_OF_WORD = {"rate_limit": 429, "invalid_request": 400, "authentication": 401, "invalid_api_key": 401}
_TOO_LONG = re.compile(
    r"context.(length|size|window)|too many tokens|too large|reduce the length|prompt is too long|input token count",
    re.IGNORECASE,
)
_NO_CREDIT = re.compile(r"insufficient_quota|credit.balance", re.IGNORECASE)
_BAD_KEY = re.compile(r"api.key.(not.valid|invalid|expired)|valid api key", re.IGNORECASE)  # Gemini's is a 400
_WAIT = re.compile(r"(?:again in|retry in|retryDelay\W+) ?(?:(\d{1,4})m(?!s))?(\d{1,5}(?:\.\d+)?)s")
_ABOUT_IMAGES = re.compile(r"image|vision|multimodal", re.IGNORECASE)


@dataclass(frozen=True)
class ProviderRefusal:
    status: int  # 0 when nothing says
    message: str
    said: str  # with its codes and details
    code: str = ""
    attempt: str = ""  # the call that Groq would not pass on
    retry_after: float = 0


def refusal_in(error: Exception) -> ProviderRefusal:
    body = getattr(error, "body", None)
    body = body[0] if isinstance(body, list) and body else body  # Gemini's
    body = body.get("error", body) if isinstance(body, dict) else body
    fields: dict[str, Any] = body if isinstance(body, dict) else {"message": "" if body else str(error)}
    said = " ".join(str(value) for key, value in fields.items() if key != "failed_generation" and value)
    said = said or str(body or "")
    codes = [getattr(error, "status_code", None), fields.get("status_code"), fields.get("code")]
    codes += [status for word, status in _STATUS_OF_WORD.items() if word in f"{fields.get('code')}"]
    codes += [status for word, status in _STATUS_OF_WORD.items() if word in f"{fields.get('type')}"]
    header = error.response.headers.get("retry-after", "") if isinstance(error, openai.APIStatusError) else ""
    wait = _WAIT.search(f"again in {header}s") or _WAIT.search(said)
    return ProviderRefusal(
        status=next((int(str(code)) for code in codes if re.fullmatch(r"[45]\d\d", str(code))), 0),
        message=str(fields.get("message") or ""),
        said=said,
        code=str(fields.get("code") or ""),
        attempt=str(fields.get("failed_generation") or ""),
        retry_after=60 * int(wait[1] or 0) + float(wait[2]) if wait else 0,
    )


def as_model_error(error: Exception, *, had_images: bool) -> ModelError:
    """Any failure of a request as a `ModelError` with its cause."""
    if isinstance(error, ModelError):
        return error
    if isinstance(error, openai.APITimeoutError | TimeoutError) or "Timeout" in type(error).__name__:
        return ModelError("timeout")
    refusal = refusal_in(error)
    cause = _cause(refusal)
    # Providers refuse a photo with 400, 404 or 500.
    if had_images and (cause == "refused" or (cause != "busy" and _ABOUT_IMAGES.search(refusal.said))):
        return ModelError("blind")
    return ModelError(cause, refusal.retry_after if cause == "busy" else 0)


def _cause(refusal: ProviderRefusal) -> Cause:
    status, said = refusal.status, refusal.said
    if refusal.code in ("tool_use_failed", "output_parse_failed"):
        return "malformed"
    if status == 402 or _NO_CREDIT.search(said):
        return "quota"
    if status == 429:
        return "busy"
    if status in (401, 403) or _BAD_KEY.search(said):
        return "key"
    if status == 404 or re.search(r"model_not_found|model_decommissioned|invalid_model|Model Not Exist", said):
        return "no model"
    if status >= 500 or status in (408, 409):
        return "down"
    if status == 413 or _TOO_LONG.search(said):
        return "too long"
    return "refused" if status else "down"


def adapt_to_refusal(
    model: ChatModel, refusal: ProviderRefusal, tried: set[str | None], effort_sent: str | None
) -> bool:
    """Changes how the model is asked from now on, if the refusal says how. `tried` holds this request's cures."""
    if refusal.status not in (400, 422) and refusal.code != "tool_use_failed":
        return False
    if re.search(r"reasoning.effort|think value|support thinking", refusal.said, re.IGNORECASE):
        tried.add(effort_sent)
        if (effort := _effort_asked_for(refusal.message, effort_sent)) in tried:
            return False
        model.reasoning_effort = effort
        return True
    named = {name for name, pattern in CURES.items() if re.search(pattern, refusal.said, re.IGNORECASE)} - tried
    model.cures |= named
    tried |= named
    return bool(named)


def _effort_asked_for(message: str, sent: str | None) -> str | None:
    """The least reasoning effort that a refusal offers. None means that no value is sent."""
    offer = re.search(r"(?:set reasoning_effort to|supported values|one of|valid values)(.*)", message, re.I | re.S)
    if offered := [effort for effort in EFFORTS if offer and effort != sent and re.search(rf"\b{effort}\b", offer[1])]:
        return offered[0]
    return "none" if "Function tools" in message else None
