"""Starting a job with no model call: "Research X", /research, /job, and "<time>, check … and tell me"."""

from actions.jobs.operations import job_request, start_job
from actions.jobs.routines import schedule
from bot.cards import jobs as cards
from bot.turns.receipts import confirm
from bot.turns.routes import Routes
from bot.turns.turn import Turn
from phrases.intents import Research, ScheduleJob
from phrases.jobs import read_schedule
from store.kinds.jobs import Purpose, Routine
from when import read
from wording.catalogue import N_

routes = Routes()


@routes.command("research", N_("Research a topic, with sources"))
async def research_command(turn: Turn, topic: str) -> None:
    if topic.strip():
        await _start(turn, topic, "research")
    else:
        turn.say(cards.RESEARCH_USAGE())


@routes.command("job")
async def job_command(turn: Turn, prompt: str) -> None:
    if not prompt.strip():
        turn.say(cards.JOB_USAGE())
    elif job := read_schedule(prompt, turn.said_at, turn.preferences.day_first):
        await _schedule(turn, job)
    else:
        await _start(turn, prompt, "job")


@routes.intent(Research, ScheduleJob)
async def take_request(turn: Turn, intent: Research | ScheduleJob) -> bool:
    if not turn.settings.has_model or turn.event.reply_to or turn.event.attachments:
        return False
    await (_start(turn, intent.topic, "research") if isinstance(intent, Research) else _schedule(turn, intent))
    return True


async def _start(turn: Turn, prompt: str, purpose: Purpose) -> None:
    job = await start_job(turn, prompt, purpose)
    turn.remember(f"[Started in the background: {cards.name(job)}]")


async def _schedule(turn: Turn, job: ScheduleJob) -> None:
    readings = read(job.when, turn.said_at, turn.preferences.day_first)
    request = job_request(turn, job.prompt, "research" if job.is_research else "job")
    if isinstance(outcome := await schedule(turn, request, readings), Routine):
        await confirm(turn, [outcome])
