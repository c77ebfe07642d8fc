from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

import when

LONDON = ZoneInfo("Europe/London")
NOW = datetime(2027, 2, 10, 10, 20, tzinfo=LONDON)  # a Wednesday


def shown(instant):
    return f"{instant.astimezone(LONDON):%Y-%m-%d %H:%M}".removeprefix("2027-")


def firsts(phrase, now=NOW, **options):
    return [shown(reading.schedule.first) for reading in when.read(phrase, now, **options)]


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("tomorrow", "02-11 09:00"),
        ("a week tomorrow", "02-18 09:00"),
        ("today fortnight", "02-24 09:00"),
        ("Feb 12 (Friday) 3pm", "02-12 15:00"),
        ("quarter of five", "02-10 16:45"),
        ("oh eight hundred", "02-11 08:00"),
        ("later today", "02-10 12:00"),
        ("at 4", "02-10 16:00"),
        ("at 11", "02-10 11:00"),
        ("06:15", "02-11 06:15"),
        ("quarter to midnight", "02-10 23:45"),
        ("ten to one tomorrow", "02-11 12:50"),
        ("half six on Friday", "02-12 18:30"),
        ("nine oh five P.M.", "02-10 21:05"),
        ("tonight at 1", "02-11 01:00"),
        ("Friday at midnight", "02-13 00:00"),
        ("Saturday afternoon", "02-13 15:00"),
        ("the evening of the 3rd", "03-03 19:00"),
        ("wednesday at 9am", "02-17 09:00"),
        ("wednesday at 6pm", "02-10 18:00"),
        ("next monday", "02-15 09:00"),
        ("a week on Friday", "02-19 09:00"),
        ("Thursday next week at 2.45", "02-18 14:45"),
        ("the 31st", "03-31 09:00"),
        ("3/4", "04-03 09:00"),
        ("4/23", "04-23 09:00"),
        ("March the twenty-third, 2029", "2029-03-23 09:00"),
        ("5 mar 28", "2028-03-05 09:00"),
        ("end of January", "2028-01-31 09:00"),
        ("end of the month", "02-28 09:00"),
        ("the last Friday of next month", "03-26 09:00"),
        ("2 days before Christmas", "12-23 09:00"),
        ("valentine", "02-14 09:00"),
        ("new year eve", "12-31 09:00"),
        ("in 3 business days", "02-15 09:00"),
        ("in an hour and a half", "02-10 11:50"),
        ("1h30", "02-10 11:50"),
        ("sometime tomorrow at 9h30", "02-11 09:30"),
        ("at 15h", "02-10 15:00"),
        ("next year on June 5", "2028-06-05 09:00"),
        ("the last workday of next month", "03-31 09:00"),
        ("in 1h45m", "02-10 12:05"),
        ("in a couple of days at noon", "02-12 12:00"),
        ("20 minutes before 5pm", "02-10 16:40"),
        ("3pm New York time", "02-10 20:00"),
        ("tomorrow 9am JST", "02-11 00:00"),
        ("6pm UTC+2", "02-10 16:00"),
        ("2027-03-01T10:30", "03-01 10:30"),
        ("2027-03-01T07:00:00-05:00", "03-01 12:00"),
    ],
)
def test_reads_one_time(phrase, expected):
    assert firsts(phrase) == [expected]


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("Friday 7 August 2027", ["08-07 09:00", "08-06 09:00"]),
        ("next Friday", ["02-19 09:00", "02-12 09:00"]),
        ("tomorrow at 8", ["02-11 08:00", "02-11 20:00"]),
        ("9:30", ["02-10 21:30", "02-11 09:30"]),
    ],
)
def test_offers_each_likely_reading(phrase, expected):
    assert firsts(phrase) == expected


def test_the_setting_decides_between_day_first_and_month_first():
    assert firsts("3/4", day_first=False) == ["03-04 09:00"]
    assert [when.day_first_in(zone) for zone in ("Europe/Paris", "America/Chicago")] == [True, False]


def test_an_open_hour_for_getting_up_is_in_the_morning():
    assert firsts("at 6", waking=True) == ["02-11 06:00"]


def test_a_reading_tells_whether_an_hour_and_a_zone_were_named():
    [day], [abroad] = when.read("friday", NOW), when.read("3pm Tokyo time", NOW)
    assert (day.has_time, day.fixed_zone) == (False, False)
    assert (abroad.has_time, abroad.fixed_zone, abroad.schedule.zone) == (True, True, "Asia/Tokyo")


