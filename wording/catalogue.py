"""Text for people, in the language of whoever will read it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from markupsafe import Markup, escape

CATALOGUES = Path(__file__).with_name("catalogues")
ENGLISH = "en"
NO_COUNTRY = "ZZ"
LANGUAGES = (ENGLISH, *sorted(path.stem for path in CATALOGUES.glob("*.po")))

# An emoji, or a whole sentence that names a command.
_OF_THE_CHAT = re.compile(
    r"[↩↺↳\u2300-\u23ff\u25b6\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]\ufe0f? ?"
    r"|(?:^|(?<=[.!?]) )[^.!?]*(?<![\w/}])/[a-z]{3,}\b[^.!?]*[.!?]?"
)


@dataclass(frozen=True)
class Locale:
    """How one reader is shown text: language, clock and home zone."""

    language: str = ENGLISH
    twelve_hour: bool = False
    home_zone: str = ""
    is_plain: bool = False  # for the app, which shows neither the chat's emoji nor its commands

    @property
    def first_weekday(self) -> int:
        """The first day of the week in the home zone's country. Monday is 0."""
        from babel import Locale as Region
        from babel.core import UnknownLocaleError, get_global

        zone = get_global("zone_aliases").get(self.home_zone, self.home_zone)
        country = get_global("zone_territories").get(zone, NO_COUNTRY)
        try:
            return 0 if country == NO_COUNTRY else Region.parse(f"und_{country}").first_week_day
        except UnknownLocaleError:  # Antarctica
            return 0


def known_language(*codes: str | None) -> str:
    """The first of these that has a catalogue: "pt" for "pt-br"."""
    wanted = (code.replace("_", "-").partition("-")[0].lower() for code in codes if code)
    return next((code for code in wanted if code in LANGUAGES), ENGLISH)


_locale = ContextVar("locale", default=Locale())  # noqa: B039 - it is frozen


def current_locale() -> Locale:
    return _locale.get()


@contextmanager
def speaking(locale: Locale) -> Iterator[None]:
    """Whatever is worded within the block, and in the tasks and threads that it starts, is for this reader."""
    token = _locale.set(locale)
    try:
        yield
    finally:
        _locale.reset(token)


@cache
def translations(language: str) -> NullTranslations:
    if language == ENGLISH:
        return NullTranslations()
    from babel.messages import mofile, pofile  # only here, so that English never pays for loading Babel

    compiled = BytesIO()
    with (CATALOGUES / f"{language}.po").open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source))
    return GNUTranslations(BytesIO(compiled.getvalue()))


def _(text: str, /, **values: object) -> str:
    """Translates `text` and fills its {placeholders}. With a `Markup` among the values, the result is `Markup`."""
    return _filled(translations(_locale.get().language).gettext(text), values)


def ngettext(one: str, many: str, count: int, /, **values: object) -> str:
    """Like `_`, in the plural form for `count`, which fills {count}."""
    text = translations(_locale.get().language).ngettext(one, many, count)
    return _filled(text, {"count": show_number(count), **values})


def pgettext(context: str, text: str, /, **values: object) -> str:
    """Like `_`, for English that is the same in two senses, such as "Open" the state and "Open" the button."""
    return _filled(translations(_locale.get().language).pgettext(context, text), values)


@dataclass(frozen=True)
class N_:  # the name that gettext's tools know
    """Text that is defined at import, and translated each time that it is called."""

    english: str

    def __call__(self, **values: object) -> str:
        return _(self.english, **values)


def translated(stored: str, /, **values: object) -> str:
    """Translates the `english` of an `N_` that was stored, or passed between processes."""
    return _(stored, **values) if stored else ""


def translated_plural(one: str, many: str, count: int, /, **values: object) -> str:
    """Like `translated`, for the two forms of a plural."""
    return ngettext(one, many, count, **values)


def show_number(number: float, decimals: int = 0) -> str:
    language = _locale.get().language
    if language == ENGLISH:
        return f"{number:,.{decimals}f}"
    from babel.numbers import format_decimal

    return format_decimal(number, "#,##0" + ("." + "0" * decimals if decimals else ""), locale=language)


def _filled(text: str, values: dict[str, object]) -> str:
    if _locale.get().is_plain:  # before the values go in, so that a person's own words stay as they are
        text = _OF_THE_CHAT.sub("", text).strip()
    if any(isinstance(value, Markup) for value in values.values()):
        return escape(text).format(**values)
    return text.format(**values) if values else text
