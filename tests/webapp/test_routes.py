"""The app's routes without a browser."""

import json
import re
from datetime import timedelta
from urllib.parse import parse_qsl

from lxml.html import fromstring

from store.kinds.conversation import Exchange
from store.kinds.jobs import Report
from store.kinds.todos import Todo
from store.kinds.tokens import KeptAnswer
from tests.api.conftest import TOKEN, refused
from tests.doubles.model import calls, says
from tests.harness import PARTNER
from tests.recall.conftest import report, store
from tests.reminders.conftest import at
from tests.webapp.adding import add, change, said, screen, stored


async def record(bot, task):
    return next(todo for todo in await (await bot.changes()).all(Todo) if todo.task == task)


async def test_typed_words_are_read_as_in_the_chat_and_a_preview_saves_nothing(bot, web):
    reply = await web.post("/todos/add?preview=1", json={"text": "Bins every Monday at 7am"})
    assert "every Monday at 07:00" in reply.json()["preview"]
    assert await stored(bot) == {}
    await add(web, "- Stamps\n- Ring Sam Friday at 6pm p1 @calls\ndone", day="2027-01-13")
    assert "no time" in (await add(web, "Rent on 31 February", day="2027-01-13"))["notice"]
    assert "already" in (await add(web, "Stamps"))["notice"]
    todos = await stored(bot)
    assert (todos["Stamps"]["deadline"][:10], todos["Rent on 31 February"]["deadline"]) == ("2027-01-13", None)
    assert [todos["Ring Sam"][name] for name in ("deadline", "priority", "tags")] == [None, "high", ["calls"]]
    assert "done" in todos
    assert any("In the app" in each.answer for each in await (await bot.changes()).all(Exchange))
    refused(await web.post("/todos/add", json={"text": "x\n" * 101}), 422, "100")
    refused(await web.post("/todos/add", json={"text": "x" * 1001}), 422, "1,000")
    await bot.say("/language de")
    await add(web, "Zahnarzt morgen um 15 Uhr")
    assert (await record(bot, "Zahnarzt")).next_reminder.isoformat() == "2027-01-14T14:00:00+00:00"


async def test_a_full_week_has_every_day(web):
    days = ("today", "tomorrow", "friday", "saturday", "sunday")
    await add(web, "\n".join(f"Errand{number} {days[number % 5]} at 5pm" for number in range(25)))
    await add(web, "Pills every day at 8pm\nStretch every day at 11am")
    page = await screen(web, "/upcoming")
    assert [len(day.find_class("row")) for day in page.xpath("section")] == [7] * 5 + [2] * 7
    await add(web, "\n".join(f"More{number} tomorrow at 6pm" for number in range(20)))
    cut = await screen(web, "/upcoming")
    assert len(cut.xpath("section")) == 12 and not cut.xpath("section/div[contains(@class, 'free')]")
    assert len((await screen(web, cut.xpath(".//a[@data-more]/@href")[0][1:])).find_class("row")) == 69


async def test_all_to_dos_names_the_checklists_that_it_leaves_out(web):
    await add(web, "Milk\nEggs", list_name="Shopping")
    text = (await screen(web, "/list")).text_content()
    assert "Milk" not in text and "without checklists" in text and "Shopping2" in text


async def test_a_repeating_event_changes_once_or_for_good(bot, web):
    async def choirs():
        rows = (await screen(web, "/upcoming")).xpath(".//button[@class='grow']")
        return [
            (" ".join(row.text_content().split()), dict(parse_qsl(row.get("data-sheet").partition("?")[2])))
            for row in rows
        ]

    form = {"title": "Choir", "day": "2027-01-14", "clock": "19:00", "seconds": 3600}
    await change(web, "/event/save", **form, repeat="weekly")
    await change(
        web, "/event/save", **form | (await choirs())[0][1] | {"clock": "18:00", "location": "Hall"}, reach="all"
    )
    await change(web, "/event/save", **form | (await choirs())[1][1] | {"day": "2027-01-22", "seconds": 1800})
    assert [text for text, _ in await choirs()] == ["Choir18:00–19:00", "Choir19:00–19:30"]
    await change(web, "/event/cancel", **(await choirs())[0][1], reach="one")
    [(_, friday)] = await choirs()
    assert "every Thursday at 18:00" in (await web.get("/event", params=friday)).text
    await change(web, "/event/cancel", **friday, reach="all")
    await change(web, "/event/save", **form, all_day=True)
    assert [text for text, _ in await choirs()] == ["ChoirAll day"]


