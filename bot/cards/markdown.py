"""A model's Markdown as Telegram's HTML, which has no paragraphs, lists, headings or tables."""

import re
from collections import Counter
from functools import cache
from html import escape

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode as Node
from markupsafe import Markup

from bot.cards.rich_text import read_html

PHONE_COLUMNS = 34  # what fits across a phone in a fixed-width font
MAX_MARKDOWN_CHARACTERS = 200_000  # longer text is passed on as it is
SAFE_LINK = re.compile(r"https?://[^\s/]+\.[^\s]{1,2000}", re.IGNORECASE)
TAG_OF = {"strong": "b", "em": "i", "s": "s"}


def from_markdown(text: str) -> Markup:
    """Converts Markdown to Telegram's HTML.

    Raw HTML stays text. Where Markdown's rules would swallow a word, the whole text is shown as written.
    """
    if len(text) <= MAX_MARKDOWN_CHARACTERS:
        try:
            html = _blocks(Node(_parser().parse(text)))
        except RecursionError:
            html = ""
        if _holds_all_words(html, text):
            return Markup(html)
    return Markup(escape(text))


def plain(html: str) -> str:
    """The words that Telegram would show for this HTML, without its tags."""
    return read_html(str(html)).text


@cache
def linkless_parser() -> MarkdownIt:
    """A Markdown parser that makes no links, for a report, whose only links are to the sources that were read."""
    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    return parser.disable(["link", "image", "autolink", "reference"])


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    # The first would hide "[1]: address" lines, and the second would change text that talks about HTML.
    parser.disable(["reference", "entity"])
    parser.normalizeLink = parser.normalizeLinkText = str  # type: ignore[method-assign, assignment]
    return parser


def _holds_all_words(html: str, source: str) -> bool:
    shown = read_html(html)
    details = "".join(str(detail) for span in shown.spans for detail in span.details.values())
    missing = Counter(source) - Counter(shown.text + details)
    return bool(shown.text.strip()) and not any(
        letter.isalnum() or not letter.isascii() for letter in missing if letter.strip()
    )


def _blocks(parent: Node, gap: str = "\n\n") -> str:
    return gap.join(filter(None, map(_block, parent.children)))


def _block(node: Node) -> str:
    match node.type:
        case "heading":
            return f"<b>{_inline(node.children[0])}</b>"
        case "bullet_list" | "ordered_list":
            return "\n".join(map(_item, node.children))
        case "blockquote":
            return _blocks(node) if _depth(node, "blockquote") else f"<blockquote>{_blocks(node)}</blockquote>"
        case "fence" | "code_block":
            language = f' class="language-{escape(node.info.strip())}"' if node.info.strip() else ""
            return f"<pre><code{language}>{escape(node.content.rstrip())}</code></pre>"
        case "table":
            return _table(
                [
                    [_inline(cell.children[0]) for cell in row.children]
                    for part in node.children
                    for row in part.children
                ]
            )
        case "hr":
            return "———"
    return _inline(node.children[0])


def _depth(node: Node, kind: str) -> int:
    return 0 if node.parent is None else (node.parent.type == kind) + _depth(node.parent, kind)


def _item(node: Node) -> str:
    mark, body = f"{node.info}{node.markup}" if node.info else "•", _blocks(node, "\n")
    return f"{'   ' * _depth(node, 'list_item')}{mark} {body}"


def _table(rows: list[list[str]]) -> str:
    """A table as a grid if it fits on a phone, otherwise as one short paragraph for each row."""
    widths = [max(len(plain(cell)) for cell in column) for column in zip(*rows, strict=True)]
    if len(rows) == 1 or (sum(widths) + 2 * len(widths) - 2 <= PHONE_COLUMNS and "<a " not in str(rows)):
        lines = ("  ".join(plain(cell).ljust(width) for cell, width in zip(row, widths, strict=True)) for row in rows)
        return "<pre>" + escape("\n".join(line.rstrip() for line in lines)) + "</pre>"
    paragraphs = []
    for row in rows[1:]:
        first, *rest = (f"{name}: {cell}" if name else cell for name, cell in zip(rows[0], row, strict=True))
        paragraphs.append("\n".join([f"<b>{first}</b>", *rest]))
    return "\n\n".join(paragraphs)


def _inline(parent: Node) -> str:
    parts: list[str] = []
    for node in parent.children:
        parts.append(_span(node, before=parts[-1][-1:] if parts else ""))
    return "".join(parts)


def _span(node: Node, before: str) -> str:
    match node.type:
        case "softbreak" | "hardbreak":
            return "\n"
        case "code_inline":
            return f"<code>{escape(node.content)}</code>"
        case "link" | "image":
            return _link(_inline(node), str(node.attrs.get("href") or node.attrs.get("src") or ""), node)
        case "strong" | "em" | "s":
            inner = _inline(node)
            # 2*3*4 is a product and __init__ is a name.
            if (before.isascii() and before.isalnum() and (node.markup == "*" or before.isdigit())) or (
                node.markup == "__" and inner.isidentifier()
            ):
                return node.markup + inner + node.markup
            return f"<{TAG_OF[node.type]}>{inner}</{TAG_OF[node.type]}>"
    return escape(node.content)


def _link(words: str, address: str, node: Node) -> str:
    title = f" ({escape(str(node.attrs['title']))})" if node.attrs.get("title") else ""
    if SAFE_LINK.fullmatch(address) and "<a " not in words:
        return f'<a href="{escape(address)}">{words.strip() or escape(address)}</a>{title}'
    return (words if escape(address.removeprefix("mailto:")) == words else f"{words} ({escape(address)})") + title
