"""Finds what one mail suggests. Code reads invitations and reservations, and only other mail goes to the model."""

import asyncio
import importlib
import json
from dataclasses import replace
from datetime import timedelta
from typing import Any

from actions.errors import Refused
from actions.mail.found import Findings
from actions.mailbox.folders import MAX_MAIL_BYTES, Mail
from actions.transfer.incoming.records import Arrival
from actions.transfer.items import MEGABYTE
from agents.model.failures import ModelError
from agents.tools.process import run_isolated
from bot.turns.turn import Turn
from phrases.fields import read_deadline
from phrases.guessing import guess_language
from phrases.times import time_phrase
from textfiles.mail_headers import Headers
from when import Reading
from wording.catalogue import _
from wording.text import clip

MAX_CALENDARS = 20  # parts of one mail
JUST_PASSED = timedelta(days=90)


async def read_mail(turn: Turn, mail: Mail, headers: Headers, *, is_inbox: bool) -> Findings | None:
    """What one mail suggests.

    None for mail in an inbox that asks for nothing. Mail that the person chose always gives something.
    """
    found = Findings()
    if mail.is_cut:
        found.remarks.append(_("It is over {size} MB, so I read only its start.", size=MAX_MAIL_BYTES // MEGABYTE))
    try:
        body = json.loads(await run_isolated("mail", "", mail.raw, keep_bytes=8 * MAX_MAIL_BYTES))
    except Refused as refusal:
        found.remarks.append(_("I could read only its subject. {reason}", reason=str(refusal)))
        return None if is_inbox and headers.is_bulk else found
    await asyncio.to_thread(_read_by_code, body, Arrival(turn.address, "", turn.now, outside=True), found)
    if found.events or found.task or found.is_settled:
        return found
    if not turn.settings.has_model or (is_inbox and headers.is_bulk):
        return None if is_inbox and not body["calendars"] else found
    asks = await _read_by_model(turn, headers, body["text"], found)
    return found if asks or body["calendars"] or not is_inbox else None


def _read_by_code(body: dict[str, Any], arrival: Arrival, found: Findings) -> None:
    from actions.mail.invitations import read_invitation
    from actions.mail.reservations import read_reservations

    for text in body["calendars"][:MAX_CALENDARS]:
        try:
            read_invitation(text, arrival, found)
        except Refused as refusal:
            found.remarks.append(_("I could not read its invitation. {reason}", reason=str(refusal)))
    # One invitation is often attached twice, and a booking may come both ways.
    found.events = list({(each.uid, each.occurrence): each for each in found.events}.values())
    if not found.events:
        read_reservations(body["markup"], arrival, found)
    if body["has_broken_markup"] and not found.events:
        found.remarks.append(_("Its booking details are damaged, so I could not read them."))


async def _read_by_model(turn: Turn, headers: Headers, text: str, found: Findings) -> bool:
    """Adds the model's reading of the mail to `found`. Returns whether the mail asks for something, or may."""
    reader = await asyncio.to_thread(importlib.import_module, "agents.mail")  # LangChain is slow to import
    try:
        request = await reader.request_in(turn, clip(headers.subject, 200), text)
    except (ModelError, reader.Unfounded):
        found.remarks.append(_("The model gave no usable reading, so this is only the subject."))
        return True
    if request is None:
        found.remarks.append(_("I found no request in it, so this is only the subject."))
        return False
    found.task, found.quote = request.task, request.quote
    if when := request.when.rstrip(".?!"):
        found.due = _readings(turn, when, headers, text)
        if not found.due:
            found.remarks.append(_("I could not read “{words}” as a time to come.", words=clip(when, 60)))
    return True


def _readings(turn: Turn, words: str, headers: Headers, text: str) -> tuple[Reading, ...]:
    """The times that the mail's `words` can mean. "Tomorrow" counts from when the mail was written."""
    turn.origin = turn.origin.but(at=min(headers.date or turn.now, turn.now))
    for language in dict.fromkeys(filter(None, [guess_language(text[:500]), turn.locale.language, "en"])):
        phrase = time_phrase(words, language)
        if readings := read_deadline(turn, phrase).readings:
            return () if _had_just_passed(turn, phrase, readings[0]) else tuple(readings)
    return ()


def _had_just_passed(turn: Turn, phrase: str, reading: Reading) -> bool:
    """Whether a date with no year had just passed when the mail was written.

    "By 10 January", written on the 13th, is overdue. It does not mean next year.
    """
    day = reading.schedule.first.date()
    earlier = read_deadline(replace(turn, origin=turn.origin.but(at=turn.origin.at - JUST_PASSED)), phrase).readings
    return any((was := each.schedule.first.date()) < day and f"{was:%m%d}" == f"{day:%m%d}" for each in earlier)
