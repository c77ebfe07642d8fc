"""Finds a table's delimiter and header, below any title rows, and with them its reader."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from actions.transfer.items import MAX_ITEMS, Found, NotTasks, refuse_too_many, row_at
from actions.transfer.readers import columns, spreadsheet
from actions.transfer.readers.apps import ticktick, todoist
from actions.transfer.readers.file_text import lines_of
from actions.transfer.readers.read_context import ReadContext
from actions.transfer.readers.rows import Row, SplitLine, column_name, first_rows, split
from wording.catalogue import _

DELIMITERS = ",;\t|"
HEADER_WITHIN_ROWS = 30
LONE_HEADING_WITHIN_ROWS = 4
TABLE_ENDINGS = (".csv", ".tsv", ".tab")

ReadRows = Callable[[Iterable[Row], ReadContext], Found]


@dataclass(frozen=True)
class Layout:
    delimiter: str
    header: SplitLine  # numbered 0 when the table has none
    names: list[str]
    read: ReadRows


def reader_for(text: str, file_name: str) -> Callable[[ReadContext], Found] | None:
    """The reader for a text that is a table. None for any other."""
    named_table = file_name.lower().endswith(TABLE_ENDINGS)
    openings = {delimiter: first_rows(lines_of(text), delimiter, HEADER_WITHIN_ROWS) for delimiter in DELIMITERS}
    layout = _known_layout(openings, named_table) or _guessed_layout(openings, named_table)
    if layout is None and named_table and any(_is_header(rows[0]) for rows in openings.values() if rows):
        raise NotTasks(_("It has no column of tasks. Give that column the heading “Task”."))
    return _reader(text, layout) if layout else None


def sheet_reader(text: str, *, guess: bool) -> Callable[[ReadContext], Found] | None:
    """The reader for a workbook's sheet, given as CSV. None if it has no column of tasks."""
    openings = {",": first_rows(lines_of(text), ",", HEADER_WITHIN_ROWS)}
    layout = _guessed_layout(openings, True) if guess else _known_layout(openings, True)
    return _reader(text, layout) if layout else None


def _reader(text: str, layout: Layout) -> Callable[[ReadContext], Found]:
    if layout.read is spreadsheet.read:
        layout = replace(layout, names=columns.with_further_fields(layout.header.cells, layout.names))
    if text.count("\n") >= MAX_ITEMS:  # counted before any row is kept
        counted = islice(split(lines_of(text), layout.delimiter), MAX_ITEMS + HEADER_WITHIN_ROWS + 1)
        refuse_too_many(sum(row.number > layout.header.number for row in counted))
    return lambda context: layout.read(_body(split(lines_of(text), layout.delimiter), layout, context), context)


def _known_layout(openings: dict[str, list[SplitLine]], named_table: bool) -> Layout | None:
    best, most = None, 0
    for delimiter, rows in openings.items():
        for index, row in enumerate(rows):
            names = [column_name(cell) for cell in row.cells]
            for app in (todoist, ticktick):
                if app.COLUMNS.issubset(names):
                    return Layout(delimiter, row, names, app.read)
            fields = columns.fields_of(row.cells, [below.cells for below in rows[index + 1 :]])
            known = sum(map(bool, fields))
            # One known word is a header only at the top, and only if it splits the rows as they should be.
            alone = index < (LONE_HEADING_WITHIN_ROWS if named_table else 1) and not _is_title_row(row, rows)
            if "title" in fields and known > most and (known > 1 or alone):
                best, most = Layout(delimiter, row, fields, spreadsheet.read), known
    return best


def _is_header(row: SplitLine) -> bool:
    return sum(map(bool, columns.fields_of(row.cells, []))) > 1


def _is_title_row(row: SplitLine, rows: list[SplitLine]) -> bool:
    return sum(map(bool, row.cells)) == 1 and all(len(other.cells) > 1 for other in rows if other is not row)


def _guessed_layout(openings: dict[str, list[SplitLine]], named_table: bool) -> Layout | None:
    """Guesses the layout of a table without a heading that we know. Commas in a list's lines do not make it a table."""
    for delimiter in sorted(openings, key=lambda each: -sum(len(row.cells) > 1 for row in openings[each])):
        rows = [row for row in openings[delimiter] if len(row.cells) > 1]
        if len(rows) * 2 > len(openings[delimiter]):
            names, has_header = columns.guess_fields([row.cells for row in rows])
            regular = len(rows) > 1 and len({len(row.cells) for row in rows}) == 1
            if "title" in names and (named_table or regular) and ("due" in names or (named_table and regular)):
                return Layout(delimiter, rows[0] if has_header else SplitLine(0, []), names, spreadsheet.read)
    if named_table and all(len(row.cells) == 1 for row in openings[","]):
        return Layout(",", SplitLine(0, []), ["title"], spreadsheet.read)
    return None


def _body(lines: Iterable[SplitLine], layout: Layout, context: ReadContext) -> Iterator[Row]:
    header = layout.header
    for line in lines:
        place = row_at(line.number)
        if line.number < header.number:
            if layout.read is spreadsheet.read and not re.match("sep=", line.cells[0]):
                context.problem(place, _("is above the header, and was left out"))
        elif line.cells != header.cells and not _is_rule(line):  # files that were joined repeat the header
            if line.stray_quote:
                context.problem(place, _("has a quotation mark that is never closed; check this item"))
            elif header.cells and any(line.cells[len(header.cells) :]):
                context.problem(place, _("has more cells than the header; the rest are in the notes"))
            yield Row(line, header.cells, layout.names)


def _is_rule(line: SplitLine) -> bool:
    """Whether this is the line under a Markdown table's header."""
    return len(line.cells) > 1 and all(re.fullmatch(r"(:?--+:?)?", cell) for cell in line.cells)