async def test_a_new_event_late_at_night_is_not_offered_the_past_midnight(bot, web):
    async def offered(**query):
        form = fromstring((await web.get("/event", params=query)).text)
        return form.xpath("//input[@name='day' or @name='clock']/@value")

    await bot.advance(at(13, 23, 30))
    assert await offered() == await offered(day="2027-01-13") == ["2027-01-14", "00:00"]
    assert await offered(day="2027-01-20") == ["2027-01-20", "00:00"]


async def test_no_screen_or_feedback_shows_the_chats_emoji_or_commands(bot, web):
    answers = [
        await add(web, "Pills 💊 every day at 8pm p1\nwaiting for the invoice"),
        await add(web, "Milk #shopping"),
    ]
    pills, milk = await record(bot, "Pills 💊"), await record(bot, "Milk")
    answers.append(await change(web, "/item/set", id=pills.id, field="paused", value=True))
    answers.append(await change(web, "/lists/change", id=milk.list_id, do="show"))
    answers.append(await change(web, "/settings/set", field="brief", value=True))
    answers.append(await change(web, "/event/save", title="Choir", day="2027-01-14", seconds=60, location="Hall"))
    answers.append(await change(web, "/undo", id=answers[-1]["undo"]))
    answers.append(await change(web, "/approvals/rule", tool="calculator", mode="always"))
    texts = [fromstring(answer["notice"]).text_content() for answer in answers]
    for path in ("today", "upcoming", "list", "memory", "jobs", "approvals", "approvals/rules", "tokens", "settings"):
        texts.append((await screen(web, f"/{path}")).text_content())
    everything = "\n".join([*texts, (await screen(web, "/item", id=pills.id)).text_content()])
    assert set(re.findall(r"[\u2300-\u27bf\U0001f000-\U0001faff]|(?<!\w)/[a-z]+", everything)) == {"💊"}


async def test_a_day_shows_events_and_only_the_next_occurrence_can_be_ticked(bot, web):
    await bot.say("lunch", calls(("create_event", {"title": "Lunch", "when": "tomorrow 1pm"})), says("Booked."))
    await add(web, "Pills every day at 8pm")
    page = fromstring((await web.get("/upcoming")).text)
    tomorrow = page.get_element_by_id("d-2027-01-14")
    assert [each.text for each in tomorrow.find_class("title")] == ["Lunch", "Pills"]
    assert (len(page.xpath("//*[@data-tick]")), tomorrow.xpath(".//li//button/@aria-label")) == (1, ["Move"])


async def test_a_series_that_is_ticked_twice_moves_on_once_and_can_be_tapped_back(bot, web):
    await add(web, "Pills every day at 8pm")
    [ref] = (await screen(web, "/list")).xpath(".//@data-tick")
    assert [bool((await change(web, "/todos/tick", ref=ref))["undo"]) for _ in range(2)] == [True, False]
    assert (await stored(bot))["Pills"]["next_reminder"] == "2027-01-14T20:00:00+01:00"
    await change(web, "/todos/tick", ref=ref, done=False)
    assert (await stored(bot))["Pills"]["next_reminder"] == "2027-01-13T20:00:00+01:00"


