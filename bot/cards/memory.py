"""/memory, /forget and questions about a time."""

from datetime import datetime

from markupsafe import Markup

from agents.memory.timing import Draft
from bot.cards.buttons import bold, clip, counted, italic, lines
from memory_schemas import MAX_LINE
from store.kinds.memory import Origin
from when import Reading, say_repeat, say_time

EMPTY = "I remember nothing about you yet. Tell me about yourself, or how you like things handled."
ASK_CORRECTION = "Send the right wording. /cancel leaves it as it is."
TOO_LONG = f"That is over {MAX_LINE:,} characters, so I left it as it was."
FORGOTTEN = "🗑 Everything is forgotten. Backups made earlier still hold it until they are replaced."
KEPT = "Nothing was forgotten."
DROPPED = "Not saved."
_VIA = {"chat": "You said", "import": "Imported from", "api": "Sent through the API", "job": "From the job"}


def title(total: int, page: int, pages: int) -> Markup:
    return bold("What I remember") + f" · {total:,}" + (f" · page {page + 1} of {pages:,}" if pages > 1 else "")


def row(number: int, label: str, text: str) -> Markup:
    return Markup("{}. {}: {}").format(number, italic(label), clip(text, 160))


def item(label: str, text: str, origin: Origin | None, now: datetime) -> Markup:
    if origin is None:
        return lines(bold(label), text)
    source = f"{_VIA[origin.via]}: “{origin.quote}”" if origin.quote else "You entered it here"
    outside = "Saved after I read a page, file or forward." if origin.outside else None
    return lines(bold(label), text, "", italic(source), italic(say_time(origin.at, now)), outside)


def forget_question(todos: int, memories: int, files: int, *, in_group: bool) -> Markup:
    return lines(
        bold("Forget everything in this group?" if in_group else "Forget everything about you?"),
        f"{counted(todos, 'to-do')} and their reminders, {counted(memories, 'remembered item')}, "
        f"{counted(files, 'file')}, and all history, events, reports and settings.",
        "This cannot be undone. /export first to keep a copy.",
    )


def time_question(draft: Draft) -> Markup:
    question = draft.open[0]
    if question.readings:
        return lines(
            bold(draft.todo.task),
            f"Which did you mean by “{clip(question.phrase, 80)}”? It is not set until you choose.",
        )
    ask = "When is it due?" if question.field == "deadline" else "When should I remind you?"
    return lines(
        bold(draft.todo.task),
        f"Not set: I can't use “{clip(question.phrase, 80)}”. {question.cause}",
        f"{ask} Say “Friday at 9”, for example.",
    )


def reading_label(reading: Reading, now: datetime) -> str:
    schedule = reading.schedule
    return say_repeat(schedule) if schedule.repeats else say_time(schedule.first, now, reading.has_time)


def time_answered(draft: Draft, answer: str) -> Markup:
    return lines(bold(draft.todo.task), f"You answered: {clip(answer, 80)}")
