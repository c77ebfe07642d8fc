"""Dates, weekdays and periods such as "next week"."""

import re
from contextlib import suppress
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from when.grammar.holidays import MOVABLE, movable_holiday
from when.grammar.parts import Found, Grammar, Period, Setting
from when.grammar.words import MONTHS, WEEKDAYS

DATES = Grammar()

WEEKDAY = f"(?:{'|'.join(WEEKDAYS)})"
MONTH = f"(?:{'|'.join(MONTHS)})"
NTH = r"(?:(?:\dth|next) (?:to )?last|last|\d\d?th)"
HOLIDAYS = {
    "new years? eve": (12, 31),
    "new years?(?: day)?": (1, 1),
    "valentines?(?: day)?": (2, 14),
    "halloween": (10, 31),
    "(?:christmas|xmas) eve": (12, 24),
    "(?:christmas|xmas)(?: day)?": (12, 25),
    "boxing day": (12, 26),
}
HOLIDAY = f"(?:{'|'.join(HOLIDAYS)})"

_ON = r"(?:(?:on|by|for|(?<=[ap]m )of) )?(?:the )?"
_IN = r"(?:(?:in|of|on|for|by|during|over|at) )?(?:the )?"
_DAY = r"(?P<day>\d\d?)(?:th)?"
_MONTH = rf"(?P<month>{MONTH})"
_YEAR = r"(?:(?: ,| -| of| in)? (?P<year>(?:19|2[01])\d\d|'\d\d|20 [1-4]\d$|(?:1[3-9]|[2-6]\d)$|(?:this|next) year))?"
_NEXT = r"(?:(?P<which>this coming|this|next|coming|upcoming|following|current) )"


def nth(words: str) -> int:
    """The number of an ordinal: 3 for "3th", -1 for "last", -2 for "2th to last"."""
    number = 2 if words.startswith("next") else int(re.sub(r"\D", "", words) or 1)
    if not number:
        raise ValueError("no such place")
    return -number if words.endswith("last") else number


def holiday(words: str) -> tuple[int, int]:
    return next(month_and_day for pattern, month_and_day in HOLIDAYS.items() if re.fullmatch(pattern, words))


def week_of(day: date) -> Period:
    monday = day - timedelta(days=day.weekday())
    return Period(monday, monday + timedelta(days=6))


def month_of(day: date) -> Period:
    return Period(day.replace(day=1), day + relativedelta(day=31))


def _year(words: str | None, today: date) -> int | None:
    if not words:
        return None
    if words.endswith("year"):
        return today.year + words.startswith("next")
    year = int(re.sub(r"\D", "", words))
    return year if year > 99 else year + (2000 if year < 70 else 1900)


def _date(year: int | None, month: int, day: int, today: date) -> date:
    """The date, or with no year the next such date. 29 February can be eight years away."""
    if year:
        return date(year, month, day)
    for candidate in range(today.year, today.year + 9):
        with suppress(ValueError):
            if date(candidate, month, day) >= today:
                return date(candidate, month, day)
    raise ValueError("no such date")


@DATES.piece(
    rf"{_ON}(?:later )?(?P<word>today|this day|tomorrow|yesterday|(?:next|following) day|overmorrow|day after next)",
    rf"{_ON}(?P<word>day after)$",
)
def _nearby_day(match: re.Match[str], setting: Setting) -> Found:
    days = {"today": 0, "this day": 0, "yesterday": -1, "overmorrow": 2, "day after next": 2}.get(match["word"], 1)
    return {"dates": (setting.today + timedelta(days=days),)}


@DATES.piece(
    r"(?:in|within) (\d{1,3}) workdays?", r"(\d{1,3}) workdays? from (?:now|today)", "(?:on )?(?:the )?next ()workday"
)
def _workdays_ahead(match: re.Match[str], setting: Setting) -> Found:
    day = setting.today
    for _ in range(int(match[1] or 1)):
        day += timedelta(days={4: 3, 5: 2}.get(day.weekday(), 1))
    return {"dates": (day,)}


