"""What /find shows."""

import re
from datetime import datetime

from markupsafe import Markup

from agents.recall.prompt_lines import excerpt
from bot.cards import todos
from bot.cards.buttons import bold, italic, lines
from store.kinds.conversation import Exchange
from store.kinds.jobs import Report
from store.kinds.memory import FactRecord
from store.kinds.todos import Todo
from store.model_notes import for_people
from store.record import Record
from store.search.spelling import meant_in
from wording.catalogue import N_, _
from wording.text import clip, dotted
from wording.times import show_time

LONGEST_ROW = 120
ASK = N_("What shall I look for? I search your to-dos, facts, reports and what we have said.")


def nothing(query: str) -> str:
    return _("I found nothing for “{query}”. Try other words.", query=clip(query, 60))


def title(query: str, page: int) -> Markup:
    return "🔎 " + bold(clip(query, 60)) + (" · " + _("page {page}", page=page + 1) if page else "")


def row(number: int, hit: Record, query: str, now: datetime) -> Markup:
    def day(moment: datetime) -> str:
        return show_time(moment, now, has_time=False)

    def entry(text: str, *notes: str | None) -> Markup:
        return lines(f"{number}. {text}", "     " + italic(dotted(notes)))

    match hit:
        case Todo() if hit.is_open:
            return lines(todos.row(number, hit, now), _from_notes(hit, query))
        case Todo():
            ended = _ended(hit, day(hit.done_at) if hit.done_at else "")
            return lines(entry(f"✅ {clip(hit.task, LONGEST_ROW)}", ended, hit.list_name), _from_notes(hit, query))
        case FactRecord():
            return entry(f"📌 {excerpt(hit.text, query, LONGEST_ROW)}", _("noted {day}", day=day(hit.origin.at)))
        case Report():
            return entry(f"📄 {clip(hit.title, LONGEST_ROW)}", _("report, {day}", day=day(hit.origin.at)))
    assert isinstance(hit, Exchange)
    mine = len(meant_in(_readable(hit.answer), query)) > len(meant_in(_readable(hit.said), query))
    text = excerpt(_readable(hit.answer if mine else hit.said), query, LONGEST_ROW)
    return entry(f"💬 {text}", _("I said, {day}", day=day(hit.at)) if mine else _("you said, {day}", day=day(hit.at)))


def _ended(todo: Todo, when: str) -> str:
    return (_("done {when}", when=when) if todo.status == "done" else _("archived {when}", when=when)).strip()


def _from_notes(todo: Todo, query: str) -> Markup | None:
    """The excerpt of a to-do's notes that matched, when its task does not show why it was found."""
    notes = " ".join([todo.notes or "", *todo.solutions])
    if meant_in(notes, query) <= meant_in(todo.task, query):
        return None
    return "     " + italic(excerpt(notes, query, LONGEST_ROW))


def _readable(text: str) -> str:
    """A past message without the brackets that tell the model what was a card."""
    return re.sub(r"(?m)^\[|\]$", "", for_people(text)).replace("**", "")


def finished(todo: Todo, now: datetime) -> Markup:
    ended = _ended(todo, show_time(todo.done_at, now) if todo.done_at else "")
    return lines(todos.card(todo, now), f"✅ {ended[0].upper()}{ended[1:]}")


def conversation(exchange: Exchange, now: datetime) -> Markup:
    said, answer = (_readable(text)[:1800] for text in (exchange.said, exchange.answer))
    return lines(italic(show_time(exchange.at, now)), "", bold(_("You")), said, "", bold(_("Me")), answer)
