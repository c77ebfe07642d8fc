"""Which space a chat's records are in."""

from store.connection import Store
from store.kinds.people import Group, Member
from store.record import INSTALLATION, Scope
from store.view import View


def usual_space(user: int) -> str:
    """A user's own space. Only a first owner who began in the terminal has another."""
    return f"u{user}"


async def space_of_chat(store: Store, chat: int) -> str:
    view = View(store, Scope(INSTALLATION))
    holder = await view.get(Group, str(chat)) if chat < 0 else await view.get(Member, str(chat))
    return holder.space_of_own if holder else usual_space(chat) if chat > 0 else INSTALLATION
