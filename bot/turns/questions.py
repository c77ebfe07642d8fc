"""Question cards. One closes by itself once its matter is settled another way, through whichever door."""

from typing import Any

from actions import listings
from actions.context import Agency
from bot.cards import failures
from bot.cards.buttons import bold, lines
from bot.turns.routes import Routes
from bot.turns.turn import OFFER_LASTS, Turn
from store.changes import Edit
from store.kinds.conversation import Offer
from store.kinds.household import Errand
from store.kinds.preferences import Preferences
from store.kinds.todos import Todo
from store.record import Record
from store.words import gist

routes = Routes()

MAX_OPEN = 50  # the newest questions, among which the settled ones are looked for
HOME_ZONE, TRIP = "home zone", "trip"


def about_todo(todo: Todo) -> str:
    """The key by which a question names its to-do: the id, or the words of one that is not stored yet."""
    return f"todo:{todo.id}" if todo.space else _about_task(todo)


def _about_task(todo: Todo) -> str:
    return f"task:{gist(todo.task)}"


def about_errand(errand: Errand) -> str:
    """The key by which a question names its errand."""
    return f"errand:{errand.member}:{gist(errand.task)}"


def question_card(offer_id: str) -> str:
    """The name of the card that asks the question with this offer."""
    return f"time:{offer_id}"  # cards that the first release sent have this name


def open_question(turn: Turn, data: dict[str, Any], *matters: str) -> str:
    """Stores a question's data as `Turn.offer` does, with the keys of the `matters` whose change will close it.

    Send the question under `question_card` of the id that this returns.
    """
    offer = Offer(user=turn.address.user, data=data, expires_at=turn.now + OFFER_LASTS)
    return turn.changes.put(offer.but(matters=matters, chat=turn.address.chat)).id


def close_question(turn: Turn, offer: Offer, text: str) -> None:
    """Withdraws a question, and replaces its card with `text`."""
    turn.changes.remove(offer)
    chat = turn.address.chat if offer.chat is None else offer.chat
    turn.say(text, mode="edit", card=question_card(offer.id), chat=chat)


@routes.changed(Record)
async def close_settled(turn: Turn, edits: list[Edit[Record]]) -> None:
    """Closes the open questions about whatever this turn has changed."""
    subjects = {matter: getattr(edit.record, "task", None) for edit in edits for matter in _matters(edit)}
    settled = set(subjects)
    if not settled or turn.agency is Agency.CLOCK:
        return
    offers = [edit for edit in edits if isinstance(edit.record, Offer)]
    # "Pills at 7 and pills at 8" asks twice, and the answer to one does not settle the other.
    answered = {matter for edit in offers if isinstance(edit.before, Offer) for matter in edit.before.matters}
    settled -= {matter for matter in answered if matter.startswith("task:")}
    for offer in await listings.OPEN_CHOICES.page(turn.changes, MAX_OPEN):
        matter = next((matter for matter in offer.matters if matter in settled), None)
        if matter and all(edit.record.id != offer.id for edit in offers):
            subject = subjects[matter]
            close_question(turn, offer, lines(bold(subject) if subject else None, failures.QUESTION_SETTLED()))


def _matters(edit: Edit[Record]) -> list[str]:
    match edit.record:
        case Todo() as todo:
            return [about_todo(todo), *([_about_task(todo)] if edit.after else [])]
        case Errand() as errand if edit.after:
            return [about_errand(errand)]
        case Preferences():
            old, new = (each if isinstance(each, Preferences) else Preferences() for each in (edit.before, edit.after))
            return [HOME_ZONE] * (old.zone != new.zone) + [TRIP] * (
                (old.trip, old.next_trip) != (new.trip, new.next_trip)
            )
    return []
