"""/language: the chat's language, and a 12-hour or 24-hour clock."""

from actions.language import loaded_locale
from actions.preferences import set_preferences
from bot.cards import language as cards
from bot.cards import settings
from bot.turns.receipts import confirm
from bot.turns.routes import Routes
from bot.turns.turn import Turn
from wording.catalogue import N_, speaking
from wording.languages import language_named

routes = Routes()


@routes.command("language", N_("Language, and a 12-hour clock"))
@routes.button("language")
async def choose_language(turn: Turn, choice: str) -> None:
    word = choice.strip().casefold()
    if word in ("12", "12h", "24", "24h"):
        changed = await set_preferences(turn, twelve_hour=word.startswith("12"))
    elif word == cards.AUTOMATIC:
        changed = await set_preferences(turn, language=None)
    elif language := language_named(word):
        changed = await set_preferences(turn, language=language)
    else:
        can_follow = bool(turn.preferences.language) and not turn.seat.in_group
        turn.show(cards.choices(unknown=choice.strip(), can_follow=can_follow), cards.choice_buttons())
        return
    with speaking(await loaded_locale(turn.locale)):
        if changed:
            await confirm(turn)
        else:
            turn.show(settings.UNCHANGED())
