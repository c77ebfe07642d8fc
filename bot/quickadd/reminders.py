"""Reads requests for a reminder or an alarm."""

import re
from dataclasses import replace
from datetime import timedelta

from bot.quickadd.requests import Choices, Item
from bot.quickadd.tasks import (
    NAMES_A_DAY,
    NAMES_A_TIME,
    Clock,
    inner_time,
    leading_time,
    opens_a_task,
    tidy_task,
    trailing_time,
)
from when import read_duration, read_leads

USUAL_NAG = timedelta(minutes=15)
SHORTEST_NAG = timedelta(minutes=1)
ALARM_HOURS = ("7am", "8am", "9am")

_MAKE = (
    r"(?:set ?-?up|set|create|make|add|schedule|put(?: in| on)?|give|get|start|arrange|program|place|have|need|want"
    r"|(?:would |['’]d )?like)(?: me)?"
)
_HOW_OFTEN = r"daily|weekly|monthly|yearly|annual|hourly|nightly"
_OPENING = re.compile(
    r"(?P<wake>(?:wake me(?: up)?|get me up))\b"
    r"|(?P<nag>(?:nag|pester|bug) me|keep reminding me)\b"
    r"|(?:remind(?:er)?|alert|notify|ping|nudge) me\b|remind(?= (?:to|about|that) )"
    r"|(?:(?:do not|don['’]?t) (?:let me )?forget|(?:help me )?remember(?= to ))"
    rf"|(?:(?P<verb>{_MAKE}|send(?: me)?) )?(?:(?:an?|the|my|another|one) )?(?:new )?"
    rf"(?:(?P<repeating>(?:re|reoc)curring|repeating) )?(?:(?P<often>{_HOW_OFTEN}) )?"
    r"(?P<label>(?:(?!(?:an?|the|my|all|no|any|that|this|of|to|for|off|on|up|\d+)\b)[\w:.'’-]+ ){0,2}?|\d[\d:.]* ?[ap]\.?m\.? )"
    r"(?P<noun>reminder|alarm|alert|timer)s?\b(?: clock)?(?:,? please)?(?: for me(?! to))?(?: (?:set(?: up)?|on(?= for)))?"
    r"(?: (?:to|that will|that|going) (?:go(?:es)? off|off|ring|sound|repeats?|wake me(?: up)?))?",
    re.I,
)
_NAGGING = re.compile(
    r"(?:[,.]? (?:and )?(?:(?:nag|pester|bug)(?: me)?|keep (?:reminding|nagging)(?: me)?)(?: (?P<every>every [\w ]+?))?"
    r"(?: until (?:it['’]?s |it is |i['’]?m |i am )?done| until i do(?: it)?)?"
    r"|,?(?: and)?(?: (?P<then>(?:then )?every [\w ]+?))? until (?:(?:it['’]?s |it is |i['’]?m |i am )?done|i do(?: it)?))$",
    re.I,
)
_EVEN_AT_NIGHT = re.compile(r",? (?:even (?:in|during)|ignor(?:e|ing)|despite) (?:my |the )?quiet hours$", re.I)
_LEAD = r"(?:(?:half )?an?|\d+|one|two|three|five|ten|fifteen|twenty|thirty|the)\b ?(?:[\w,]+ ){0,9}?"
_LEADS_LAST = re.compile(
    rf"[,.]? (?:and )?(?:(?:please )?(?:remind|alert|warn) me |with (?:a )?reminders? )?"
    rf"(?=({_LEAD}(?:before(?:hand)?|earlier|early|ahead|prior|in advance)(?: and at the time)?)$)",
    re.I,
)
_LEADS_FIRST = re.compile(rf"({_LEAD}(?:before|prior to|ahead of)) (?!and\b|,)", re.I)
_AFTERTHOUGHT = re.compile(r"(.+?)[,.;]? (?:so |and )?(?:(?:can|could) you )?(?:please )?remind me (.+)", re.I)
_VAGUE_TIME = re.compile(r"\b(?:after|before|during|until|till|later|soon|sometime|sunrise|sunset|dawn|dusk)\b", re.I)


