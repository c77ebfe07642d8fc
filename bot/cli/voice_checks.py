"""The check of local Whisper, for `keepword doctor`."""

import asyncio
import io
import wave

from agents.media import whisper_script
from agents.media.transcribe import run_whisper
from bot.cli.checks import CheckResult


def check_whisper(model: str) -> CheckResult:
    """Checks Whisper by transcribing a second of silence, as it would a voice note. It downloads nothing."""
    finished = asyncio.run(run_whisper(model, _second_of_silence(), may_download=False))
    cause = finished.errors.decode(errors="replace").strip().rpartition("\n")[2].rstrip(".")
    match finished.status:
        case 0:
            return CheckResult("ok", f"Whisper reads sound and loads {model}.")
        case whisper_script.NOT_INSTALLED:
            return CheckResult("FAIL", "Local Whisper is not installed. Install Keepword with the extra `whisper`.")
        case whisper_script.NOT_DOWNLOADED:
            return CheckResult("note", f"Whisper reads sound. The first voice note will try to download {model}.")
        case whisper_script.NO_MODEL:
            return CheckResult("FAIL", f"Whisper cannot load KEEPWORD_LOCAL_WHISPER_MODEL: {cause}.")
    return CheckResult("FAIL", f"Whisper does not work: {cause}. Install Keepword again with the extra `whisper`.")


def _second_of_silence() -> bytes:
    sound = io.BytesIO()
    with wave.open(sound, "wb") as writer:
        writer.setnchannels(1)
        writer.setsampwidth(2)
        writer.setframerate(whisper_script.SAMPLES_A_SECOND)
        writer.writeframes(bytes(2 * whisper_script.SAMPLES_A_SECOND))
    return sound.getvalue()
