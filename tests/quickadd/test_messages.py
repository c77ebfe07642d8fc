from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import when
from phrases.quick_add.english.parser import read_timed_note
from phrases.quick_add.items import Add, has_passed
from phrases.quick_add.read import read_add

NOW = datetime(2027, 2, 10, 10, 20, tzinfo=ZoneInfo("Europe/London"))  # a Wednesday


def shown(reading):
    schedule = reading.schedule
    return when.say_repeat(schedule) if schedule.repeats else f"{schedule.first:%a %H:%M}"


def summary(request):
    return [(item.task, *(" or ".join(map(shown, choices)) for choices in item.times)) for item in request.items]


@pytest.mark.parametrize(
    ("message", "task", "time"),
    [
        ("Remind me to ring the NHS tomorrow at 2pm.", "ring the NHS", "Thu 14:00"),
        ("um, I'd like to be reminded at 5pm to uh leave", "leave", "Wed 17:00"),
        ("ping me about the oven, say at 5pm", "oven", "Wed 17:00"),
        ("put a reminder on my phone to ring Bo at 5pm", "ring Bo", "Wed 17:00"),
        ("tell me to lock up at 10pm", "lock up", "Wed 22:00"),
        ("could you please remind me in 20 min to drain the pasta?", "drain the pasta", "Wed 10:40"),
        ("on friday, remind me that I need to return the drill", "return the drill", "Fri 09:00"),
        ("remind me tomorrow to ring Ana at 5", "ring Ana", "Thu 17:00"),
        ("remind me to ring Ana at 5 about the keys", "ring Ana about the keys", "Wed 17:00"),
        ("remind me at 1pm about the talk at 3pm", "talk at 3pm", "Wed 13:00"),
        ("remind me tomorrow to book a table for friday", "book a table for friday", "Thu 09:00"),
        ("set a weekly reminder to descale the kettle on sunday", "descale the kettle", "every Sunday at 09:00"),
        ("don't let me forget my passport on saturday", "passport", "Sat 09:00"),
        ("I have to defrost the fish, remind me at 4", "defrost the fish", "Wed 16:00"),
        ("remind me to call Tom at 5", "call Tom", "Wed 17:00"),
        ("remind me to call May at 5", "call May", "Wed 17:00"),
        ("remind me to clean room 5 tomorrow", "clean room 5", "Thu 09:00"),
        ("remind me to plan movie night tomorrow", "plan movie night", "Thu 09:00"),
        ("remind me to put the heating on tomorrow", "put the heating on", "Thu 09:00"),
        ("remind me to send the monthly report on friday", "send the monthly report", "Fri 09:00"),
        ("remind me to run for 10 minutes at 5pm", "run for 10 minutes", "Wed 17:00"),
        ("remind me to купить <b>хлеб</b> at noon", "купить <b>хлеб</b>", "Wed 12:00"),
        ("wake me at 6", "Wake up", "Thu 06:00"),
        ("set an alarm to wake up on friday at 6", "wake up", "Fri 06:00"),
        ("set an alarm for 6", "Alarm", "Wed 18:00 or Thu 06:00"),
        ("set an alarm for saturday", "Alarm", "Sat 07:00 or Sat 08:00 or Sat 09:00"),
    ],
)
def test_reads_the_task_and_its_time(message, task, time):
    assert summary(read_add(message, NOW)) == [(task, time)]


@pytest.mark.parametrize(
    "message",
    [
        "remind me to buy stamps",
        "remind Ben to feed the cat at 6pm",
        "alarm at 7 was too loud",
        "alarm set for 7 am?",
        "reminders for tomorrow",
        "set my dentist reminder to 5pm",
        "notify me about new emails every hour",
        "tell me when it is 5 pm in tokyo",
        "set a reminder for Ben to feed the cat at 6pm",
        "send a reminder to Ben at 6pm",
        "remind me what I planned for tomorrow",
        "remind me of my meetings tomorrow",
        "remind me about that tomorrow",
        "remind me to book a table for friday",
        "remind me to get petrol after work today",
        "remind me to take a coat tomorrow if it rains",
        "remind me to ring Ana at 6 instead of 5",
        "remind me to ring Ana at 5 and book me a flight tomorrow",
        "remind me to ring Ana at 5\nand what is the capital of Peru?",
        "I want the dentist reminder on friday moved to monday",
        "give me my alarms for friday",
        "add this to my list",
        "add Blue Monday to my play list",
        "schedule a call with Ben on Tuesday at 3 and remind me 30 minutes before",
        "remind me about the gig on friday and put it in my calendar",
        "remind me to ring Ana at 5 and schedule a call with Ben tomorrow",
        "dentist tomorrow at 3",
        "remind me to " + "wait " * 200 + "at 5",
    ],
)
def test_leaves_the_rest_to_the_agent(message):
    assert read_add(message, NOW) is None


