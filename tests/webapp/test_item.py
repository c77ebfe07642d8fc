"""A to-do's own screen."""

import pytest
from playwright.async_api import expect

from tests.api.conftest import refused
from tests.harness import PARTNER
from tests.reminders.conftest import at
from tests.webapp.adding import add, change, said, screen, stored
from tests.webapp.browsing import Finger, check_looks, show


async def only_id(bot):
    return (await bot.todos())[0]["id"]


async def times(web, todo):
    return [
        " · ".join(row.xpath(".//span[contains(@class, 'title')]/text()"))
        for row in (await screen(web, "/item", id=todo)).find_class("with-button")
    ]


async def test_it_is_saved_as_you_go_and_overwrites_nothing_of_a_partner(bot, web, phones):
    await bot.say("/share shopping")
    await add(web, "Milk tomorrow at 5pm", list_name="shopping")
    milk, page = await only_id(bot), await phones.open("/list?name=shopping")
    await page.get_by_role("link", name="Milk").tap()
    await page.get_by_role("button", name="Add a reminder").tap()
    await page.get_by_label("In words").fill("friday at 8am")
    await page.get_by_role("button", name="Set").tap()
    await expect(page.locator(".with-button")).to_have_text(["tomorrow, 17:00", "Fri 15 Jan, 08:00"])
    await page.get_by_role("radio", name="High priority").tap()
    await page.get_by_role("switch", name="Escalate").tap()
    await page.get_by_role("button", name="Tags").tap()
    await page.get_by_label("New tag").fill("cold, corner shop")
    await page.get_by_role("button", name="Set").tap()
    await expect(page.get_by_role("button", name="Tags")).to_contain_text("cold, corner shop")
    await expect(page.get_by_role("button", name="Save")).to_have_count(0)
    await check_looks(page)

    await page.get_by_label("Notes").fill("Two litres")
    web.user = PARTNER
    await change(web, "/todos/reminder", id=milk, reminder=1, when="6pm")
    await page.evaluate("Telegram.WebView.receiveEvent('back_button_pressed')")
    await expect(page.locator("#feedback summary")).to_have_text("Saved")
    todo = (await stored(bot))["Milk"]
    assert (todo["notes"], todo["priority"], todo["next_reminder"][:16]) == ("Two litres", "high", "2027-01-14T18:00")

    await show(page, f"/item?id={milk}")
    await page.context.set_offline(True)
    await page.locator("[name=task]").fill("Oat milk")
    await page.keyboard.press("Enter")
    await change(web, "/item/set", id=milk, field="task", value="Whole milk", was="Milk")
    await page.context.set_offline(False)
    await expect(page.locator("#unsaved")).to_contain_text("Oat milk")
    await expect(page.locator("[name=task]")).to_have_value("Whole milk")
    await page.get_by_role("button", name="Keep mine").tap()
    await expect(page.locator("#unsaved")).to_be_empty()
    await expect(page.locator("#feedback")).to_contain_text("Oat milk")
    assert (await stored(bot))["Oat milk"]["notes"] == "Two litres"


async def test_each_field_is_set_alone_and_history_says_which(bot, web):
    await add(web, "Sheets")
    id_ = await only_id(bot)
    fields = {"priority": "low", "length": "900", "solutions": "Ask\n\nBuy", "status": "in progress", "notes": "Secret"}
    for field, value in fields.items():
        await change(web, "/item/set", id=id_, field=field, value=value)
    assert (await change(web, "/item/set", id=id_, field="notes", value="Secret", was="other"))["undo"] == ""
    todo = (await stored(bot))["Sheets"]
    assert [todo[name] for name in ("priority", "time_to_complete", "solutions")] == ["low", 15, ["Ask", "Buy"]]
    for field, value, why in [
        ("task", " ", "name"),
        ("parent", id_, "itself"),
        ("nag", "0", "not work"),
        ("space", "x", ""),
    ]:
        refused(await web.post("/item/set", json={"id": id_, "field": field, "value": value}), 422, why)
    for day in ("2027-01-15", "2027-01-18"):
        await change(web, "/todos/deadline", id=id_, day=day)
    history = (await screen(web, "/item", id=id_)).get_element_by_id("history").text_content()
    assert (
        "Changed (Priority)" in history and "Deadline: Fri 15 Jan → Mon 18 Jan" in history and "Secret" not in history
    )


@pytest.mark.parametrize(
    ("picked", "shown"),
    [
        ({"day": "2027-01-13", "clock": "09:00", "repeat": "weekly"}, "every Wednesday at 09:00"),
        ({"day": "2027-01-15", "clock": "07:30", "repeat": "fortnightly"}, "Friday at 07:30"),
        ({"day": "2027-01-13", "clock": "08:00", "repeat": "monthly"}, "13th"),
        ({"day": "2027-01-16", "clock": "00:15", "repeat": "workdays"}, "weekday at 00:15"),
        ({"day": "2027-03-28", "clock": "02:30"}, "Sun 28 Mar, 03:00"),
    ],
)
async def test_a_picked_time_is_stored_as_picked(bot, web, picked, shown):
    await add(web, "Sheets every Sunday at 9am")
    id_ = await only_id(bot)
    await change(web, "/todos/reminder", id=id_, reminder=1, **picked)
    [row] = await times(web, id_)
    assert shown in row
    await change(web, "/todos/reminder", id=id_, reminder=1, remove=True)
    await change(web, "/todos/deadline", id=id_, day="2027-01-20", repeat="yearly")
    await change(web, "/todos/deadline", id=id_, **picked)
    assert shown in (await times(web, id_))[0]


