"""An outline's lines as nodes. Only here does it matter whether stars, bullets or tabs give the depth."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from actions.transfer.readers.lines import BOXES, BULLET, HEADING, Lines
from memory_schemas import Status

KEYWORDS: dict[str, Status] = {
    **dict.fromkeys(("TODO", "LATER", "NEXT", "WAIT", "WAITING", "HOLD", "SOMEDAY"), "not started"),
    **dict.fromkeys(("DOING", "NOW", "STARTED", "IN-PROGRESS"), "in progress"),
    "DONE": "done",
    **dict.fromkeys(("CANCELED", "CANCELLED"), "archived"),
}
_GIVEN_UP = ("KILL", "KILLED", "DROP", "DROPPED", "ABANDONED", "WONTDO", "WONTFIX", "CANC", "CNCL")
_STARS = re.compile(r"(\*+)\s+(.*)")
_OWN_KEYWORDS = re.compile(r"(?i)#\+(?:SEQ_|TYP_)?TODO:(.*)")
_PROJECT = re.compile(r"(.*?):((?:\s+@[\w-]+(?:\([^()]*\))?)*+)")
_OF_THE_NODE_ABOVE = re.compile(r"(?:DEADLINE|SCHEDULED|CLOSED):|:[\w-]+:|[\w-]+:: |CLOCK:")
_BELOW_HEADINGS = 1000  # the depth of a bullet at the margin


@dataclass(slots=True)
class Node:
    number: int
    depth: int
    text: str
    status: Status | None = None  # None when nothing marks it as a task
    keyword: str = ""
    is_heading: bool = False
    body: Lines = field(default_factory=list)


def org_nodes(lines: Lines) -> Iterator[Node]:
    """Headlines, and the tick boxes below them. The first node holds what stands above any headline."""
    keywords, in_block = KEYWORDS | _own_keywords(lines), False
    yield (node := Node(1, 0, ""))
    for number, line in lines:
        text, start = line.strip(), BULLET.match(line.strip())
        if stars := _STARS.fullmatch(line):
            yield (node := _with_keyword(Node(number, len(stars[1]), stars[2]), keywords))
            in_block = False
        elif start and start["box"] and start["bullet"] and not in_block:
            # A dash in org's box means that some of what is below it is done.
            status = "in progress" if start["box"] == "[-]" else _status_of(start["box"])
            yield Node(number, _BELOW_HEADINGS + _indent(line), text[start.end() :], status)
        else:
            in_block = text.upper().startswith("#+BEGIN") or (in_block and not text.upper().startswith("#+END"))
            node.body.append((number, text))


def bullet_nodes(lines: Lines) -> Iterator[Node]:
    """Markdown's headings and bullets. In a file without bullets, every line is a node."""
    has_bullets, in_drawer = any(_has_bullet(line) for _number, line in lines), False
    yield (node := Node(1, 0, ""))
    for number, line in lines:
        if (text := line.strip()) == "-":  # Logseq's empty block
            continue
        start = BULLET.match(text)
        assert start  # every part of it is optional
        rest, depth = text[start.end() :], _BELOW_HEADINGS + _indent(line)
        heading = HEADING.fullmatch(rest)
        in_drawer = text == ":LOGBOOK:" or (in_drawer and text != ":END:" and line[0].isspace() and text[0] != "-")
        is_node = start["bullet"] or start["box"] or heading or not has_bullets or _keyword_in(rest) in KEYWORDS
        if in_drawer or not is_node or (not start["bullet"] and _OF_THE_NODE_ABOVE.match(text)):
            node.body.append((number, text))
        elif rest.strip("-=_* "):
            depth = len(heading[1]) if heading and not start["bullet"] else depth
            status = _status_of(start["box"]) if start["box"] else None
            node = Node(number, depth, heading[2] if heading else rest, status, is_heading=bool(heading))
            yield _with_keyword(node, KEYWORDS)


def taskpaper_nodes(lines: Lines) -> Iterator[Node]:
    """TaskPaper's lines as nodes. A dash begins a task, a colon ends a project, and any other line is a note."""
    yield (node := Node(1, 0, ""))
    for number, line in lines:
        text, depth = line.strip(), _BELOW_HEADINGS + _indent(line)
        if (start := BULLET.match(text)) and start["bullet"]:
            yield (node := Node(number, depth, text[start.end() :], _status_of(start["box"] or "")))
        elif heading := HEADING.fullmatch(text):
            yield (node := Node(number, len(heading[1]), heading[2], is_heading=True))
        elif project := _PROJECT.fullmatch(text[:1000]):
            # Its tasks need not be indented.
            yield (node := Node(number, depth - 1, project[1] + project[2], is_heading=True))
        else:
            node.body.append((number, text))


def _has_bullet(line: str) -> bool:
    return bool((start := BULLET.match(line.lstrip())) and start["bullet"])


def _indent(line: str) -> int:
    """A line's indent in steps of two, since one stray space indents nothing."""
    return len(line[: len(line) - len(line.lstrip())].expandtabs(4)) // 2 * 2


def _status_of(box: str) -> Status:
    return BOXES.get(box.strip("[]"), "not started")


def _keyword_in(text: str) -> str:
    return next(iter(text.split(None, 1)), "").removesuffix(":")


def _with_keyword(node: Node, keywords: dict[str, Status]) -> Node:
    if (word := _keyword_in(node.text)) in keywords:
        node.keyword, node.status = word, keywords[word]
        node.text = node.text.removeprefix(word).removeprefix(":").strip()
    return node


def _own_keywords(lines: Lines) -> dict[str, Status]:
    """The states that a file defines, as in "#+TODO: CALL(c) | GONE". Without a bar, the last is the finished state."""
    keywords: dict[str, Status] = {}
    for _number, line in lines:
        if (setting := _OWN_KEYWORDS.match(line)) and (words := re.sub(r"\([^()]*\)", "", setting[1]).split()):
            bar = words.index("|") if "|" in words else len(words) - 1
            for at, word in enumerate(words):
                usual = KEYWORDS.get(word, "not started" if at < bar else "archived" if word in _GIVEN_UP else "done")
                is_open = usual not in ("done", "archived")
                keywords[word] = usual if is_open == (at < bar) else "not started" if at < bar else "archived"
    return keywords