@DATES.piece(
    rf"{_ON}{_NEXT}?{_MONTH}(?: -| the)? {_DAY}{_YEAR}",
    rf"{_ON}{_NEXT}?{_DAY}(?: day)?(?: of| -)? {_MONTH}{_YEAR}",
    rf"{_ON}{_DAY} - {_MONTH} - (?P<year>\d\d)",
    rf"{_ON}(?P<year>\d{{4}}|(?:this|next) year)(?: [-,]| on)? {_MONTH}(?: -)? {_DAY}",
    rf"{_ON}(?P<year>\d{{4}})[-/. ]{_DAY}(?: -)? {_MONTH}",
    rf"{_ON}{_MONTH}(?: -)? (?P<year>\d{{4}})[-/.]{_DAY}",
    rf"{_ON}{_MONTH}(?: -)? {_DAY}[-/.](?P<year>\d{{4}}|\d\d)",
    rf"{_ON}{_DAY}[-/.](?P<year>\d{{4}})(?: -)? {_MONTH}",
)
def _named_month(match: re.Match[str], setting: Setting) -> Found:
    month, today = MONTHS.index(match["month"]) + 1, setting.today
    earliest = today + timedelta(days=match.groupdict().get("which") == "next")
    return {"dates": (_date(_year(match["year"], today), month, int(match["day"]), earliest),)}


@DATES.piece(
    rf"{_ON}(?P<year>\d{{4}})(?P<mark>[-/. ])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)",
    rf"{_ON}(?P<year>\d{{4}}) - (?P<month>\d\d?) - (?P<day>\d\d?)",
    rf"{_ON}(?P<year>20\d\d)(?P<month>\d\d)(?P<day>\d\d)",
)
def _year_first(match: re.Match[str], _: Setting) -> Found:
    return {"dates": (date(int(match["year"]), int(match["month"]), int(match["day"])),)}


@DATES.piece(
    rf"{_ON}(?P<one>\d\d?)(?P<mark>[-/.])(?P<other>\d\d?)(?P=mark)(?P<year>\d{{4}}|\d\d)",
    rf"{_ON}(?P<one>\d\d?)(?:/| - )(?P<other>\d\d?){_YEAR}",
    rf"on (?:the )?(?P<one>\d\d?)[-.](?P<other>\d\d?){_YEAR}",
    rf"(?P<one>\d\d?)-(?P<other>1[3-9]|[23]\d){_YEAR}",
    r"(?P<one>1[3-9]|2[0-4])\.(?P<other>0[1-9]|1[0-2])(?P<year>)(?= at \d| \d\d?(?::\d\d| [ap]m))",
    rf"(?P<one>2[5-9]|3[01])[-.](?P<other>\d\d?){_YEAR}",
)
def _numeric(match: re.Match[str], setting: Setting) -> Found:
    month, day = int(match["one"]), int(match["other"])
    if month > 12 or (setting.day_first and day <= 12):
        month, day = day, month
    return {"dates": (_date(_year(match["year"], setting.today), month, day, setting.today),)}


@DATES.piece(rf"(?:(?:on|at|by|for) )?{_NEXT}?(?P<name>{HOLIDAY}){_YEAR}")
def _holiday(match: re.Match[str], setting: Setting) -> Found:
    earliest = setting.today + timedelta(days=match["which"] == "next")
    return {"dates": (_date(_year(match["year"], setting.today), *holiday(match["name"]), earliest),)}


@DATES.piece(rf"(?:(?:on|at|by|for) )?{_NEXT}?(?P<name>{MOVABLE}){_YEAR}")
def _movable_holiday(match: re.Match[str], setting: Setting) -> Found:
    earliest, year = setting.today + timedelta(days=match["which"] == "next"), _year(match["year"], setting.today)
    day = movable_holiday(match["name"], year or earliest.year, setting.zone)
    if day < earliest and not year:
        day = movable_holiday(match["name"], earliest.year + 1, setting.zone)
    return {"dates": (day,)}


@DATES.piece(rf"{_ON}{_NEXT}?(?P<weekday>{WEEKDAY})")
def _weekday(match: re.Match[str], _: Setting) -> Found:
    which = {"current": "this", "following": "next"}.get(match["which"], match["which"])
    return {"weekday": WEEKDAYS.index(match["weekday"])} | ({"which_week": which} if which else {})


@DATES.piece(
    rf"{_ON}(?P<weekday>{WEEKDAY}) (?P<weeks>week|after next)",
    rf"(?:in )?(?P<weeks>\d\d?) (?P<weekday>{WEEKDAY})s? (?:from now|from today|later)",
)
def _weekday_further_on(match: re.Match[str], setting: Setting) -> Found:
    coming = setting.today + relativedelta(days=1, weekday=WEEKDAYS.index(match["weekday"]))
    return {"dates": (coming + timedelta(weeks=int(match["weeks"]) - 1 if match["weeks"].isdigit() else 1),)}


