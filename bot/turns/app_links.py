"""The button that opens a screen of the Mini App."""

from urllib.parse import quote, urlencode

from bot.turns.turn import Turn
from store.queues.messages import Button
from wording.catalogue import pgettext


def route(path: str, **query: object) -> str:
    """A screen's address within the app, without the values that are empty."""
    given = {name: value for name, value in query.items() if value}
    return f"{path}?{urlencode(given, doseq=True, quote_via=quote)}" if given else path


def open_button(turn: Turn, screen: str, chat: int | None = None) -> list[Button]:
    """A row with the button that opens `screen`.

    It is empty without a public address, and outside a private chat, where Telegram would refuse the button.
    """
    if not turn.settings.public_url or (turn.address.chat if chat is None else chat) <= 0:
        return []
    url = f"{turn.settings.public_url}/app?{urlencode({'at': screen})}"  # Telegram takes the part after # for itself
    return [Button(label=pgettext("button", "Open"), url=url, opens_app=True)]
