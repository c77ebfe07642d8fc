"""The times that a sentence states, in any of the seven languages, and whether a record's times bear them out."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta

from phrases.guessing import guess_language
from phrases.quick_add.doubts import FoundTime
from phrases.quick_add.english import tasks as english
from phrases.quick_add.items import TimeReader
from phrases.quick_add.translated import tasks as translated
from phrases.quick_add.translated.vocabulary import language_codes, language_of
from when import Schedule
from when.grammar.clocks import times_of_day
from when.grammar.parts import Parts
from when.reading import covers, prepare
from when.rules import parse_rule

MOST_WORDS = 80
SLACK = timedelta(minutes=2)  # of "in 20 minutes"
DAY = timedelta(days=1)

_CLOCK = re.compile(r"\d[:h]\d\d\b|\d ?[ap]\.?m\b", re.I)
_ONLY_A_NUMBER = re.compile(r"(?:for|on|in|from|by|after|around) \d+", re.I)


@dataclass(frozen=True)
class StatedTimes:
    """The times that a sentence states, and the rest of its words."""

    parts: tuple[Parts, ...]
    rest: str  # the other words

    def __bool__(self) -> bool:
        return bool(self.parts or _CLOCK.search(self.rest))

    def fit(self, moments: list[datetime], schedules: list[Schedule], now: datetime) -> bool:
        """Whether every stated time is one of a record's moments or repeats. A clock time that was not read fails."""
        rules = [parse_rule(each.rule) for each in schedules if each.rule]
        weekdays = {moment.weekday() for moment in moments} | {day for rule in rules for _, day in rule.weekdays}
        return not _CLOCK.search(self.rest) and all(_fits(parts, moments, weekdays, now) for parts in self.parts)

    @property
    def repeats(self) -> bool:
        return any(parts.rule or parts.implies_repeat for parts in self.parts)


def stated_times(text: str, now: datetime, day_first: bool | None = None) -> StatedTimes:
    """Finds the times in a sentence, in whichever language reads the most of it."""
    words = re.sub(r"[*_`]|[.!?]+\W*$", "", text).split()
    reader, head, code = TimeReader(now, day_first), " ".join(words[:MOST_WORDS]), guess_language(text)
    english_times = [each for each in english.times_in(head, reader) if not _ONLY_A_NUMBER.fullmatch(each.phrase)]
    languages = filter(None, map(language_of, [code] if code else language_codes()))
    found = max(
        [english_times, *(translated.times_in(head, language, reader) for language in languages)], key=_words_in
    )
    taken = {place for each in found for place in range(each.start, each.end)}
    prepared = (prepare(each.phrase, now, day_first) for each in found)
    parts = tuple(each for phrase, speaker, _ in prepared for each in covers(phrase, speaker)[:1])
    return StatedTimes(parts, " ".join(word for place, word in enumerate(words) if place not in taken))


def _words_in(found: list[FoundTime]) -> int:
    return sum(each.end - each.start for each in found)


def _fits(parts: Parts, moments: list[datetime], weekdays: set[int], now: datetime) -> bool:
    named = {day for rule in (parts.rule, parts.on_days) if rule for _, day in rule.weekdays}
    if not named | {parts.weekday} <= weekdays | {None}:
        return False
    clocks = {each % DAY for each in times_of_day(parts.clock, parts.day_part)} if parts.clock else None
    ahead = now + parts.offset if parts.offset else None
    checks = (
        lambda at: clocks is None or timedelta(hours=at.hour, minutes=at.minute) in clocks,
        lambda at: not parts.dates or at.date() in parts.dates,
        lambda at: parts.month_day is None or parts.month_day < 0 or at.day == parts.month_day,
        lambda at: not parts.period or parts.period.first <= at.date() <= parts.period.last,
        lambda at: ahead is None or abs(at - ahead) <= max(SLACK, (ahead - now) / 10),
    )
    return all(any(map(check, moments)) for check in checks)
