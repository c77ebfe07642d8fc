"""Tools that reach the other people of the household."""

from typing import ClassVar

from pydantic import Field

from actions.calendar.phrases import only_reading
from actions.errors import Refused
from actions.household.errands import (
    cancel_errand,
    draft_errand,
    member_called,
    name_of,
    read_grace,
    save_errand,
    say_errand,
)
from actions.household.handovers import hand_over, withdraw_offer
from actions.household.list_changes import change_whole_list
from actions.household.turns import members_in_order, stop_turns, swap_turn, take_turns
from actions.todos.list_names import MAX_NAME
from agents.context import Context
from agents.recall.requests import asked_of_others, request_line
from agents.tools.base import Facts, Risk, Tool
from memory_schemas import MAX_ITEMS, MAX_LINE
from store.kinds.household import Errand
from store.kinds.todos import Todo
from when import Unreadable, read
from wording.catalogue import _


class RemindMember(Tool):
    """Set a reminder for another member of the household. They can decline it."""

    name: ClassVar[str] = "remind_member"
    group: ClassVar[str] = "household"
    verbs: ClassVar[frozenset[str]] = frozenset({"remind", "ask", "tell"})
    only_stages: ClassVar[bool] = True

    member: str = Field(max_length=100, description="Their name")
    task: str = Field(min_length=1, max_length=MAX_LINE)
    when: str = Field(description="The user's words")
    tell_me_by: str | None = Field(None, description="If the user wants to hear when it is not done: half past, 5pm")

    def risk(self) -> Risk:
        return Risk.MODERATE

    def sends_out(self) -> bool:
        return True

    async def _errand(self, context: Context) -> Errand:
        member = await member_called(context, self.member)
        try:
            reading = only_reading(read(self.when, context.said_at, context.preferences.day_first), context)
        except Unreadable as error:
            raise Refused(str(error)) from None
        grace = None if self.tell_me_by is None else read_grace(self.tell_me_by, reading.schedule, context.said_at)
        return await draft_errand(context, member, self.task, reading.schedule, grace)

    async def run(self, context: Context) -> str:
        errand = await save_errand(context, await self._errand(context))
        return f"{errand.member_name} will be reminded: {'. '.join(say_errand(errand, context.now))}."


class ShareList(Tool):
    """Share one of the user's lists with everyone in the household, or stop sharing it."""

    name: ClassVar[str] = "share_list"
    group: ClassVar[str] = "household"
    private_only: ClassVar[bool] = True
    verbs: ClassVar[frozenset[str]] = frozenset({"share"})
    only_stages: ClassVar[bool] = True

    list_name: str = Field(min_length=1, max_length=MAX_NAME)
    stop: bool = False

    def risk(self) -> Risk:
        return Risk.CRITICAL  # what others have seen cannot be taken back

    async def run(self, context: Context) -> str:
        home = await change_whole_list(context, self.list_name, "unshare" if self.stop else "share")
        if self.stop:
            return "It is no longer shared."
        return f"{home.name} is shared. To-dos put on that list are seen by everyone."


class _AboutATodo(Tool):
    group: ClassVar[str] = "household"
    private_only: ClassVar[bool] = True

    id: str = Field(description="A ToDo's id")

    def risk(self) -> Risk:
        return Risk.MODERATE

    def sends_out(self) -> bool:
        return True

    async def _todo(self, context: Context) -> Todo:
        if not (todo := await context.changes.get(Todo, self.id)):
            raise Refused(_("That to-do could not be found."), advice="There is no ToDo with that id.")
        return todo


class HandOverTodo(_AboutATodo):
    """Offer an existing to-do to another member. It stays the user's until they accept."""

    name: ClassVar[str] = "hand_over"
    verbs: ClassVar[frozenset[str]] = frozenset({"ask", "send"})

    member: str = Field(max_length=100, description="Their name")

    async def facts(self, context: Context) -> Facts:
        todo, member = await self._todo(context), await member_called(context, self.member)
        return {"member": member.user, "name": name_of(member), "task": todo.task, "notes": todo.notes}

    def card(self, facts: Facts, context: Context) -> str:
        heading = _("Offer to {name}: {task}", name=facts["name"], task=facts["task"])
        return "\n".join(filter(None, [heading, facts["notes"]]))

    async def run(self, context: Context) -> str:
        offer = await hand_over(context, await self._todo(context), await member_called(context, self.member))
        return f"{offer.member_name} is asked, and may decline. The user gets a receipt."


class SetTurns(_AboutATodo):
    """Have members take turns at a repeating to-do on a shared list, or swap one turn."""

    name: ClassVar[str] = "take_turns"
    verbs: ClassVar[frozenset[str]] = frozenset({"set", "update"})
    only_stages: ClassVar[bool] = True

    members: list[str] = Field([], max_length=MAX_ITEMS, description='In order, "me" for the user; empty for everyone')
    stop: bool = False
    swap_with: str | None = Field(None, max_length=100, description="A member, to swap just the user's next turn with")

    async def run(self, context: Context) -> str:
        todo = await self._todo(context)
        if self.stop:
            stop_turns(context, todo)
        elif self.swap_with:
            swap_turn(context, todo, await member_called(context, self.swap_with))
        else:
            await take_turns(context, todo, await members_in_order(context, self.members))
        return "That is set. The user gets a receipt."


class AskedOfOthers(Tool):
    """List the reminders and to-dos that the user passed to other members, or withdraw one."""

    name: ClassVar[str] = "asked_of_others"
    group: ClassVar[str] = "household"
    verbs: ClassVar[frozenset[str]] = frozenset({"cancel", "remove"})
    only_stages: ClassVar[bool] = True

    withdraw: str | None = Field(None, description="An id from the list")

    def risk(self) -> Risk:
        return Risk.MODERATE if self.withdraw else Risk.SAFE

    def claims(self) -> frozenset[str]:
        return self.verbs if self.withdraw else frozenset()

    async def run(self, context: Context) -> str:
        if not self.withdraw:
            asked = await asked_of_others(context, MAX_ITEMS)
            return "\n".join(request_line(each, context.now) for each in asked) or "Nothing is asked of anyone."
        if errand := await context.changes.get(Errand, self.withdraw):
            cancel_errand(context, errand)
        elif not await withdraw_offer(context, self.withdraw):
            raise Refused(_("That to-do could not be found."), advice="List them for their ids.")
        return "Withdrawn. The member is told."


TOOLS: list[type[Tool]] = [RemindMember, ShareList, HandOverTodo, SetTurns, AskedOfOthers]