@DATES.piece(
    rf"{_ON}(?P<day>{NTH})(?: day)?(?: of (?:the )?month)?(?<!last)",
    r"(?:on|(?:(?:on|by|for) )?the) (?P<day>\d\d?)",
    r"(?P<day>\d\d?)(?= , \d| at \d| of )",
    r"(?P<day>1[3-9]|[23]\d)(?= \d\d?(?::\d\d)? [ap]m)",
    "(?:"
    + "|".join(f"(?<={day} )" for day in WEEKDAYS)
    + r")(?:, )?(?P<day>1[3-9]|[23]\d|\d\d?(?= \d\d?:\d\d| (?:\d|1[0-2]) [ap]m))",
)
def _day_of_month(match: re.Match[str], _: Setting) -> Found | None:
    if re.fullmatch("[1-5]th", match["day"]) and re.match(rf"{WEEKDAY}\b(?! , )", match.string[match.end() :]):
        return None  # "the 5th Friday of March" is not 5 March, even if March has only four
    return {"month_day": nth(match["day"])} if abs(nth(match["day"])) <= 31 else None


@DATES.piece(rf"{_ON}(?P<nth>{NTH}) (?P<weekday>{WEEKDAY})(?: (?:of|in) (?:the )?month)?")
def _nth_weekday(match: re.Match[str], _: Setting) -> Found | None:
    if match[0].strip() == f"last {match['weekday']}" and not match.string[match.end() :].startswith(("of", "in")):
        return None  # "last Friday" has passed
    return {"nth_weekday": (nth(match["nth"]), WEEKDAYS.index(match["weekday"]))}


_PERIOD = (
    rf"(?:{_NEXT}?(?P<unit>week|weekend|month|quarter|year)(?P<after_next> after next)?"
    rf"|(?:month of )?(?P<which_month>this |next )?{_MONTH}{_YEAR})"
)


@DATES.piece(rf"(?:later )?{_IN}{_PERIOD}")
def _whole_period(match: re.Match[str], setting: Setting) -> Found | None:
    is_named = match["which"] or match["after_next"] or match[0].startswith("of the quarter")
    if match["unit"] in ("week", "month", "quarter", "year") and (not is_named or match[0].startswith("for the next")):
        return None  # "for the next month" is a length
    return {"period": _period(match, setting.today)}


@DATES.piece(
    rf"{_IN}(?P<edge>end|start|starting|middle) of (?:the )?{_PERIOD}",
    rf"{_IN}(?P<edge>mid|end|early|late) {_PERIOD}",
)
def _edge_of_period(match: re.Match[str], setting: Setting) -> Found:
    today, period = setting.today, _period(match, setting.today)
    if match["unit"] == "week":  # the working week, while any of it is left
        period = Period(period.first, max(today, period.first + timedelta(days=4)))
    middle = period.first + timedelta(days=min((period.last - period.first).days // 2, 182))
    if (period.last - period.first).days in range(27, 31):
        middle = period.first.replace(day=15)
    edges = {"end": period.last, "late": period.last, "mid": middle, "middle": middle}
    day = edges.get(match["edge"], period.first)
    if day < today and match["unit"] and not match["which"]:  # "the start of the month" is the next one
        months = {"month": 1, "quarter": 3, "year": 12}.get(match["unit"])
        day += relativedelta(months=months) if months else timedelta(7)
    return {"dates": (day,)}


@DATES.piece(rf"{_IN}(?P<nth>[1-5]th|last) week (?:of|in) (?:the )?{_PERIOD}")
def _week_of_month(match: re.Match[str], setting: Setting) -> Found:
    period = _period(match, setting.today)
    first = (
        period.last - timedelta(6) if match["nth"] == "last" else period.first + timedelta(7 * nth(match["nth"]) - 7)
    )
    return {"period": Period(first, min(period.last, first + timedelta(days=6)))}


def _period(match: re.Match[str], today: date) -> Period:
    if match["month"]:
        if re.fullmatch(r"\d\d", match["year"] or ""):
            raise ValueError("no such date")  # "feb 30" is not February 2030
        month = MONTHS.index(match["month"]) + 1
        has_passed = month < today.month or (month == today.month and match["which_month"] == "next ")
        return month_of(date(_year(match["year"], today) or today.year + has_passed, month, 1))
    ahead = 2 if match["after_next"] else int(match["which"] not in (None, "this", "current"))
    if match["unit"] == "month":
        return month_of(today + relativedelta(months=ahead))
    if match["unit"] == "quarter":
        first = today + relativedelta(months=3 * ahead - (today.month - 1) % 3, day=1)
        return Period(first, first + relativedelta(months=2, day=31))
    if match["unit"] == "year":
        return Period(date(today.year + ahead, 1, 1), date(today.year + ahead, 12, 31))
    if match["unit"] == "week":
        return week_of(today + timedelta(weeks=ahead))
    sunday = week_of(today + timedelta(weeks=0 if "coming" in (match["which"] or "") else ahead)).last
    return Period(sunday - timedelta(days=1), sunday)
