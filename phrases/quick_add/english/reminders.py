"""Reads requests for a reminder or an alarm."""

import re
from dataclasses import replace
from datetime import timedelta

from phrases.quick_add.doubts import marked_doubtful, may_be_the_subjects_time, names_a_clock, reading_for_each_time
from phrases.quick_add.english.leftovers import holds_part_of_a_time
from phrases.quick_add.english.openings import OPENING, is_about_an_existing_one, is_followed_by_a_task
from phrases.quick_add.english.signs import SIGNS
from phrases.quick_add.english.tasks import (
    as_written,
    inner_time,
    leading_time,
    names_a_day,
    names_a_time,
    opening_time,
    opens_a_task,
    tidy_task,
    times_in,
    trailing_time,
)
from phrases.quick_add.items import NO_TASK, Choices, Item, TimeReader, has_passed
from when import read_duration, read_leads

USUAL_NAG = timedelta(minutes=15)
SHORTEST_NAG = timedelta(minutes=1)
ALARM_HOURS = ("7am", "8am", "9am")
EARLIEST_WAKING_HOUR = 4

_NAGGING = re.compile(
    r"(?:[,.]? (?:and )?(?:(?:nag|pester|bug)(?: me)?|keep (?:reminding|nagging|bugging|pestering)(?: me)?)"
    r"(?: (?P<every>every [\w ]+?))?"
    r"(?: until (?:it['’]?s |it is |i['’]?m |i am )?done| until i do(?: it)?)?"
    r"|,?(?: and)?(?: (?P<then>(?:then )?every [\w ]+?))? until (?:(?:it['’]?s |it is |i['’]?m |i am )?done"
    r"|i do(?: it)?))$",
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
# "Book a table at 8 and remind me an hour before" asks for more than a reminder.
_IS_AN_ORDER = re.compile(
    r"(?:(?:re)?schedule|book|reserve|arrange|organi[sz]e|plan|set|put|add|create|make|move|change|cancel|block|find"
    r"|check|look|search|invite|send|order|tell|show)\b",
    re.I,
)
_FOR_SOMEONE_ELSE = re.compile(r"for (?!me\b)(?:(?:my|the|our) )?(?:\w+ (?:and \w+ )?){1,2}to (?!the\b|my\b)", re.I)
# "Alarm at 7 was too loud" and "put my alarm off tomorrow" name no task.
_SAYS_HOW_IT_IS = re.compile(
    r"(?:is|are|was|were|has|have|did|does|should|will|won|never|went|rang|off|gone|back|again)(?:n?['’]?t)?\b(?!-)",
    re.I,
)
_WANTS_NEWS = re.compile(
    r"(?:(?:notify|alert) me (?:of|about) (?:any|new|the latest)|.* when it(?:['’]?s| is) in|(?:tell|text) me (?!to ))",
    re.I,
)
# In "remind me that I paid the rent today", the time belongs to the statement.
_HAS_HAPPENED = re.compile(
    r"(?:that (?:[\w'’]+ ){1,3}?|(?:i|we) |(?:that )?(?:i|we)['’]ve )(?<!is )(?<!are )(?<!be )(?<!am )(?<!to )(?<!get )"
    r"(?<!a )(?<!the )(?<!my )(?<!['’][sm] )"
    r"(?:(?:have|has|already|just) )*(?:(?!need|feed|proceed)\w{2,}ed|paid|sent|took"
    r"|taken|bought|gave|given|made|did|done|had|was|were|went|left|lent|met|saw|told|spoke|wrote|ate|fed|sold|spent"
    r"|lost|found|came|rang|ran|put|got(?! to| an?\b))\b",
    re.I,
)
_HOLDS_AN_HOUR = re.compile(
    r"(?:\b(?:at|by|around) |@ ?)(?:\d\d?(?::\d\d)?(?: ?[ap]\.?m\.?)?|noon|one|two|three|four|five|six|seven|eight|nine"
    r"|ten|eleven|twelve)(?:,| (?:for|to|so|before|because|since|as|ahead|with|about|from|in|on)\b)",
    re.I,
)
_BOUND = re.compile(r",? (?=((?:until|till|for the (?:rest|remainder)|except) .+))", re.I)  # of a repeat
_VAGUE_TIME = re.compile(r"\b(?:after|before|during|until|till|later|soon|sometime|sunrise|sunset|dawn|dusk)\b", re.I)


def read_reminder(text: str, reader: TimeReader) -> Item | None:
    """Reads "remind me to …", "wake me at …", "at 9, remind me …" or "dentist at 3, remind me an hour before"."""
    text, is_loud = _EVEN_AT_NIGHT.subn("", text)
    nagging = _NAGGING.search(text)
    text = text[: nagging.start()] if nagging else text
    item = _opened(text, "", reader) or _time_first(text, reader) or _with_afterthought(text, reader)
    if item and nagging:
        every = nagging["every"] or nagging["then"]
        item = with_nagging(item, read_duration(every.removeprefix("then ")) if every else None, is_named=bool(every))
    if not item and nagging and (every := nagging["every"] or nagging["then"]):
        item = _opened(re.sub(r"^\w+ me\b", lambda _: f"nag me {every}", text, flags=re.I), "", reader)
    return item and replace(item, ignores_quiet_hours=bool(is_loud))


def read_errand(text: str, reader: TimeReader, said_before: str = "", takes_for: bool = False) -> Item | None:
    """Reads a task with its time before, after or inside it. `said_before` is a time that the message opened with."""
    for match in _LEADS_LAST.finditer(text):
        if (leads := read_leads(match[1])) and (item := _errand(text[: match.start()], reader, said_before, True)):
            return with_leads(item, leads)
    first = _LEADS_FIRST.match(text)
    leads = read_leads(re.sub(" (to|of)$", "", first[1])) if first else None
    if first and leads and (item := _errand(text[first.end() :], reader, said_before, True)):
        return with_leads(item, leads)
    return _errand(text, reader, said_before, takes_for)


def _errand(text: str, reader: TimeReader, first: str, takes_for: bool) -> Item | None:
    for bound in _BOUND.finditer(text) if first else ():
        whole = reader.times(phrase := f"{first.strip(' ,')} {bound[1]}")
        if whole and whole[0][0].schedule.repeats and any(each[0].schedule.repeats for each in reader.times(first)):
            return _errand(text[: bound.start()], reader, phrase, takes_for)
    rest, last = trailing_time(text, reader)
    if re.match(r"for |from (?!.* (?:now|today)$)", last, re.I) and not (takes_for or first):
        return None  # "book a table for Friday" does not say when to do it
    said_before = first
    if last and names_a_clock(last) and not names_a_clock(first) and _HOLDS_AN_HOUR.search(rest):
        return _with_two_times(text, first, reader)
    if first and last:
        clashes = (names_a_day(first) and names_a_day(last)) or not reader.times(f"{first} {last}")
        if clashes or (last.lower().startswith("for ") and names_a_time(last)):
            rest, last = text, ""  # "at 1 about the talk at 3": the second time is part of the task
    elif not first and (not last or names_a_time(rest)):
        rest, first = inner_time(rest, reader)
        if names_a_time(rest) or (names_a_day(first) and names_a_day(last)):
            return None
    task, times = tidy_task(rest), reader.times(f"{first} {last}")
    if not (task and times):
        return None
    if not times[0][0].has_time and _VAGUE_TIME.search(task):
        return None
    if holds_part_of_a_time(rest, first, last, times, reader) or (not first and _HAS_HAPPENED.match(rest)):
        return None
    if re.search(r"\b(?:every|each) |\b(?:twice|times) (?:an?|per)\b", task, re.I) and last:
        return None
    item = Item(task, times)
    words_before = as_written(rest if last else "" if said_before else text.partition(first)[0])
    if last and (verb := re.search(r" (?:is|are)$", rest)):  # which a task drops: "tell Bo dinner is at 7"
        words_before += verb[0]
    follows_a_time = bool(first and last) and not times[0][0].schedule.repeats
    if not may_be_the_subjects_time(last or first, words_before, SIGNS, follows_a_time=follows_a_time):
        return item
    without_the_last = f"{rest} {last}" if first and last else ""
    likelier = [Item(as_written(without_the_last), reader.times(first))] if without_the_last else []
    return marked_doubtful(
        item, "time of the subject", _all_words(text, said_before), [each for each in likelier if each.times]
    )


def _all_words(text: str, said_before: str) -> str:
    return f"{as_written(text)} ({said_before.strip(' ,')})" if said_before else as_written(text)


def _with_two_times(text: str, said_before: str, reader: TimeReader) -> Item | None:
    """Reads "leave at 2 for the dentist at 3" as doubtful. None with "and" between, which may make two requests."""
    found = [replace(each, phrase=f"{said_before} {each.phrase}") for each in times_in(text, reader)]
    readings = reading_for_each_time(text, found, as_written, reader)
    if len(readings) < 2 or re.search(r"[,;.] |\b(?:and|then)\b", text, re.I) or not tidy_task(text):
        return None
    return marked_doubtful(readings[-1], "two times", _all_words(text, said_before), readings[:-1])


def _time_first(text: str, reader: TimeReader) -> Item | None:
    if not re.search(r" (?:remind|wake|nag|set|alert)\b", text, re.I):
        return None
    phrase, rest = leading_time(text, reader)
    return _opened(re.sub(r"^(?:please|can you) ", "", rest, flags=re.I), phrase, reader) if phrase else None


def _with_afterthought(text: str, reader: TimeReader) -> Item | None:
    match = _AFTERTHOUGHT.fullmatch(text)
    if not match or OPENING.match(text) or _IS_AN_ORDER.match(text):
        return None
    statement, request = match[1], re.sub(r"^(?:about|of) (?:it|that|this) ", "", match[2], flags=re.I)
    if leads := read_leads(request):
        item = _errand(re.sub(r" (?:is|starts) (?=at |on |tom|next )", " ", statement), reader, "", True)
        return item and with_leads(item, leads)
    # Only "I need to …" is surely a task; other openings may ask the agent for something.
    if re.match(r"(?:i|we) (?:need to|have|must|should)\b", statement, re.I) and reader.times(request):
        return _errand(statement, reader, request, False)
    return None


def _opened(text: str, said_before: str, reader: TimeReader) -> Item | None:
    opening = OPENING.match(text)
    if not opening or is_about_an_existing_one(opening, text):
        return None
    label, body = (opening["label"] or "").strip(), text[opening.end() :]
    if names_a_time(label):  # "a 6am alarm"
        said_before, label = f"{said_before} {label}", ""
    reader = replace(reader, waking=bool(re.search(r"\b(?:wake|get.?(?:me )?up\b|morning alarm)", text, re.I)))
    body = re.sub(r"^ (?=\d{3,4}\b)", " at ", body) if opening["wake"] else body
    phrase, rest = opening_time(body.strip(" ,:"), reader)
    if (opening["noun"] or "").lower() == "timer" and re.fullmatch(r"(?:for )?[\d:.]+", phrase, re.I):
        return None  # "a timer for 2:15" is a length, but of hours or of minutes?
    phrase = f"{said_before} {phrase}".strip()
    if opening["often"] and not re.search(r"\b(?:every|each)\b", text, re.I):
        phrase = f"{opening['often'].lower().replace('annual', 'yearly')} {phrase}".strip()
    if opening["nag"]:
        return _nag(phrase, rest, reader)
    if opening["noun"] and (_SAYS_HOW_IT_IS.match(rest) or _SAYS_HOW_IT_IS.match(body.strip())):
        return None
    if not rest:
        item = _without_a_task(opening, label, phrase, reader)
    elif opening["wake"]:
        item = (
            read_errand(f"to Wake up {rest}", reader, phrase) if phrase and re.match("to |for ", rest, re.I) else None
        )
    elif _FOR_SOMEONE_ELSE.match(rest) or _WANTS_NEWS.match(f"{opening[0]} {rest}"):
        return None
    elif phrase or opens_a_task(rest) or _LEADS_FIRST.match(rest) or is_followed_by_a_task(opening, text):
        item = read_errand(rest, reader, phrase, takes_for=bool(opening["noun"]))
    else:
        return None
    if item and (opening["noun"] or "").lower() == "timer":
        item = replace(item, is_timer=True)
    return item if item and (item.times[0][0].schedule.repeats or not opening["repeating"]) else None


def _without_a_task(opening: re.Match[str], label: str, phrase: str, reader: TimeReader) -> Item | None:
    noun = (opening["noun"] or NO_TASK).capitalize()
    times = alarm_times(phrase, reader) if noun == "Alarm" or reader.waking else reader.times(phrase)
    is_waking = reader.waking and label.lower() != "morning"
    return Item("Wake up" if is_waking else f"{label} {noun.lower()}" if label else noun, times) if times else None


def alarm_times(phrase: str, reader: TimeReader) -> tuple[Choices, ...]:
    """Reads the times of an alarm. No convention applies, so an open hour, or none, becomes a question."""
    times = reader.times(phrase)
    if len(times) != 1 or has_passed(times[0], reader.now):
        return times
    if not times[0][0].has_time:
        phrases = (f"{phrase} at {hour}" for hour in ALARM_HOURS)
        options = (choices for each in phrases for choices in reader.times(each))
        return (tuple(choices[0] for choices in options if not has_passed(choices, reader.now)) or times[0],)
    in_the_morning = replace(reader, waking=True).times(phrase)[0]
    likely = (each for each in in_the_morning if each.schedule.start.hour >= EARLIEST_WAKING_HOUR)
    upcoming = (each for each in likely if not has_passed((each,), reader.now))
    return (tuple(dict.fromkeys([*times[0], *upcoming])),)


def _nag(phrase: str, rest: str, reader: TimeReader) -> Item | None:
    """Reads "nag me every 15 min about the bins", which starts after one interval unless it names a time."""
    every = re.search(r"\bevery (?:[\w.]+ ){0,2}?(?:\d+ ?[mh]|min(?:ute)?s?|h(?:ou)?rs?)\b", f"{phrase} {rest}", re.I)
    interval = read_duration(every[0]) if every else USUAL_NAG
    if every:
        phrase, rest = (
            re.sub(rf"{re.escape(every[0])}(?: starting| from)?", "", each).strip() for each in (phrase, rest)
        )
    if not interval or interval < SHORTEST_NAG:
        return None
    if re.fullmatch(r"(?:until i (?:do|finish)|to do|about) (?:something|things|stuff|a task)\W*", rest, re.I):
        return None  # a question about what Keepword can do
    item = read_errand(rest, reader, phrase)
    if not (item or phrase or names_a_time(rest)):
        item = read_errand(rest, reader, f"in {interval.total_seconds():.0f} seconds")
    return item and replace(item, nag=interval)


def with_nagging(item: Item, every: timedelta | None, is_named: bool) -> Item | None:
    """The item, ringing again until it is done. None if an interval was named and cannot be used."""
    if is_named and not (every and every >= SHORTEST_NAG):
        return None
    schedule = item.times[0][0].schedule
    if not is_named and (step := re.fullmatch(r"FREQ=(HOURLY|MINUTELY)(?:;INTERVAL=(\d+))?", schedule.rule or "")):
        # "Every 10 minutes until done" is one reminder that nags, not a series.
        every = timedelta(minutes=int(step[2] or 1) * (60 if step[1] == "HOURLY" else 1))
        item = replace(item, times=((replace(item.times[0][0], schedule=replace(schedule, rule=None)),),))
    return replace(item, nag=every or item.nag or USUAL_NAG)


def with_leads(item: Item, leads: list[timedelta]) -> Item | None:
    """The item with reminders before its time. None if there is no one moment to count back from."""
    is_one_moment = len(item.times) == 1 and not re.search("HOUR|MINUTE", item.times[0][0].schedule.rule or "")
    needs_an_hour = any(lead % timedelta(days=1) for lead in leads)
    return (
        replace(item, leads=tuple(leads))
        if is_one_moment and (item.times[0][0].has_time or not needs_an_hour)
        else None
    )
