"""Reminders for another member, with no model: “Remind Alex about pickup at three, and tell me if it isn't done”."""

from actions.errors import Refused
from actions.household.errands import draft_errand, members_matching, other_members, read_grace, save_errand
from bot.cards import household as cards
from bot.cards.buttons import button
from bot.cards.receipts import already_stored
from bot.cards.times import PASSED, labels
from bot.turns.questions import about_errand, open_question, question_card
from bot.turns.receipts import confirm
from bot.turns.routes import Routes
from bot.turns.turn import Turn
from phrases.quick_add.items import ForMember, has_passed
from store.kinds.household import Errand

routes = Routes()


@routes.intent(ForMember)
async def take_request(turn: Turn, request: ForMember) -> bool:
    if request.item.doubt:
        return False
    everyone, item, by = await other_members(turn), request.item, request.told_by
    found = next(filter(None, (members_matching(name, everyone) for name in request.names)), [])
    if len(found) != 1:
        return False
    try:
        if has_passed(item.times[0], turn.said_at):
            raise Refused(PASSED())
        drafts = []
        for reading in item.times[0]:
            grace = None if by is None else read_grace(by, reading.schedule, turn.said_at)
            drafts.append(await draft_errand(turn, found[0], item.task, reading.schedule, grace))
    except Refused as error:
        turn.say(f"{error} {cards.DROPPED()}")
        return True
    if len(drafts) == 1:
        await _save(turn, drafts[0])
        return True
    data = {"drafts": [each.model_dump(mode="json") for each in drafts], "said": turn.origin.message_id}
    offer = open_question(turn, data, about_errand(drafts[0]))
    keys = [button(label, "errand-time", offer, n) for n, label in enumerate(labels(item.times[0], turn.now))]
    turn.say(cards.which_time(drafts[0]), [keys], card=question_card(offer))
    return True


@routes.button("errand-time")
async def choose_time(turn: Turn, argument: str) -> None:
    offer, _, choice = argument.partition(":")
    if data := await turn.take_offer(offer):
        turn.origin = turn.origin.but(message_id=data["said"])  # so that editing the message finds the errand
        await _save(turn, Errand.model_validate(data["drafts"][int(choice)]))


async def _save(turn: Turn, draft: Errand) -> None:
    errand = await save_errand(turn, draft)
    if any(isinstance(edit.record, Errand) for edit in turn.changes.edits()):
        await confirm(turn)
    else:
        turn.show(already_stored([f"• {cards.errand_subject(errand)}"]))
