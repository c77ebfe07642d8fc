"""Sending the bot a file: a preview, an Import button, and one Undo.

Between the preview and the tap only Telegram's name for the file is kept, and the tap reads it again.
"""

import asyncio
from functools import partial
from typing import Any

from actions.transfer.background import read_in_background
from actions.transfer.incoming.operations import store_import
from actions.transfer.incoming.plan import ImportPlan, make_plan
from actions.transfer.incoming.records import Arrival
from actions.transfer.items import KEEPWORD, DayOrMonth, ImportRefused, NotTasks
from bot.cards import import_summaries as summaries
from bot.cards import transfer as cards
from bot.cards.buttons import button
from bot.cards.failures import RETRY
from bot.cards.receipts import ReceiptLine
from bot.chat.messages.prepare import read_later
from bot.turns.messenger import DownloadError
from bot.turns.routes import Routes, Stage
from bot.turns.turn import Turn
from store.changes import Edit
from store.kinds.imports import Import
from store.queues.messages import Button, Event
from store.queues.uploads import prepare_upload
from store.view import View
from wording.catalogue import N_, Locale, speaking

routes = Routes()

AT_ONCE = 500  # more records than this take long enough to deserve a word first
ENDINGS = (
    "",
    "csv",
    "tsv",
    "tab",
    "json",
    "jsonl",
    "ics",
    "ical",
    "txt",
    "text",
    "md",
    "markdown",
    "todo",
    "org",
    "taskpaper",
    "vcf",
    "vcard",
    "zip",
    "xlsx",
    "ods",
)


class Unfetched(ImportRefused):
    """Telegram did not hand the file over."""


@routes.command("import", N_("Bring tasks from another app"))
async def explain(turn: Turn, _argument: str) -> None:
    if _is_candidate(turn):  # the command was a file's caption
        await _preview(turn, turn.event, day_first=None, asked_for=True)
    else:
        turn.say(cards.HOW_TO_IMPORT())


@routes.reader(Stage.IMPORT)
async def offer_import(turn: Turn) -> bool:
    asked_for = "import" in turn.event.text.lower()
    return _is_candidate(turn) and await _preview(turn, turn.event, day_first=None, asked_for=asked_for)


def _is_candidate(turn: Turn) -> bool:
    if turn.app.telegram is None or [attachment.kind for attachment in turn.event.attachments] != ["document"]:
        return False
    _, dot, ending = turn.event.attachments[0].name.lower().rpartition(".")
    return not dot or ending in ENDINGS


def _arrival(turn: Turn, sent: Event) -> Arrival:
    name = sent.attachments[0].name or cards.UNNAMED_FILE()
    # The time of the event, so that two workers that are both at it make the same records and the same list for Undo.
    return Arrival(turn.address, name, turn.event.at.astimezone(turn.zone), outside=sent.forward is not None)


async def _plan(turn: Turn, sent: Event, day_first: bool | None) -> ImportPlan:
    assert turn.app.telegram
    arrival = _arrival(turn, sent)
    await turn.live("typing")
    try:
        content = await turn.app.telegram.download(sent.attachments[0])
    except DownloadError as error:
        raise Unfetched(str(error)) from None
    found = await read_in_background(content, arrival.file_name, arrival.now, day_first)
    del content
    return await make_plan(View(turn.app.store, turn.seat.scope), found, arrival, turn.settings.workspace_mb)


