"""The checks of a model, for `keepword doctor` and `keepword setup`."""

import ipaddress
from urllib.parse import urlsplit

from bot.cli.checks import CheckResult
from configuration import Settings

LEAST_CONTEXT = 8192
LEAST_SMALL_CONTEXT = 4096
GOOD_CONTEXT = 16384
ENLARGE = f"Start Ollama with OLLAMA_CONTEXT_LENGTH={GOOD_CONTEXT}, or llama.cpp with -c {GOOD_CONTEXT}."


def check_model(settings: Settings) -> CheckResult:
    if not settings.has_model:
        return CheckResult(
            "note", "None is set, so only reminders, lists and commands work. `keepword setup` adds one."
        )

    from agents.probe import ModelProblem, try_model

    try:
        return CheckResult("ok", f"{settings.openai_model} {try_model(settings)}.")
    except ModelProblem as problem:
        return CheckResult("FAIL", str(problem))


def check_context(settings: Settings) -> CheckResult | None:
    """Checks a local model's context size, after a request has loaded the model.

    Ollama silently drops what does not fit.
    """
    if not (settings.has_small_model or _is_local(settings)):
        return None

    from agents.probe import context_size

    size = context_size(settings)
    if size is None:
        return CheckResult("note", f"The server does not tell its context size. {GOOD_CONTEXT} tokens are enough.")
    if size < (LEAST_SMALL_CONTEXT if settings.has_small_model else LEAST_CONTEXT):
        return CheckResult("FAIL", f"{size} tokens are too few, so parts of a request get lost. {ENLARGE}")
    if size < GOOD_CONTEXT and not settings.has_small_model:  # its prompt is cut to fit the least
        return CheckResult("note", f"{size} tokens hold everyday requests, but no long page or file. {ENLARGE}")
    return CheckResult("ok", f"{size} tokens.")


def _is_local(settings: Settings) -> bool:
    host = urlsplit(settings.openai_base_url or "").hostname or ""
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return bool(host) and ("." not in host or host.endswith((".local", ".lan", ".internal", ".ts.net")))
