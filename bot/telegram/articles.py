"""An article as the blocks of a rich message. Blocks hold no markup, so whatever a model or a page wrote stays text."""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlsplit

from markdown_it.tree import SyntaxTreeNode as Node

from bot.cards.markdown import linkless_parser
from store.queues.messages import Article

Json = dict[str, Any]

_STYLES = {"strong": "bold", "em": "italic", "s": "strikethrough"}


def blocks_of(article: Article) -> list[Json]:
    """The article's blocks. Telegram refuses more than 500, or 32,768 characters; the caller then sends the file."""
    addresses = {f"[{number}]": url for number, (_title, url) in enumerate(article.sources, start=1)}
    sources = [
        [_paragraph([_link(title or url, url), f" · {urlsplit(url).hostname}"])] for title, url in article.sources
    ]
    return [
        {"type": "heading", "size": 1, "text": article.title},
        *(_paragraph({"type": "italic", "text": note}) for note in article.notes),
        *_blocks(Node(linkless_parser().parse(article.markdown)), addresses),
        *([{"type": "heading", "size": 2, "text": article.sources_heading}, _list(sources, 1)] if sources else []),
    ]


def _blocks(parent: Node, addresses: dict[str, str]) -> list[Json]:
    return [_block(node, addresses) for node in parent.children]


def _block(node: Node, addresses: dict[str, str]) -> Json:
    match node.type:
        case "heading":
            return {"type": "heading", "size": max(2, int(node.tag[1])), "text": _inline(node.children[0], addresses)}
        case "bullet_list" | "ordered_list":
            first = int(node.attrs.get("start", 1)) if node.type == "ordered_list" else None
            return _list([_blocks(item, addresses) for item in node.children], first)
        case "blockquote":
            return {"type": "blockquote", "blocks": _blocks(node, addresses)}
        case "fence" | "code_block":
            return {"type": "pre", "text": node.content.rstrip()}
        case "table":
            rows = (row for part in node.children for row in part.children)
            cells = [[_cell(cell, addresses) for cell in row.children] for row in rows]
            return {"type": "table", "is_bordered": True, "cells": cells}
        case "hr":
            return {"type": "divider"}
    return _paragraph(_inline(node.children[0], addresses))


def _paragraph(text: object) -> Json:
    return {"type": "paragraph", "text": text}


def _link(text: str, url: str) -> Json:
    return {"type": "url", "text": text, "url": url}


def _list(items: list[list[Json]], first: int | None) -> Json:
    numbers = ({} if first is None else {"type": "1", "value": first + at} for at in range(len(items)))
    return {"type": "list", "items": [{"blocks": blocks, **each} for blocks, each in zip(items, numbers, strict=True)]}


def _cell(cell: Node, addresses: dict[str, str]) -> Json:
    align = str(cell.attrs.get("style", "left")).removeprefix("text-align:")
    header = {"is_header": True} if cell.type == "th" else {}
    return {"text": _inline(cell.children[0], addresses), "align": align, "valign": "top", **header}


def _inline(parent: Node, addresses: dict[str, str]) -> list[object] | str:
    return [part for node in parent.children for part in _parts(node, addresses) if part] or " "


def _parts(node: Node, addresses: dict[str, str]) -> Iterator[object]:
    if node.type in _STYLES:
        yield {"type": _STYLES[node.type], "text": _inline(node, addresses)}
    elif node.type == "code_inline":
        yield {"type": "code", "text": node.content}
    elif node.type in ("softbreak", "hardbreak"):
        yield "\n"
    else:
        for piece in re.split(r"(\[\d{1,3}\])", node.content):
            yield _link(piece, addresses[piece]) if piece in addresses else piece