@pytest.mark.parametrize(
    ("phrase", "cause"),
    [
        ("", "not a date"),
        ("tomorrow after the meeting", "not a date"),
        ("morgen um 9", "not a date"),
        ("2 to 4pm", "not a date"),
        ("3pm Narnia time", "not a date"),
        ("30 February", "no such date"),
        ("at 25:00", "no such date or time"),
        ("9pm in the morning", "contradict"),
        ("in 500 years", "100 years"),
        ("every day for 2 weeks until June", "more than one end"),
        ("every day starting Friday 7 August 2027", "weekday does not match"),
        ("noon " * 50, "200 characters"),
    ],
)
def test_declines_and_names_the_cause(phrase, cause):
    with pytest.raises(when.Unreadable, match=cause):
        when.read(phrase, NOW)


@pytest.mark.parametrize(
    "phrase", ["yesterday", "today at 9am", "1 May 2020", "today, Wed 10 Feb, 10:05", "2027-02-10T10:20:00Z"]
)
def test_a_past_time_is_told_apart(phrase):
    with pytest.raises(when.InThePast):
        when.read(phrase, NOW)


@pytest.mark.parametrize(
    ("phrase", "words", "dates"),
    [
        ("daily", "every day at 09:00", "02-11 02-12 02-13"),
        ("every evening", "every day at 19:00", "02-10 02-11 02-12"),
        ("ev workday 7:15", "every weekday at 07:15", "02-11 02-12 02-15"),
        ("every weekend", "every Saturday at 09:00", "02-13 02-20 02-27"),
        ("mondays and thursdays at 6pm", "every Monday and Thursday at 18:00", "02-11 02-15 02-18"),
        ("every other monday at 7pm", "every other Monday at 19:00", "02-15 03-01 03-15"),
        ("every sunday at midnight", "every Monday at 00:00", "02-15 02-22 03-01"),
        ("every day except thu and fri", "every Mon, Tue, Wed, Sat and Sun at 09:00", "02-13 02-14 02-15"),
        ("daily at 8am and 6pm", "every day at 08:00 and 18:00", "02-10 02-11 02-11"),
        ("every 2nd thursday", "every month on the 2nd Thursday at 09:00", "02-11 03-11 04-08"),
        ("every month on the first monday", "every month on the 1st Monday at 09:00", "03-01 04-05 05-03"),
        ("monthly on the 31st", "every month on the last day at 09:00", "02-28 03-31 04-30"),
        ("every 12, 30", "every month on the 12th and 30th at 09:00", "02-12 02-28 03-12"),
        ("monthly starting 30 March", "every month on the 30th at 09:00", "03-30 04-30 05-30"),
        ("every first workday, last workday", "every month on the 1st and last workday at 09:00", "02-26 03-01 03-31"),
        ("every 4 workdays", "every 4 workdays at 09:00", "02-11 02-17 02-23"),
        ("every 20 feb, 9 oct", "every year on 20 February and 9 October at 09:00", "02-20 10-09 2028-02-20"),
        ("every feb 29", "every year on the last day of February at 09:00", "02-28 2028-02-29 2029-02-28"),
        (
            "every 1st mon mar, 3rd fri oct",
            "every year on the 1st Monday of March and the 3rd Friday of October at 09:00",
            "03-01 10-15 2028-03-06",
        ),
        ("quarterly", "every 3 months on the 10th at 09:00", "05-10 08-10 11-10"),
        ("every 10 days 6am starting 1 Apr", "every 10 days at 06:00", "04-01 04-11 04-21"),
        ("everyday from 3 May until 4 May", "every day at 09:00, until Tue 4 May", "05-03 05-04"),
        ("every friday for 2 weeks", "every Friday at 09:00, until Thu 25 Feb", "02-12 02-19"),
        ("weekly starting 1 June ending in 8 days", "every Tuesday at 09:00, until Wed 9 Jun", "06-01 06-08"),
        ("every day at noon 2 times", "every day at 12:00, 2 times", "02-10 02-11"),
        ("every 4 hours from 9 to 5", "every day at 09:00, 13:00 and 17:00", "02-10 02-10 02-11"),
        ("every 12 hours starting at 8pm", "every 12 hours", "02-10 02-11 02-11"),
        ("every! 3 weeks", "every 3 weeks at 09:00, counted from when it is done", "03-03 03-24 04-14"),
        ("after 5 days", "every 5 days at 09:00, counted from when it is done", "02-15 02-20 02-25"),
    ],
)
def test_reads_a_repeat_and_says_it_back(phrase, words, dates):
    schedule = when.read(phrase, NOW)[0].schedule
    assert when.say_repeat(schedule) == words
    assert [shown(instant).split()[0] for instant in schedule.upcoming(NOW, 3)] == dates.split()


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("tomorrow at 9 and friday at 5pm", ["02-11 09:00", "02-12 17:00"]),
        ("friday at 7 and 9 pm", ["02-12 19:00", "02-12 21:00"]),
        ("monday, tuesday and friday at noon", ["02-15 12:00", "02-16 12:00", "02-12 12:00"]),
        ("in an hour and a half", ["02-10 11:50"]),
        ("friday at 4pm and an hour before", ["02-12 16:00", "02-12 15:00"]),
        ("friday at 4pm and a day before", ["02-12 16:00", "02-11 16:00"]),
    ],
)
def test_several_times_share_what_is_said_once(phrase, expected):
    assert [shown(choices[0].schedule.first) for choices in when.read_several(phrase, NOW)] == expected