async def test_ticking_one_of_two_reminders_says_that_the_other_will_ring(bot, web):
    parcel = (await add(web, "Parcel today at 5pm"))["added"]
    await change(web, "/todos/reminder", id=parcel, when="tomorrow 8am")
    [ref] = (await screen(web, "/today")).xpath(".//@data-tick")
    assert said(await change(web, "/todos/tick", ref=ref)) == "Done · It rings next tomorrow, 08:00."


async def test_high_priority_heads_what_is_overdue(bot, web):
    await add(web, "\n".join(["Meter at 10:30am p1", *(f"Errand{number} at 11am" for number in range(12))]))
    await bot.advance(hours=3)
    titles = (await screen(web, "/today")).get_element_by_id("overdue").find_class("title")
    assert (titles[0].text, len(titles)) == ("Meter", 10)


async def test_all_that_is_overdue_moves_with_one_undo(bot, web):
    await add(web, "Ring the bank at 11am\nPost the card at 11:30am")
    await bot.advance(hours=3)
    tomorrow = fromstring((await web.get("/todos/move?overdue=1")).text).xpath("//button[contains(., 'Tomorrow')]")[0]
    undo = (await change(web, "/todos/move", **json.loads(tomorrow.get("data-values"))))["undo"]
    assert {todo["next_reminder"][:16] for todo in await bot.todos()} == {"2027-01-14T11:00", "2027-01-14T11:30"}
    await web.post("/undo", json={"id": undo})
    assert "Overdue" in (await web.get("/today")).text


async def test_a_member_sees_only_their_own_and_text_stays_text(bot, web):
    odd = "<img src=x> \"'{{7*7}}"
    undo = (await add(web, odd, list_name=odd, section=odd, tag=odd))["undo"]
    todo = await record(bot, odd)
    query = {"id": todo.id, "ids": todo.id, "name": odd, "q": odd}
    screens = ("/list", "/lists", "/lists/menu", "/item", "/search", "/todos/move", "/todos/several")
    for path in (*screens, "/todos/list", "/todos/section", "/todos/tags", "/lists/section"):
        page = fromstring(
            (await web.get(path, params=query | ({"id": todo.list_id} if "list" in path else {})))
            .raise_for_status()
            .text
        )
        assert not page.xpath("//img")
        assert "<img src=x>" in page.text_content()
    refused(await web.get("/today", headers={"Authorization": f"Bearer {TOKEN}"}), 403, "token")

    web.user = PARTNER
    for path in ("/list", "/lists", "/search?q=img", "/done", "/waiting"):
        assert "src=x" not in (await web.get(path)).raise_for_status().text
    refused(await web.get("/item", params={"id": todo.id}), 422, "gone")
    refused(await web.post("/todos/several", json={"ids": [todo.id], "do": "delete"}), 422, "gone")
    refused(await web.post("/undo", json={"id": undo}), 422, "undone already")


async def test_a_search_finds_a_word_that_is_only_begun(web):
    await web.post("/todos/add", json={"text": "Buy milk\nTheatre tickets\nTalk to Sam\nTomatoes"})
    for typed, wanted in {"mi": ["Buy milk"], "the": ["Theatre tickets"], "talk to": ["Talk to Sam"], "x": []}.items():
        page = fromstring((await web.get("/search", params={"q": typed})).text)
        assert [each.text_content() for each in page.xpath("//main//*[@class='title']")] == wanted


async def test_a_search_shows_what_matched(bot, web):
    await add(web, "Tax")
    notes = "Ask first. " * 20 + "The <receipts> are in the blue folder."
    await change(web, "/item/set", id=(await record(bot, "Tax")).id, field="notes", value=notes)
    await bot.say("the gate code is 4711", calls(("Fact", {"text": "Gate code 4711"})))
    for path, typed, word in [
        ("/search", "reciept", "receipts"),
        ("/search", "ta", "Tax"),
        ("/memory", "gates", "Gate"),
    ]:
        assert (await screen(web, path, q=typed)).xpath(".//mark/text()") == [word]