async def _preview(turn: Turn, sent: Event, day_first: bool | None, *, asked_for: bool) -> bool:
    """Shows what a file would import, or why it cannot. False when the file is better taken as a document."""
    name = _arrival(turn, sent).file_name

    def offer(count: int = 0) -> str:
        return turn.offer({"sent": sent.model_dump(mode="json"), "day_first": day_first, "count": count})

    try:
        plan = await _plan(turn, sent, day_first)
    except DayOrMonth as doubt:
        if sent.text and not asked_for:
            return False
        offer_id, (as_day, as_month) = offer(), cards.order_labels(doubt)
        choices = [button(as_day, "import-order", offer_id, "day"), button(as_month, "import-order", offer_id, "month")]
        turn.show(cards.day_or_month(name, doubt), [choices, _other_ways(offer_id)])
    except Unfetched as failure:
        turn.show(cards.refused(name, failure), [[button(RETRY(), "import-order", offer(), "")]])
    except ImportRefused as refusal:
        if isinstance(refusal, NotTasks) and not asked_for:
            return False
        turn.show(cards.refused(name, refusal), [[button(cards.KEEP(), "import-keep", offer())]])
    else:
        is_doubtful = sent.text or plan.likely_prose or not (plan.records or plan.already_here)
        if plan.maybe_document and is_doubtful and not asked_for:
            return False
        offer_id = offer(len(plan.records))
        go = [button(cards.IMPORT(), "import", offer_id, style="success")] if plan.records else []
        turn.show(await asyncio.to_thread(cards.preview, name, plan, turn.now), [go, _other_ways(offer_id)])
        if len(plan.problems) > cards.PROBLEMS_SHOWN:
            listing = await asyncio.to_thread("".join, (f"{problem}\n" for problem in plan.problems))
            upload = await prepare_upload(
                turn.app.store, turn.address.chat, "to-check.txt", listing.encode(errors="replace")
            )
            turn.say(cards.ALL_PROBLEMS(), upload=upload)
    return True


def _other_ways(offer_id: str) -> list[Button]:
    return [button(cards.KEEP(), "import-keep", offer_id), button(cards.CANCEL(), "import-cancel", offer_id)]


def _sent(offer: dict[str, Any]) -> Event:
    return Event.model_validate(offer["sent"])


@routes.button("import-order")
async def read_again(turn: Turn, argument: str) -> None:
    offer_id, _, order = argument.partition(":")
    if offer := await turn.take_offer(offer_id):
        day_first = order == "day" if order else offer["day_first"]
        await _preview(turn, _sent(offer), day_first, asked_for=True)


@routes.button("import")
async def start_import(turn: Turn, offer_id: str) -> None:
    if offer := await turn.take_offer(offer_id):
        # The import's id is the same on every try, so that it stays one import.
        offer = {"import": offer_id, **offer, "card": turn.event.message_id}
        if offer["count"] <= AT_ONCE:
            await _bring_in(turn, offer)
        else:  # in the chat's lane, so that its next message finds everything there
            turn.show(cards.importing(offer["count"]))
            turn.queue("import", offer)


@routes.event("import")
async def carry_on_import(turn: Turn) -> None:
    await _bring_in(turn, turn.event.data)


async def _bring_in(turn: Turn, offer: dict[str, Any]) -> None:
    """Reads the file again, stores its records, and turns the preview into the receipt."""
    show = partial(turn.say, mode="edit", message_id=offer["card"])
    arrival = _arrival(turn, _sent(offer))
    try:
        plan = await _plan(turn, _sent(offer), offer["day_first"])
    except ImportRefused as refusal:
        return show(cards.refused(arrival.file_name, refusal), [[button(RETRY(), "import", turn.offer(offer))]])
    ledger = await store_import(turn, offer["import"], plan.records, arrival)
    if ledger is None:
        return show(cards.preview(arrival.file_name, plan, turn.now))
    if plan.source != KEEPWORD:  # which brings its own history, and must come out again as it went in
        with speaking(Locale()):  # it is for the model
            turn.remember(f"[Imported from a file: {summaries.added(ledger)}]")
    text = cards.imported(ledger, await asyncio.to_thread(summaries.ringing, plan.records, turn.now))
    return show(text, [[button(cards.UNDO(), "undo", ledger.id)]], card=f"receipt:{ledger.id}")


@routes.receipt(Import)
def describe(_: Turn, edit: Edit[Import]) -> ReceiptLine:
    return ReceiptLine("delete", cards.import_of(edit.record), [summaries.added(edit.record)])


@routes.button("import-cancel")
async def cancel(turn: Turn, offer_id: str) -> None:
    if await turn.take_offer(offer_id):
        turn.show(cards.CANCELLED())


@routes.button("import-keep")
async def keep_as_file(turn: Turn, offer_id: str) -> None:
    if offer := await turn.take_offer(offer_id):
        sent = _sent(offer)
        turn.show(cards.NOT_IMPORTED())
        read_later(turn, [sent.but(text="" if sent.command else sent.text).model_dump(mode="json")])
