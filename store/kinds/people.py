"""The people and groups of this installation. Each has a space of its own."""

from typing import ClassVar

from pydantic import Field

from store.record import Record, Value, Visibility, new_id


class ChosenContact(Value):
    """The member whom a person chose to be told of an important reminder that has no answer."""

    user: int
    name: str
    joined_by_link: bool
    request: str = Field(default_factory=new_id)  # so that an old card cannot answer a newer request
    has_agreed: bool = False


class Member(Record):
    """A person who is or was admitted. The id is the Telegram user's."""

    kind: ClassVar[str] = "member"
    place: ClassVar[Visibility] = Visibility.INSTALLATION
    mendable: ClassVar[bool] = True

    space_of_own: str
    name: str = ""
    username: str = ""
    language: str = ""  # of their Telegram app
    joined_by_link: bool = False  # otherwise admitted only while TELEGRAM_ALLOWED_USERS lists them
    claimed_ownership: bool = False
    contact: ChosenContact | None = None

    @property
    def user(self) -> int:
        return int(self.id)


class Group(Record):
    """A Telegram group that a member has added the bot to. The id is the chat's."""

    kind: ClassVar[str] = "group"
    place: ClassVar[Visibility] = Visibility.INSTALLATION
    mendable: ClassVar[bool] = True

    space_of_own: str
    title: str = ""
    left: bool = False  # its records are kept, in case a member adds the bot again
    moved_to: int | None = None  # Telegram gives a group a new id when it becomes a supergroup
