"""What the local Whisper process is given of the bot's environment."""

import pytest

from agents.media import transcribe


@pytest.mark.parametrize("name", ["HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "all_proxy", "NO_PROXY"])
async def test_the_first_download_gets_the_proxy_and_no_key(monkeypatch, name):
    async def environment_of(_command, *, environment, **_limits):
        return environment

    monkeypatch.setattr(transcribe, "run_program", environment_of)
    monkeypatch.setenv(name, "http://127.0.0.1:3128")
    monkeypatch.setenv("OPENAI_API_KEY", "not-for-whisper")

    given = await transcribe.run_whisper("tiny", b"")

    assert given.get(name) == "http://127.0.0.1:3128"
    assert "OPENAI_API_KEY" not in given
