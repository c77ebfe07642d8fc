"""How far along a table's row is, from a status, a tick, a percentage or a date."""

import re

from actions.transfer.items import ImportItem
from actions.transfer.readers import labels
from actions.transfer.readers.dates import read_date
from actions.transfer.readers.read_context import NO_VALUE, ReadContext
from actions.transfer.readers.rows import Row, column_name, is_yes
from memory_schemas import Status
from wording.catalogue import _

_STATUS_WORDS: dict[Status, str] = {
    "not started": "notstarted todo open new pending needsaction incomplete notdone notcompleted backlog planned "
    "no n false offen nichtbegonnen nein non falsch faux",
    "in progress": "inprogress inprocess doing started active ongoing wip inbearbeitung",
    "done": "done completed complete finished closed resolved erledigt fait terminé hecho",
    "archived": "archived deleted cancelled canceled dropped wontdo",
}
# These say more than a status can, so they stay in the notes too.
_STAGE_WORDS: dict[Status, str] = {
    "not started": "triage unstarted available next someday onhold blocked deferred inactive selectedfordevelopment",
    "in progress": "inreview review codereview testing",
    "archived": "duplicate rejected wontfix obsolete declined notplanned abandoned cannotreproduce",
}
_A_PERIOD = re.compile(r"\W+(?:(?:this|last) (?:week|month|year|sprint)|today|(?:in )?(?:q[1-4]|[\d\W]+))\W*$", re.I)
_STAGES = {word: status for status, words in _STAGE_WORDS.items() for word in words.split()}
_STATUSES = {word: status for status, words in _STATUS_WORDS.items() for word in words.split()}


def set_status(item: ImportItem, row: Row, context: ReadContext) -> None:
    status = row.take("status")
    # Beside a status, a tick or a percentage can only move it on.
    done = row.read("done") if row.has("status") else row.take("done")
    for text, otherwise in ((status, _implied(item, row, done, context)), (done, None)):
        if (told := _status_in(item, text, otherwise, context)) and told != "not started" and item.is_open:
            item.status = told
    given_up = (row.read("archived"), *(cell.text for cell in row.peek("cancelled_at")))
    if any(map(is_yes, given_up)) and item.is_open:
        item.status = "archived"
    resolutions = (column_name(cell.text) for cell in row.peek("resolution"))
    if item.status == "done" and any((_STATUSES.get(word) or _STAGES.get(word)) == "archived" for word in resolutions):
        item.status = "archived"


def finish_done_columns(cards: list[ImportItem], context: ReadContext) -> None:
    """Marks the cards in a column such as "Done" as finished.

    On a board, people finish a card by moving it to "Done", and seldom tick it as well.
    """
    places = []
    for card in cards:
        if card.is_open and (status := _status_of_column(card.section)):
            card.status = status
            places.append(card.place)
    context.problem_at_each(places, _("is in a section for finished tasks, so it counts as done"))


def _status_of_column(name: str) -> Status | None:
    """The status that a column such as "Done", "Done this week" or "Won't do" implies.

    "Done when it rains" has none.
    """
    status = _STATUSES.get(column_name(_A_PERIOD.sub("", name)))
    return status if status in ("done", "archived") else None


def _implied(item: ImportItem, row: Row, done: str, context: ReadContext) -> Status | None:
    """The status that a row's other columns imply.

    A tracker lets a team name its own statuses, and says in other columns what they amount to.
    """

    def is_dated(field: str) -> bool:
        return any(read_date(cell.text, context.now, context.zone) for cell in row.peek(field))

    if is_dated("cancelled_at"):
        return "archived"
    if is_dated("closed_at") or is_dated("done") or (item.done_at and done.lower() in NO_VALUE):
        return "done"
    return next((_STATUSES.get(column_name(cell.text)) for cell in row.peek("status_group")), None)


def _status_in(item: ImportItem, text: str, otherwise: Status | None, context: ReadContext) -> Status | None:
    if is_yes(text):
        return "done"
    if share := re.fullmatch(r"(\d{1,3}) ?%|(0|100)|([01][.,]\d{1,15})", text):
        percent = float(share[1] or share[2] or share[3].replace(",", ".")) * (100 if share[3] else 1)
        return "done" if percent >= 100 else "in progress" if percent else "not started"
    if column_name(text).startswith(("waiting", "wartet")):
        item.waiting = True
        item.trace(labels.STATUS.english, text)
        return None
    if status := _STATUSES.get(column_name(text)):
        return status
    if text and read_date(text, context.now, context.zone):  # a "Completed" column of dates
        item.done_at = context.stamp(item, labels.COMPLETED, text)
        return "done"
    if status := _STAGES.get(column_name(text)) or otherwise:
        item.note(labels.STATUS.english, "" if text.lower() in NO_VALUE else text)
        return status
    if text.lower() not in NO_VALUE | {"☐"}:
        context.unread(item, labels.STATUS, text)
    return None
