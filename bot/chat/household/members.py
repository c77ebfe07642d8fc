"""/household: who is in it. The owner invites and removes people here."""

from datetime import timedelta

from actions import listings
from actions.household.lists import shared_lists
from actions.household.members import INVITATION_LASTS, invite, remove_member, withdraw_invitation
from actions.language import locale_at
from bot.cards import household as cards
from bot.cards.buttons import BUTTONS_A_ROW, button
from bot.chat.household.groups import greeting
from bot.turns.messenger import link_to
from bot.turns.routes import Routes
from bot.turns.turn import Turn
from store.kinds.people import Member
from store.people import members, owner_id
from store.record import Address
from wording.catalogue import N_, _, speaking

routes = Routes()

QUESTION_LASTS = timedelta(hours=1)
MAX_CHOICES = 2 * BUTTONS_A_ROW


def _may_manage(turn: Turn) -> bool:
    if turn.seat.in_group or not turn.seat.is_owner:
        turn.say(cards.PRIVATE_ONLY() if turn.seat.in_group else cards.OWNER_ONLY())
    return turn.seat.is_owner and not turn.seat.in_group


@routes.command("household", N_("People and shared lists"))
async def show_household(turn: Turn, _argument: str) -> None:
    errands = (
        [button(_("Reminders for others"), "errands", "")] if await listings.OPEN_ERRANDS.count(turn.changes) else []
    )
    if turn.seat.in_group:
        return turn.say(await greeting(turn), [errands])
    everyone = await members(turn.changes, turn.settings)
    text = cards.household(everyone, await owner_id(turn.changes, turn.settings), await shared_lists(turn.changes))
    managing = [
        button(_("Invite someone"), "invite"),
        *([button(_("Remove someone"), "members")] if everyone[1:] else []),
    ]
    return turn.say(text, [managing if turn.seat.is_owner else [], errands])


@routes.command("invite")
@routes.button("invite")
async def invite_someone(turn: Turn, _argument: str) -> None:
    if not _may_manage(turn):
        return
    if turn.app.telegram is None:
        turn.say(cards.INVITE_IN_TELEGRAM())
    else:
        invitation = invite(turn.changes, turn.now)
        text = cards.invitation(await link_to(turn.app.telegram, invitation), INVITATION_LASTS)
        turn.say(text, [[button(_("Withdraw the link"), "uninvite", invitation.id)]])


@routes.button("uninvite")
async def withdraw_link(turn: Turn, invitation_id: str) -> None:
    if _may_manage(turn):
        turn.show(cards.LINK_WITHDRAWN() if await withdraw_invitation(turn, invitation_id) else cards.LINK_GONE())


@routes.button("members")
async def pick_member(turn: Turn, _argument: str) -> None:
    if _may_manage(turn):
        everyone = await members(turn.changes, turn.settings)
        # Those who came by link first, since only they can be removed from here.
        others = sorted((e for e in everyone if e.user != turn.address.user), key=lambda e: not e.joined_by_link)
        keys = [button(f"✕{number}", "member", each.id) for number, each in enumerate(others[:MAX_CHOICES], 1)]
        turn.show(cards.removable(others[:MAX_CHOICES]), [keys[:BUTTONS_A_ROW], keys[BUTTONS_A_ROW:]])


async def _removable(turn: Turn, user: str) -> Member | None:
    member = await turn.changes.get(Member, user)
    if member and member.user in turn.settings.telegram_allowed_users:
        turn.show(cards.listed_in_settings(member))
    elif member and member.joined_by_link and member.user != turn.address.user:
        return member
    else:
        turn.show(cards.NOT_A_MEMBER())
    return None


@routes.button("member")
async def ask_to_remove(turn: Turn, user: str) -> None:
    if _may_manage(turn) and (member := await _removable(turn, user)):
        offer = turn.offer({"user": user}, QUESTION_LASTS)
        removing = [
            button(_("Approve"), "member-remove", offer, "keep", style="danger"),
            button(_("Deny"), "member-remove", offer, "no"),
        ]
        erasing = [button(_("Remove and erase their data"), "member-remove", offer, "erase", style="danger")]
        turn.show(cards.removal_question(member), [removing, erasing])


@routes.button("member-remove")
async def remove(turn: Turn, argument: str) -> None:
    offer, _colon, choice = argument.partition(":")
    if not _may_manage(turn) or (data := await turn.take_offer(offer)) is None:
        return
    if choice == "no":
        turn.show(cards.KEPT())
    elif member := await _removable(turn, data["user"]):
        theirs = await locale_at(turn, Address.private(member.user))
        await remove_member(turn, member, erase=choice == "erase")
        if choice == "erase":
            turn.queue("compact", {"space": member.space_of_own})
        with speaking(theirs):
            turn.say(cards.YOU_WERE_REMOVED(), chat=member.user, thread=None, unprompted=True)
        turn.show(cards.removed(member, erased=choice == "erase"))