async def test_tags_are_listed_with_their_counts_wherever_they_stand(bot, web):
    assert "#/tags" not in (await web.get("/lists")).text
    for task, tags in {"Paint": "home, calls", "Ring": "Calls", "Sweep": "yard, home, calls"}.items():
        await web.post("/todos/add", json={"text": task})
        await change(web, "/todos/tags", ids=[(await record(bot, task)).id], held=[], new=tags)
    await change(web, "/todos/tick", ref=(await record(bot, "Sweep")).id)
    assert "#/tags" in (await web.get("/lists")).text
    links = fromstring((await web.get("/tags")).text).xpath("//main//li/a")
    assert [each.text_content().lower() for each in links] == ["calls2", "home1"]
    assert "Ring" in (await web.get(links[0].get("href")[1:])).text


async def test_an_undo_is_told_once_and_offers_no_undo(bot, web):
    answer = (await web.post("/undo", json={"id": (await add(web, "Stamps"))["undo"]})).json()
    assert (said(answer), answer["undo"]) == ("Undone · Stamps", "")
    history = "\n".join(each.answer for each in await (await bot.changes()).all(Exchange))
    assert history.count("Stamps") == 2  # added, and taken back


async def test_a_key_repeats_only_the_same_request_and_keeps_no_secret(bot, web):
    web.headers["Idempotency-Key"] = "k"
    first, again = await add(web, "Tea in 3 hours"), await add(web, "Tea in 3 hours")
    assert again["undo"] == first["undo"] != ""
    await add(web, "Cake")
    assert sorted(await stored(bot)) == ["Cake", "Tea"]
    assert "kwt_" in (await web.post("/tokens/new", json={"name": "Laptop", "grant": "read"})).json()["sheet"]
    assert "kwt_" not in repr(await (await bot.changes()).all(KeptAnswer))


async def test_selected_series_are_ticked_as_their_own_circles_would(bot, web):
    await add(web, "Standup every day at 9am\nPills every day at 11am\nStamps")
    await bot.advance(hours=2)
    await web.post("/todos/several", json={"ids": [todo["id"] for todo in await bot.todos()], "do": "tick"})
    todos = await stored(bot)
    assert todos["Standup"]["next_reminder"] == "2027-01-15T09:00:00+01:00"  # its row showed the 14th
    assert todos["Pills"]["next_reminder"] == "2027-01-14T11:00:00+01:00"  # the one that rang was meant
    assert todos["Stamps"]["status"] == "done"


async def test_moving_several_onto_a_shared_list_asks_in_a_sheet(bot, web):
    await bot.say("/share shopping")
    await add(web, "Ring\nScarf")
    ids = [(await record(bot, task)).id for task in ("Ring", "Scarf")]
    refused(await web.post("/todos/list", json={"ids": ids, "name": ""}), 422, "Choose a list")
    sheet = fromstring((await change(web, "/todos/list", ids=ids, name="shopping"))["sheet"])
    assert "will see 2 to-dos" in sheet.text_content()
    assert not await (await bot.changes(PARTNER)).all(Todo)
    approve = json.loads(sheet.xpath("//button[.='Approve']")[0].get("data-values"))
    assert (await web.post("/approvals/answer", json=approve)).json()["undo"]
    assert len(await (await bot.changes(PARTNER)).all(Todo)) == 2
    refused(await web.post("/approvals/answer", json=approve), 422, "answered already")


async def test_clear_all_deletes_every_report_that_was_there(bot, web):
    later = report("later", "Written after the question.")
    later = later.but(origin=later.origin.but(at=bot.now + timedelta(minutes=1)))
    await store(bot, later, *(report(f"topic {number}", "Text.") for number in range(250)))
    assert "Deleted" in (await web.post("/jobs/delete", json={"before": bot.now.timestamp()})).json()["notice"]
    assert [each.topic for each in await (await bot.changes()).all(Report)] == ["later"]
