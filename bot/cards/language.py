"""Choosing a language and a clock."""

from markupsafe import Markup

from bot.cards.buttons import bold, button, italic, lines
from store.kinds.preferences import Preferences
from store.queues.messages import Button
from wording.catalogue import ENGLISH, LANGUAGES, _, current_locale
from wording.languages import own_name
from wording.text import clip

AUTOMATIC = "auto"


def choices(*, unknown: str, can_follow: bool) -> Markup:
    language = current_locale().language
    return lines(
        _("I do not speak “{name}” yet.", name=clip(unknown, 40)) if unknown else None,
        bold(_("🌐 Language: {name}", name=own_name(language))),
        _("Send {command} to follow Telegram again.", command=f"/language {AUTOMATIC}") if can_follow else None,
        italic(_("The translations are written by a model.")) if language != ENGLISH else None,
    )


def choice_buttons() -> list[list[Button]]:
    locale = current_locale()
    keys = [button(own_name(other), "language", other) for other in LANGUAGES if other != locale.language]
    keys.append(button(_("24-hour"), "language", 24) if locale.twelve_hour else button(_("12-hour"), "language", 12))
    half = (len(keys) + 1) // 2
    return [keys[:half], keys[half:]]


def chosen(preferences: Preferences) -> dict[str, str]:
    """The language and clock settings in words, by label, as a receipt compares them."""
    return {
        _("🌐 Language"): own_name(preferences.language) if preferences.language else _("automatic"),
        _("🕐 Time format"): _("12-hour") if preferences.twelve_hour else _("24-hour"),
    }
