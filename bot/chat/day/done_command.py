"""/done: what was finished, by day."""

from datetime import date, timedelta

from actions.day.agenda import midnight
from actions.day.finished import count_finished, finished, week_of
from bot.cards import days as cards
from bot.cards.markdown import plain
from bot.cards.paging import Pager
from bot.turns.routes import Routes
from bot.turns.turn import Turn
from phrases.times import read_past_days
from wording.catalogue import N_

routes = Routes()

PAGE = 20
MAX_PAGES = 50
EVER = date(1971, 1, 1)


def past_days(turn: Turn, phrase: str) -> tuple[date, date] | None:
    """The first and last past day that a phrase names, or None if it is unreadable. No phrase means all days."""
    today = turn.said_at.date()
    return read_past_days(phrase, today, week_of(today)) if phrase.strip() else (EVER, today)


@routes.command("done", N_("What you have finished"))
async def done_command(turn: Turn, phrase: str) -> None:
    if days := past_days(turn, phrase):
        await show_done(turn, *days)
    else:
        turn.say(cards.DONE_WHEN())


@routes.button("finished-on")
async def turn_page(turn: Turn, argument: str) -> None:
    first, last, page = map(int, argument.split(":"))
    await show_done(turn, date.fromordinal(first), date.fromordinal(last), page)


async def show_done(turn: Turn, first: date, last: date, page: int = 0) -> None:
    start, end = midnight(turn, first), midnight(turn, last + timedelta(days=1))
    total = await count_finished(turn, start, end)
    pager = Pager(page, PAGE, min(total, MAX_PAGES * PAGE))
    found = await finished(turn, start, end, PAGE, skip=pager.skip)
    text = cards.done(found, total, None if first == EVER else cards.stretch(first, last, turn.now), turn.now)
    turn.show(text, [pager.arrows("finished-on", first.toordinal(), last.toordinal())])
    about = list(dict.fromkeys(each.todo_id for each in found))
    turn.remember(f"[{plain(text)}]", about, outside=any(each.outside for each in found))
