import json

import pytest

from tests.transfer.samples import NOW, calendar, due, local, plan, problems


def test_todoist():
    planned = plan(
        "TYPE,CONTENT,DESCRIPTION,PRIORITY,INDENT,DATE,DATE_LANG,TIMEZONE,DURATION,DURATION_UNIT,DEADLINE\n"
        "meta,view_style=list,,,,,,,,,\n"
        "section,Shed,,,,,,,,,\n"
        "task,Oil the mower @outside,Use 10W-30,1,1,every friday at 4pm,en,Europe/London,20,minute,\n"
        "note,It leaks,,,,2027-01-01T10:00:00Z,,,,,\n"
        ",,,,,,,,,,\n"
        "task,Find the funnel,,4,2,,,,,,2027-03-12\n"
        "task,Sweep,,4,1,jeden Montag,de,,,,\n",
        "Garden [6Xq1].csv",
    )
    mower, funnel, sweep = planned.records
    assert (mower.task, mower.list_name, mower.priority, mower.time_to_complete) == (
        "Oil the mower",
        "Garden",
        "high",
        20,
    )
    assert local(mower.next_reminder) == "2027-03-12 17:00" and mower.repeats
    assert (mower.notes, mower.tags, mower.section) == ("Use 10W-30\nComment: It leaks", ("outside",), "Shed")
    assert (due(funnel), funnel.priority) == ("2027-03-12", None) and funnel.parent == mower.id
    assert "jeden Montag" in sweep.notes and [each[:5] for each in problems(planned)] == ["Row 8"]


def test_ticktick():
    planned = plan(
        '"Date: 2027-03-01+0000"\n"Status: \n0 Normal"\n'
        "List Name,Title,Due Date,Reminder,Repeat,Priority,Status,Timezone,Is All Day,taskId,parentId\n"
        "Home,Rent,2020-01-31T15:00:00+0000,-PT15H,FREQ=MONTHLY;INTERVAL=1;BYMONTHDAY=1,5,0,Asia/Tokyo,true,1,\n"
        "Home,Visa,2027-04-02T15:00:00+0000,TRIGGER:P0DT9H0M0S,,0,0,Asia/Tokyo,true,2,1\n"
        "Home,Call,2027-04-02T15:00:00+0000,-PT30M,,0,0,Asia/Tokyo,false,3,\n"
        "Home,Old,,,,0,2,,,4,\nHome,Never,,,,0,-1,,,5,\n"
    )
    rent, visa, call, old, never = planned.records
    assert (due(rent), local(rent.next_reminder)) == ("2027-04-01", "2027-03-31 09:00") and rent.deadline_series
    assert (due(visa), local(visa.next_reminder), visa.parent) == ("2027-04-03", "2027-04-03 09:00", rent.id)
    assert (due(call), local(call.next_reminder)) == ("2027-04-02 17:00", "2027-04-02 16:30")
    assert (rent.priority, old.status, never.status, planned.problems) == ("high", "done", "archived", [])


def test_google_tasks_old_and_new():
    tasks = [
        {"id": "a", "title": "Pack", "status": "needsAction", "due": "2027-04-03T00:00:00.000Z", "starred": True},
        {"id": "b", "title": "Socks", "parent": "a", "status": "completed", "completed": "2027-03-01T10:00:00Z"},
        {"id": "c", "title": "Taxi", "scheduled_time": [{"current": True, "start": "2027-04-03T05:30:00Z"}]},
        {
            "id": "d",
            "title": "Gone",
            "status": "needsAction",
            "deleted": True,
            "links": [{"link": "https://a.example"}],
        },
    ]
    weekly = {"first_instance_date": "2027-01-04T00:00:00Z", "interval": {"weekly": {"day_of_week": ["MONDAY"]}}}
    series = [
        {"id": "r", "title": "Bins", "schedule": weekly},
        {"id": "s", "title": "Odd", "schedule": weekly | {"end_condition": {"count": 3}}},
    ]
    document = {"kind": "tasks#taskLists", "items": [{"title": "Trip", "items": tasks, "recurrences": series}, {}]}
    planned = plan(json.dumps(document), "Tasks.json")
    pack, socks, taxi, gone, bins, odd = planned.records
    assert (due(pack), pack.priority, pack.list_name) == ("2027-04-03", "high", "Trip")
    assert (socks.status, local(socks.done_at), socks.parent) == ("done", "2027-03-01 11:00", pack.id)
    assert local(taxi.next_reminder) == due(taxi) == "2027-04-03 07:30"
    assert gone.status == "archived" and "https://a.example" in gone.notes
    assert local(bins.next_reminder) == "2027-03-15 09:00"
    assert not odd.repeats and problems(planned)[0].startswith("Trip, repeat 2")


TASKWARRIOR = [
    {"uuid": "t", "description": "Water", "status": "recurring", "recur": "2wk", "due": "20270301T170000Z"},
    {
        "uuid": "c",
        "description": "Water",
        "status": "pending",
        "recur": "2wk",
        "parent": "t",
        "due": "20270301T170000Z",
    },
    {
        "uuid": "d",
        "description": "Fix \ud83d 👍",
        "status": "deleted",
        "due": "20270402T220000Z",
        "depends": ["c"],
        "size": 3,
    },
]


