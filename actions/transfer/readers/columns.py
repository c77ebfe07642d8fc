"""What the columns of someone's own spreadsheet mean."""

import re
from datetime import UTC, datetime
from itertools import zip_longest

from actions.transfer.readers.dates import read_date, split_range
from actions.transfer.readers.rows import column_name


def _zones_of(dates: str) -> str:
    return " ".join(date + zone for date in dates.split() for zone in ("timezone", "zone", "tz"))


# For each field, the headings that fit it, best first, as `column_name` gives them.
_HEADINGS = {
    "id": "keepwordid",
    "schedules": "keepwordschedules",
    "exact": "keepworddetails",
    "title": "task taskname tasktitle cardname cardtitle title todo subject summary actionitem action item itemname "
    "chore errand what activity aufgabe titel betreff tâche tache titre tarea título tarefa taak attività задача "
    "tasks todos items name content text event reminder description",
    "due": "deadline deadlinedate due duedate dueon dueby dueat datedue duedatetime targetdate fällig fälligam "
    "fälligkeit frist échéance vencimiento fechalímite prazo scadenza срок",
    "remind": "remind reminder reminders remindat remindon remindme reminderdate reminddate duereminder alarm "
    "alarmdate erinnerung erinnerungsdatum erinnerungam rappel recordatorio",
    "remind_time": "remindertime remindtime alarmtime erinnerungszeit erinnerungum",
    "remind_switch": "reminderonoff reminderset isreminderon erinnerungeinaus",
    "repeat": "repeat repeats recurrence recurring frequency rrule wiederholung repeatevery repeatrule recurrencerule "
    "recurrencepattern recurs",
    "status": "status state progress erledigt statut estado",
    "done": "done isdone completed iscompleted complete finished checked duecomplete percentcomplete erledigt fait",
    "archived": "archived isarchived",
    "done_at": "completedat completedon completeddate completiondate datecompleted completedtime doneat donedate "
    "erledigtam",
    "created": "created createdat createdon createddate datecreated createdtime",
    "list": "boardname board list listname project projects projectname category liste projekt projet kategorie lista "
    "proyecto",
    "section": "section sectionname sectioncolumn bucket bucketname abschnitt sección listname",
    "tags": "tags tag labels label categories kategorien étiquettes etiquetas",
    "parent": "parent parenttask parentitem parentid parenttaskid subtaskof partof",
    "key": "taskid cardid itemid id key",
    "priority": "priority prio importance priorität priorité prioridad",
    "minutes": "minutes durationmin durationminutes",
    "notes": "notes note description carddescription taskdescription details comments comment remarks body notizen "
    "notiz beschreibung notas",
    "zone": "timezone zone tz",
}
# Headings that are too common to show that a row is a header. Several columns may have the same field.
_FURTHER_HEADINGS = {
    "other_key": _HEADINGS["key"] + " issueid issuekey uuid uid uri identifier taskcustomid tasknumber no nr number "
    "ref wbs outlinenumber",
    "other_parent": _HEADINGS["parent"] + " parentissue parentkey parentsummary parentname parenttitle parentuuid "
    "parentuid parentissueid parentissuekey parentitemid parentref",
    "more_tags": _HEADINGS["tags"] + " context contexts",
    "kind": "type kind itemtype rowtype tasktype issuetype typ tipo",
    "indent": "indent indentlevel outlinelevel",
    "steps": "subtask subtasks subitem subitems step steps checklist checklists checklistitem checklistitems",
    "content": "taskcontent bodycontent",
    "other_list": "projecttitle projectname listtitle tasklist tasklistname",
    "heading": "heading headingtitle headingname sectiontitle",
    "other_remind": "reminderdatetime reminderdatetimedatetime",
    "due_zone": _zones_of("due duedate duedatetime deadline"),
    "remind_zone": _zones_of("remind reminder reminderdate reminderdatetime alarm"),
    "flag": "flag flagged starred important",
    "length": "duration estimatedduration estimate estimatedtime timeestimate timeestimatedtext effort",
    "status_group": "statuscategory statustype statetype",
    "closed_at": "resolved resolutiondate dateclosed datedone closedat",
    "cancelled_at": "canceled cancelled canceledat cancelledat canceledon cancelledon datecanceled datecancelled "
    "iscanceled iscancelled trashed istrashed deleted isdeleted",
    "resolution": "resolution statereason",
}
_FURTHER_FIELDS = {name: field for field, names in _FURTHER_HEADINGS.items() for name in names.split()}
# Where no heading above names the deadline. A word may stand anywhere in its heading.
_DUE_WORDS = re.compile(r"\b(deadline|due|fällig\w*|échéance|vencimiento|scadenza|prazo|срок)\b")
_END_WORDS = re.compile(r"\b(end|ends|finish|target|expiry|expires)\b")
_ANY_DATE = (
    "when by date dates datum termin fecha data дата datetime timeline planneddate scheduleddate scheduled "
    "startdate day"
)
_ANY_TIME = "duetime time uhrzeit heure hora"
_OPAQUE = re.compile(r"https?://\S+|(?=\S*\d)[\da-f-]{8,}|[a-z]{1,10}[-_]\d+", re.IGNORECASE)  # a link or an id
_ANY_DAY = datetime(2000, 1, 1, tzinfo=UTC)


