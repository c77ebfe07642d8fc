"""Starting, stopping and deleting a job. Each only stages; the chat's cards follow from the commit."""

from datetime import datetime

from actions.api_clients.approvals import pending_of_run
from actions.context import ActionContext
from actions.errors import Refused, TooMany
from actions.http.links import addresses_in
from configuration import TURN_SEARCH_ON
from store import jobs
from store.changes import Changes
from store.kinds.jobs import Budget, Job, JobRequest, Purpose, Report
from store.kinds.runs import Pause, Question
from wording.catalogue import _, show_number, translated

MAX_PROMPT_CHARACTERS = 16_000
MAX_OPEN_JOBS = 100
MAX_LINKS = 8
RECENT_CARDS = 500


def job_request(
    context: ActionContext, prompt: str, purpose: Purpose = "job", *, said: str | None = None, outside: bool = False
) -> JobRequest:
    """Checks a prompt, and makes the request for a job from it.

    `said` is the person's own words, when the model wrote the prompt. Only the links in them may be followed.
    """
    prompt = prompt.encode(errors="replace").decode().strip()  # half of a surrogate pair cannot be stored
    if not prompt:
        raise Refused(_("A job needs a prompt: say what it should do."))
    if len(prompt) > MAX_PROMPT_CHARACTERS:
        raise Refused(
            _("A job's prompt may have at most {limit} characters.", limit=show_number(MAX_PROMPT_CHARACTERS))
        )
    if not context.settings.has_model:
        raise Refused(_("Jobs and research need a model, and none is set up. Run keepword setup to add one."))
    links = tuple(dict.fromkeys(addresses_in(prompt.partition("<outside>")[0] if said is None else said)))[:MAX_LINKS]
    if purpose == "research" and not links and not context.settings.has_search:
        raise Refused(_("Research needs web search, which is off. {how}", how=translated(TURN_SEARCH_ON)))
    origin = context.origin.but(outside=context.origin.outside or outside)
    return JobRequest(prompt=prompt, purpose=purpose, origin=origin, links=links)


async def start_job(context: ActionContext, prompt: str, purpose: Purpose = "job") -> Job:
    return await start_request(context, job_request(context, prompt, purpose))


async def start_request(context: ActionContext, request: JobRequest, routine: str = "") -> Job:
    """Queues a job for a request. `routine` is the id of the schedule that starts it, if one does."""
    changes, now = context.changes, context.now
    if await changes.count(Job, "open") >= MAX_OPEN_JOBS:
        raise TooMany(
            _("{limit} jobs are unfinished already. Wait for some, or stop some in /jobs.", limit=MAX_OPEN_JOBS)
        )
    latest = await jobs.newest(changes, 1)
    job = Job(
        **dict(request),
        address=context.address,
        routine=routine,
        limits=_allowance(context, Budget()),
        outside=request.origin.outside,
        created_at=now,
        updated_at=now,
        number=max(int(now.timestamp() * 1000), latest[0].number + 1 if latest else 0),
    )
    return jobs.queue(changes, job, now)


async def retry_job(context: ActionContext, job: Job) -> Job | None:
    """Carry a failed job on from its last finished step, with a fresh allowance. None when that step is gone."""
    pause = await context.changes.get(Pause, job.id)
    if job.status != "failed" or pause is None:
        return None
    job = job.but(result=None, limits=_allowance(context, job.used)).logged(context.now, _("Trying again"))
    return jobs.queue(context.changes, job, context.now)


def _allowance(context: ActionContext, used: Budget) -> Budget:
    settings = context.settings
    return Budget(
        steps=used.steps + settings.job_max_steps,
        tokens=used.tokens + settings.job_max_tokens,
        seconds=used.seconds + settings.job_max_seconds,
    )


async def cancel_job(context: ActionContext, job: Job) -> Job:
    """Stops a job. What its finished steps did is kept. A job that is over already stays as it is."""
    if job.is_over:
        return job
    await drop_unfinished(context, job)
    return jobs.save(context.changes, job.but(status="cancelled").logged(context.now, _("Stopped")))


async def delete_job(context: ActionContext, job: Job) -> None:
    """Deletes a job, and stops it first if need be. A report that it wrote stays."""
    await drop_unfinished(context, job)
    jobs.remove(context.changes, job)


async def drop_unfinished(context: ActionContext, job: Job) -> None:
    """Removes a job's checkpoint, and closes the approvals and questions that it waits for."""
    changes = context.changes
    if pause := await changes.get(Pause, job.id):
        changes.remove(pause)
    if job.status == "waiting":
        for approval in await pending_of_run(changes, job.id):
            changes.put(approval.but(status="denied", result=_("The job was stopped.")))
        for question in await changes.find(Question, "open", RECENT_CARDS, highest_first=True):
            if question.run == job.id:
                changes.put(question.but(answer=""))


async def resume_job(context: ActionContext, job_id: str) -> None:
    """Queues a job again that was waiting for an answer."""
    job = await context.changes.get(Job, job_id)
    if job and job.status == "waiting":
        jobs.queue(context.changes, job, context.now)


def take_up_job(context: ActionContext, job: Job, worker: str, *notes: str) -> Job:
    """Marks a job as running on this worker."""
    job = job.but(status="running", holder=worker, address=context.address, take_ups=job.take_ups + 1)
    return log_step(context, job, *notes)


def orphan_job(changes: Changes, job: Job, now: datetime, note: str) -> None:
    """Cancels a job whose author is no longer admitted, and so has no context."""
    jobs.save(changes, job.but(status="cancelled").logged(now, note))


def log_step(context: ActionContext, job: Job, *lines: str) -> Job:
    return jobs.save(context.changes, job.logged(context.now, *lines))


def hold_job(context: ActionContext, job: Job) -> Job:
    """Marks a job as waiting for the person to answer a card."""
    return jobs.save(context.changes, job.but(status="waiting"))


async def finish_job(context: ActionContext, job: Job, result: str, note: str, *, no_news: bool = False) -> Job:
    await drop_unfinished(context, job)
    return log_step(context, job.but(status="done", result=result, no_news=no_news), note)


def fail_job(context: ActionContext, job: Job, why: str, note: str) -> Job:
    return log_step(context, job.but(status="failed", result=why), note)


def save_report(context: ActionContext, report: Report) -> Report:
    return context.changes.put(report)


async def delete_report(context: ActionContext, report: Report) -> None:
    """Deletes a report and its job, which holds the report's summary."""
    context.changes.remove(report)
    if job := await context.changes.get(Job, report.id):
        context.changes.remove(job)