@pytest.mark.parametrize(
    "text",
    [json.dumps(TASKWARRIOR), "\n".join(map(json.dumps, TASKWARRIOR)), f"// mine\n{json.dumps(TASKWARRIOR)[:-1]},]"],
    ids=["array", "lines", "edited by hand"],
)
def test_taskwarrior(text):
    template, child, deleted = plan(text, "export.txt").records
    assert local(template.next_reminder) == "2027-03-15 18:00" and not child.alarms
    assert (deleted.task, deleted.status, due(deleted)) == ("Fix \ufffd 👍", "archived", "2027-04-03")
    assert deleted.notes == "Depends on: Water\nSize: 3"


def test_todo_txt():
    text = "(A) 2027-01-02 Ring Bo +Band @phone due:2027-04-03\nx 2027-02-01 Tune\n"
    text += "xylophone at 10:30 rec:+1w due:2027-03-05"
    ring, tune, practice = plan(text, "anything.txt").records
    assert (ring.task, ring.priority, ring.list_name, due(ring)) == ("Ring Bo", "high", "Band", "2027-04-03")
    assert (local(ring.origin.at), ring.tags) == ("2027-01-02 00:00", ("phone",))
    assert (tune.status, local(tune.done_at)) == ("done", "2027-02-01 00:00")
    assert (practice.task, local(practice.next_reminder)) == ("xylophone at 10:30", "2027-03-12 09:00")


def test_icalendar_tasks():
    planned = plan(
        calendar(
            "BEGIN:VTODO|UID:1|SUMMARY:Post\\, then pay|DUE;TZID=Pacific Standard Time:20270403T090000|PRIORITY:1",
            "BEGIN:VALARM|TRIGGER;RELATED=END:-PT15M|END:VALARM|END:VTODO",
            "BEGIN:VTODO|UID:2|SUMMARY:Old|DUE:20190101T100000|BEGIN:VALARM|TRIGGER:PT0S|END:VALARM|END:VTODO",
            "BEGIN:VTODO|UID:3|SUMMARY:Pills|DTSTART:20200101T200000|RRULE:FREQ=DAILY|EXDATE;VALUE=DATE:20270310|END:VTODO",
            "BEGIN:VTODO|UID:3|SUMMARY:Pills|RECURRENCE-ID:20270311T200000|STATUS:COMPLETED|END:VTODO",
            "BEGIN:VTODO|UID:4|SUMMARY:Broken|DUE:20271399|RRULE:FREQ=SOMETIMES|STATUS:CANCELLED|END:VTODO",
            "BEGIN:VJOURNAL|END:VJOURNAL",
        ).replace("then", "th\r\n en"),
        "a.ics",
    )
    post, old, pills, broken = planned.records
    assert (post.task, due(post), local(post.next_reminder)) == (
        "Post, then pay",
        "2027-04-03 18:00",
        "2027-04-03 17:45",
    )
    assert (due(old), old.next_reminder) == ("2019-01-01 10:00", None)
    assert local(pills.next_reminder) == "2027-03-12 20:00"
    assert broken.status == "archived" and "20271399" in broken.notes and "SOMETIMES" in broken.notes
    assert len(planned.problems) == 2


def test_icalendar_events_keep_their_exceptions_and_alarms():
    event, reminder, holiday = plan(
        calendar(
            "BEGIN:VEVENT|UID:1|SUMMARY:Choir|DTSTART;TZID=/mozilla.org/20070129_1/Europe/Paris:20270301T190000",
            "DURATION:PT2H|RRULE:FREQ=WEEKLY;BYDAY=MO;COUNT=5|EXDATE:20270315T180000Z|LOCATION:Hall",
            "BEGIN:VALARM|TRIGGER:-P1D|END:VALARM|END:VEVENT",
            "BEGIN:VEVENT|UID:1|RECURRENCE-ID:20270322T180000Z|SUMMARY:Concert|DTSTART:20270323T190000Z|END:VEVENT",
            "BEGIN:VEVENT|UID:2|SUMMARY:Away|DTSTART;VALUE=DATE:20200801|DTEND;VALUE=DATE:20200804",
            "BEGIN:VALARM|TRIGGER:-P1D|END:VALARM|END:VEVENT",
        ),
        "a.ics",
    ).records
    assert list(map(local, event.schedule.upcoming(NOW, 9))) == ["2027-03-22 19:00", "2027-03-29 19:00"]
    (moved,) = event.deviations
    assert (local(moved.original), local(moved.start), moved.title) == (
        "2027-03-22 19:00",
        "2027-03-23 20:00",
        "Concert",
    )
    rings = sorted(local(at) for alarm in reminder.alarms for at in alarm.schedule.upcoming(NOW, 9))
    assert rings == ["2027-03-22 20:00", "2027-03-28 19:00"]
    assert (holiday.all_day, holiday.duration.days) == (True, 3)


def test_a_zone_known_only_by_its_definition():
    planned = plan(
        calendar(
            "BEGIN:VTIMEZONE|TZID:Office|BEGIN:STANDARD|DTSTART:19700101T000000|TZOFFSETFROM:+0545|TZOFFSETTO:+0545",
            "END:STANDARD|END:VTIMEZONE|BEGIN:VTODO|SUMMARY:Call|DUE;TZID=Office:20270403T120000|END:VTODO",
        ),
        "a.ics",
    )
    assert (due(planned.records[0]), planned.problems) == ("2027-04-03 08:15", [])


def test_a_task_with_an_early_reminder_in_another_zone_can_become_overdue():
    card = {"id": "1", "name": "Tax", "due": "2031-06-01T10:00:00.000Z", "dueReminder": 60}
    [tax] = plan(json.dumps({"name": "Home", "lists": [], "cards": [card]}), "board.json").records
    assert local(tax.next_reminder) == "2031-06-01 11:00"
    assert tax.overdue_since == tax.deadline and not tax.is_of_an_event