@pytest.mark.parametrize(("words", "shown"), [("an hour earlier", "08:00"), ("an hour before", "16:00")])
async def test_earlier_moves_a_reminder_and_before_counts_from_the_deadline(bot, web, words, shown):
    await add(web, "Sheets tomorrow at 9am")
    id_ = await only_id(bot)
    await change(web, "/todos/deadline", id=id_, day="2027-01-14", clock="17:00")
    await change(web, "/todos/reminder", id=id_, reminder=1, when=words)
    assert (await stored(bot))["Sheets"]["next_reminder"][:16] == f"2027-01-14T{shown}"


async def test_a_repeat_that_is_kept_gets_a_new_hour_or_moves_once(bot, web):
    await add(web, "Sheets every Sunday at 9am")
    id_ = await only_id(bot)
    await change(web, "/todos/reminder", id=id_, reminder=1, repeat="same", day="2027-01-17", clock="20:00")
    answer = await change(web, "/todos/reminder", id=id_, reminder=1, repeat="same", day="2027-01-16", clock="11:00")
    assert said(answer) == "Rings Sat 16 Jan, 11:00 · Sheets"
    assert await times(web, id_) == ["every Sunday at 20:00 · next Sat 16 Jan, 11:00"]
    refused(await web.post("/todos/reminder", json={"id": id_, "day": "2027-01-13", "clock": "09:00"}), 422, "passed")
    refused(await web.post("/todos/reminder", json={"id": id_, "when": "whenever"}), 422, "whenever")
    await change(web, "/todos/move", ids=[id_], day="2027-01-15", clock="12:00")
    assert await times(web, id_) == ["every Sunday at 20:00 · next Fri 15 Jan, 12:00"]


@pytest.mark.parametrize("how", ["swipe", "Move all"])
async def test_a_deadline_that_is_moved_to_today_after_its_hour_still_rings(bot, web, phones, how):
    await add(web, "Form by 10:45")
    await bot.advance(at(13, 13))
    page = await phones.open()
    if how == "swipe":
        await Finger(page).swipe(page.get_by_role("link", name="Form"), -120)
    else:
        await page.get_by_role("button", name=how).tap()
    await page.get_by_role("dialog").get_by_role("button", name="Today").tap()
    await expect(page.locator("#overdue")).to_have_count(0)
    await page.get_by_role("link", name="Form").tap()
    await expect(page.locator("#ring-note")).to_have_text("It rings next today, 18:00.")
    await expect(page.locator(".with-button")).to_have_text(["Due today"])
    assert "Form" in (await bot.advance(at(13, 18))).text


async def test_in_quiet_hours_it_shows_the_ring_that_will_be_heard(bot, web, phones):
    await bot.say("quiet hours 22:00 to 7:00")
    await bot.advance(at(13, 22, 30))
    await add(web, "Water every 2 hours")
    page = await phones.open("/list")
    await page.get_by_role("link", name="Water tomorrow, 07:00").tap()
    await expect(page.locator(".with-button .title")).to_have_text(["every 2 hours", "next tomorrow, 07:00"])
    await expect(page.locator("#ring-note")).to_have_text("It rings next tomorrow, 07:00.")
    assert not await bot.advance(at(14, 6, 59)) and "Water" in (await bot.advance(at(14, 7))).text


async def test_a_note_outlasts_a_move_and_a_tick_and_the_title_and_tab_stay_in_view(bot, web, phones):
    await add(web, "Parcel today at 5pm")
    page = await phones.open(height=560)
    await page.get_by_role("link", name="Parcel").tap()
    await page.get_by_label("Notes").fill("Code 47")
    await expect(page.locator("nav [aria-current]")).to_have_text("Today")
    await page.get_by_role("button", name="Move", exact=True).tap()
    await page.get_by_role("dialog").get_by_role("button", name="Tomorrow").tap()
    await expect(page.locator(".with-button")).to_have_text(["tomorrow, 17:00"])
    await page.get_by_label("Notes").fill("Code 4711")
    await page.get_by_role("checkbox", name="Tick off").tap()
    await expect(page.locator("#feedback summary")).to_have_text("Done · Parcel")
    todo = (await stored(bot))["Parcel"]
    assert (todo["notes"], todo["status"]) == ("Code 4711", "done")
    await expect(page.locator("#unsaved")).to_be_empty()

    title = page.locator("header").get_by_text("Parcel")
    await expect(title).to_be_hidden()
    await page.get_by_text("History").tap()
    await page.get_by_role("button", name="Delete").scroll_into_view_if_needed()
    await expect(title).to_be_visible()


async def test_history_names_the_reminder_that_came_or_went(bot, web):
    await add(web, "Parcel today at 5pm")
    id_ = await only_id(bot)
    await change(web, "/todos/reminder", id=id_, when="tomorrow 8am")
    await change(web, "/todos/reminder", id=id_, reminder=2, remove=True)
    history = (await screen(web, "/item", id=id_)).get_element_by_id("history").text_content()
    assert "Reminder added (for Thu 14 Jan, 08:00)" in history and "Reminder removed (for Thu 14 Jan, 08:00)" in history
