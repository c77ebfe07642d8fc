"""Approval cards and their buttons. A card always shows its record, whoever changed that."""

from agents.control import approvals
from bot.agent.conversation import resume
from bot.cards import approvals as cards
from bot.cards import general, receipts
from bot.cards.buttons import button
from bot.memory.receipts import describe, write_receipt
from bot.turns.routes import Routes
from bot.turns.turn import Rows, Turn
from store import undo
from store.changes import Edit
from store.kinds.runs import Approval

routes = Routes()


def _what(turn: Turn, approval: Approval) -> str:
    return approval.preview or receipts.proposal(describe(turn, [undo.edit_of(swap) for swap in approval.swaps]))


def _show(turn: Turn, approval: Approval, state: str = "", buttons: Rows = ()) -> None:
    turn.show(cards.card(approval, _what(turn, approval), state), buttons, card=f"approval:{approval.id}")


@routes.changed(Approval)
async def show_cards(turn: Turn, edits: list[Edit[Approval]]) -> None:
    for approval in (edit.after for edit in edits if edit.after):
        if approval.status == "pending":
            # The buttons name this wording of the card, so a second tap cannot approve a changed offer unseen.
            which = approval.id, approval.asked
            _show(
                turn,
                approval,
                buttons=[
                    [
                        button("✅ Approve", "approve", *which, style="success"),
                        button("🚫 Deny", "deny", *which, style="danger"),
                    ]
                ],
            )
        else:
            _show(turn, approval)


async def _pending(turn: Turn, argument: str) -> Approval | None:
    approval_id, _, asked = argument.partition(":")
    approval = await turn.changes.get(Approval, approval_id)
    if approval is None:
        turn.toast = general.GONE
    elif approval.address.user != turn.address.user:
        turn.toast = cards.NOT_YOURS
    elif approval.status != "pending" or asked != str(approval.asked):
        turn.toast = cards.ANSWERED
    else:
        return approval
    return None


@routes.button("approve")
async def approve(turn: Turn, argument: str) -> None:
    approval = await _pending(turn, argument)
    if approval is None:
        return
    if approval.open_until < turn.now and not await approvals.was_started(turn, approval):
        _show(turn, approval, "expired", [[button("Ask again", "ask-again", argument)]])
        return
    resume(turn, await approvals.approve(turn, approval))
    if receipt := write_receipt(turn):
        turn.say(receipt.text, [[receipt.undo]], about=receipt.about, card=f"receipt:{receipt.undo_id}")


@routes.button("deny")
async def deny(turn: Turn, argument: str) -> None:
    if approval := await _pending(turn, argument):
        resume(turn, await approvals.deny(turn, approval))


@routes.button("ask-again")
async def ask_again(turn: Turn, argument: str) -> None:
    if approval := await _pending(turn, argument):
        approvals.reopen(turn, approval)
