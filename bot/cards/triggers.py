"""Triggers and places in words."""

from datetime import datetime, timedelta

from markupsafe import Markup

from bot.cards.buttons import bold, italic, lines
from store.kinds.todos import Todo
from store.kinds.triggers import Forecast, Place, PlaceTrigger, ReplyTrigger, Trigger, WeatherKind, WeatherTrigger
from wording.catalogue import N_, _
from wording.text import clip, dotted
from wording.times import show_time

MAX_TASKS_NAMED = 10
LONGEST_TASK = 80

WEATHER: dict[WeatherKind, N_] = {
    "rain": N_("a chance of rain of {value}% or more"),
    "snow": N_("snow of {value} cm an hour or more"),
    "frost": N_("{value} °C or colder"),
    "heat": N_("{value} °C or warmer"),
    "wind": N_("gusts of {value} km/h or more"),
}
_UNITS: dict[WeatherKind, str] = {"rain": "%", "snow": " cm", "frost": " °C", "heat": " °C", "wind": " km/h"}
FOLLOWING = N_("📍 I am following your live location. I keep only whether you are at one of your /places.")
CONNECTED = N_(
    "💬 Your chats are connected. I keep only who wrote and when, for 90 days, and never write in them. "
    "Try “tell me if Anna hasn't answered by Friday”."
)
SAVE_PIN = N_("📍 Save this place for reminders? Tap its name.")
CALL_IT = N_("A POST to this address rings what waits for it.")
PASTE_IN_OWNTRACKS = N_("In OwnTracks, choose HTTP and paste this as its URL.")
ASK_PLACE_NAME = N_("What is this place called?")


def awaited(trigger: Trigger, now: datetime) -> str:
    """What a trigger waits for, in a line."""
    match trigger:
        case ReplyTrigger(by="mail", mode="unless"):
            return _("📧 Unless your mail to {who} gets a reply first", who=trigger.who)
        case ReplyTrigger(by="mail"):
            return _("📧 When your mail to {who} gets a reply", who=trigger.who)
        case ReplyTrigger(mode="unless"):
            return _("💬 Unless {who} answers first", who=trigger.who)
        case ReplyTrigger():
            return _("💬 When {who} answers", who=trigger.who)
        case PlaceTrigger(on="arrive"):
            return _("📍 When you arrive: {place}", place=trigger.place)
        case PlaceTrigger():
            return _("📍 When you leave: {place}", place=trigger.place)
        case WeatherTrigger():
            weather = WEATHER[trigger.weather](value=f"{trigger.threshold:g}")
            if trigger.mode == "if":
                said = _("🌦 Only if the forecast has {weather}", weather=weather)
            else:
                said = _("🌦 When the forecast has {weather}", weather=weather)
            return dotted([said, _hours(trigger, now), trigger.town.name if trigger.town else trigger.place])
        case _:
            return _("🔗 When its webhook is called") + (f": {trigger.name}" if trigger.name else "")


def _hours(trigger: WeatherTrigger, now: datetime) -> str | None:
    if not (trigger.start and trigger.end):
        return None
    if trigger.end - trigger.start > timedelta(hours=20):
        return show_time(trigger.start, now, has_time=False)
    return f"{show_time(trigger.start, now)} – {show_time(trigger.end, now)}"


def line(todo: Todo, now: datetime) -> str | None:
    return awaited(todo.awaited, now) if todo.awaited else None


def details(todo: Todo, now: datetime) -> list[str]:
    """The lines about a to-do's trigger, which its card shows above its times."""
    if not (trigger := todo.awaited):
        return []
    falls_back = trigger.mode == "when" and any(alarm.next_at and alarm.lead is None for alarm in todo.alarms)
    return [awaited(trigger, now), *([_("Or, at the latest:")] if falls_back else [])]


def why_it_rings(before: Todo, after: Todo, now: datetime) -> str | None:
    """What a ring says of its trigger."""
    trigger, check = after.trigger, before.check
    if trigger is None:
        return None
    if check and (check.trouble or not check.is_done):
        return lines(_("⚠️ I could not check this: {what}", what=awaited(trigger, now)), check.trouble or None)
    if check and isinstance(trigger, ReplyTrigger):
        return _("💬 I have seen no answer from {who}.", who=trigger.who)
    if not (check or (trigger.ended_at and trigger.ended_at == after.unanswered != before.unanswered)):
        return None
    if trigger.ended == "lapsed":
        return _("Its time has come, and I have not seen this happen: {what}", what=awaited(trigger, now))
    return _happened(trigger, now)


def _happened(trigger: Trigger, now: datetime) -> str | None:
    match trigger:
        case ReplyTrigger(by="mail"):
            return _("📧 Your mail to {who} has a reply.", who=trigger.who)
        case ReplyTrigger():
            return _("💬 {who} has answered.", who=trigger.who)
        case PlaceTrigger(on="arrive"):
            return _("📍 You have arrived: {place}", place=trigger.place)
        case PlaceTrigger():
            return _("📍 You have left: {place}", place=trigger.place)
        case WeatherTrigger():
            return _forecast(trigger.weather, trigger.seen, now) if trigger.seen else None
        case _:
            return _("🔗 Its webhook was called.")


def _forecast(weather: WeatherKind, seen: Forecast, now: datetime) -> str:
    names = {"rain": _("Rain"), "snow": _("Snow"), "wind": _("Gusts")}
    value = " ".join(filter(None, [names.get(weather), f"{seen.value:g}{_UNITS[weather]}"]))
    return dotted([f"🌦 {value}", show_time(seen.at, now), seen.where, "Open-Meteo.com"])


def trouble(why: str, todos: list[Todo], now: datetime) -> Markup:
    """Says why triggers cannot be checked, and what that means for each to-do that waits for one."""

    def row(todo: Todo) -> str:
        at = todo.next_reminder
        if not at and todo.trigger and todo.trigger.mode == "unless":  # no ring depends on it
            return f"• {clip(todo.task, LONGEST_TASK)}"
        fallback = _("rings {time} anyway", time=show_time(at, now)) if at else _("will not ring until then")
        return f"• {clip(todo.task, LONGEST_TASK)} – {fallback}"

    rest = len(todos) - MAX_TASKS_NAMED
    more = _("and {count} more", count=rest) if rest > 0 else None
    return lines(f"⚠️ {why}", "", *map(row, todos[:MAX_TASKS_NAMED]), more)


def place_details(place: Place) -> str:
    return _("📍 {latitude}, {longitude}, within {radius} m", **_numbers(place))


def _numbers(place: Place) -> dict[str, object]:
    return {"latitude": f"{place.latitude:.4f}", "longitude": f"{place.longitude:.4f}", "radius": place.radius}


def place_list(numbered: dict[int, Place], title_suffix: str) -> Markup:
    how = [
        _("To save a place, send me a pin: 📎, then Location. Then say “remind me to buy stamps when I get to …”."),
        _(
            "So that I see you arrive, share your live location here. Or use the OwnTracks app: make its address "
            "under Tokens in the app’s Settings, or with “keepword token location NAME”."
        ),
    ]
    if not numbered:
        return lines(*how)
    rows = (f"{number}. {place.name}" for number, place in numbered.items())
    return lines(bold(_("📍 Your places")) + title_suffix, *rows, "", italic(_("✕ deletes one.")), *how)
