"""`keepword doctor`: check each thing that the bot depends on."""

import argparse
from collections.abc import Iterator

from actions.escalation import channels
from bot.cli.app_checks import check_public_address
from bot.cli.checks import CheckResult, check_import_names, check_redis, check_token
from bot.cli.logs import hide_secrets
from bot.cli.mail_checks import check_mailbox
from bot.cli.model_checks import check_context, check_model
from bot.cli.voice_checks import check_whisper
from configuration import Settings, load_settings


def run(_: argparse.Namespace) -> int:
    settings = load_settings()
    failures = 0
    for subject, finding in _findings(settings):
        print(f"{finding.level:<5}{subject:<10}{hide_secrets(finding.text, settings)}", flush=True)
        failures += finding.level == "FAIL"
    print(f"\n{failures} to mend." if failures else "\nNothing to mend.")
    return 1 if failures else 0


def _findings(settings: Settings) -> Iterator[tuple[str, CheckResult]]:
    yield "Settings", CheckResult("ok", f"All are valid. The data folder is {settings.data_dir}.")
    yield "Install", check_import_names()
    yield "Telegram", check_token(settings)
    if settings.public_url:
        yield "App", check_public_address(settings.public_url, settings.api_port)
    for finding in check_redis(settings):
        yield "Redis", finding
    if count := len(settings.second_channels):
        findings = [CheckResult("FAIL", fault) for fault in channels.faults(settings)]
        for finding in findings or [CheckResult("ok", f"Addresses that it can use: {count}. /contact sends a test.")]:
            yield "Apprise", finding
    for account in settings.mail_accounts.values():
        yield "Mail", check_mailbox(account)
    if settings.local_whisper_model:
        yield "Voice", check_whisper(settings.local_whisper_model)
    yield from _model_findings("Model", settings)
    if settings.fallback_model:
        for subject, finding in _model_findings("Fallback", _with_fallback_as_model(settings)):
            yield subject, CheckResult(finding.level, finding.text.replace("OPENAI_", "KEEPWORD_FALLBACK_"))


def _model_findings(subject: str, settings: Settings) -> Iterator[tuple[str, CheckResult]]:
    yield subject, (model := check_model(settings))
    # A context that is too small may be why the model failed. A mere note would only distract.
    if (finding := check_context(settings)) and not (model.level == "FAIL" and finding.level == "note"):
        yield "Context", finding


def _with_fallback_as_model(settings: Settings) -> Settings:
    changes = {"openai_model": settings.fallback_model, "reasoning_effort": None}
    if settings.fallback_base_url:
        # The first provider's key never goes to another address.
        elsewhere = {"openai_base_url": settings.fallback_base_url, "openai_api_key": settings.fallback_api_key}
        return settings.model_copy(update=changes | elsewhere)
    return settings.model_copy(
        update=changes | {"openai_api_key": settings.fallback_api_key or settings.openai_api_key}
    )
