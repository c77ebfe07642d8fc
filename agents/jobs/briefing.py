"""What the agent is asked in a job, and how its answer and its steps are read."""

import json
import re
from typing import Any

from agents.context import Context
from agents.jobs.scheduling import runs_of
from agents.run import Run, as_data
from store.kinds.jobs import Job
from store.kinds.runs import Call, Progress

LONGEST_PREVIOUS = 3000
LONGEST_SUBJECT = 120
IN_BACKGROUND = "This is a background job. Do it now, and finish with the result. Do not schedule it."
FIRST_RUN = "It is scheduled, and this is its first run. State what you find: the next run will compare."
LATER_RUN = (
    "It is scheduled. If the user wants to hear only of some change, and that has not happened, "
    "begin with NO NEWS. Always state what you find: the next run will compare. "
    "The result on {when:%a %d %b %H:%M} was:"
)
_NO_NEWS = re.compile(r"\W{0,3}NO NEWS\b[*_]*[\s.:,;!—–]*")
_SUBJECTS = ("query", "url", "path", "expression", "title", "place", "command")
_ENDINGS = {"waiting": "waiting for you", "failed": "failed", "denied": "denied", "unknown": "outcome unknown"}


async def first_progress(context: Context, job: Job) -> Progress:
    note, notes = IN_BACKGROUND, {}
    if job.routine:
        previous = next((run for run in await runs_of(context, job.routine) if run.status == "done"), None)
        if previous:
            note += " " + LATER_RUN.format(when=previous.updated_at.astimezone(context.zone))
            note += "\n" + as_data((previous.result or "")[:LONGEST_PREVIOUS])
            notes = {"previous": {"outside": previous.outside}}
        else:
            note += " " + FIRST_RUN
    request = job.prompt if job.purpose == "research" else f"{job.prompt}\n\n(From the app: {note})"
    return Progress(id=job.id, request=request, purpose=job.purpose, read_outside=job.origin.outside, notes=notes)


def repeats_outside_text(progress: Progress) -> bool:
    return bool(progress.notes.get("previous", {}).get("outside"))


def read_answer(run: Run) -> tuple[str, bool]:
    """The result, and whether it is no news. Only a run that had something to compare with can keep quiet."""
    marked = _NO_NEWS.match(run.answer) if "previous" in run.progress.notes else None
    return (run.answer[marked.end() :] or "Nothing new.", True) if marked else (run.answer, False)


def new_steps(run: Run) -> list[str]:
    """A line for each call whose outcome is not in the log yet."""
    progress = run.progress
    logged = progress.notes.get("logged", {})
    run.update(notes=progress.notes | {"logged": {call.id: call.outcome for call in progress.calls}})
    arguments = {
        call["id"]: json.loads(call["function"]["arguments"])
        for message in progress.messages
        for call in message.get("tool_calls", ())
    }
    fresh = (call for call in progress.calls if logged.get(call.id) != call.outcome and call.tool != "more_tools")
    return [_line(call, arguments.get(call.id, {})) for call in fresh]


def _line(call: Call, arguments: dict[str, Any]) -> str:
    subject = next((str(arguments[name]) for name in _SUBJECTS if arguments.get(name)), "")
    line = "Change to memory" if call.tool[:1].isupper() else call.tool[:60].replace("_", " ").capitalize()
    line += f": {' '.join(subject.split())[:LONGEST_SUBJECT]}" if subject else ""
    return line + (f" ({_ENDINGS[call.outcome]})" if call.outcome in _ENDINGS else "")
