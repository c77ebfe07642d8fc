"""The profile, instructions and facts."""

from typing import Any, TypeVar

import memory_schemas as schemas
from actions.context import ActionContext
from actions.errors import Refused
from actions.escalation.ladder import forget_ladders
from actions.sessions import close_sessions_of
from actions.tokens import revoke_all
from store import erasure
from store.kinds.memory import PROFILE_ID, Note, ProfileRecord
from store.words import gist
from store.workspace import FILES_TOPIC
from wording.catalogue import _

N = TypeVar("N", bound=Note)


async def save_note(context: ActionContext, note: N) -> N:
    """Stage a new or corrected instruction or fact."""
    twins = await context.changes.twins(note)
    if not twins:
        return context.changes.put(note)
    if stored := await context.changes.get(type(note), note.id):
        context.changes.remove(stored)
    return twins[0]


async def save_profile(context: ActionContext, given: schemas.Profile, *, whole: bool) -> ProfileRecord:
    """Stages a change to the profile. Unless `given` is the `whole` profile, it only adds to what is known."""
    if context.seat.in_group:
        raise Refused(_("A profile is private, so it can be changed only in a private chat."))
    stored = await context.changes.get(ProfileRecord, PROFILE_ID)
    profile = stored or ProfileRecord()
    fields = {name: value for name, value in given if whole or name in given.model_fields_set}
    for name in fields.keys() & {"connections", "interests"}:
        items = [*(() if whole else getattr(profile, name)), *fields[name]]
        spellings = {gist(item): item for item in reversed(items)}
        fields[name] = tuple(spellings[key] for key in dict.fromkeys(map(gist, items)))[-schemas.MAX_ITEMS :]
    changed = {name: value for name, value in fields.items() if value != getattr(profile, name)}
    if not changed:
        return profile
    origins = {name: origin for name, origin in profile.origins.items() if name not in changed}
    origins |= {name: context.origin for name, value in changed.items() if value}
    return context.changes.put(profile.but(**changed, origins=origins))


async def set_profile_field(context: ActionContext, name: str, value: str | list[str] | None) -> ProfileRecord:
    stored = await context.changes.get(ProfileRecord, PROFILE_ID) or ProfileRecord()
    fields: dict[str, Any] = stored.model_dump(include=set(schemas.Profile.model_fields)) | {name: value}
    # Not validated again: an imported profile may be larger than the model may write.
    return await save_profile(context, schemas.Profile.model_construct(**fields), whole=True)


async def reword_note(context: ActionContext, note: N, text: str) -> N:
    return note if note.text == text else await save_note(context, note.but(text=text, origin=context.origin))


def forget(context: ActionContext, record: Note | ProfileRecord) -> None:
    if record.space:  # a profile that was never filled in is not stored
        context.changes.remove(record)


async def forget_everything(context: ActionContext) -> None:
    """Erases the person's or the group's own space. Shared lists stay."""
    await forget_ladders(context)
    await revoke_all(context.changes, context.seat.scope.own)
    if not context.seat.in_group:
        await close_sessions_of(context.changes, context.seat.member.user, is_owner=context.seat.is_owner)
    await erasure.erase(context.changes, context.seat.scope.own, context.now)
    context.changes.signal(FILES_TOPIC, context.seat.scope.own)
