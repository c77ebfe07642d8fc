"""Times and zones as people read them. The model and exports get the fixed English of `when.saying`."""

from contextvars import ContextVar
from datetime import UTC, date, datetime, time, timedelta

from when.due_dates import local_due
from when.saying import MONTHS, SECONDS_MATTER_WITHIN, WEEKDAYS, largest_units, say_date
from wording.catalogue import ENGLISH, _, current_locale, ngettext

Stretch = tuple[datetime, datetime | None]
# By the words that were shown. None where the same words stood for two moments, as they can in two zones.
_noted = ContextVar[dict[str, Stretch | None] | None]("noted times", default=None)


def start_noting_times() -> None:
    """From here on, this task remembers which moment each shown time stands for, since cards are plain words."""
    _noted.set({})


def noted_times_in(text: str) -> dict[str, Stretch]:
    """The moments behind the times that a text shows, by their words."""
    return {words: stretch for words, stretch in (_noted.get() or {}).copy().items() if stretch and words in text}


def _note(words: str, at: datetime, until: datetime | None = None) -> str:
    if (noted := _noted.get()) is not None:
        earlier = noted.setdefault(words, (at, until))
        if earlier and earlier[0].timestamp() // 60 != at.timestamp() // 60:
            noted[words] = None
    return words


def show_clock(moment: datetime | time, seconds: bool = False) -> str:
    rest = f"{moment:%M:%S}" if seconds else f"{moment:%M}"
    if not current_locale().twelve_hour:
        return f"{moment.hour:02}:{rest}"
    clock = f"{moment.hour % 12 or 12}:{rest}"
    return _("{clock} am", clock=clock) if moment.hour < 12 else _("{clock} pm", clock=clock)


def show_listed_clock(moment: datetime) -> str:
    """A clock time under a day's heading. In another zone that may be another day, so only its zone is noted."""
    if (noted := _noted.get()) is not None:
        noted.setdefault("", (moment, None))
    return show_clock(moment)


def show_weekday(weekday: int, short: bool = False) -> str:
    if (language := current_locale().language) == ENGLISH:
        return WEEKDAYS[weekday][: 3 if short else None]
    from babel.dates import get_day_names

    return str(get_day_names("abbreviated" if short else "wide", "format", language)[weekday])


def show_month(month: int) -> str:
    if (language := current_locale().language) == ENGLISH:
        return MONTHS[month - 1]
    from babel.dates import get_month_names

    return str(get_month_names("wide", "stand-alone", language)[month])


def show_date(day: date, this_year: int) -> str:
    """A date such as "Fri 25 Dec", with the year if it is another."""
    if (language := current_locale().language) == ENGLISH:
        return say_date(day, this_year)
    from babel.dates import format_skeleton

    return format_skeleton("MMMEd" if day.year == this_year else "yMMMEd", _noon(day), locale=language)


def show_day_of_year(day: date, year: bool = False) -> str:
    """A date such as "25 December"."""
    if (language := current_locale().language) == ENGLISH:
        return f"{day.day} {MONTHS[day.month - 1]}" + (f" {day.year}" if year else "")
    from babel.dates import format_skeleton

    return format_skeleton("yMMMMd" if year else "MMMMd", _noon(day), locale=language)


def nearby_day(day: date, today: date) -> str | None:
    return {-1: _("yesterday"), 0: _("today"), 1: _("tomorrow")}.get((day - today).days)


def show_time(instant: datetime, now: datetime, has_time: bool = True) -> str:
    """A time for the reader, in now's zone: "Fri 31 Jan 2031, 09:00" or "today, Fri 25 Dec, 17:00"."""
    local = instant.astimezone(now.tzinfo)
    soon = timedelta() <= instant.astimezone(UTC) - now.astimezone(UTC) < SECONDS_MATTER_WITHIN
    clock = show_clock(local, seconds=soon and local.second > 0) if has_time else None
    words = ", ".join(filter(None, [nearby_day(local.date(), now.date()), show_date(local, now.year), clock]))
    return _note(words, local) if has_time else words


def show_due(due: datetime, now: datetime, all_day: bool) -> str:
    """A deadline or an occurrence. A whole day is the same date in every reader's zone."""
    return show_time(local_due(due, now.tzinfo, all_day), now, has_time=not all_day)


def show_dated(moment: datetime, now: datetime) -> str:
    """A time without "today" or "tomorrow", for words that are read on another day."""
    local = moment.astimezone(now.tzinfo)
    return _note(f"{show_date(local, now.year)}, {show_clock(local)}", local)


def show_duration(duration: timedelta) -> str:
    """A length by its two largest units: "1 hour 30 minutes", "2 weeks"."""
    return " ".join(_amount(amount, unit) for amount, unit in largest_units(duration))


def _amount(amount: int, unit: str) -> str:
    match unit:
        case "week":
            return ngettext("{count} week", "{count} weeks", amount)
        case "day":
            return ngettext("{count} day", "{count} days", amount)
        case "hour":
            return ngettext("{count} hour", "{count} hours", amount)
        case "minute":
            return ngettext("{count} minute", "{count} minutes", amount)
    return ngettext("{count} second", "{count} seconds", amount)


def zone_name(zone: str) -> str:
    """A zone's city, or "UTC+3" for an Etc zone, whose own name counts westwards."""
    if zone.startswith(("Etc/GMT+", "Etc/GMT-")):
        return f"UTC{-int(zone.removeprefix('Etc/GMT')):+}"
    return zone.rpartition("/")[2].replace("_", " ")


def show_stretch(start: datetime, end: datetime, now: datetime, all_day: bool = False) -> str:
    """A start and end in now's zone: "Tue 5 Jan, 15:00–16:00" or "Mon 3 May to Wed 5 May, all day"."""
    if all_day:
        first, last = (show_time(each, now, has_time=False) for each in (start, end - timedelta(seconds=1)))
        return _("{days}, all day", days=first if first == last else _("{start} to {end}", start=first, end=last))
    if end == start:
        return show_time(start, now)
    if end - start < timedelta(days=1):
        words = f"{show_time(start, now)}–{show_clock(end.astimezone(now.tzinfo))}"
        return _note(words, start.astimezone(now.tzinfo), end)
    return _("{start} to {end}", start=show_time(start, now), end=show_time(end, now))


def _noon(day: date) -> datetime:
    return datetime(day.year, day.month, day.day, 12)
