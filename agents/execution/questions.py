"""Asking the user. Like an approval, a question is a record, and its answer is a new turn."""

from actions.errors import Refused
from agents.claims.guard import screen
from agents.context import PAUSE_LASTS, Context, Run
from agents.execution.approvals import answer_calls
from agents.tools.base import CALLED_WRONGLY
from agents.tools.plan_and_ask import AskUser
from store.kinds.runs import Pause, Question

WAITING = "Waiting for the user's answer."


async def put_to_user(run: Run, call_id: str, asked: AskUser) -> str:
    if any(call.tool == asked.name and call.outcome == "waiting" for call in run.progress.calls):
        raise Refused(CALLED_WRONGLY(), advice="Ask one question at a time.")
    for text in (asked.question, *asked.choices):
        if (await screen(run, text, is_reply=False)).text != text:
            raise Refused(
                CALLED_WRONGLY(), advice="Not asked: it states an action or a price that no tool result backs."
            )
    context = run.context
    context.changes.put(
        Question(
            address=context.address,
            run=run.progress.id,
            call=call_id,
            text=asked.question,
            choices=tuple(dict.fromkeys(asked.choices)),
            takes_next_message=run.progress.purpose == "chat",
            expires_at=context.now + PAUSE_LASTS,
        )
    )
    return WAITING


async def answer(context: Context, question: Question, text: str, *, typed: bool) -> Pause | None:
    """Gives the user's answer to the call that asked. Returns the paused run once nothing else in it is waiting."""
    context.changes.put(question.but(answer=text))
    outside = context.origin.outside
    if typed and not outside and (pause := await context.changes.get(Pause, question.run)):
        # "In an hour" in an answer counts from the answer.
        progress = pause.progress.but(answers=(*pause.progress.answers, text))
        context.changes.put(pause.but(progress=progress, origin=pause.origin.but(at=context.origin.at)))
    result = f"The user answered: {text}"
    return await answer_calls(context, question.run, (question.call,), "done", result, outside=outside)