def test_three_errands_give_three_items():
    request = read_add("Remind me to ring Ana and Ben at 5, buy stamps tomorrow and pay rent on Friday", NOW)
    assert summary(request) == [
        ("ring Ana and Ben", "Wed 17:00"),
        ("buy stamps", "Thu 09:00"),
        ("pay rent", "Fri 09:00"),
    ]


def test_a_sentence_that_ends_in_a_time_is_a_request_of_its_own():
    spoken = "Remind me to buy milk tomorrow at 9. Remind me to call Bo on Friday at 4 p.m. Add eggs to the list."
    assert summary(read_add(spoken, NOW)) == [("buy milk", "Thu 09:00"), ("call Bo", "Fri 16:00"), ("eggs",)]


def test_one_task_can_have_several_times():
    request = read_add("remind me to swim on monday and thursday at 6pm", NOW)
    assert summary(request) == [("swim", "Mon 18:00", "Thu 18:00")]


def test_list_items_are_split_but_tasks_are_not():
    def items(message):
        return [(item.task, item.list_name) for item in read_add(message, NOW).items]

    assert items("add Brie, mac and cheese and leeks to the Shopping list") == [
        ("Brie", "Shopping"),
        ("mac and cheese", "Shopping"),
        ("leeks", "Shopping"),
    ]
    assert items("put thank Ana and Ben on my to-do list") == [("thank Ana and Ben", None)]


@pytest.mark.parametrize(
    "message",
    [
        "remind me about the dentist on friday at 3pm, a day before and an hour before",
        "remind me a day before and an hour before the dentist on friday at 3pm",
        "dentist on friday at 3pm, remind me a day and an hour before",
    ],
)
def test_reads_leads(message):
    request = read_add(message, NOW)
    assert summary(request) == [("dentist", "Fri 15:00")]
    assert request.items[0].leads == (timedelta(days=1), timedelta(hours=1))


@pytest.mark.parametrize(
    ("message", "time", "minutes"),
    [
        ("nag me every 20 min about the bins", "Wed 10:40", 20),
        ("nag me about the bins at 8pm", "Wed 20:00", 15),
        ("remind me about the bins at 8pm and nag me every 5 minutes", "Wed 20:00", 5),
        ("remind me about the bins every 10 minutes until done", "Wed 10:30", 10),
        ("remind me about the bins every monday at 8pm, nag me until done", "every Monday at 20:00", 15),
    ],
)
def test_reads_nagging(message, time, minutes):
    request = read_add(message, NOW)
    assert (summary(request), request.items[0].nag) == ([("bins", time)], timedelta(minutes=minutes))


def test_quiet_hours_can_be_overridden():
    [item] = read_add("remind me to check the kiln at 3am even during quiet hours", NOW).items
    assert (item.task, item.ignores_quiet_hours) == ("check the kiln", True)


def test_a_past_time_is_not_cut_down_to_a_future_one():
    [item] = read_add("remind me to ring Ana today at 9am", NOW).items
    assert item.task == "ring Ana" and has_passed(item.times[0], NOW)


def test_a_note_needs_no_opening_words_but_is_never_a_question():
    assert summary(read_timed_note("Water the fern daily at 20:05", NOW)) == [("Water the fern", "every day at 20:05")]
    assert [read_timed_note(text, NOW) for text in ("is it raining tomorrow", "see you at 5", "buy stamps")] == [
        None
    ] * 3


WORDS = (
    "remind me|nag me|set an alarm|add|to|about|my list|and|,|\n|at 5|today|every day|an hour before|until done|x|\\1|("
)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.lists(st.sampled_from(WORDS.split("|")) | st.text(max_size=6), max_size=8).map(" ".join), st.booleans())
def test_any_text_gives_whole_future_items_or_nothing(text, is_request):
    for reader in (read_add, read_timed_note):
        request = reader(f"remind me to {text}" if is_request else text, NOW)
        for item in request.items if isinstance(request, Add) else ():
            assert item.task.strip()
            assert all(reading.schedule.first >= NOW for choices in item.times for reading in choices)
