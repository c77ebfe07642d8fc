"""A mail's HTML: the text that is on show, and the schema.org markup, in JSON-LD or as microdata."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from lxml import etree

LONGEST_REPAIRED = 50_000  # characters of faulty JSON; the lenient parser is slow

_NEVER_SHOWN = {"script", "style", "title", "template"}
_BLOCKS = {"p", "div", "br", "tr", "li", "table", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6", "hr", "pre"}
_HIDES = re.compile(
    r"display:none|visibility:hidden|opacity:0(?![.\d]*[1-9])|(?:left|top|text-indent):-\d{4}"
    r"|^(?=.*overflow:hidden).*(?<!line-)(?<!min-)height:0(?![.\d]*[1-9])"
)
_FONT_SIZE = re.compile(r"font-size:(\d*\.?\d+)(px|pt)?")
_MEDIA_RULE = re.compile(r"@media[^{}]*\{(?:[^{}]*\{[^{}]*\})*[^{}]*\}")


def parse_html(text: str) -> Any:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    # With a closing tag left in, libxml2 would drop whatever follows it.
    tree = etree.fromstring(re.sub(r"(?i)</(?:html|body)>", "", text).encode(errors="replace") + b" ", parser)
    return etree.Element("html") if tree is None else tree


def shown_text(tree: Any, keeps_history: bool) -> str:
    hidden = _hidden_selectors(tree)

    def pieces(element: Any, is_tiny: bool) -> Iterator[str]:
        style = "".join(element.get("style", "").lower().split())
        names = {f"#{element.get('id')}", *(f".{name}" for name in element.get("class", "").split())}
        is_history = ".gmail_quote" in names or (element.tag == "blockquote" and element.get("type") == "cite")
        is_hidden = "hidden" in element.attrib or _HIDES.search(style) or names & hidden
        if element.tag in _NEVER_SHOWN or is_hidden or (is_history and not keeps_history):
            return
        if size := _FONT_SIZE.search(style):  # layouts set it to 0 around text that sets its own again
            is_tiny = float(size[1]) <= (2 if size[2] else 0)
        edge = "\n" if element.tag in _BLOCKS else " " if element.tag in ("td", "th") else ""
        yield edge + ("" if is_tiny else re.sub(r"\s+", " ", element.text or ""))
        for child in element:
            yield from pieces(child, is_tiny)
            yield "" if is_tiny else re.sub(r"\s+", " ", child.tail or "")
        yield edge

    return "".join(pieces(tree, False))


def _hidden_selectors(tree: Any) -> set[str]:
    """The classes and ids that a style sheet hides on every screen."""
    sheet = "".join("".join(each.text or "" for each in tree.iter("style")).split())
    rules = (rule.partition("{") for rule in _MEDIA_RULE.sub("", sheet).split("}"))
    return {name for names, _brace, style in rules if _HIDES.search(style.lower()) for name in names.split(",")}


def markup_in(tree: Any) -> list[Any]:
    """A page's schema.org things, each as JSON-LD has it. None stands for a block that could not be read."""
    scripts = (each.text or "" for each in tree.iter("script") if "ld+json" in each.get("type", "").lower())
    things = tree.xpath("//*[@itemscope and not(@itemprop)]")
    return [*(_json(text) for text in scripts if text.strip()), *map(_microdata, things)]


def _json(text: str) -> Any:
    with suppress(ValueError):
        return json.loads(text, strict=False)
    import json5  # senders' templates leave commas and comments behind

    with suppress(ValueError):
        return json5.loads(text) if len(text) <= LONGEST_REPAIRED else None
    return None


def _microdata(scope: Any) -> dict[str, Any]:
    thing: dict[str, Any] = {"@type": scope.get("itemtype", "")}

    def gather(parent: Any) -> None:
        for element in parent:
            is_thing = "itemscope" in element.attrib
            for name in element.get("itemprop", "").split():
                given = element.get("content") or element.get("datetime") or element.get("href")
                thing.setdefault(name, _microdata(element) if is_thing else given or "".join(element.itertext()))
            if not is_thing:
                gather(element)

    gather(scope)
    return thing
