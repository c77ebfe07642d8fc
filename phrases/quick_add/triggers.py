"""Reads an English reminder that waits for something: "remind me to buy stamps when I get to the post office"."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import timedelta

from actions.triggers.wishes import AtPlace, OnCall, OnMailReply, OnReply, OnWeather, Wish
from phrases.days import read_day
from phrases.quick_add.bare_tasks import read_task
from phrases.quick_add.english import parser as english
from phrases.quick_add.items import ITS_REPLY, NO_TASK, Add, Choices, Item, TimeReader
from phrases.situation import Situation
from store.kinds.triggers import MAX_NAME, WeatherKind
from wording.catalogue import _

LONGEST = 400

_ASK = r"(?:remind me|tell me|let me know|(?:notify|warn|alert|ping) me)"
_OPENS = r"(?P<word>when(?:ever)?|once|as soon as|next time|if)"
_CONDITION = rf"{_OPENS} (?P<condition>.+?)"
_SHAPES = [
    re.compile(shape, re.I)
    for shape in (
        rf"{_CONDITION},? (?:then )?(?:please )?{_ASK}(?: (?P<rest>.+))?",
        rf"{_ASK}(?: (?P<rest>.+?))??,? {_CONDITION}",
        rf"{_ASK},? {_OPENS} (?P<condition>.+),? (?P<rest>(?:to|that|about) .+)",
        rf"{_ASK},? {_OPENS} (?P<condition>.+?(?<! get)(?<! going)(?<! back)(?<! go)),? (?P<rest>(?:to|that|about) .+)",
    )
]
_FALLBACK = re.compile(
    r"(?P<request>.+[^,])(?:,? or (?:else )?|,? otherwise |(?:,|,? and|,? but) at the latest )"
    r"(?P<time>.+?)(?: at the latest)?",
    re.I,
)
# In "check if it rains" and "tell Bob when I get home", the clause may be what is to be checked or told.
_OWNS_THE_CLAUSE = re.compile(
    r"\b(?:check|see|find out|know|note|look up|confirm|decide|wonder|(?:ask|tell)(?: (?!me\b)\w+)?)"
    r" $(?<!let me know )",
    re.I,
)
# "Tell me if it will rain" is a question, and wants its answer now.
_ASKS_NOW = re.compile(
    r"tell me (?:if (?!.*(?:n['’]?t|not|no (?:reply|answer|response))\b)|when it(?:['’]s| is) going|when it will)", re.I
)
_DAY_WORDS = r"today|tonight|tomorrow(?: night)?|(?:on |this )?(?:mon|tues|wednes|thurs|fri|satur|sun)day(?: night)?"
_NAMES_A_DAY = re.compile(rf"\b(?:{_DAY_WORDS}|this \w+|every|in \d)", re.I)
_NO_NAME = re.compile(
    r"\b(?:it|that|this|there|them|him|her|he|she|they|you|i|me|we|one|and|or|if|when|to|for|with|from|about|at|by|on|in"
    r"|up|a|an|today|tonight|tomorrow|\w+day|bed|sleep|early|late|safely|again)\b|^\d|[,.;:?!#]",
    re.I,
)

_ARRIVES = re.compile(
    r"(?:i|we)(?:(?: get| arrive| come|['’]m| am|['’]re| are)(?: back)? (?:(?:to|at) (?P<place>.+)|(?P<home>home))"
    r"|(?: reach|(?:['’]m| am|['’]re| are) near) (?P<reached>.+))",
    re.I,
)
_LEAVES = re.compile(r"(?:i|we)(?: leave|['’]m leaving| am leaving)(?: here| (?P<place>.+))?", re.I)
_IS_DONE = re.compile(
    r"(?:the|my|our) (?P<name>.+?)(?:(?: is| are| has| have|['’]s) (?:done|finished)| finishes)", re.I
)
_IS_CALLED = re.compile(r"(?:the |my )?(?:(?P<name>.+) webhook|webhook (?P<named>.+)) (?:is called|fires)", re.I)

_ANSWERS = (
    r"(?:answer(?:s|ed)?|repl(?:y|ies|ied)|respond(?:s|ed)?|(?:writes?|written|texts?|texted)(?: me)? back"
    r"|(?:gets?|got|gotten) back to me)(?: to)?(?: me| my message)?"
)
_NOT = r"(?:still )?(?:has|have|does|do|did)(?:n['’]?t| not)"
_BY = r"(?: (?P<time>(?:by|within|in|before|until|today|tonight|tomorrow|this)\b.*))?"
_SILENCE = re.compile(rf"(?:i {_NOT} heard?(?: back)? from (?P<whom>.+?)|(?P<who>.+?) {_NOT} {_ANSWERS}){_BY}", re.I)
_ANSWERED = re.compile(rf"(?P<who>.+?)(?: has)? {_ANSWERS}", re.I)

_A_MAIL = r"(?:my|our|the|this|that)(?: last| latest)? (?:e-?)?mail"
_MAIL = rf"(?P<mail>{_A_MAIL}(?: (?:to|about) (?P<words>.+?))?)"
_REPLY = r"(?:reply|answer|response)"
_NO_REPLY = (
    rf"(?:(?:there(?:['’]s| is| has been|['’]s been)|i(?: get| have|['’]ve had| have had)) )?(?:still )?no {_REPLY}"
    rf"|i {_NOT} (?:(?:get|got|had|have|received?) (?:an?|any) {_REPLY}|heard? back)"
    rf"|(?:nobody|no one)(?: has)? {_ANSWERS}"
)
_MAIL_SILENCE = re.compile(rf"(?:{_NO_REPLY}|(?P<who>.+?) {_NOT} {_ANSWERS})(?:(?: to| on)? {_MAIL})?{_BY}", re.I)
_MAIL_ANSWERED = re.compile(
    rf"(?:(?:i get|there['’]s|there is) an? {_REPLY} to|(?P<who>.+?)(?: has)? {_ANSWERS})(?: {_MAIL})?", re.I
)
_CHASE = (
    rf"(?:remind me to )?(?:chase|follow up)(?: up)?(?: on)? (?:{_MAIL}|this|that|it)(?: up)?"
    r"(?: (?P<time>(?:on|at|in|next|today|tonight|tomorrow|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b.*?))?"
)
_CHASES = [
    re.compile(shape, re.I)
    for shape in (rf"{_CHASE},? if (?P<condition>.+)", rf"if (?P<condition>.+?),? (?:then )?(?:please )?{_CHASE}")
]
_DENIES = re.compile(r"n['’]t\b|\b(?:not|never|nobody|no one)\b", re.I)
_PRONOUNS = ("he", "she", "they", "him", "her", "them")
_ADDRESS = re.compile(r"[^\s@]+@[^\s@]+\.\w+")

_WILL = r"(?:['’]s going to| is going to|['’]s gonna| will|['’]ll)"
_WEATHER = re.compile(
    rf"(?:it{_WILL} (?P<verb>rain|snow|freeze)"
    r"|it(?:['’]s| is| starts| starts to)? (?P<does>rain|snow|freez)(?:s|es|ing)?"
    rf"|(?:there(?:['’]s| is|{_WILL} be) )?(?:a )?(?P<noun>rain|snow|frost|strong wind)"
    r"(?: is)?(?: forecast(?:ed)?| expected| coming)?"
    rf"|it(?:['’]s| is| gets|{_WILL} be) (?P<adjective>windy|frosty|hot|rainy)"
    rf"|(?:it|the temperature)(?:['’]s| is| gets| goes| drops| falls| rises|{_WILL} (?:be|get|go|drop|fall|rise))"
    r" (?:(?P<below>below|under)|above|over) (?P<degrees>[-−]?\d{1,3}|zero|freezing)"
    r" ?(?:°|degrees)? ?(?:c|celsius|(?P<fahrenheit>f|fahrenheit))?)"
    rf"(?: (?:for )?(?P<day>{_DAY_WORDS}))?(?: (?:in (?!the )|at (?=home|work))(?P<place>[^\W\d][^\d]*?))?"
    rf"(?: (?P<later_day>{_DAY_WORDS}))?",
    re.I,
)
_KINDS: dict[str, WeatherKind] = {
    "rai": "rain",
    "sno": "snow",
    "fre": "frost",
    "fro": "frost",
    "str": "wind",
    "win": "wind",
    "hot": "heat",
}


@dataclass(frozen=True)
class _Request:
    """A message divided into its condition and the rest."""

    is_if: bool
    condition: str
    rest: str  # "at 7 to take the car"
    fallback: tuple[Choices, ...]
    situation: Situation

    def item(self, before: str = "") -> Item | None:
        """What the rest asks for, if that is beyond doubt. `before` is put ahead of it."""
        if not self.rest:
            return Item(NO_TASK)
        now, words = self.situation, " ".join(filter(None, ["remind me", before, self.rest]))
        item = read_task(words, now.now, now.day_first, usernames=now.usernames, long_marks=now.long_marks)
        return None if item.doubt else item


def read_triggered(message: str, situation: Situation) -> Add | None:
    """Reads a reminder with a condition that code can check. None unless every word is accounted for."""
    if len(message) > LONGEST or "\n" in message or not re.search(_OPENS, message, re.I):
        return None
    text, reader = (
        english.bare(" ".join(message.split())).rstrip(" .!?"),
        TimeReader(situation.now, situation.day_first),
    )
    if _ASKS_NOW.match(text):
        return None
    if chase := next(filter(None, (_chase(shape.fullmatch(text), reader) for shape in _CHASES)), None):
        return Add((chase,))
    fallback: tuple[Choices, ...] = ()
    if (split := _FALLBACK.fullmatch(text)) and (fallback := _times(split["time"], reader)):
        text = split["request"]
    for match in filter(None, (shape.fullmatch(text) for shape in _SHAPES)):
        if match["word"].lower() == "whenever":  # a trigger rings once
            return None
        condition = match["condition"].strip(" ,")
        if match.start("word") and _OWNS_THE_CLAUSE.search(text[: match.start("word")]):
            return None
        request = _Request(match["word"].lower() == "if", condition, match["rest"] or "", fallback, situation)
        if item := next(filter(None, (read(request) for read in _READERS)), None):
            return Add((item,))
    return None


def _times(phrase: str, reader: TimeReader) -> tuple[Choices, ...]:
    phrase = re.sub(r"(?i)^within\b", "in", phrase)
    bare = re.sub(r"(?i)^(?:by|before|until) ", "", phrase)
    times = reader.times(bare) or reader.times(f"at {bare}")
    return () if any(choices[0].schedule.repeats for choices in times) else times


def _name(words: str) -> str | None:
    name = re.sub(r"(?i)^(?:the|my|our) ", "", words.strip())
    return None if _NO_NAME.search(name) or len(name) > MAX_NAME or len(name.split()) > 4 else name


def _waiting(request: _Request, wish: Wish, task: str) -> Item | None:
    """An item that rings as soon as the wish comes true. None with a time, which could be its earliest or latest."""
    item = request.item()
    if not item or item.times:
        return None
    return replace(item, task=task if item.task == NO_TASK else item.task, times=request.fallback, trigger=wish)


def _at_place(request: _Request) -> Item | None:
    if match := _ARRIVES.fullmatch(request.condition):
        name = _name(match["place"] or match["home"] or match["reached"])
        return _waiting(request, AtPlace(name), NO_TASK) if name else None
    if match := _LEAVES.fullmatch(request.condition):
        name = _name(match["place"]) if match["place"] else ""
        return None if name is None else _waiting(request, AtPlace(name, "leave"), NO_TASK)
    return None


def _on_call(request: _Request) -> Item | None:
    match = _IS_DONE.fullmatch(request.condition) or _IS_CALLED.fullmatch(request.condition)
    name = match and not request.is_if and _name(match["name"] or match["named"])
    return _waiting(request, OnCall(name), request.condition[0].upper() + request.condition[1:]) if name else None


def _person(words: str, request: _Request) -> str | None:
    if words.lower() in _PRONOUNS:
        names = re.findall(r"\b[A-Z][^\W\d]+(?: [A-Z][^\W\d]+)*|@\w+", _NAMES_A_DAY.sub("", request.rest))
        return names[0] if len(names) == 1 else None
    return None if re.match(r"(?i)(?:some|any|no|every)(?:one|body)", words) else _name(words)


def _mail_words(who: str | None, *said: str | None) -> str | None:
    """What to find a sent mail by. None if there is more in it than names and a subject."""
    if who and not _ADDRESS.fullmatch(who):
        is_anyone = who.lower() in _PRONOUNS or re.fullmatch(r"(?i)(?:some|any)(?:one|body)", who)
        if (who := "" if is_anyone else _name(who)) is None:
            return None
    words = " ".join(filter(None, [who, *said]))
    return None if len(words) > MAX_NAME or re.search(r"(?i),|\b(?:if|remind|then)\b", words) else words


def _chase(order: re.Match[str] | None, reader: TimeReader) -> Item | None:
    """Reads "chase this if there's no reply by Thursday". With no day, the person is asked for one."""
    if not (order and (match := _MAIL_SILENCE.fullmatch(order["condition"]))) or (order["time"] and match["time"]):
        return None
    words, time = _mail_words(match["who"], order["words"], match["words"]), order["time"] or match["time"]
    times = _times(time, reader) if time else ()
    may_be_a_chat = words and not (order["mail"] or match["mail"] or _ADDRESS.fullmatch(words))
    if words is None or may_be_a_chat or (time and not times):
        return None
    return Item(ITS_REPLY, times, waiting=True, trigger=OnMailReply(words))


def _on_mail_reply(request: _Request) -> Item | None:
    silence = _MAIL_SILENCE.fullmatch(request.condition)
    match = silence or _MAIL_ANSWERED.fullmatch(request.condition)
    if not (match and (match["mail"] or _ADDRESS.fullmatch(match["who"] or ""))):
        return None
    who = match["who"]
    if who and who.lower() in _PRONOUNS and request.rest:
        who = _person(who, request) or who
    if (words := _mail_words(who, match["words"])) is None:
        return None
    if silence:
        return _unless_answered(request, silence["time"], OnMailReply(words), ITS_REPLY)
    # Once it is said who should reply, a further "to" begins the task: "…replies to my mail to pay him".
    if _DENIES.search(match[0]) or (match["mail"] or "").lower().count(" to ") > (not who):
        return None
    return _waiting(request, OnMailReply(words, "answer"), ITS_REPLY)


def _unless_answered(request: _Request, time: str | None, wish: Wish, task: str) -> Item | None:
    """An item that rings at the one time that is named, unless the answer has come."""
    item = request.item()
    times = _times(time, TimeReader(request.situation.now, request.situation.day_first)) if time else ()
    if not item or request.fallback or bool(item.times) == bool(time) or not (times or item.times):
        return None
    if item.task == NO_TASK:
        item = replace(item, task=task, waiting=True)
    return replace(item, times=times or item.times, trigger=wish)


def _on_reply(request: _Request) -> Item | None:
    if re.match(rf"(?i)(?:to|about) {_A_MAIL}\b", request.rest):  # no task, and no answer that Telegram would see
        return None
    if match := _SILENCE.fullmatch(request.condition):
        who = _person(match["who"] or match["whom"], request)
        task = _("An answer from {who}", who=who)
        return _unless_answered(request, match["time"], OnReply(who), task) if who else None
    match = _ANSWERED.fullmatch(request.condition)
    who = _person(match["who"], request) if match and not _DENIES.search(match[0]) else None
    return _waiting(request, OnReply(who, "answer"), _("An answer from {who}", who=who)) if who else None


def _threshold(match: re.Match[str]) -> float | None:
    if not (said := match["degrees"]):
        return None
    if said.isalpha():
        return 0
    degrees = int(said.replace("−", "-"))
    return round((degrees - 32) / 1.8, 1) if match["fahrenheit"] else degrees


def _on_weather(request: _Request) -> Item | None:
    if not (match := _WEATHER.fullmatch(request.condition)) or (match["day"] and match["later_day"]):
        return None
    word = match["verb"] or match["does"] or match["noun"] or match["adjective"]
    kind = _KINDS[word[:3].lower()] if word else "frost" if match["below"] else "heat"
    if (place := match["place"] or "") and not _name(place.replace(",", "")):
        return None
    wish, now = OnWeather(kind, _threshold(match), place), request.situation.now
    if day_words := (match["day"] or match["later_day"] or "").lower():
        day = read_day(re.sub(r"^this | night$", "", day_words.replace("tonight", "today")), now, None)
        wish = replace(wish, day=day[0] if day else None, night=day_words.endswith("night"))
    if not (item := request.item()) or not item.times:
        return _waiting(request, wish, request.condition[0].upper() + request.condition[1:])
    # "If it rains tomorrow, remind me at 7" is about tomorrow at 7.
    if day_words and wish.day != now.date() and not _NAMES_A_DAY.search(request.rest):
        clock = re.search(r"(?i)\bat \d[\d:.]*(?: ?[ap]m)?", request.rest)
        item = clock and replace(request, rest=request.rest.replace(clock[0], "").strip() or " ").item(
            f"{day_words} {clock[0]}"
        )
        if item and not wish.night:  # at 7 in the morning, while that day's weather is still ahead
            item = replace(item, times=tuple(choices[:1] for choices in item.times))
    if not (item and item.times and request.is_if) or request.fallback:
        return None
    schedules = [choices[0].schedule for choices in item.times]
    last_day = wish.day and wish.day + timedelta(days=wish.night)
    if last_day and any(each.repeats or each.first.date() > last_day for each in schedules):
        return None
    task = request.condition[0].upper() + request.condition[1:] if item.task == NO_TASK else item.task
    return replace(item, task=task, trigger=replace(wish, only_if=True))


_READERS: tuple[Callable[[_Request], Item | None], ...] = (_on_weather, _on_mail_reply, _on_reply, _at_place, _on_call)