@pytest.mark.parametrize(
    ("phrase", "start", "end"),
    [
        ("today", "02-10 00:00", "02-11 00:00"),
        ("yesterday", "02-09 00:00", "02-10 00:00"),
        ("next week", "02-15 00:00", "02-22 00:00"),
        ("last week", "02-01 00:00", "02-08 00:00"),
        ("this weekend", "02-13 00:00", "02-15 00:00"),
        ("next Tuesday afternoon", "02-16 12:00", "02-16 18:00"),
        ("from 3 to 5 May", "05-03 00:00", "05-06 00:00"),
        ("May 3 to 5", "05-03 00:00", "05-06 00:00"),
        ("friday to monday", "02-12 00:00", "02-16 00:00"),
        ("tomorrow 2-4pm", "02-11 14:00", "02-11 16:00"),
        ("tomorrow from 2pm to 4pm", "02-11 14:00", "02-11 16:00"),
        ("2 to 4pm on friday", "02-12 14:00", "02-12 16:00"),
        ("the next 3 days", "02-10 10:20", "02-13 10:20"),
        ("June", "06-01 00:00", "07-01 00:00"),
    ],
)
def test_reads_a_span(phrase, start, end):
    assert [shown(instant) for instant in when.read_span(phrase, NOW)] == [start, end]


def test_reads_durations_and_leads():
    minutes = {"15 min": 15, "1h": 60, "an hour and a half": 90, "every 20 minutes": 20, "hourly": 60, "2 days": 2880}
    assert {phrase: when.read_duration(phrase) / timedelta(minutes=1) for phrase in minutes} == minutes
    assert [when.read_duration(phrase) for phrase in ("soon", "0 minutes", "999999 years")] == [None] * 3
    assert when.read_leads("an hour before and a day before") == [timedelta(days=1), timedelta(hours=1)]
    assert when.read_leads("an hour and a half earlier") == [timedelta(minutes=90)]
    assert [when.read_leads(phrase) for phrase in ("an hour", "2 days before Christmas")] == [None, None]


@pytest.mark.parametrize("phrase", ["22:00-07:00", "10pm to 7am", "from 10 to 7", "22-7"])
def test_reads_quiet_hours(phrase):
    assert when.read_quiet_hours(phrase) == when.QuietHours(time(22), time(7))


def test_quiet_hours_hold_only_what_falls_inside_them():
    quiet = when.QuietHours(time(22), time(7))
    released = [shown(quiet.release(NOW.replace(hour=hour, minute=0), "Europe/London")) for hour in (3, 7, 21, 22)]
    assert released == ["02-10 07:00", "02-10 07:00", "02-10 21:00", "02-11 07:00"]


def test_says_times_and_durations():
    assert when.say_time(NOW + timedelta(seconds=5), NOW) == "today, Wed 10 Feb, 10:20:05"
    assert when.say_time(NOW + timedelta(days=1), NOW, has_time=False) == "tomorrow, Thu 11 Feb"
    assert when.say_time(datetime(2031, 1, 31, 9, tzinfo=LONDON), NOW) == "Fri 31 Jan 2031, 09:00"
    assert [when.say_duration(timedelta(minutes=n)) for n in (1, 90, 20160)] == [
        "1 minute",
        "1 hour 30 minutes",
        "2 weeks",
    ]


def test_finds_zones_by_name_city_or_abbreviation():
    names = {"europe/berlin": "Europe/Berlin", "Buenos Aires": "America/Buenos_Aires", "PST": "America/Los_Angeles"}
    assert {name: when.find_zone(name) for name in names} == names
    assert when.find_zone("../etc/passwd") is None
