"""A plain list, one task to a line, with or without bullets, tick boxes and the rest of Markdown."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice

from actions.transfer.items import MAX_ITEMS, Found, ImportItem, NotTasks, line_at, quoted, refuse_too_many
from actions.transfer.readers.apps import obsidian, todo_txt
from actions.transfer.readers.file_text import lines_of
from actions.transfer.readers.read_context import ReadContext
from memory_schemas import Status
from wording.catalogue import _, pgettext

MARKDOWN_ENDINGS = ("md", "markdown")
LIST_ENDINGS = ("", "txt", "text", "csv", "tsv", "list", "todo", *MARKDOWN_ENDINGS)
PROSE_LINE_LENGTH = 160

Lines = list[tuple[int, str]]

BULLET = re.compile(
    r"(?:>\s*)*(?P<bullet>[-*+–]\s+|[•◦▪]\s*|\d{1,5}[.)]\s+)?"
    r"(?:(?P<box>\[[ xX✓]?\]|(?(bullet)\[[^\]\d]\](?=\s)|(?!))|[☐☑☒✓✔✅])\ufe0f?\s*)?"
)
_TASK = re.compile(r"^[ \t>]*[-*+] +\[[ xX/-]\] ", re.MULTILINE)
BOXES: dict[str, Status] = {**dict.fromkeys("xX✓☑☒✔✅", "done"), "/": "in progress", **dict.fromkeys("-~", "archived")}
HEADING = re.compile(r"(#{1,6})\s+(.+)")
_STRUCK_OUT = re.compile(r"~~([^~]+)~~")
_SENTENCE = re.compile(r",$|[.!?]\s+[A-Z]|(?:\s\S+){4}[.!?]$")  # a salutation, two sentences, or a long one
_FRONT_MATTER = re.compile(r"\s*(?:---[ \t]*\n\s*[\w -]+:|\+\+\+[ \t]*\n)")
_BLOCK = re.compile(r"`{3,}(?=[^`]*$)|~{3,}(?=[^~]*$)|<!--|%%")  # code and comments


def has_tick_boxes(text: str) -> bool:
    return bool(_TASK.search(text, 0, 100_000))


def has_front_matter(text: str) -> bool:
    return bool(_FRONT_MATTER.match(text))


def ending_of(file_name: str) -> str:
    return file_name.rpartition(".")[2].lower() if "." in file_name else ""


def filled_lines(text: str) -> Lines:
    filled = ((number, line.rstrip()) for number, line in enumerate(lines_of(text), 1) if line.strip())
    lines = list(islice(filled, MAX_ITEMS + 1))
    refuse_too_many(len(lines))
    return lines


def reader_for(text: str, file_name: str) -> Callable[[ReadContext], Found]:
    ending = ending_of(file_name)
    if ending not in LIST_ENDINGS or re.match(r"\s*<(?!!--)", text):
        raise NotTasks(_("It is not a task list in a format that Keepword reads."))
    lines, boxes, front_matter = filled_lines(text), has_tick_boxes(text), has_front_matter(text)
    if not boxes and todo_txt.fits([line.strip() for _number, line in lines], file_name):
        return partial(todo_txt.read, lines)
    if not boxes and sum(len(line) for _number, line in lines) > PROSE_LINE_LENGTH * len(lines):
        raise NotTasks(_("It reads as running text, not as a list with one task to a line."))
    return partial(_read, lines, front_matter, boxes and (front_matter or ending in MARKDOWN_ENDINGS))


def _read(lines: Lines, front_matter: bool, among_text: bool, context: ReadContext) -> Found:
    """Reads a plain list. `among_text` is for a Markdown page with tick boxes, whose paragraphs are no tasks."""
    items, list_name, section, list_level, sentences = list[ImportItem](), "", "", 6, 0
    above: list[tuple[int, ImportItem]] = []  # the items that a line could be indented under
    for number, line in outside_blocks(lines, front_matter, context):
        text = line.lstrip()
        indent = len(line[: len(line) - len(text)].expandtabs(4))
        sentences += text[0].isalpha() and bool(_SENTENCE.search(text[-PROSE_LINE_LENGTH:]))
        if heading := HEADING.fullmatch(text):
            name, above = heading[2].rstrip(" #") or heading[2], []
            list_level = min(list_level, len(heading[1]))
            list_name, section = (name, "") if len(heading[1]) == list_level else (list_name, name)
        elif (start := BULLET.match(text)) and (title := text[start.end() :]).strip("-=_* "):
            while above and above[-1][0] > indent - 2:  # one stray space indents nothing
                above.pop()
            parent = above[-1][1] if above else None
            if among_text and parent and not start["box"]:
                context.keep(parent, "", title)
            elif among_text and not (start["box"] or start["bullet"]):
                context.problem(line_at(number), _("is not a task, and was left out: {text}", text=quoted(text)))
            else:
                item = ImportItem(line_at(number), title, list_name=list_name, section=section, parent=parent)
                _read_task(item, start["box"], context)
                items.append(item)
                above.append((indent, item))
    found = context.found(pgettext("imported from", "a plain list"), items, maybe_document=True)
    found.likely_prose = sentences * 2 >= len(items) and not among_text
    return found


def _read_task(item: ImportItem, box: str | None, context: ReadContext) -> None:
    item.status = BOXES.get((box or "").strip("[]"), "not started")
    obsidian.read_marks(item, context)
    if struck := _STRUCK_OUT.fullmatch(item.title):
        item.title, item.status = struck[1], "archived" if item.is_open else item.status


def outside_blocks(
    lines: Iterable[tuple[int, str]], front_matter: bool, context: ReadContext
) -> Iterator[tuple[int, str]]:
    """Leaves out front matter, code and comments, and says so."""
    closing, began = "", 0
    for index, (number, line) in enumerate(lines):
        text = line.lstrip()
        if front_matter and index == 0:
            closing, began, text = text, number, ""
        elif not closing and (block := _BLOCK.match(text)):
            closing, began, text = block[0].replace("<!--", "-->"), number, text[block.end() :]
        if not closing:
            yield number, line
        elif closing in text if closing in ("-->", "%%") else text.startswith(closing):
            closing = ""
            context.problem(line_at(began), _("front matter, code or a comment begins here, and was left out"))
    if closing:
        context.problem(line_at(began), _("code or a comment begins here and never ends, so the rest was left out"))
