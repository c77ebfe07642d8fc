"""The buttons that keep a message which nothing has saved."""

from bot.cards import quickadd as cards
from bot.cards.buttons import button
from bot.cards.deadlines import WAIT_FOR_IT
from bot.turns.turn import Turn
from memory_schemas import MAX_LINE
from phrases.calendar import appointments_in
from phrases.quick_add.english.waiting import PROMISE
from phrases.quick_add.items import has_passed
from phrases.quick_add.read import read_timed_note
from store.model_notes import for_people
from store.queues.messages import Button
from wording.catalogue import ngettext
from wording.repeats import show_reading


def save_buttons(turn: Turn) -> list[Button]:
    """Buttons that keep the message as a to-do, or as the reminder, appointments or promise that it holds."""
    if turn.event.kind != "message" or not turn.event.text.strip():
        return []
    offer = turn.offer({"text": for_people(turn.event.text), "origin": turn.origin.model_dump(mode="json")})
    buttons = [button(cards.SAVE_AS_IT_IS(), "save-note", offer)]
    if turn.origin.outside and PROMISE.search(turn.event.text[:MAX_LINE]):
        buttons.insert(0, button(WAIT_FOR_IT(), "save-waiting", offer))
    if turn.origin.outside and (found := appointments_in(turn.event.text, turn.said_at, turn.preferences.day_first)):
        label = ngettext("📆 Add {count} appointment", "📆 Add {count} appointments", len(found))
        buttons.insert(0, button(label, "save-events", offer))
    note = read_timed_note(turn.own_text, turn.said_at, turn.preferences.day_first)
    for choices in note.items[0].times[:1] if note else ():  # a doubtful one has none
        if not has_passed(choices, turn.said_at):
            buttons.insert(0, button(cards.remind_label(show_reading(choices[0], turn.now)), "save-timed", offer))
    return buttons
