"""Approvals as a program asks for them and reads them, over HTTP or MCP."""

from datetime import datetime, timedelta
from typing import Annotated, Self

from markupsafe import escape
from pydantic import BaseModel, ConfigDict, Field

from actions.api_clients import approvals
from actions.errors import NotFound
from bot.cards.markdown import plain
from bot.turns.approvals import describe_approval
from bot.turns.turn import Turn
from store.kinds.runs import Approval, Program

MINUTE = timedelta(minutes=1)
LONGEST_WAIT = 50  # seconds; clients give up on a call after a minute

TextForPerson = Annotated[str, Field(min_length=1, max_length=approvals.MAX_TEXT)]


class NewApproval(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    text: TextForPerson = Field(description="Exactly what will be done on a yes. It is shown as plain text.")
    expires_in_minutes: int = Field(approvals.USUALLY_OPEN // MINUTE, ge=1, le=approvals.LONGEST_OPEN // MINUTE)


class ApprovalOut(BaseModel):
    id: str
    status: approvals.Verdict
    text: str
    asked_by: str | None = Field(description="A token's name. Null for the assistant.")
    created_at: datetime
    expires_at: datetime

    @classmethod
    async def of(cls, turn: Turn, approval: Approval) -> Self:
        return cls(
            id=approval.id,
            status=approvals.verdict_of(approval, turn.now),
            text=approval.preview or plain(escape(await describe_approval(turn, approval))),
            asked_by=approval.program.name if approval.program else None,
            created_at=approval.at.astimezone(turn.zone),
            expires_at=approval.open_until.astimezone(turn.zone),
        )


async def stage_approval_request(turn: Turn, program: Program, given: NewApproval) -> ApprovalOut:
    """Stages a program's request for approval, and returns it as the program sees it."""
    return await ApprovalOut.of(
        turn, approvals.request_approval(turn, program, given.text, given.expires_in_minutes * MINUTE)
    )


def _found(approval: Approval | None) -> Approval:
    if approval is None:
        raise NotFound("You have no approval with that id.")
    return approval


async def stored_approval(turn: Turn, program: Program | None, approval_id: str) -> Approval:
    """The approval with this id. Raises `NotFound` if there is none, or if the program may not see it."""
    approval = await turn.changes.get(Approval, approval_id)
    return _found(approval if approval and approvals.may_see(program, approval) else None)


async def wait_for_answer(turn: Turn, approval: Approval, seconds: float) -> ApprovalOut:
    """The approval once it is answered, or as it stands after `seconds` or at its expiry."""
    seconds = min(seconds, (approval.open_until - turn.now).total_seconds())
    latest = await approvals.wait_for_answer(turn.app.signals, turn.seat.scope, approval.id, seconds)
    turn.read_clock()
    return await ApprovalOut.of(turn, _found(latest))
