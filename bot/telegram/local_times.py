"""Times in a group's messages as date-time entities, which each reader's app shows in that reader's own zone."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.cards import telegram as cards
from bot.cards.rich_text import Span, Styled
from bot.turns.app import App
from store import people
from store.queues.messages import ShownTime
from store.view import View
from wording.times import zone_name

WEEKDAY_DATE_AND_CLOCK, CLOCK = "wdt", "t"
_CLOCK = re.compile(r"\b\d{1,2}:\d\d\b")
_HOLD_NO_ENTITIES = ("code", "pre", "text_link")


async def differ_for_members(app: App, times: tuple[ShownTime, ...]) -> bool:
    """Whether any member's own clock shows these times differently.

    Telegram does not say who is in a group, so all members count.
    """
    members = await people.members(View(app.store, people.NOBODY), app.settings)
    zones = {await people.zone_of(app.store, member) or app.settings.timezone for member in members}
    return any(
        each.at.astimezone(ZoneInfo(zone)).utcoffset() != each.at.astimezone(ZoneInfo(each.zone)).utcoffset()
        for zone in filter(None, zones)
        for each in times
    )


def with_local_times(styled: Styled, times: tuple[ShownTime, ...]) -> Styled:
    """The text with its times marked as date-time entities.

    A clock time that stays as it was written, such as a repeat's, gets a line that names its zone.
    """
    by_text, marks = {each.text: each for each in times if each.text}, list[Span]()
    longest_first = "|".join(map(re.escape, sorted(by_text, key=len, reverse=True)))
    closed = [span for span in styled.spans if span.kind in _HOLD_NO_ENTITIES]

    def mark(found: re.Match[str]) -> str:
        time, (start, end) = by_text[found[0]], found.span()
        if any(span.start < end and span.end > start for span in closed):
            return found[0]
        dash = start + found[0].rindex("–") if time.until else end
        marks.append(_entity(start, dash, time.at, WEEKDAY_DATE_AND_CLOCK))
        if time.until:
            marks.append(_entity(dash + 1, end, time.until, CLOCK))
        return ""

    unmarked = re.sub(rf"(?:{longest_first})(?!:?\d)", mark, styled.text) if by_text else styled.text
    text, spans = styled.text, sorted([*styled.spans, *marks], key=lambda span: span.start)
    if (marks or not all(each.text for each in times)) and _CLOCK.search(unmarked):
        text += "\n" + (cards.OTHER_TIMES_ZONE if marks else cards.ALL_TIMES_ZONE)(zone=zone_name(times[0].zone))
        spans.append(Span("italic", len(styled.text) + 1, len(text)))
    return Styled(text, tuple(spans))


def _entity(start: int, end: int, moment: datetime, form: str) -> Span:
    return Span("date_time", start, end, {"unix_time": int(moment.timestamp()), "date_time_format": form})
