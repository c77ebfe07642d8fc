from contextlib import suppress
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo, available_timezones

from hypothesis import given, settings
from hypothesis import strategies as st

import when

SEEDED = settings(derandomize=True, max_examples=300, deadline=None, database=None)
FRAGMENTS = (
    "every|every!|every other|day|week|month|at|on|in|for|of|and|,|from|until|next|this|last|31st|2nd|0|1|7|12|30|2027|"
    "999999|9am|at 2:30|23:59|friday|sundays|weekdays|feb|29 feb|noon|midnight|morning|tonight|today|tomorrow|"
    "in 2 hours|3 days|before|daily|monthly|end of|3/4|Tokyo time|5 times|starting"
)
PHRASES = st.lists(st.sampled_from(FRAGMENTS.split("|")), min_size=1, max_size=4).map(" ".join)
NOWS = st.builds(
    lambda instant, zone: instant.replace(tzinfo=UTC).astimezone(ZoneInfo(zone)),
    st.datetimes(datetime(2026, 1, 1), datetime(2032, 1, 1)),
    st.sampled_from(sorted(available_timezones())),
)


@SEEDED
@given(PHRASES | st.text(max_size=40), NOWS)
def test_any_text_is_declined_or_lies_ahead(phrase, now):
    when.read_duration(phrase), when.read_leads(phrase), when.read_quiet_hours(phrase)
    with suppress(when.Unreadable):
        start, end = when.read_span(phrase, now)
        assert start.timestamp() <= end.timestamp()
    with suppress(when.Unreadable):
        for choices in when.read_several(phrase, now):
            assert choices
            for reading in choices:
                assert reading.schedule.first.timestamp() > now.timestamp()
                assert when.say_repeat(reading.schedule)


@SEEDED
@given(NOWS, st.integers(5, 3_000_000))
def test_what_is_said_reads_back_as_the_same_wall_clock(now, minutes):
    instant = (now.astimezone(UTC) + timedelta(minutes=minutes)).astimezone(now.tzinfo)
    [reading] = when.read(when.say_time(instant, now), now)
    assert reading.schedule.start == instant.replace(tzinfo=None, second=0, microsecond=0)
