"""Real work for the dependencies that no other single test uses. `uses.py` says which test is for which."""

import asyncio
import io
import os
import re
from zoneinfo import ZoneInfo, reset_tzpath

import pytest
import tzlocal
from ddgs.base import BaseSearchEngine
from ddgs.engines import ENGINES

from actions.escalation import channels
from agents.tools.web.engines import _scrape
from configuration import Settings, read_settings_file
from tests.api.conftest import api  # noqa: F401
from tests.doubles.http import Reply
from tests.doubles.socks import socks_proxy

WHISPER = os.environ.get("TEST_WHISPER_MODEL")


async def test_a_reminder_rings_in_german_from_an_old_settings_file(bot, tmp_path):
    (tmp_path / ".env").write_bytes("CALDAV_USERNAME=Jürgen Müßig\n".encode("cp1252"))
    assert list(read_settings_file(tmp_path / ".env").values()) == ["Jürgen Müßig"]
    await bot.say("/language de")
    assert "Do., 14. Jan." in (await bot.say("remind me to sweep every Thursday at 9am")).text
    assert "sweep" in (await bot.advance(hours=23)).text


async def test_the_app_and_its_files_are_served(api):  # noqa: F811
    files = re.findall(r"static/[\w.-]+", (await api.get("/app")).text)
    assert files and {(await api.get(f"/app/{file}")).status_code for file in files} == {200}


def test_the_machine_gives_a_folder_and_its_zone(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    assert Settings().data_dir.is_relative_to(tmp_path)
    assert ZoneInfo(tzlocal.get_localzone_name() or "UTC")
    reset_tzpath([])  # as on a system without zone files
    try:
        assert ZoneInfo.no_cache("Pacific/Chatham").key == "Pacific/Chatham"
    finally:
        reset_tzpath()


def test_the_keyless_search_reads_a_page_of_results(site, monkeypatch):
    """The real library, with its engines replaced by one on loopback."""

    class Engine(BaseSearchEngine):
        name = provider = "loopback"
        category, search_method, search_url = "text", "GET", f"{site.url}/search"
        items_xpath, elements_xpath = "//li", {"title": "./a/text()", "href": "./a/@href", "body": "./p/text()"}

        def build_payload(self, query, **_):
            return {"q": query}

    monkeypatch.setitem(ENGINES, "text", {"loopback": Engine})
    site.pages["/search"] = Reply('<ul><li><a href="https://tea.test/">Tea</a><p>Leaves</p></li></ul>')
    assert _scrape("tea", 1) == [{"title": "Tea", "href": "https://tea.test/", "body": "Leaves"}]
    site.pages["/search"] = Reply("<ul></ul>")
    assert _scrape("tea", 1) == []


async def test_a_second_channel_is_reached_through_a_socks_proxy(site, monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    site.pages["/ring"] = Reply("")
    async with socks_proxy({site.port}) as (port, reached):
        monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{port}")
        assert await asyncio.to_thread(channels.deliver, f"json://127.0.0.1:{site.port}/ring", "Now", "Feed the cat")
    assert reached == {site.port} and b"Feed the cat" in site.asked("/ring")[0].body


def test_a_voice_note_is_decoded_and_its_speech_is_found():
    """All that comes before Whisper's own model, which has to be downloaded."""
    from faster_whisper import decode_audio
    from faster_whisper.vad import get_speech_timestamps

    from tests.install.sounds import voice_note

    assert get_speech_timestamps(decode_audio(io.BytesIO(voice_note("Remind me to call the doctor."))))
    assert not get_speech_timestamps(decode_audio(io.BytesIO(voice_note())))


@pytest.mark.skipif(not WHISPER, reason="needs TEST_WHISPER_MODEL, such as `tiny`")
@pytest.mark.settings(local_whisper_model=WHISPER, openai_api_key=None, openai_base_url=None)
async def test_a_voice_note_becomes_a_reminder_by_local_whisper(bot):
    from tests.install.sounds import voice_note

    note = voice_note("Remind me to call the doctor tomorrow at 10 A M.")
    await bot.after(bot.telegram.upload, "note.oga", note, "voice")
    assert "call the doctor" in (await bot.advance(days=1)).text
