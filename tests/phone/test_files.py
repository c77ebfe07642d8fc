import json
from functools import partial

import pytest

from store import workspace
from tests.doubles.model import calls, fails, says
from tests.phone.conftest import JPEG, reminders, together


def pdf(text):
    stream = f"BT /F1 12 Tf 20 100 Td ({text}) Tj ET"
    font = "<</Font<</F1<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 300 200]/Contents 4 0 R/Resources{font}>>",
        f"<</Length {len(stream)}>>stream\n{stream}\nendstream",
    ]
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, start=1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\nstartxref\n0\n%%EOF".encode()


async def files(bot):
    return sorted(file.id for file in await workspace.listing(await bot.changes()))


@pytest.mark.settings(vision_model="eyes")
async def test_a_photo_of_a_letter_becomes_to_dos_in_one_call(bot):
    bot.model.script.append(calls(("ToDo", {"task": "Sign the form", "remind": "Friday at 8am"})))
    receipt = await bot.after(bot.telegram.upload, "", JPEG, "photo")
    [request] = bot.model.requests
    assert request["model"] == "eyes" and "data:image/jpeg;base64," in json.dumps(request)
    assert bot.telegram.TOKEN not in json.dumps(request)
    assert receipt.having("Undo") and await reminders(bot) == {"sign the form": "01-15T08:00"}
    await bot.say("Who wrote it?")
    assert len(bot.model.requests) == 2 and "base64" not in json.dumps(bot.model.requests[-1])


async def test_a_model_that_cannot_see_is_named_as_the_cause(bot):
    bot.model.otherwise = fails(400, message="image input is not supported")
    assert "can't see" in (await bot.after(bot.telegram.upload, "", JPEG, "photo")).text


async def test_an_album_is_one_request(bot):
    page = partial(bot.telegram.upload, "", JPEG, "photo", media_group_id="a1")
    replies = await together(bot, page, partial(page, caption="Both pages of the letter"), page)
    [request] = bot.model.requests
    assert json.dumps(request).count("data:image") == 3 and "Both pages" in request.last and len(replies) == 1


async def test_a_pdf_is_kept_without_a_model_call_and_can_be_asked_about(bot):
    receipt = await bot.after(bot.telegram.upload, "trip.pdf", pdf("The bus leaves at eight"))
    assert receipt.having("Undo") and "trip.pdf" in receipt.text and not bot.model.requests
    await bot.say("When does the bus go?", calls(("read_file", {"path": "trip.pdf"})), says("At eight."))
    assert "The bus leaves at eight" in bot.model.requests[-1].last


async def test_a_caption_is_answered_from_the_files_text(bot):
    await bot.after(bot.telegram.upload, "menu.log", "Crème brûlée".encode("cp1252"), caption="What is for dessert?")
    assert "Crème brûlée" in bot.model.requests[0].last.partition("<outside>")[2] and await files(bot) == ["menu.log"]


async def test_names_are_made_safe_and_nothing_is_overwritten(bot):
    for name, content in (("../../a.bin", b"\0one"), ("a.bin", b"\0two"), ("é" * 300 + "\n.bin", b"\0"), ("..", b"\0")):
        assert "only text, PDF" in (await bot.after(bot.telegram.upload, name, content)).text
    assert "already" in (await bot.after(bot.telegram.upload, "a.bin", b"\0two")).text
    assert await files(bot) == ["a (2).bin", "a.bin", "file", "é" * 75 + ".bin"]


@pytest.mark.settings(workspace_mb=1)
async def test_what_cannot_be_taken_is_explained(bot):
    upload = partial(bot.after, bot.telegram.upload)
    assert "damaged" in (await upload("bad.pdf", b"%PDF-1.4 nothing")).text
    assert "workspace is full" in (await upload("big.bin", bytes(2**20))).text
    huge = await bot.say(None, document={"file_id": "x", "file_name": "x.bin", "file_size": 2**30})
    assert "20 MB" in huge.text and not huge[0].rows
    assert "sticker" in (await upload("", b"", "sticker")).text
    assert "can't open the video" in (await upload("", b"", "video", caption="remind me to post it at 5pm")).text
    assert await files(bot) == ["bad.pdf"]


@pytest.mark.settings(openai_api_key=None, openai_base_url=None)
async def test_with_no_model_a_photo_can_still_be_a_reminder(bot):
    assert "can't see photos" in (await bot.after(bot.telegram.upload, "", JPEG, "photo")).text
    await bot.after(bot.telegram.upload, "", JPEG, "photo", caption="remind me about this at 4pm")
    assert await reminders(bot) == {"the photo from wed 13 jan, 10:00": "01-13T16:00"}
