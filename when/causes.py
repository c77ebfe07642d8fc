"""Why a phrase was declined, as a value that can be stored and worded in any language."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto

from when.saying import say_time
from wording.catalogue import N_, Locale, _, ngettext, speaking


class Cause(StrEnum):
    """A reason for declining a phrase. Open questions store these names, so they must not change."""

    UNKNOWN = auto()
    NOT_A_SPAN = auto()
    NO_SUCH_TIME = auto()
    NO_SUCH_DATE = auto()
    PASSED = auto()
    CLASH = auto()
    TOO_FAR = auto()
    SEVERAL_TIMES = auto()
    NO_ANCHOR = auto()
    ONLY_A_LENGTH = auto()
    HOURS_FROM_A_DAY = auto()
    NO_DAY_OR_TIME = auto()
    WHICH_WEEKDAY = auto()
    NO_DATES_LEFT = auto()
    WRONG_WEEKDAY = auto()
    UNEVEN_TIMES = auto()
    WHICH_HOURS = auto()
    UNEVEN_INTERVAL = auto()
    SEVERAL_ENDS = auto()
    NO_LAST_DAY = auto()
    TOO_LONG = auto()
    NEEDS_A_TIME = auto()
    NO_HOUR_TO_MOVE = auto()
    COUNTS_FROM_WHAT = auto()
    WOULD_BE_PAST = auto()
    SAY_IT_WHOLE = auto()
    SEVERAL_DAYS = auto()
    WOULD_END = auto()
    HAS_ENDED = auto()
    NO_DEADLINE = auto()
    NO_REMINDER = auto()
    FITS_SEVERAL = auto()
    MORNING_OR_EVENING = auto()
    LEAD_WITHOUT_DEADLINE = auto()
    LEAD_HAS_PASSED = auto()
    AFTER_THE_DEADLINE = auto()
    DOSES_DIFFER = auto()


# Those in lower case follow “I can't use …:”.
_REASONS = {
    Cause.UNKNOWN: N_("it is not a date, time or repeat that I know"),
    Cause.NOT_A_SPAN: N_("it is not a day or a stretch of time that I know"),
    Cause.NO_SUCH_TIME: N_("there is no such date or time"),
    Cause.NO_SUCH_DATE: N_("there is no such date"),
    Cause.PASSED: N_("that time has passed"),
    Cause.CLASH: N_("its parts contradict each other"),
    Cause.SEVERAL_TIMES: N_("it names several times, or an end without a repeat"),
    Cause.NO_ANCHOR: N_("it counts from something that is not one date or time"),
    Cause.ONLY_A_LENGTH: N_("it gives a length of time, but no repeat"),
    Cause.HOURS_FROM_A_DAY: N_("it counts hours from a day or a part of one, not from a time"),
    Cause.NO_DAY_OR_TIME: N_("it names no day or time"),
    Cause.WHICH_WEEKDAY: N_("it does not say which of those weekdays"),
    Cause.NO_DATES_LEFT: N_("that repeat has no dates left"),
    Cause.WRONG_WEEKDAY: N_("its weekday does not match its date"),
    Cause.UNEVEN_TIMES: N_("its times need a reminder each"),
    Cause.WHICH_HOURS: N_("it does not say between which hours"),
    Cause.UNEVEN_INTERVAL: N_("its interval does not fit between those hours"),
    Cause.SEVERAL_ENDS: N_("it gives more than one end"),
    Cause.NO_LAST_DAY: N_("it does not say on which day the repeat ends"),
    Cause.NEEDS_A_TIME: N_("“{phrase}” needs a day or a time with it."),
    Cause.NO_HOUR_TO_MOVE: N_("It has no time of day to move by “{phrase}”."),
    Cause.COUNTS_FROM_WHAT: N_("I can't tell what “{phrase}” counts from. Say a date, or “2 days later”."),
    Cause.WOULD_BE_PAST: N_("That would be {time}, which has passed."),
    Cause.SAY_IT_WHOLE: N_(
        "I can't move this repeat that way. Say the whole new repeat, such as “every Friday at 3pm”."
    ),
    Cause.SEVERAL_DAYS: N_(
        "It repeats on several days. Say all of them, such as “every Monday and Friday”, or “just this one on Friday”."
    ),
    Cause.WOULD_END: N_("That repeat would have no dates left."),
    Cause.HAS_ENDED: N_("That repeat has no dates left."),
    Cause.NO_DEADLINE: N_("It has no deadline to count “{phrase}” from."),
    Cause.NO_REMINDER: N_("It has no reminder to count “{phrase}” from."),
    Cause.MORNING_OR_EVENING: N_("“{phrase}” may mean morning or evening."),
    Cause.LEAD_WITHOUT_DEADLINE: N_("There is no deadline to count back from."),
    Cause.AFTER_THE_DEADLINE: N_("That would ring after it is due."),
    Cause.DOSES_DIFFER: N_("it needs one time of day for each dose"),
    Cause.LEAD_HAS_PASSED: N_("That time has passed already."),
}


@dataclass(frozen=True)
class TimeProblem:
    """Why a phrase was declined, with the values that its sentence needs."""

    cause: Cause
    phrase: str = ""
    count: int = 0
    quotes_phrase: bool = False  # it opens with “I can't use …:”
    moment: datetime | None = None  # with `now`, on the speaker's wall clock but marked as UTC, which survives JSON
    now: datetime | None = None
    has_time: bool = True

    def __str__(self) -> str:
        """The reason in English, for the model and the API."""
        with speaking(Locale()):
            return self.worded(say_time)

    def worded(self, show_time: Callable[[datetime, datetime, bool], str]) -> str:
        """The reason in the reader's language."""
        reason = self._reason(show_time(self.moment, self.now, self.has_time) if self.moment and self.now else "")
        return (
            _("I can't use “{phrase}”: {reason}.", phrase=self.phrase, reason=reason) if self.quotes_phrase else reason
        )

    def _reason(self, time: str) -> str:
        match self.cause:
            case Cause.TOO_FAR:
                return ngettext("it is more than {count} year away", "it is more than {count} years away", self.count)
            case Cause.TOO_LONG:
                return ngettext(
                    "A time can have at most {count} character.",
                    "A time can have at most {count} characters.",
                    self.count,
                )
            case Cause.FITS_SEVERAL:
                return ngettext(
                    "It has {count} reminder, and “{phrase}” fits more than one. Say them all.",
                    "It has {count} reminders, and “{phrase}” fits more than one. Say them all.",
                    self.count,
                    phrase=self.phrase,
                )
        return _REASONS[self.cause](phrase=self.phrase, time=time)


class Unreadable(ValueError):
    """The phrase was declined. The message says why, in English; one that is given as text is taken as worded."""

    def __init__(self, why: Cause | TimeProblem | str = "", phrase: str = "", count: int = 0) -> None:
        why = TimeProblem(why, phrase, count) if isinstance(why, Cause) else why
        super().__init__(str(why))
        self.problem = why if isinstance(why, TimeProblem) else None

    def quoting(self, phrase: str) -> "Unreadable":
        """The same error, worded to open with “I can't use …:” and the phrase."""
        if self.problem is None:
            return self
        return type(self)(TimeProblem(self.problem.cause, phrase.strip(), self.problem.count, quotes_phrase=True))


class InThePast(Unreadable):
    """The phrase names a time that has passed."""


class NoSuchTime(Unreadable):
    """The phrase is well formed, but no calendar or clock has it."""
