"""Transcription by the model provider. This module is slow to import."""

import logging
from dataclasses import replace
from pathlib import PurePosixPath
from urllib.parse import urlsplit

import openai

from agents.context import Context, Run
from agents.media.transcribe import NotHeard
from agents.model.providers import client_for
from agents.model.refusals import as_model_error
from agents.model.request import CHARACTERS_PER_TOKEN, check_budget
from configuration import Settings
from store.connection import retry_while_redis_down
from store.counters import usage
from store.kinds.runs import Progress
from wording.catalogue import N_

log = logging.getLogger(__name__)

SOUND_ENDINGS = (".flac", ".mp3", ".mp4", ".mpeg", ".mpga", ".m4a", ".ogg", ".wav", ".webm")
SPEECH_MODELS = {
    "api.groq.com": "whisper-large-v3-turbo",
    "openrouter.ai": "openai/gpt-transcribe",
    "api.mistral.ai": "voxtral-mini-latest",
}
CANNOT_TRANSCRIBE = N_(
    "The provider would not transcribe it with `{model}`. "
    "`KEEPWORD_TRANSCRIPTION_MODEL` names another model, and `KEEPWORD_LOCAL_WHISPER_MODEL` works without a provider."
)


def _transcription_model(settings: Settings) -> str:
    host = urlsplit(settings.openai_base_url or "").hostname or ""
    return settings.transcription_model or SPEECH_MODELS.get(host, "gpt-transcribe")


async def transcribe(context: Context, content: bytes, file_name: str) -> str:
    settings, model = context.settings, _transcription_model(context.settings)
    await check_budget(Run(context=replace(context), progress=Progress(id="", request=""), max_steps=1))
    # Providers go by the ending, and do not know Telegram's .oga.
    ending = PurePosixPath(file_name).suffix.lower()
    file = (f"sound{ending if ending in SOUND_ENDINGS else '.ogg'}", content)
    async with client_for(settings, settings.openai_base_url, settings.openai_api_key) as client:
        try:
            answer = await client.audio.transcriptions.create(model=model, file=file)
        except openai.OpenAIError as error:
            log.warning("Transcription with %s failed: %.300s", model, error)
            failure = as_model_error(error, had_images=False)
            if failure.cause in ("no model", "refused") or getattr(error, "status_code", 0) == 501:
                raise NotHeard(CANNOT_TRANSCRIBE(model=model)) from None
            raise failure from None
    text = answer if isinstance(answer, str) else getattr(answer, "text", None)
    if not isinstance(text, str):
        raise NotHeard(CANNOT_TRANSCRIBE(model=model))
    tokens = getattr(getattr(answer, "usage", None), "total_tokens", None) or len(text) // CHARACTERS_PER_TOKEN
    await retry_while_redis_down(
        lambda: usage.add(context.changes.store, context.address.user, context.now.date(), "chat", tokens)
    )
    return text