def read_reminder(text: str, clock: Clock) -> Item | None:
    """ "Remind me to …", "wake me at …", "tomorrow at 9, remind me …" or "dentist at 3, remind me an hour before"."""
    text, is_loud = _EVEN_AT_NIGHT.subn("", text)
    nagging = _NAGGING.search(text)
    text = text[: nagging.start()] if nagging else text
    item = _opened(text, "", clock) or _time_first(text, clock) or _with_afterthought(text, clock)
    if item and nagging:
        every = nagging["every"] or nagging["then"]
        item = _nagging(item, read_duration(every.removeprefix("then ")) if every else None, is_named=bool(every))
    if not item and nagging and (every := nagging["every"] or nagging["then"]):
        item = _opened(re.sub(r"^\w+ me\b", lambda _: f"nag me {every}", text, flags=re.I), "", clock)
    return item and replace(item, ignores_quiet_hours=bool(is_loud))


def read_errand(text: str, clock: Clock, said_before: str = "", takes_for: bool = False) -> Item | None:
    """A task with its time before, after or inside it. `said_before` is a time that the message opened with."""
    for match in _LEADS_LAST.finditer(text):
        if (leads := read_leads(match[1])) and (item := _errand(text[: match.start()], clock, said_before, True)):
            return _with_leads(item, leads)
    if (match := _LEADS_FIRST.match(text)) and (leads := read_leads(re.sub(" (to|of)$", "", match[1]))):
        if item := _errand(text[match.end() :], clock, said_before, True):
            return _with_leads(item, leads)
    return _errand(text, clock, said_before, takes_for)


def _errand(text: str, clock: Clock, first: str, takes_for: bool) -> Item | None:
    rest, last = trailing_time(text, clock)
    if re.match(r"for |from (?!.* (?:now|today)$)", last, re.I) and not (takes_for or first):
        return None  # "book a table for Friday" does not say when to do it
    if first and last:
        clashes = (NAMES_A_DAY.search(first) and NAMES_A_DAY.search(last)) or not clock.is_time(f"{first} {last}")
        if clashes or (last.lower().startswith("for ") and NAMES_A_TIME.search(last)):
            rest, last = text, ""  # "at 1 about the talk at 3": the second time is part of the task
    elif not first and (not last or NAMES_A_TIME.search(rest)):
        rest, first = inner_time(rest, clock)
        if NAMES_A_TIME.search(rest) or (NAMES_A_DAY.search(first) and NAMES_A_DAY.search(last)):
            return None
    task, times = tidy_task(rest), clock.times(f"{first} {last}")
    if not (task and times):
        return None
    if not times[0][0].has_time and (_VAGUE_TIME.search(task) or re.search(r"\d ?[ap]\.?m\b|\d:\d\d", task, re.I)):
        return None
    if re.search(r"\b(?:every|each) |\b(?:twice|times) (?:an?|per)\b", task, re.I) and last:
        return None
    return Item(task, times)


def _time_first(text: str, clock: Clock) -> Item | None:
    if not re.search(r" (?:remind|wake|nag|set|alert)\b", text, re.I):
        return None
    phrase, rest = leading_time(text, clock)
    return _opened(re.sub(r"^(?:please|can you) ", "", rest, flags=re.I), phrase, clock) if phrase else None


def _with_afterthought(text: str, clock: Clock) -> Item | None:
    match = _AFTERTHOUGHT.fullmatch(text)
    if not match or _OPENING.match(text):
        return None
    statement, request = match[1], re.sub(r"^(?:about|of) (?:it|that|this) ", "", match[2], flags=re.I)
    if leads := read_leads(request):
        item = _errand(re.sub(r" (?:is|starts) (?=at |on |tom|next )", " ", statement), clock, "", True)
        return item and _with_leads(item, leads)
    # Only "I need to …" is surely a task; other openings may ask the agent for something.
    if re.match(r"(?:i|we) (?:need to|have|must|should)\b", statement, re.I) and clock.is_time(request):
        return _errand(statement, clock, request, False)
    return None


