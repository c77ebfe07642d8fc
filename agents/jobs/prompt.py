"""What the agent is asked in a job, and how its answer and its steps are read."""

import re

from actions.jobs.routines import runs_of
from agents.context import Context, Run
from agents.marks import as_data
from store.kinds.jobs import Job
from store.kinds.runs import Call, PreviousResult, Progress, RunNotes

LONGEST_PREVIOUS = 3000
IN_BACKGROUND = "This is a background job. Do it now, and finish with the result. Do not schedule it."
FIRST_RUN = "It is scheduled, and this is its first run. State what you find: the next run will compare."
LATER_RUN = (
    "It is scheduled. If the user wants to hear only of some change, and that has not happened, "
    "begin with NO NEWS. Always state what you find: the next run will compare. "
    "The result on {when:%a %d %b %H:%M} was:"
)
_NO_NEWS = re.compile(r"\W{0,3}NO NEWS\b[*_]*[\s.:,;!—–]*")


async def first_progress(context: Context, job: Job) -> Progress:
    """The starting state of a job's run. A scheduled job is shown its previous result."""
    note, notes = IN_BACKGROUND, RunNotes()
    if job.routine:
        previous = next((run for run in await runs_of(context, job.routine) if run.status == "done"), None)
        if previous:
            note += " " + LATER_RUN.format(when=previous.updated_at.astimezone(context.zone))
            note += "\n" + as_data((previous.result or "")[:LONGEST_PREVIOUS])
            notes = RunNotes(previous=PreviousResult(outside=previous.outside))
        else:
            note += " " + FIRST_RUN
    request = job.prompt if job.purpose == "research" else f"{job.prompt}\n\n(From the app: {note})"
    return Progress(id=job.id, request=request, purpose=job.purpose, read_outside=job.origin.outside, notes=notes)


def carried_text(progress: Progress) -> list[str]:
    """The previous result, if that may repeat text from outside."""
    previous = progress.notes.previous
    return [progress.request.rpartition("<outside>")[2]] if previous and previous.outside else []


def read_answer(run: Run) -> tuple[str, bool]:
    """The result, and whether it is no news. Only a run that had something to compare with can keep quiet."""
    marked = _NO_NEWS.match(run.answer) if run.progress.notes.previous else None
    return (run.answer[marked.end() :] or "Nothing new.", True) if marked else (run.answer, False)


def unlogged_calls(run: Run) -> list[Call]:
    """The calls whose outcome is new since this was last asked."""
    progress = run.progress
    logged = progress.notes.logged
    run.update(notes=progress.notes.but(logged={call.id: call.outcome for call in progress.calls}))
    return [call for call in progress.calls if logged.get(call.id) != call.outcome and call.tool != "more_tools"]
