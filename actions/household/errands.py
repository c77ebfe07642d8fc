"""Asking for another member to be reminded."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from actions.context import ActionContext, Agency
from actions.errors import Refused
from actions.household.events import ErrandAnswered, FavourAsked, FavourWithdrawn, post
from store.changes import Edit
from store.kinds.household import Errand
from store.kinds.people import Member
from store.people import members
from store.record import Address
from store.words import words
from when import Schedule, Unreadable, read, read_duration
from wording.catalogue import _
from wording.repeats import show_repeat
from wording.times import show_time

MAX_OPEN_ERRANDS = 100
USUAL_GRACE = timedelta(hours=1)
LONGEST_GRACE = timedelta(days=60)


async def other_members(context: ActionContext) -> list[Member]:
    """Every member but the one who is acting."""
    return [each for each in await members(context.changes, context.settings) if each.id != context.seat.member.id]


def members_matching(name: str, everyone: list[Member]) -> list[Member]:
    """The members whom a name fits: by @username, by Telegram name, or by its first word."""
    if name.startswith("@"):
        return [each for each in everyone if each.username.casefold() == name[1:].casefold()]
    wanted = words(name)
    exact = [each for each in everyone if wanted and wanted in (words(each.name), words(each.username))]
    return exact or [each for each in everyone if wanted and words(each.name)[:1] == wanted]


async def members_called(context: ActionContext, names: Sequence[str]) -> list[Member] | None:
    """The member for each name, with "" for whoever is acting. None unless each name is that of one member."""
    everyone = await other_members(context)
    found = [members_matching(name, everyone) if name else [context.seat.member] for name in names]
    return [each[0] for each in found] if all(len(each) == 1 for each in found) else None


async def member_called(context: ActionContext, name: str) -> Member:
    """The one other member whom a name fits. Refuses if there is none, or more than one."""
    everyone = await other_members(context)
    if len(found := members_matching(name, everyone)) == 1:
        return found[0]
    names = ", ".join(name_of(each) + f" (@{each.username})" * bool(each.username) for each in found or everyone)
    if not names:
        raise Refused(_("No member is called {name}. Nobody else has joined; the owner can send /invite.", name=name))
    raise Refused(_("No single member is called {name}. Members: {names}.", name=name, names=names))


def name_of(member: Member) -> str:
    return member.name or member.username or _("Someone")


def read_grace(phrase: str, schedule: Schedule, said_at: datetime) -> timedelta:
    """Reads "half past", "4pm" or "20 minutes later" as a length of time after the reminder."""
    rings = (schedule.after(said_at) or schedule.first).astimezone(said_at.tzinfo)
    text = re.sub(r"(?i)^(?:by|within|after|in) | (?:later|after(?:wards)?)$", "", phrase.strip())
    grace = None if ":" in text else read_duration(text) if text else USUAL_GRACE  # "3:20" is on the clock
    if past := re.fullmatch(r"(?i)(?:a )?(half|quarter|five|ten|twenty|\d\d?) (past|to)", text):
        minutes = {"half": 30, "quarter": 15, "five": 5, "ten": 10, "twenty": 20}.get(past[1].lower()) or int(past[1])
        grace = timedelta(minutes=((minutes if past[2].lower() == "past" else -minutes) - rings.minute) % 60 or 60)
    for attempt in () if grace else (f"at {text}", text):
        with suppress(Unreadable):
            moments = (each.schedule.first for each in read(attempt, rings) if not each.schedule.repeats)
            grace = grace or min((each.astimezone(UTC) - rings.astimezone(UTC) for each in moments), default=None)
    if not grace or not timedelta() < grace <= LONGEST_GRACE:
        raise Refused(
            _(
                "I can't use “{phrase}” as a time up to {days} days after the reminder.",
                phrase=phrase[:80],
                days=LONGEST_GRACE.days,
            )
        )
    return grace


async def draft_errand(
    context: ActionContext, member: Member, task: str, schedule: Schedule, grace: timedelta | None
) -> Errand:
    """A reminder for another member, not staged yet.

    With `grace`, the asker is told when it is not done that long after it rings.
    """
    if await context.changes.count(Errand, "open") >= MAX_OPEN_ERRANDS:
        raise Refused(
            _("There can be {count} open reminders for others. /household can cancel some.", count=MAX_OPEN_ERRANDS)
        )
    rings = schedule.after(context.said_at) or schedule.first
    return Errand(
        address=context.address,
        member=member.user,
        member_name=name_of(member),
        task=task,
        schedule=schedule,
        grace=grace,
        watched=rings if grace else None,
    )


async def save_errand(context: ActionContext, errand: Errand) -> Errand:
    """Stages an errand.

    Asking twice reminds once, and an errand that an edited message has just taken back is changed instead.
    """
    for edit in context.changes.edits():
        if isinstance(edit.before, Errand) and edit.after is None and edit.before.member == errand.member:
            return context.changes.put(errand.but(id=edit.before.id))
    for known in await context.changes.find(Errand, "open", MAX_OPEN_ERRANDS):
        if (known.member, words(known.task), known.schedule) == (errand.member, words(errand.task), errand.schedule):
            return context.changes.put(known.but(grace=errand.grace, watched=errand.watched) if errand.grace else known)
    return context.changes.put(errand)


def say_errand(errand: Errand, now: datetime) -> list[str]:
    schedule = errand.schedule
    when = f"🔁 {show_repeat(schedule)}" if schedule.repeats else f"⏰ {show_time(schedule.first, now)}"
    check = errand.check_at
    return [when, _("I'll tell you if it isn't done by {time}", time=show_time(check, now))] if check else [when]


def cancel_errand(context: ActionContext, errand: Errand) -> None:
    context.changes.remove(errand)


async def note_answer(context: ActionContext, news: ErrandAnswered, at: datetime) -> Errand | None:
    """Records what the other member did. Returns the errand as it was, or None when the answer changes nothing."""
    context.agency = Agency.UPKEEP
    errand = await context.changes.get(Errand, news.id)
    if errand is None or (news.answer == "open" and errand.status != "done"):
        return None
    if news.answer == "declined":
        context.changes.remove(errand)
    else:
        # Catching up on an occurrence that was missed does not count for the next one.
        caught_up = errand.status == "overdue" and errand.watched is not None and at < errand.watched
        context.changes.put(errand.but(status="open" if caught_up else news.answer))
    return errand


def check_errand(context: ActionContext, errand: Errand) -> bool:
    """Checks that an errand was done in time, and moves on to its next occurrence. True when it was not done."""
    if errand.grace is None or errand.watched is None:
        context.changes.remove(errand)
        return False
    following = errand.schedule.after(context.now.astimezone(UTC) - errand.grace)
    status = "overdue" if errand.status != "done" else "open" if following else "done"
    context.changes.put(errand.but(watched=following, status=status))
    return status == "overdue"


async def send_errand_news(context: ActionContext, edits: list[Edit[Errand]]) -> None:
    """Tells the other member of an errand that was set, changed or withdrawn.

    An answer, or the passing of time, is no news to them.
    """
    for edit in edits if context.agency in (Agency.PERSON, Agency.UNDO) else ():
        errand, before, after = edit.record, edit.before, edit.after
        if not (before and after) or _terms(before) != _terms(after):
            moved = before is not None and before.schedule != errand.schedule
            kind = FavourAsked if after else FavourWithdrawn
            news = kind(id=errand.id, errand=errand, name=name_of(context.seat.member), moved=moved)
            post(context, Address.private(errand.member), news)


def _terms(errand: Errand) -> tuple[object, ...]:
    return errand.task, errand.schedule, errand.grace
