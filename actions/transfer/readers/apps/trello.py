"""A Trello board's JSON. The board is a list, its columns are sections, and checklists are subtasks."""

import re
from collections import defaultdict
from datetime import timedelta
from typing import Any

from actions.transfer.items import Found, ImportItem, as_text, quoted, refuse_too_many
from actions.transfer.readers import labels
from actions.transfer.readers.json_values import objects
from actions.transfer.readers.read_context import ReadContext
from actions.transfer.readers.row_status import finish_done_columns
from actions.transfer.readers.rows import is_yes, keyword, plain_number
from wording.catalogue import _

Object = dict[str, Any]


def fits(board: Any) -> bool:
    return isinstance(board, dict) and isinstance(board.get("cards"), list) and isinstance(board.get("lists"), list)


def read(board: Object, context: ReadContext) -> Found:
    columns = {_text(column, "id"): column for column in _in_order(board["lists"])}
    ranks = {key: rank for rank, key in enumerate(columns)}
    people = {_text(member, "id"): _text(member, "fullName") for member in objects(board.get("members"))}
    checklists, comments = defaultdict[str, list[Object]](list), defaultdict[str, list[str]](list)
    for checklist in _in_order(board.get("checklists")):
        checklists[_text(checklist, "idCard")].append(checklist)
    for action in reversed(objects(board.get("actions"))):  # which come newest first
        if action.get("type") == "commentCard":
            comments[_text(action, "data", "card", "id")].append(_text(action, "data", "text"))
    items: list[ImportItem] = []
    for card in sorted(_in_order(board["cards"]), key=lambda each: ranks.get(_text(each, "idList"), len(ranks))):
        if card.get("cardRole") == "separator":  # a line between cards
            continue
        column, key = columns.get(_text(card, "idList"), {}), _text(card, "id")
        item = _task(card, context)
        item.list_name, item.section = _text(board, "name") or "Trello", _text(column, "name")
        if item.is_open and any(
            map(is_yes, (_text(card, "closed"), _text(column, "closed"), _text(card, "isTemplate")))
        ):
            item.status = "archived"
        _add_details(item, card, people, context)
        for comment in comments.pop(key, []):
            item.note("Comment", comment)
        items += [item, *_steps(item, checklists.pop(key, []) or _in_order(card.get("checklists")), context)]
        refuse_too_many(len(items))
    finish_done_columns(items, context)
    for step in items:
        step.end_with(step.parent or step)
    for checklist in (each for orphans in checklists.values() for each in orphans):
        name = quoted(_text(checklist, "name"))
        context.problem(name, _("this checklist's card is not in the file, so it was left out"))
    return context.found("Trello", items)


def _task(entry: Object, context: ReadContext) -> ImportItem:
    """An item from the fields that a card and an entry of a checklist have in common."""
    title, key = _text(entry, "name"), _text(entry, "id")
    item = ImportItem(quoted(title), title, uid=key and f"trello/{key}")
    if is_yes(_text(entry, "dueComplete")) or keyword(_text(entry, "state")) == "complete":
        item.status = "done"
    item.due = context.moment(item, labels.DEADLINE, entry.get("due"))
    if item.due and re.fullmatch(r"[0-9]{1,6}", minutes := plain_number(_text(entry, "dueReminder"))):  # -1 is none
        item.leads.append(timedelta(minutes=int(minutes)))
    return item


def _add_details(item: ImportItem, card: Object, people: dict[str, str], context: ReadContext) -> None:
    item.note("", card.get("desc"))
    tags = (_text(label, "name") or _text(label, "color") for label in objects(card.get("labels")))
    item.tags = tuple(filter(None, tags))
    item.done_at = context.stamp(item, labels.COMPLETED, card.get("dateCompleted"))
    context.keep(item, labels.STARTS, card.get("start"))
    item.note("Members", [people.get(_text(member, "value")) for member in objects(card.get("idMembers"))])
    item.note("Location", card.get("address") or card.get("locationName"))
    for attachment in objects(card.get("attachments")):
        item.note("Attachment", attachment.get("url"))
    if card.get("customFieldItems"):
        context.problem(item.place, _("its custom fields were left out"))
    if card.get("recurrenceRule"):
        context.unread(item, labels.REPEAT, card["recurrenceRule"])


def _steps(card: ImportItem, checklists: list[Object], context: ReadContext) -> list[ImportItem]:
    steps = []
    for checklist in checklists:
        for entry in _in_order(checklist.get("checkItems")):
            steps.append(step := _task(entry, context))
            step.parent = card
            step.note("Checklist", checklist.get("name") if len(checklists) > 1 else "")
    return steps


def _text(value: Any, *path: str) -> str:
    for name in path:
        value = value.get(name) if isinstance(value, dict) else None
    return as_text(value)


def _in_order(entries: Any) -> list[Object]:
    def position(entry: Object) -> float:
        try:
            return float(_text(entry, "pos"))
        except ValueError:
            return 0

    return sorted(objects(entries), key=position)