def _opened(text: str, said_before: str, clock: Clock) -> Item | None:
    opening = _OPENING.match(text)
    if not opening:
        return None
    label, noun = (opening["label"] or "").strip(), (opening["noun"] or "").lower()
    is_waking = bool(opening["wake"] or re.search(r"wake|get.?up|morning", opening[0], re.I))
    if (
        label
        and not (opening["verb"] or is_waking)
        or re.search(r"snooze|next|last|current|same|old|other", label, re.I)
    ):
        return None
    if label and not is_waking and NAMES_A_TIME.search(label):
        said_before, label = f"{said_before} {label}", ""
    clock = replace(clock, waking=is_waking)
    phrase, rest = leading_time(text[opening.end() :].strip(" ,:"), clock)
    if rest and not opens_a_task(rest) and not phrase.endswith((",", ":", "-")) and not NAMES_A_TIME.search(phrase):
        phrase, rest = "", text[opening.end() :].strip(" ,:")
    phrase = " ".join(filter(None, [said_before, phrase.rstrip(":")])).strip()
    often = (opening["often"] or "").lower().replace("annual", "yearly")
    if often and not re.search(r"\b(?:every|each)\b", text, re.I):
        phrase = f"{often} {phrase}".strip()
    if opening["nag"]:
        return _nag(phrase, rest, clock)
    if rest and (
        opening["wake"]
        or not (opens_a_task(rest) or phrase or re.match(r"[:,]| (?:i|we|not) ", text[opening.end() :], re.I))
    ):
        item = read_errand(rest, clock, phrase) if opening["wake"] and phrase and opens_a_task(rest) else None
        return item and replace(item, task=f"Wake up {rest.split()[0]} {item.task}")
    if rest:
        item = read_errand(rest, clock, phrase, takes_for=bool(noun))
    elif noun or opening["wake"] or re.search(r"\bme$", opening[0], re.I):
        task = "Wake up" if is_waking else label or noun.capitalize() or "Reminder"
        is_alarm = noun == "alarm" or is_waking
        item = Item(task, _alarm_times(phrase, clock) if is_alarm else clock.times(phrase))
    else:
        return None
    if not (item and item.times) or (opening["repeating"] and not item.times[0][0].schedule.repeats):
        return None
    return item


def _alarm_times(phrase: str, clock: Clock) -> tuple[Choices, ...]:
    """An alarm is not set by habit: an open hour, or none, becomes a question."""
    times = clock.times(phrase)
    if len(times) != 1:
        return times
    if not times[0][0].has_time:
        phrases = (f"{phrase} at {hour}" for hour in ALARM_HOURS)
        return (tuple(choice[0][0] for each in phrases if (choice := clock.future_times(each))) or times[0],)
    in_the_morning = replace(clock, waking=True).times(phrase)[0]
    return (tuple(dict.fromkeys(times[0] + tuple(each for each in in_the_morning if each.schedule.start.hour >= 4))),)


def _nag(phrase: str, rest: str, clock: Clock) -> Item | None:
    """ "Nag me every 15 min about the bins" starts after one interval, unless it names a time."""
    every = re.search(r"\bevery (?:[\w.]+ ){0,2}?(?:\d+ ?[mh]|min(?:ute)?s?|h(?:ou)?rs?)\b", f"{phrase} {rest}", re.I)
    interval = read_duration(every[0]) if every else USUAL_NAG
    if every:
        phrase, rest = (
            re.sub(rf"{re.escape(every[0])}(?: starting| from)?", "", each).strip() for each in (phrase, rest)
        )
    if not interval or interval < SHORTEST_NAG:
        return None
    item = read_errand(rest, clock, phrase)
    if not (item or phrase or NAMES_A_TIME.search(rest)):
        item = read_errand(rest, clock, f"in {interval.total_seconds():.0f} seconds")
    return item and replace(item, nag=interval)


def _nagging(item: Item, every: timedelta | None, is_named: bool) -> Item | None:
    if is_named and not (every and every >= SHORTEST_NAG):
        return None
    schedule = item.times[0][0].schedule
    if not is_named and (step := re.fullmatch(r"FREQ=(HOURLY|MINUTELY)(?:;INTERVAL=(\d+))?", schedule.rule or "")):
        # "Every 10 minutes until done" is one reminder that nags, not a series.
        every = timedelta(minutes=int(step[2] or 1) * (60 if step[1] == "HOURLY" else 1))
        item = replace(item, times=((replace(item.times[0][0], schedule=replace(schedule, rule=None)),),))
    return replace(item, nag=every or item.nag or USUAL_NAG)


def _with_leads(item: Item, leads: list[timedelta]) -> Item | None:
    is_one_moment = len(item.times) == 1 and not item.times[0][0].schedule.repeats
    needs_an_hour = any(lead % timedelta(days=1) for lead in leads)
    return (
        replace(item, leads=tuple(leads))
        if is_one_moment and (item.times[0][0].has_time or not needs_an_hour)
        else None
    )
