"""What an outline writes on and under a task: timestamps, priorities, tags and properties."""

import re
from datetime import datetime, timedelta

from actions.transfer.incoming.alarms import ringing_once, usual_lead
from actions.transfer.items import ImportItem, Moment
from actions.transfer.readers import labels
from actions.transfer.readers.apps import obsidian
from actions.transfer.readers.dates import read_minutes
from actions.transfer.readers.lines import Lines
from actions.transfer.readers.read_context import ReadContext
from actions.transfer.readers.rows import tags_in
from memory_schemas import MAX_LINE, Priority

_STAMP = r"[<\[]([^<>\[\]]{1,80})[>\]]"
_PLANNING = re.compile(rf"\b(DEADLINE|SCHEDULED|CLOSED): *{_STAMP}")
_APPOINTMENT = re.compile(r"<(\d{4}-\d\d-\d\d[^<>]{0,60})>(?:--?<([^<>]{1,80})>)?")
_REPEATER = re.compile(r" (\.\+|\+\+?)(\d{1,4})([hdwmy])(?:/\d+[hdwmy])?")
_WARNING = re.compile(r" --?(\d{1,3})([hdwmy])")
_DAY_AND_TIME = re.compile(r"(\S+)(?: [^\W\d]{1,10}\.?)?( \d\d?:\d\d(?: ?[ap]m)?)?(?:-\d\d?:\d\d)?", re.IGNORECASE)
_UNITS = {"h": ("HOURLY", 1), "d": ("DAILY", 24), "w": ("WEEKLY", 168), "m": ("MONTHLY", 720), "y": ("YEARLY", 8760)}
_PRIORITY = re.compile(r"\[#([A-Z])\] *")
_PRIORITIES: dict[str, Priority] = {
    **dict.fromkeys(("a", "1", "high"), "high"),
    **dict.fromkeys(("b", "2", "medium"), "medium"),
    **dict.fromkeys(("c", "3", "low"), "low"),
}
_ORG_TAGS = re.compile(r"(?<=\s):((?:[\w@#%-]+:)++)$")
_PROGRESS = re.compile(r"\[(?:\d*/\d*|\d*%)\]")
_LINK = re.compile(r"(#?)\[\[([^\[\]]+)\](?:\[([^\[\]]+)\])?\]")
_PROPERTY = re.compile(r":([\w-]+):\s+(.*)|([\w-]+):: (.*)")
_BOOKKEEPING = ("id", "custom_id", "collapsed", "heading", "last_repeat", "style", "ordered", "visibility")
_AT_TAG = re.compile(r"(?<!\S)@([^\W\d][\w-]*)(?:\(([^()]*)\))?(?!\S)")


def has_date(title: str, body: Lines) -> bool:
    return any(_PLANNING.search(text) or _APPOINTMENT.search(text) for text in (title, *(text for _, text in body)))


def read_org_marks(item: ImportItem, body: Lines, context: ReadContext) -> None:
    """Reads a task's marks as org-mode writes them, and Logseq, which took them from it."""
    stamps: dict[str, str] = {}
    if len(item.title) <= 2 * MAX_LINE:  # or else a paragraph, which a pattern would take long over
        _read_headline(item, stamps, context)
    in_log = False
    for _number, text in body:
        if text.upper() in (":LOGBOOK:", ":PROPERTIES:", ":END:"):
            in_log = text.upper() == ":LOGBOOK:"
        elif (in_log and text.startswith("CLOCK:")) or re.match(r'[-*] State "', text):
            continue
        elif found := _PROPERTY.fullmatch(text):
            _read_property(item, found[1] or found[3], found[2] or found[4] or "", context)
        else:
            context.keep(item, "", _without_stamps(text, stamps, item, context))
    _set_dates(item, stamps, context)


def _read_headline(item: ImportItem, stamps: dict[str, str], context: ReadContext) -> None:
    title, tags = item.title, list[str]()
    if found := _ORG_TAGS.search(title):
        title, tags = title[: found.start()], [tag.lstrip("@") for tag in found[1].split(":") if tag]

    def linked(link: re.Match[str]) -> str:
        if link[1]:
            tags.append(link[2])
        item.note("Link", link[2] if link[3] else "")
        return "" if link[1] else link[3] or link[2]

    letter = found[1] if (found := _PRIORITY.search(title)) else ""
    title = _without_stamps(_PROGRESS.sub("", _PRIORITY.sub("", title, 1)), stamps, item, context)
    item.title = title
    obsidian.read_marks(item, context)
    item.title = item.written = _LINK.sub(linked, item.title).strip() or item.title
    item.tags += tuple(tag for tag in tags if tag != "ARCHIVE")
    if ("ARCHIVE" in tags or title.startswith("COMMENT ")) and item.is_open:  # org's agenda skips both
        item.status = "archived"
    if letter:
        item.priority = _PRIORITIES.get(letter.lower(), "low")


