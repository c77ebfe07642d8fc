"""/files: the workspace, newest first. A number sends its file."""

from actions import listings
from actions.errors import Refused
from actions.files import send_file
from bot.cards import failures
from bot.cards import lists as cards
from bot.cards.buttons import BUTTONS_A_ROW, button
from bot.cards.paging import Pager
from bot.turns.routes import Routes
from bot.turns.turn import Turn
from store import workspace
from store.indexes import digest
from store.kinds.files import File
from wording.catalogue import N_

routes = Routes()

PAGE = BUTTONS_A_ROW


def _mark(file: File) -> str:
    """A short digest that names a file on a button, since a path may be longer than a button's data."""
    return digest(file.id)[:16]


@routes.command("files", N_("Your files"))
async def show_files(turn: Turn, _argument: str) -> None:
    await turn_page(turn, "0")


@routes.button("files")
async def turn_page(turn: Turn, argument: str) -> None:
    if not (total := await listings.FILES.count(turn.changes)):
        return turn.show(cards.NO_FILES())
    pager = Pager(int(argument), PAGE, total)
    files = await listings.FILES.page(turn.changes, PAGE, skip=pager.skip)
    numbered = pager.numbered(files)
    keys = [button(f"↓{number}", "file", _mark(file)) for number, file in numbered]
    return turn.show(cards.files(numbered, total, pager.number, pager.pages, turn.now), [keys, pager.arrows("files")])


@routes.button("file")
async def send(turn: Turn, mark: str) -> None:
    paths = [file.id for file in await workspace.listing(turn.changes) if _mark(file) == mark]
    if not paths:
        raise Refused(failures.GONE())
    await send_file(turn, paths[0])
