"""Writing, sending and deleting workspace files."""

from pathlib import PurePosixPath

from actions.context import ActionContext
from actions.errors import Refused
from store import workspace
from store.kinds.files import File
from store.queues import outbox
from store.queues.messages import Outgoing
from store.queues.uploads import prepare_upload
from wording.catalogue import _


async def write_file(context: ActionContext, path: str, content: bytes, *, outside: bool) -> File:
    try:
        return await workspace.write(
            context.changes, path, content, now=context.now, quota_mb=context.settings.workspace_mb, outside=outside
        )
    except workspace.WorkspaceError as error:
        raise Refused(str(error)) from None


async def send_file(context: ActionContext, path: str) -> File:
    """Sends a workspace file to the chat that asked."""
    file = await workspace.describe(context.changes, path)
    if not file.size:
        raise Refused(_("{name} is empty, and Telegram takes no empty files.", name=file.id))
    address, content = context.address, await workspace.read(context.changes, file.id)
    upload = await prepare_upload(context.changes.store, address.chat, PurePosixPath(file.id).name, content)
    outbox.send(context.changes, Outgoing(chat=address.chat, thread=address.thread, html="", upload=upload))
    return file


async def delete_file(context: ActionContext, path: str) -> None:
    try:
        await workspace.delete(context.changes, path)
    except workspace.WorkspaceError as error:
        raise Refused(str(error)) from None
