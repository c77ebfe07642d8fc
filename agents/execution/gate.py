"""Whether something needs a tap first. Code decides this, never the model."""

from actions.consent.effects import Effect
from actions.consent.holding import ENDS_A_SERIES, SHARES
from actions.rules import modes_of
from agents import trust
from agents.context import Run
from agents.tools.base import Risk, Tool
from store.changes import Edit
from store.kinds.calendar_alerts import AlertRule
from store.kinds.memory import PROFILE_FIELDS, InstructionRecord, ProfileRecord
from store.record import Record
from store.withdrawals import restored_between
from wording.catalogue import N_

LARGE_BATCH = 10
MANY_REMOVALS = 3

# Reasons, stored in English and translated by the card. Only the first two are a rule's to change.
IS_CRITICAL = ""
BY_RULE = N_("Your rule for this tool is to always ask.").english
SENDS_OUT = N_("I have read text from outside, and this sends data out.").english
UNKNOWN_LINK = N_("I have read text from outside, and neither you nor a source gave this address.").english
CHANGES_ME = N_("I have read text from outside, which may have suggested this.").english
RESTORED = N_("This was under way when a restored backup was made, so it may have been done already.").english
TOO_MANY = N_("That is a lot to change at once.").english


async def reason_to_ask(run: Run, tool: Tool, effect: Effect | None = None) -> str | None:
    """Why a call needs approval, as a line for the card, which may be empty.

    None when it may run at once. `effect` is what the call has staged, if it could be run ahead.
    """
    if reason := await _distrust(run, tool):
        return reason
    if effect and effect.shared:
        return SHARES
    context = run.context
    if tool.acts_outside() and await restored_between(context.changes.store, context.origin.at, context.now):
        return RESTORED
    match (await modes_of(run.context)).get(tool.name, "auto"):
        case "always":
            return BY_RULE
        case "auto" if tool.risk() is Risk.CRITICAL:
            return IS_CRITICAL
    return ENDS_A_SERIES if effect and _ends_a_series_in_passing(run, effect) else None


def _ends_a_series_in_passing(run: Run, effect: Effect) -> bool:
    """Whether a repeat would end where that is easily overlooked: among several to-dos, or picked by a filter."""
    ended = effect.ended
    return any(todo.repeats for todo in ended) and (len(ended) > 1 or run.context.chose_unseen)


async def _distrust(run: Run, tool: Tool) -> str | None:
    """Why outside text in the prompt makes this call need approval, if it does.

    A forwarded to-do can stay in the prompt for months, so it holds up only the calls that it could be behind.
    """
    is_fresh = trust.has_fresh_outside_text(run)
    if not (is_fresh or run.carries_outside):
        return None
    address = tool.visits()
    chosen = address if address and not await trust.was_supplied(run, address) else None
    if tool.sends_out() and (is_fresh or chosen or trust.draws_on_outside(run, _written(tool, but_for=address))):
        return SENDS_OUT
    if chosen and (is_fresh or trust.may_carry_data(run, chosen)):
        return UNKNOWN_LINK
    return CHANGES_ME if tool.steers and (run.progress.read_outside or run.context.origin.outside) else None


def _written(tool: Tool, but_for: str | None) -> str:
    return " ".join(str(value) for value in tool.model_dump(exclude_unset=True).values() if value != but_for)


def reason_to_hold(run: Run, effect: Effect) -> str | None:
    """Why memory calls need a tap. It counts the whole turn, so a large batch cannot slip through in parts."""
    edits = effect.edits
    steering = [edit for edit in edits if isinstance(edit.record, ProfileRecord | InstructionRecord | AlertRule)]
    if steering and run.progress.read_outside:
        return CHANGES_ME
    if run.carries_outside and not all(_is_users_wish(run, edit) for edit in steering):
        return CHANGES_ME
    if effect.shared:
        return SHARES
    staged = Effect.of(run.context.changes.edits())
    changed, removals = run.progress.notes.committed  # a job commits after each step
    removals += len(staged.deleted)
    if edits and (changed + len(staged.edits) > LARGE_BATCH or removals > MANY_REMOVALS):
        return TOO_MANY
    return ENDS_A_SERIES if _ends_a_series_in_passing(run, effect) else None


def _is_users_wish(run: Run, edit: Edit[Record]) -> bool:
    """Whether an edit adds only what the user's message says, and removes only what they named or replaced."""
    before, after = _values(edit.before), _values(edit.after)
    for field in before.keys() | after.keys():
        old, new = before.get(field, set()), after.get(field, set())
        gone, added = old - new, new - old
        reworded = (value for value in added if not trust.is_users_own(run, value, before=" ".join(gone)))
        if any(trust.may_be_suggested(run, value) for value in reworded):
            return False
        is_replaced = field in ("name", "location", "job") and added
        if not is_replaced and not all(trust.is_named_by_user(run, f"{field} {value}") for value in gone):
            return False
    return True


def _values(record: Record | None) -> dict[str, set[str]]:
    if isinstance(record, ProfileRecord):
        fields = {field: getattr(record, field) or () for field in PROFILE_FIELDS}
        return {field: {value} if isinstance(value, str) else set(value) for field, value in fields.items()}
    return {"": {record.text}} if isinstance(record, InstructionRecord) else {}
