"""iCalendar text as blocks of properties that know their line, so that one bad item spoils only itself."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field

from actions.transfer.items import MAX_NESTING, ImportRefused, line_at, quoted
from actions.transfer.readers.file_text import lines_of
from actions.transfer.readers.read_context import ReadContext
from wording.catalogue import _

_PROPERTY = re.compile(r'([\w-]+)((?:;(?:"[^"]*"|[^":;])*+)*+) *:(.*)', re.DOTALL)
_PARAMETER = re.compile(r';([\w-]+)=(?:"([^"]*)"|([^;]*))')


@dataclass(frozen=True, slots=True)
class Property:
    value: str
    parameters: dict[str, str]

    @property
    def text(self) -> str:
        return re.sub(r"\\([\\;,nN])", lambda match: "\n" if match[1] in "nN" else match[1], self.value).strip()

    @property
    def texts(self) -> list[str]:
        """The texts of a value that is a list with commas."""
        return [Property(each, {}).text for each in re.findall(r"(?:\\.|[^,])+", self.value)]


@dataclass(slots=True)
class Block:
    name: str
    place: str
    properties: dict[str, list[Property]] = field(default_factory=dict)
    blocks: list["Block"] = field(default_factory=list)

    def take(self, name: str) -> Property | None:
        """Removes and returns the first property of that name, so that what no reader took can be kept in the notes."""
        return self.properties[name].pop(0) if self.properties.get(name) else None

    def take_all(self, name: str) -> list[Property]:
        return self.properties.pop(name, [])

    def text(self, name: str) -> str:
        return found.text if (found := self.take(name)) else ""


def parse(text: str, context: ReadContext) -> list[Block]:
    """Every calendar in the text. Items that stand outside any are in the last."""
    loose, calendars = Block("VCALENDAR", ""), list[Block]()
    open_blocks = [loose]
    for number, line in _unfolded(text):
        match = _PROPERTY.fullmatch(line)
        if match is None:
            context.problem(line_at(number), _("is not iCalendar, and was left out: {text}", text=quoted(line)))
            continue
        name, value = sys.intern(match[1].upper()), match[3]
        if name == "BEGIN":
            block = Block(value.strip().upper(), line_at(number))
            if block.name in ("VTODO", "VEVENT"):
                _close(open_blocks, ("VTODO", "VEVENT"))  # one whose END is missing
            (calendars if block.name == "VCALENDAR" else open_blocks[-1].blocks).append(block)
            open_blocks.append(block)
            if len(open_blocks) > MAX_NESTING:
                raise ImportRefused(
                    _(
                        "Line {number} is nested more than {limit} levels deep, which is the limit.",
                        number=number,
                        limit=MAX_NESTING,
                    )
                )
        elif name == "END":
            _close(open_blocks, (value.strip().upper(),))
        else:
            parameters = {key.upper(): one or other for key, one, other in _PARAMETER.findall(match[2])}
            open_blocks[-1].properties.setdefault(name, []).append(Property(value, parameters))
    if len(open_blocks) > 1:
        context.problem(open_blocks[-1].place, _("what begins here never ends, so the file may be cut short"))
    return [*calendars, loose]


def _close(open_blocks: list[Block], names: tuple[str, ...]) -> None:
    for depth in range(len(open_blocks) - 1, 0, -1):
        if open_blocks[depth].name in names:
            del open_blocks[depth:]
            return


def _unfolded(text: str) -> Iterator[tuple[int, str]]:
    # Files that were joined with `cat` may lack a line end between them.
    lines = lines_of(text.replace("END:VCALENDARBEGIN:", "END:VCALENDAR\nBEGIN:"))
    start, parts = 0, list[str]()
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        if parts and line[0] in " \t":
            parts.append(line[1:])
            continue
        if parts:
            yield start, "".join(parts)
        start, parts = number, [line.lstrip()]
    yield start, "".join(parts)
