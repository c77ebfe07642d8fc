"""/approvals, /stats and /usage: what was decided, how the tools fared, and what the model cost."""

from datetime import date

from markupsafe import escape

from actions import listings
from bot.cards import agent_oversight as cards
from bot.cards.buttons import button
from bot.cards.markdown import plain
from bot.turns import approvals
from bot.turns.routes import Routes
from bot.turns.turn import Turn
from bot.turns.usage import STATS_DAYS, USAGE_DAYS, last_days
from store.counters import tool_stats, usage
from store.kinds.runs import Approval
from store.people import members
from wording.catalogue import N_, _

routes = Routes()

APPROVALS_A_PAGE = 8


@routes.command("approvals", N_("What you approved or denied"))
@routes.button("approvals")
async def past_approvals(turn: Turn, skip: str) -> None:
    start = int(skip) if turn.event.kind == "tap" and skip.isdecimal() else 0
    found = await listings.APPROVALS.page(turn.changes, APPROVALS_A_PAGE + 1, skip=start)
    if not (page := found[:APPROVALS_A_PAGE]):
        return turn.show(cards.NO_APPROVALS())
    paging = [button(_("‹ Newer"), "approvals", max(start - APPROVALS_A_PAGE, 0))] if start else []
    paging += [button(_("Older ›"), "approvals", start + APPROVALS_A_PAGE)] if found != page else []
    waiting = [approval for approval in page if approval.status == "pending" and approval.open_until >= turn.now]
    again = [button(_("Show what is waiting"), "waiting", waiting[0].id)] if waiting else []
    described = [(approval, plain(escape(await approvals.describe_approval(turn, approval)))) for approval in page]
    return turn.show(cards.history(described, turn.now), [paging, again])


@routes.button("waiting")
async def show_again(turn: Turn, approval_id: str) -> None:
    """Sends a waiting approval's card again, since it may have scrolled out of sight."""
    if approval := await turn.changes.get(Approval, approval_id):
        await approvals.show_approval(turn, approval, mode="send")


@routes.command("stats", N_("How the tools have fared"))
async def stats(turn: Turn, _argument: str) -> None:
    tallies = await tool_stats.by_tool(turn.changes, last_days(turn, STATS_DAYS))
    turn.say(cards.stats(tallies, STATS_DAYS) if tallies else cards.NO_CALLS(days=STATS_DAYS))


@routes.command("usage", N_("Tokens by day and purpose"))
async def tokens(turn: Turn, _argument: str) -> None:
    async def spent_by(user: int) -> dict[date, dict[str, int]]:
        return {day: await usage.by_purpose(turn.app.store, user, day) for day in last_days(turn, USAGE_DAYS)}

    others = {}
    if turn.seat.is_owner and not turn.seat.in_group:  # the owner pays for everyone
        for member in await members(turn.changes, turn.settings):
            total = sum(sum(day.values()) for day in (await spent_by(member.user)).values())
            if total and member.user != turn.address.user:
                others[member.name or _("Someone")] = total
    turn.say(cards.usage(await spent_by(turn.address.user), turn.now.date(), turn.settings.daily_token_cap, others))
