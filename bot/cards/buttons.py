"""Small pieces that many cards share."""

from typing import Any

from markupsafe import Markup

from store.queues.messages import Button
from wording.catalogue import _, show_number

BUTTONS_A_ROW = 8  # the most that Telegram puts in one


def button(label: str, route: str, *arguments: object, **options: Any) -> Button:
    """A button whose tap goes to `route`, with the arguments joined by colons."""
    return Button(label=label, data=":".join(map(str, (route, *arguments))), **options)


def arrows(page: int, pages: int, route: str, *arguments: object) -> list[Button]:
    """The buttons to the previous and the next page. The page that each leads to is its last argument."""
    return [button(mark, route, *arguments, to) for mark, to in (("◀", page - 1), ("▶", page + 1)) if 0 <= to < pages]


def page_of(page: int, pages: int) -> str:
    """The “page 2 of 5” that follows a title. Empty when there is only one page."""
    return " · " + _("page {page} of {pages}", page=page + 1, pages=show_number(pages)) if pages > 1 else ""


def lines(*parts: str | None) -> Markup:
    """Joins the parts one under another, escaping plain strings. None is left out; "" is a blank line."""
    return Markup("\n").join(part for part in parts if part is not None)


def bold(text: str) -> Markup:
    return Markup("<b>{}</b>").format(text)


def italic(text: str) -> Markup:
    return Markup("<i>{}</i>").format(text)
