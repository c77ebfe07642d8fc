"""/tokens lists and revokes API tokens. It creates none, since a secret must not pass through a chat."""

from actions.tokens import HIDDEN_SECRET, revoke_token, tokens_of
from bot.cards import tokens as cards
from bot.cards.buttons import button
from bot.cards.paging import Pager
from bot.turns.routes import Routes, Stage
from bot.turns.turn import Turn
from wording.catalogue import N_, _

routes = Routes()

A_PAGE = 6


@routes.command("tokens", N_("Programs with access"))
@routes.button("tokens")
async def list_tokens(turn: Turn, page_asked: str) -> None:
    tokens = await tokens_of(turn)
    pager = Pager(int(page_asked[:3]) if page_asked.isdecimal() else 0, A_PAGE, len(tokens))
    shown = dict(pager.numbered(pager.part_of(tokens)))
    keys = [button(f"✕{number}", "token", token.id) for number, token in shown.items()]
    turn.show(cards.listing(shown, pager.number, pager.pages, turn.now), [keys, pager.arrows("tokens")])


@routes.button("token")
async def ask_to_revoke(turn: Turn, token_id: str) -> None:
    token = next((each for each in await tokens_of(turn) if each.id == token_id), None)
    if token is None:
        turn.toast = cards.GONE()
        return await list_tokens(turn, "")
    choices = [button(_("Revoke"), "token-revoke", token.id, style="danger"), button(_("‹ Back"), "tokens", 0)]
    return turn.show(cards.question(token), [choices])


@routes.button("token-revoke")
async def revoke(turn: Turn, token_id: str) -> None:
    turn.show(cards.revoked(await revoke_token(turn, token_id)))


@routes.reader(Stage.PASTED_SECRET)
async def warn_of_secret(turn: Turn) -> bool:
    """Warns someone who has pasted a token into the chat, and offers to revoke it if it is theirs."""
    if pasted := HIDDEN_SECRET.search(turn.event.text):
        is_own = not turn.seat.in_group and any(token.id == pasted["id"] for token in await tokens_of(turn))
        turn.say(cards.PASTED(), [[button(_("Revoke"), "token", pasted["id"])] if is_own else []])
    return pasted is not None
