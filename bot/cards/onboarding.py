"""Welcome, help, and the questions about a person's time zone."""

from datetime import datetime

from markupsafe import Markup

from bot.cards.buttons import bold, italic, lines
from bot.cards.commands import grouped
from bot.cards.receipts import ReceiptLine, receipt
from wording.catalogue import N_, _, ngettext
from wording.text import clip
from wording.times import show_clock, show_weekday

ASK_CITY = N_("🌍 Which city are you in? I need it for your time zone.")
ASK_OTHER_CITY = N_("To change it, send me a city.")
WHICH_ONE = N_("Which one do you mean?")
ZONE_UNKNOWN = N_("🌍 I don't know your time zone yet, so the times above are UTC.")
ASK_CITY_TO_CORRECT = N_("Which city are you in? I'll put them right.")
SEND_TIMEZONE_TO_CORRECT = N_("Send /timezone, and I'll put them right.")
NO_MODEL = N_("No model is set up, so I understand plain reminders, lists and commands, but not free talk.")
SHARED_LOCATION = N_("that location")
DESCRIPTION = N_(
    "I keep your to-dos and reminders. Write “remind me tomorrow at 9 to call the dentist”, and it rings. "
    "Every change gets a receipt with Undo. I can also plan your day, count your habits "
    "and share lists with your household."
)
SHORT_DESCRIPTION = N_("To-dos and reminders from an assistant that keeps its word.")
OFFER_BRIEF = N_("☀️ Shall I send you each morning what is on that day? Pick a time.")
NO_THANKS, ALL_COMMANDS = N_("No, thanks"), N_("All commands")
NO_BRIEF = N_("No daily brief, then. /settings can turn it on.")
ASK_FIRST = N_("⏰ Now your first reminder. What should I remind you of, and when?")
TRY_ONE, FIRST_TASK = N_("Ring me in a minute"), N_("Tap Done on this reminder")
MAX_QUOTED = 40

_EVERYDAY = (N_("remind me tomorrow at 9 to call the dentist"), N_("add milk and eggs to the shopping list"))
_WITH_MODEL = (N_("I live in Lyon with my wife and our daughter"), N_("always suggest local businesses"))


def owner_link(link: str, code: str) -> str:
    return (
        f"This bot has no owner yet. Scan the code, or open this link, and tap Start:\n\n  {link}\n\n"
        f"It works once, for the first person to use it. You can also send the bot: /start {code}\n"
    )


def joined(name: str, username: str) -> str:
    who = (name or _("Someone")) + (f" (@{username})" if username else "")
    return _("👋 {name} has joined with your invitation.", name=who)


def welcome(name: str, *, has_model: bool) -> Markup:
    return lines(
        bold(_("Hello, {name}! I'm Keepword.", name=name) if name else _("Hello! I'm Keepword.")),
        _("I keep your to-dos and reminders, and remember what matters to you. Just write:"),
        *_examples(has_model=has_model),
        "",
        _("/help shows the rest."),
    )


def help_text(menu: list[tuple[str, str]], *, has_model: bool) -> Markup:
    return lines(
        bold(_("Just write what you need")),
        *_examples(has_model=has_model),
        _("Each change gets a receipt with Undo. No receipt, no change."),
        None if has_model else NO_MODEL(),
        "",
        *(f"/{name} – {summary}" for name, summary in menu),
    )


def all_commands(menu: list[tuple[str, str]]) -> Markup:
    return lines(bold(ALL_COMMANDS()), grouped(menu))


def assumed_zone(now: datetime) -> str:
    return _(
        "🌍 I take it to be {clock} where you are ({zone}). If not, send /timezone.",
        clock=show_clock(now),
        zone=_zone_name(now),
    )


def _examples(*, has_model: bool) -> list[Markup]:
    return [Markup("• {}").format(italic(example())) for example in _EVERYDAY + (_WITH_MODEL if has_model else ())]


def current_zone(now: datetime) -> Markup:
    return lines(_("🌍 Your time zone is {zone}.", zone=bold(_zone_name(now))), _clock(now), ASK_OTHER_CITY())


def zone_set(place: str, now: datetime, moved: list[ReceiptLine]) -> Markup:
    zone = _zone_name(now)
    title = _("🌍 Time zone set: {zone}", zone=bold(zone))
    card = lines(title, None if place in (zone, str(now.tzinfo)) else place, _clock(now))
    return lines(card, "", receipt(moved)) if moved else card


def more_moved(count: int) -> str:
    return ngettext("{count} more moved with these.", "{count} more moved with these.", count)


def still_in_zone(count: int) -> str | None:
    """Says how many to-dos an Undo of a zone change left on the other zone's clock."""
    return (
        ngettext(
            "{count} had rung or been changed since, and stayed on the other zone's clock.",
            "{count} had rung or been changed since, and stayed on the other zone's clock.",
            count,
        )
        if count
        else None
    )


def short_names(places: list[str]) -> list[str]:
    """Place names cut to two parts for buttons: "Portland, Maine" is enough."""
    return [", ".join(place.split(", ")[:2]) for place in places]


def offer_zone(place: str, now_there: datetime) -> str:
    return _(
        "🌍 In {place} it is {clock}. Shall I use that time zone from now on?", place=place, clock=show_clock(now_there)
    )


def use_zone(now_there: datetime) -> str:
    return _("Use {zone}", zone=_zone_name(now_there))


def same_zone(now: datetime) -> str:
    return _("That place keeps the same time as your zone, {zone}, so nothing changed.", zone=_zone_name(now))


def place_not_found(text: str) -> str:
    return _(
        "I couldn't find “{place}”. Try a larger city nearby, or a zone such as Europe/Paris.",
        place=clip(text, MAX_QUOTED),
    )


def _zone_name(now: datetime) -> str:
    name = str(now.tzinfo)
    # Etc/GMT-2 is two hours ahead, which nobody would guess.
    return (
        f"UTC{now:%z}".removesuffix("00").replace("+0", "+").replace("-0", "-")
        if name.startswith("Etc/GMT")
        else name.replace("_", " ")
    )


def _clock(now: datetime) -> str:
    return _("It is {weekday}, {clock} there.", weekday=show_weekday(now.weekday()), clock=show_clock(now))
