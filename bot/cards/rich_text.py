"""Text with its formatting kept beside it, which is the form that can be cut anywhere."""

from dataclasses import dataclass, field, replace
from html.parser import HTMLParser
from typing import Any

MAX_TEXT = 4096
MAX_CAPTION = 1024
MAX_SPANS = 100  # Telegram drops the rest without a word
MAX_LINK_BYTES = 8000  # all the addresses in one message

KIND_OF_TAG = {
    **dict.fromkeys(("b", "strong"), "bold"),
    **dict.fromkeys(("i", "em"), "italic"),
    **dict.fromkeys(("u", "ins"), "underline"),
    **dict.fromkeys(("s", "strike", "del"), "strikethrough"),
    **dict.fromkeys(("span", "tg-spoiler"), "spoiler"),
    **{name: name for name in ("code", "pre", "blockquote")},
    **{"a": "text_link", "tg-time": "date_time"},
}


@dataclass
class Span:
    """One run of formatting, from `start` to `end` in characters."""

    kind: str
    start: int
    end: int
    details: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Styled:
    """Plain text with the spans that format it."""

    text: str
    spans: tuple[Span, ...] = ()  # by start, outer ones first

    def cut(self, start: int, end: int) -> "Styled":
        touching = (span for span in self.spans if span.start < end and span.end > start)
        spans = (replace(s, start=max(s.start, start) - start, end=min(s.end, end) - start) for s in touching)
        return Styled(self.text[start:end], tuple(spans))

    def entities(self) -> list[dict[str, Any]]:
        """The spans as Telegram's message entities, which count in UTF-16 units."""
        return [
            {"type": span.kind, "offset": _units(self.text[: span.start])}
            | {"length": _units(self.text[span.start : span.end]), **span.details}
            for span in self.spans
        ]

    def spelled_out(self) -> str:
        """Bare text, with each link's address after its words."""
        parts, position = [], 0
        for span in self.spans:
            if span.kind == "text_link" and span.details["url"] != self.text[span.start : span.end]:
                parts += [self.text[position : span.end], f" ({span.details['url']})"]
                position = max(position, span.end)
        return "".join(parts) + self.text[position:]


def read_html(html: str) -> Styled:
    """Parses Telegram's HTML into text and spans.

    It never fails: a tag that Telegram does not know stays as text, and an open one ends with the text.
    """
    reader = _Reader()
    reader.feed(html.encode(errors="replace").decode())
    reader.close()
    for _, span in reader.opened:
        span.end = reader.length
    return Styled("".join(reader.parts), tuple(span for span in reader.spans if span.end > span.start))


def split(styled: Styled, first_limit: int = MAX_TEXT) -> list[Styled]:
    """Pieces that Telegram accepts, cut between paragraphs, lines or words where that is possible."""
    pieces: list[Styled] = []
    start = 0
    while start < len(styled.text):
        end = start + _room(styled.cut(start, start + MAX_TEXT + 1), MAX_TEXT if pieces else first_limit)
        if (piece := styled.cut(start, end)).text.strip():
            pieces.append(replace(piece, spans=piece.spans[:MAX_SPANS]))
        start = end
    return pieces


def _room(rest: Styled, limit: int) -> int:
    room = len(rest.text.encode("utf-16-le")[: 2 * limit].decode("utf-16-le", errors="ignore"))
    link_bytes = 0
    for count, span in enumerate(rest.spans, start=1):
        link_bytes += len(span.details.get("url", "").encode())
        if span.start > 0 and (count > MAX_SPANS or link_bytes > MAX_LINK_BYTES):
            room = min(room, span.start)
            break
    if room == len(rest.text):
        return room
    for gap in ("\n\n", "\n", " "):
        if (found := rest.text.rfind(gap, room // 2, room)) >= 0:
            return found + len(gap)
    return room


def _units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self.length = 0
        self.spans: list[Span] = []
        self.opened: list[tuple[str, Span]] = []

    def handle_data(self, data: str) -> None:
        self.parts.append(data)
        self.length += len(data)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag not in KIND_OF_TAG:
            self.handle_data(self.get_starttag_text() or "")
            return
        given = {name: value or "" for name, value in attrs}
        span = Span(KIND_OF_TAG[tag], self.length, self.length)
        if tag == "code" and self.opened and self.opened[-1][0] == "pre":
            if language := given.get("class", "").removeprefix("language-"):
                self.opened[-1][1].details["language"] = language
        else:
            self.spans.append(span)
        if tag == "a":
            span.details["url"] = given.get("href", "")
        elif tag == "tg-time" and given.get("unix", "").isdecimal():
            span.details.update(unix_time=int(given["unix"]), date_time_format=given.get("format", ""))
        elif tag == "blockquote" and "expandable" in given:
            span.kind = "expandable_blockquote"
        self.opened.append((tag, span))

    def handle_endtag(self, tag: str) -> None:
        if tag not in KIND_OF_TAG:
            self.handle_data(f"</{tag}>")
        elif self.opened and self.opened[-1][0] == tag:
            self.opened.pop()[1].end = self.length