def fields_of(headings: list[str], rows: list[list[str]]) -> list[str]:
    """Each column's field, or "" for one that goes into the notes. `rows` are the first below the headings."""
    names, fields = [column_name(heading) for heading in headings], [""] * len(headings)

    def assign(field: str, candidates: str) -> None:
        free = {name: index for index, name in reversed(list(enumerate(names))) if not fields[index]}
        if field not in fields and (name := next((each for each in candidates.split() if each in free), None)):
            fields[free[name]] = field

    def dated(words: re.Pattern[str]) -> str:
        """The columns whose headings have these words and whose cells are dates: "Due (UTC)", and not "Amount due"."""
        fitting = (index for index, heading in enumerate(headings) if words.search(_words(heading)))
        return " ".join(names[index] for index in fitting if _mostly_dates(_cells(rows, index)))

    if not any(name in _KNOWN for name in names):
        return fields
    for field, candidates in _HEADINGS.items():
        assign(field, candidates)
    assign("other_due", _HEADINGS["due"])
    assign("due", dated(_DUE_WORDS))
    assign("due", "startdate" if "starttime" in names else dated(_END_WORDS))  # an appointment is at its start
    assign("due", _ANY_DATE)
    due = names[fields.index("due")] if "due" in fields else ""
    assign("time", f"{due.removesuffix('date')}time {_ANY_TIME}" + " starttime" * (due in _ANY_DATE.split()))
    if "remind" not in fields and "remind_time" in fields:
        fields[fields.index("remind_time")] = "remind"
    return fields


def with_further_fields(headings: list[str], fields: list[str]) -> list[str]:
    """Once the header is known, gives a meaning to more of its columns. "Label 2" is as "Label" is."""
    names = ("no" if heading == "#" else column_name(heading).rstrip("0123456789") for heading in headings)
    further = [_FURTHER_FIELDS.get(name, "") for name in names]
    return [field or other for field, other in zip_longest(fields, further, fillvalue="")]


_KNOWN = frozenset(" ".join([*_HEADINGS.values(), _ANY_DATE]).split())


def guess_fields(rows: list[list[str]]) -> tuple[list[str], bool]:
    """Guesses each column's field, and whether row one is a header.

    The first column of words is the title, and the first of dates is due.
    """
    fields = fields_of(rows[0], rows[1:])
    has_header = sum(map(bool, fields)) > 1 or "due" in fields
    fields = fields if has_header else [""] * len(fields)
    for index in range(len(fields)):
        cells = _cells(rows[1:] or rows, index)
        if fields[index]:
            continue
        if _mostly_dates(cells):
            if "due" not in fields:
                fields[index] = "due"
                has_header |= bool(rows[0][index]) and not any(map(str.isdigit, rows[0][index]))
        elif "title" not in fields and any(any(map(str.isalpha, cell)) and not is_opaque(cell) for cell in cells):
            fields[index] = "title"
    return fields, has_header


def is_opaque(cell: str) -> bool:
    """Whether a cell is only a link or an id."""
    return bool(_OPAQUE.fullmatch(cell))


def _words(heading: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", heading[:200]).lower()


def _cells(rows: list[list[str]], index: int) -> list[str]:
    return [row[index] for row in rows if index < len(row) and row[index]]


def _mostly_dates(cells: list[str]) -> bool:
    return sum(map(_is_date, cells)) * 2 > len(cells)


def _is_date(text: str) -> bool:
    """Whether a cell looks like a date. Without a heading, 2.50 and 45000 are more likely a price."""
    spelled = read_date(text, _ANY_DAY, UTC) or split_range(text, _ANY_DAY)
    return spelled is not None and not text.replace(".", "", 1).isdigit()
