"""Making a change: a POST route takes a `Change` and returns `await change(decide)`."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Annotated

from fastapi import Depends, Header, HTTPException
from markupsafe import Markup
from pydantic import BaseModel, ConfigDict

from actions.api_clients.idempotency import KEY_LASTS, earlier_answer, keep_answer
from actions.commit import settled_edits
from actions.consent.holding import hold_if_risky
from actions.context import Agency
from bot.cards.approvals import card
from bot.turns.approvals import describe_approval
from bot.turns.receipts import receipt_lines, receipt_of, remember_shown
from bot.turns.requests import turn_for
from bot.turns.turn import Turn
from bot.webapp.feedback import Feedback, added_todos, details_of, what_changed
from bot.webapp.rendering import render, version_of
from bot.webapp.visits import Visit, Visitor, speaking_plainly
from store.changes import retry_on_conflict
from store.kinds.runs import Program
from store.pacing import pause_after
from store.record import Record
from wording.catalogue import _

THE_APP = Program(id="app", name="the app")


class Form(BaseModel):
    """What the script sends: a form's fields by name, with the `data-values` of the form and of the button."""

    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)


class FieldEdit(Form):
    """What a form with `data-autosave` sends when one of its fields changes."""

    field: str
    value: str | bool
    was: str | None = None  # of typed text: what the field showed before


class Reversal(BaseModel):
    """What the page's Undo sends, for a change that has no stored Undo."""

    post: str
    values: dict[str, object]


@dataclass(frozen=True)
class Outcome:
    """What `decide` may return. The feedback line and its Undo come from the staged records, not from here."""

    note: str | None = None  # a warning to go with the change, or all there is to say if nothing is staged
    said: Feedback | None = None  # in place of the line that would be written
    go: str = ""  # the route to show next, or "back"
    sheet: Markup | None = None  # opened afterwards
    reading: Markup | None = None  # stands in the form's `.preview`
    is_open: bool = False  # `reading` asks something first, so nothing is committed
    reversal: Reversal | None = None


class Answer(BaseModel):
    """What the page's script gets back from a change or its preview."""

    saved: bool
    notice: str = ""  # HTML, like `sheet` and `preview`
    undo: str = ""
    reversal: Reversal | None = None
    go: str = ""
    added: str = ""  # the id of a new to-do, to scroll to
    sheet: str = ""
    preview: str = ""


Decide = Callable[[Turn], Awaitable[object]]


def changed_meanwhile() -> HTTPException:
    return HTTPException(409, _("This changed meanwhile, so nothing was saved. Check it, then save again."))


def refuse_if_changed(version: str, *records: Record | None) -> None:
    """Refuses the change if the records are not those that the form was filled in from."""
    if version != version_of(*records):
        raise changed_meanwhile()


@dataclass(frozen=True)
class Changer:
    """Runs and commits a route's change, with its idempotency key, its approval if it is risky, and its feedback."""

    visit: Visitor
    is_preview: bool
    request: str  # the form's idempotency key with all that was sent, or "" without a key
    waited: timedelta  # on the device, for a connection

    async def __call__(self, decide: Decide, *, previews: bool = False) -> Answer:
        """Runs `decide` and commits what it stages.

        `decide` may run more than once. With `previews` it also runs as the person types, so it must only stage.
        """
        if self.is_preview and not previews:
            raise HTTPException(422, "This change has no preview.")
        unused = [self.visit.turn]

        async def attempt() -> Answer:
            turn = unused.pop() if unused else await turn_for(self.visit.turn.app, self.visit.identity.address)
            if self.request and (earlier := await earlier_answer(turn, THE_APP, self.request, self.request)):
                return Answer(**earlier)
            turn.origin = turn.origin.but(at=turn.now - self.waited) if self.waited else turn.origin
            with turn.changes.trial() as trial:
                decided = await decide(turn)
            outcome = decided if isinstance(decided, Outcome) else Outcome()
            with speaking_plainly(turn):
                if not (self.is_preview or outcome.is_open) and (approval := await hold_if_risky(turn, trial)):
                    text = card(approval, await describe_approval(turn, approval))
                    outcome = Outcome(sheet=await render("consent.html", approval=approval, card=text, go=outcome.go))
                return await self._finish(turn, outcome)

        return await retry_on_conflict(attempt)

    async def _finish(self, turn: Turn, outcome: Outcome) -> Answer:
        if outcome.is_open:
            return Answer(saved=False, preview=outcome.reading or "")
        if self.is_preview:
            return Answer(saved=False, preview=(outcome.reading or Markup()) + await _proposal(turn))
        # An Undo says by itself what it took back, and cannot be undone in turn.
        if receipt := None if turn.agency is Agency.UNDO else await receipt_of(turn):
            shown: Sequence[Record] = [edit.record for edit in turn.changes.edits()]
            remember_shown(turn, Markup("In the app: ") + receipt.text, receipt.about, shown)
            await pause_after(len(shown))
        said = outcome.said or await what_changed(turn, outcome.note)
        answer = Answer(
            saved=True,
            notice=await render("feedback.html", said=said) if said else "",
            added=next((todo.id for todo in reversed(added_todos(turn))), ""),
            undo=receipt.undo_id if receipt else "",
            reversal=outcome.reversal,
            go=outcome.go,
            sheet=outcome.sheet or "",
        )
        if self.request and not answer.sheet:  # a sheet may show a secret, which is never stored
            keep_answer(turn, THE_APP, self.request, self.request, answer.model_dump())
        await turn.commit()
        return answer


async def _proposal(turn: Turn) -> Markup:
    described = await receipt_lines(turn, await settled_edits(turn), briefly=True)
    return await render("proposal.html", described=[(line.subject, details_of(line)) for line in described])


async def _changer(
    visit: Visit,
    preview: bool = False,
    idempotency_key: Annotated[str, Header()] = "",
    x_waited: Annotated[int, Header(ge=0, le=KEY_LASTS.total_seconds())] = 0,
) -> Changer:
    sent = (idempotency_key, visit.request.url.path, await visit.request.body())
    return Changer(visit, preview, repr(sent) if idempotency_key and not preview else "", timedelta(seconds=x_waited))


Change = Annotated[Changer, Depends(_changer)]