def _without_stamps(text: str, stamps: dict[str, str], item: ImportItem, context: ReadContext) -> str:
    """Moves the first timestamp of each kind into `stamps`."""

    def planned(stamp: re.Match[str]) -> str:
        return "" if stamps.setdefault(stamp[1], stamp[2]) == stamp[2] else stamp[0]

    text = _PLANNING.sub(planned, text)
    if not stamps.keys() & {"AT", "DEADLINE", "SCHEDULED"} and (stamp := _APPOINTMENT.search(text)):
        stamps["AT"], text = stamp[1], text[: stamp.start()] + text[stamp.end() :]
        context.keep(item, labels.END, stamp[2])
    return text.strip()


def _read_property(item: ImportItem, name: str, value: str, context: ReadContext) -> None:
    match name.lower():
        case "tags":
            item.tags += tags_in(value)
        case "created":
            item.created = context.stamp(item, labels.CREATED, _moment_in(value.strip("[]<>")))
        case "effort" if minutes := read_minutes(value):
            item.minutes = minutes
        case "due" | "deadline" if not item.due:
            context.set_due(item, _moment_in(value.strip("[]<>")), context.zone)
        case other if other not in _BOOKKEEPING:
            context.keep(item, name.capitalize(), value)


def _moment_in(stamp: str) -> str:
    """A timestamp without its repeat, its warning, its end, and its weekday, which may be in any language."""
    text = _WARNING.sub("", _REPEATER.sub("", " ".join(stamp.split())))
    parts = _DAY_AND_TIME.fullmatch(text)
    return parts[1] + (parts[2] or "") if parts and len(parts[1]) >= len("1/1/31") else text


def _set_dates(item: ImportItem, stamps: dict[str, str], context: ReadContext) -> None:
    deadline, planned = stamps.get("DEADLINE", ""), stamps.get("SCHEDULED") or stamps.get("AT", "")
    if "CLOSED" in stamps:
        item.done_at = context.stamp(item, labels.COMPLETED, _moment_in(stamps["CLOSED"]))
    if "SCHEDULED" in stamps:
        context.keep(item, labels.DATE, stamps.get("AT"))
    if planned and deadline and _REPEATER.search(deadline):  # only one of the two can repeat here
        context.keep(item, labels.SCHEDULED, planned)
        planned = ""
    elif planned and deadline:
        item.deadline = context.moment(item, labels.DEADLINE, _moment_in(deadline))
        if item.deadline and item.is_open and (warning := _WARNING.search(deadline)):
            item.reminders += ringing_once(item.deadline, [_lead_of(warning, item.deadline)], context.zone)
    if not (stamp := planned or deadline):
        return
    context.keep(item, labels.ALSO_DUE, item.due)
    item.due = context.moment(item, labels.DATE, _moment_in(stamp))
    if not (item.due and item.is_open):
        return
    if repeater := _REPEATER.search(stamp):
        rule = f"FREQ={_UNITS[repeater[3]][0]};INTERVAL={repeater[2]}"
        context.set_repeat(item, rule, context.zone, from_completion=repeater[1] == ".+")
    if planned and isinstance(item.due, datetime):
        item.leads.append(timedelta())
    elif not planned and (warning := _WARNING.search(stamp)):
        item.leads.append(_lead_of(warning, item.due))


def _lead_of(warning: re.Match[str], deadline: Moment) -> timedelta:
    return timedelta(hours=int(warning[1]) * _UNITS[warning[2]][1]) + usual_lead(deadline)


def read_at_tags(item: ImportItem, body: Lines, context: ReadContext) -> None:
    """Reads a task's marks as TaskPaper writes them, such as @done and @due(2031-05-06)."""
    tags = [(name.lower().replace("_", "-"), name, value.strip()) for name, value in _AT_TAG.findall(item.title)]
    item.title = _AT_TAG.sub("", item.title).strip() or item.title
    obsidian.read_marks(item, context)
    for _number, text in body:
        context.keep(item, "", text)
    values = {key: value for key, _name, value in tags}
    for key, name, value in sorted(tags, key=lambda tag: tag[0] not in ("done", "due")):
        match key:
            case "done" | "cancelled" | "canceled" | "dropped":
                item.status = "done" if key == "done" else "archived"
                item.done_at = context.stamp(item, labels.COMPLETED, value)
            case "due" if value and not item.due:
                context.set_due(item, value, context.zone)
            case "repeat" | "repeat-rule" if value and item.is_open:
                from_completion = "completion" in values.get("repeat-method", "")
                context.set_repeat(item, value, context.zone, from_completion=from_completion)
            case "remind" | "reminder" if value:
                context.add_reminder(item, value, context.zone)
            case "flag" | "flagged":
                item.priority = "high"
            case "priority" if value.lower() in _PRIORITIES:
                item.priority = _PRIORITIES[value.lower()]
            case "estimate" if minutes := read_minutes(value):
                item.minutes = minutes
            case "tags" | "context" if value:
                item.tags += tags_in(value)
            case "waiting":
                item.waiting = True
                item.note("Waiting for", value)
            case "repeat-method" | "parallel" | "autodone":
                pass
            case _ if value:
                context.keep(item, name.capitalize(), value)
            case _:
                item.tags += (name,)
