"""`keepword parse`: shows how a time phrase or a message is read. It needs no Redis and no model."""

import argparse
import json
import os
import sys
from datetime import datetime
from zoneinfo import ZoneInfo

from configuration import machine_zone
from phrases import Situation, read
from phrases.quick_add.items import Add, Choices, Item, has_passed
from phrases.quick_add.translated.vocabulary import language_codes
from phrases.times import time_phrase
from when import Unreadable, find_zone, read_several, say_duration, say_repeat, say_time
from wording.catalogue import ENGLISH, Locale, current_locale, speaking

OCCURRENCES = 5
FIRST_YEAR, LAST_YEAR = 1900, 3000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("phrase", nargs="*", help='a time, such as "every other friday 9am", or a whole message')
    parser.add_argument("--zone", help="a time zone or city (default: KEEPWORD_TIMEZONE, or this machine's zone)")
    parser.add_argument("--now", help="the local ISO time to count from (default: now)")
    parser.add_argument("--language", default=ENGLISH, help="the code of a language to read besides English")
    parser.add_argument("--jsonl", action="store_true", help="answer one JSON line for each line of standard input")


def run(arguments: argparse.Namespace) -> int:
    if arguments.jsonl:
        for line in sys.stdin.buffer:
            print(json.dumps(_answer(line, arguments)), flush=True)
        return 0
    if not arguments.phrase:
        print('Give a phrase, as in: keepword parse "every other friday 9am"', file=sys.stderr)
        return 2
    try:
        with speaking(_locale(arguments.language)):
            print("\n".join(_explain(" ".join(arguments.phrase), _now(arguments.now, arguments.zone))))
    except ValueError as error:
        print(error, file=sys.stderr)
        return 1
    return 0


def _answer(line: bytes, arguments: argparse.Namespace) -> dict[str, object]:
    answer: dict[str, object] = {"times": []}
    try:
        question = _question(line)
        if "message" in question:
            answer |= {"task": None, "creates": False, "asks": False}
        now = _now(question.get("now", arguments.now), question.get("zone", arguments.zone))
        with speaking(_locale(question.get("language", arguments.language))):
            if "message" not in question:
                return {"times": _times(tuple(map(tuple, read_several(time_phrase(question["phrase"]), now))), now)}
            request = _request(question["message"], now)
        if request:
            item = request.items[0]
            asks = any(each.asks for each in request.items)
            return {"times": _times(item.times, now), "task": item.task, "creates": request.is_sure, "asks": asks}
    except ValueError as error:
        answer["error"] = str(error)
    return answer


def _request(message: str, now: datetime) -> Add | None:
    return read(message, current_locale().language, Situation(now)).add


def _question(line: bytes) -> dict[str, str]:
    try:
        question = json.loads(line)
    except (ValueError, RecursionError):
        raise ValueError("The line is not JSON.") from None
    given = question if isinstance(question, dict) else {}
    names = ("phrase", "message", "now", "zone", "language")
    fields = {name: given[name] for name in names if given.get(name) is not None}
    if not fields.keys() & {"phrase", "message"} or not all(isinstance(value, str) for value in fields.values()):
        raise ValueError('A line is an object of strings, with a "phrase" or a "message".')
    return fields


def _locale(language: str) -> Locale:
    if language not in (ENGLISH, *language_codes()):
        raise ValueError(f"“{language}” is not one of the languages {', '.join((ENGLISH, *language_codes()))}.")
    return Locale(language)


def _now(iso: str | None, zone_name: str | None) -> datetime:
    zone_name = zone_name or os.environ.get("KEEPWORD_TIMEZONE") or machine_zone() or "UTC"
    if not (zone := find_zone(zone_name)):
        raise ValueError(f"“{zone_name}” is not a time zone that I know.")
    if iso is None:
        return datetime.now(ZoneInfo(zone))
    try:
        now = datetime.fromisoformat(iso)
    except ValueError:
        raise ValueError(f"“{iso}” is not an ISO time such as 2027-01-31T09:00.") from None
    if not FIRST_YEAR <= now.year <= LAST_YEAR:
        raise ValueError(f"“{iso}” is not between the years {FIRST_YEAR} and {LAST_YEAR}.")
    return now.astimezone(ZoneInfo(zone)) if now.tzinfo else now.replace(tzinfo=ZoneInfo(zone))


def _times(times: tuple[Choices, ...], now: datetime) -> list[str]:
    instants = [instant for choices in times for instant in choices[0].schedule.upcoming(now, OCCURRENCES)]
    soonest = sorted(instants, key=datetime.timestamp)[:OCCURRENCES]
    return [instant.astimezone(now.tzinfo).replace(tzinfo=None).isoformat() for instant in soonest]


def _explain(text: str, now: datetime) -> list[str]:
    try:
        items = [Item("", tuple(map(tuple, read_several(time_phrase(text), now))))]
    except Unreadable:
        if not (request := _request(text, now)):
            raise
        items = list(request.items)
    return [*(line for item in items for line in _explain_item(item, now)), f"Times are in {now.tzinfo}."]


def _explain_item(item: Item, now: datetime) -> list[str]:
    lines = [item.task + (f" ({item.list_name} list)" if item.list_name else "")] if item.task else []
    for choices in item.times:
        if has_passed(choices, now):
            raise ValueError("That time has passed.")
        lines += ["I would ask which is meant:"] if len(choices) > 1 else []
        for schedule in (reading.schedule for reading in choices):
            dates = [say_time(instant, now) for instant in schedule.upcoming(now, OCCURRENCES)]
            lines += [say_repeat(schedule), *(f"  {each}" for each in dates)] if schedule.repeats else dates
    leads = (f"{say_duration(lead)} before" if lead else "on the day" for lead in item.leads)
    lines += [f"as a deadline, with a reminder {lead}" for lead in leads]
    lines += ["important, so it escalates"] if item.escalate else []
    return lines + ([f"then every {say_duration(item.nag)} until it is done"] if item.nag else [])
