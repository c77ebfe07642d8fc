"""Starting, stopping and deleting a job. Each only stages; the chat's cards follow from the commit."""

from typing import Any

from agents.context import Context
from store import jobs
from store.kinds.jobs import Budget, Job, Purpose
from store.kinds.runs import Approval, Pause

MAX_PROMPT_CHARACTERS = 16_000
MAX_OPEN_JOBS = 100
RECENT_APPROVALS = 500


class JobRefused(Exception):
    """The message names the cause, and is fit to show."""


class TooManyJobs(JobRefused):
    pass


def checked_prompt(context: Context, prompt: str) -> str:
    prompt = prompt.encode(errors="replace").decode().strip()  # half of a surrogate pair cannot be stored
    if not prompt:
        raise JobRefused("A job needs a prompt: say what it should do.")
    if len(prompt) > MAX_PROMPT_CHARACTERS:
        raise JobRefused(f"A job's prompt may have at most {MAX_PROMPT_CHARACTERS:,} characters.")
    if not context.settings.has_model:
        raise JobRefused("Jobs and research need a model, and none is set up. Run keepword setup to add one.")
    return prompt


async def start_job(context: Context, prompt: str, purpose: Purpose = "job", **fields: Any) -> Job:
    """Raises `JobRefused`. `fields` are `Job`'s."""
    changes, settings, now = context.changes, context.settings, context.now
    prompt = checked_prompt(context, prompt)
    if await changes.count(Job, "open") >= MAX_OPEN_JOBS:
        raise TooManyJobs(f"{MAX_OPEN_JOBS} jobs are unfinished already. Wait for some, or stop some in /jobs.")
    latest = await jobs.newest(changes, 1)
    job = Job(
        address=context.address,
        prompt=prompt,
        purpose=purpose,
        limits=Budget(steps=settings.job_max_steps, tokens=settings.job_max_tokens, seconds=settings.job_max_seconds),
        created_at=now,
        updated_at=now,
        number=max(int(now.timestamp() * 1000), latest[0].number + 1 if latest else 0),
        **({"origin": context.origin} | fields),
    )
    return jobs.queue(changes, job, now)


async def cancel_job(context: Context, job: Job) -> Job:
    """What its finished steps did is kept. A job that is over already stays as it is."""
    if job.is_over:
        return job
    await drop_unfinished(context, job)
    return jobs.save(context.changes, job.but(status="cancelled").logged(context.now, "Stopped"))


async def delete_job(context: Context, job: Job) -> None:
    """Stops it first if need be. A report that it wrote stays."""
    await drop_unfinished(context, job)
    jobs.remove(context.changes, job)


async def drop_unfinished(context: Context, job: Job) -> None:
    """Its checkpoint goes, and nothing that it asked for can be approved any more."""
    changes = context.changes
    if pause := await changes.get(Pause, job.id):
        changes.remove(pause)
    if job.status == "waiting":
        since = job.created_at.timestamp()
        for approval in await changes.find(Approval, "all", RECENT_APPROVALS, low=since, highest_first=True):
            if approval.run == job.id and approval.status == "pending":
                changes.put(approval.but(status="denied", result="The job was stopped."))
