"""/contact: showing how reminders escalate, choosing the contact who is told, and that contact's answer."""

from contextlib import AbstractContextManager
from dataclasses import replace

from actions.errors import Refused
from actions.escalation import contacts
from actions.escalation.copies import addresses, send_test
from actions.household.errands import name_of, other_members
from actions.language import locale_at
from bot.cards import escalation as cards
from bot.cards.buttons import button
from bot.cards.paging import Pager
from bot.turns.routes import Routes
from bot.turns.turn import Turn
from store.changes import Edit
from store.kinds.people import Member
from store.queues.messages import SendMode
from store.record import Address
from wording.catalogue import N_, _, speaking
from wording.text import clip

routes = Routes()

NAMES_A_PAGE = 3
LONGEST_NAME = 16


@routes.command("contact", N_("Who is told if you miss something important"))
@routes.button("contact")
async def show_setup(turn: Turn, _argument: str) -> None:
    if turn.seat.in_group:
        return turn.say(cards.PRIVATE_ONLY())
    contact, relying = contacts.contact_of(turn), await contacts.relying_on(turn)
    mine = [
        button(_("Remove contact"), "contact-drop") if contact else button(_("Choose a contact"), "contact-pick", 0),
        *([button(_("Test channel"), "channel-test")] if addresses(turn) else []),
    ]
    theirs = [
        cards.answer_button(_("Stop for {name}", name=clip(name_of(each), LONGEST_NAME)), each, "no")
        for each in relying
        if each.contact and each.contact.has_agreed
    ]
    return turn.show(cards.overview(turn, relying), [mine, theirs[:NAMES_A_PAGE]])


@routes.button("contact-pick")
async def pick(turn: Turn, argument: str) -> None:
    everyone = await other_members(turn)
    pager = Pager(int(argument), NAMES_A_PAGE, len(everyone))
    names = [button(clip(name_of(each), LONGEST_NAME), "contact-ask", each.id) for each in pager.part_of(everyone)]
    paging = pager.arrows("contact-pick")
    turn.show(cards.PICK() if everyone else cards.NOBODY_TO_PICK(), [names, [*paging, button(_("Back"), "contact")]])


@routes.button("contact-ask")
async def ask(turn: Turn, user: str) -> None:
    try:
        turn.seat = replace(turn.seat, member=await contacts.ask_contact(turn, int(user)))
    except Refused as refusal:
        turn.toast = str(refusal)
    await show_setup(turn, "")


@routes.button("contact-drop")
async def drop(turn: Turn, _argument: str) -> None:
    turn.seat = replace(turn.seat, member=await contacts.drop_contact(turn))
    await show_setup(turn, "")


@routes.button("contact-answer")
async def answer(turn: Turn, argument: str) -> None:
    asker, request, choice = argument.split(":")
    try:
        turn.show(cards.you_answered(await contacts.answer_request(turn, asker, request, agrees=choice == "yes")))
    except Refused as refusal:
        turn.show(str(refusal))


@routes.button("channel-test")
async def try_channel(turn: Turn, _argument: str) -> None:
    await send_test(turn)
    turn.toast = cards.TEST_STARTED()


@routes.changed(Member)
async def tell_the_other(turn: Turn, edits: list[Edit[Member]]) -> None:
    """Tells the other party when a contact is asked, agrees or is dropped, through whichever door."""
    actor = turn.address.user

    async def as_read_by(user: int) -> AbstractContextManager[None]:
        return speaking(await locale_at(turn, Address.private(user)))

    for edit in edits:
        person = edit.record
        old, new = (each.contact if each else None for each in (edit.before, edit.after))
        is_same = old and new and old.request == new.request
        if old and new and is_same and new.has_agreed > old.has_agreed:
            with await as_read_by(person.user):
                turn.say(cards.agreed(new), chat=person.user, thread=None, unprompted=True)
        if old and not is_same:
            is_removed = not edit.after or (edit.before and edit.before.joined_by_link > edit.after.joined_by_link)
            if actor != person.user and not is_removed:
                with await as_read_by(person.user):
                    turn.say(cards.lost_contact(old), chat=person.user, thread=None, unprompted=True)
            else:
                mode: SendMode = "send" if old.has_agreed else "edit"
                card = f"contact:{old.request}"
                with await as_read_by(old.user):
                    turn.say(cards.released(person), chat=old.user, thread=None, unprompted=True, card=card, mode=mode)
        if new and not is_same:
            with await as_read_by(new.user):
                answers = {"yes": _("Accept"), "no": _("Decline")}
                keys = [cards.answer_button(label, person, answer) for answer, label in answers.items()]
                card = f"contact:{new.request}"
                turn.say(cards.request(person), [keys], chat=new.user, thread=None, unprompted=True, card=card)
