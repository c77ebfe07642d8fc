"""The base classes of MCP tools. A tool is a model of its arguments, and its docstring is its description."""

from abc import abstractmethod
from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict, Field

from bot.api.identity import Identity
from bot.turns.turn import Turn

MAX_KEY = 200
_WORDS_FOR_NOTHING = ("", "null", "undefined")


class ServedTool(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    name: ClassVar[str]
    gives: ClassVar[type[BaseModel]]

    @classmethod
    def without_blanks(cls, arguments: dict[str, Any]) -> dict[str, Any]:
        """The arguments without blank optional ones.

        Models and clients fill the optional arguments that they mean to leave alone with null, "" or [].
        """
        optional = {name for name, field in cls.model_fields.items() if not field.is_required()}
        return {name: value for name, value in arguments.items() if not (name in optional and _is_blank(value))}

    @abstractmethod
    async def run(self, turn: Turn, caller: Identity) -> BaseModel:
        """Carries out the call and returns its result. Only a `Write`'s turn is committed."""


class Write(ServedTool):
    sends_message: ClassVar[bool] = False
    overwrites: ClassVar[bool] = False  # it can replace or remove what is stored

    idempotency_key: str | None = Field(
        None,
        max_length=MAX_KEY,
        description="Any unique text. A retry with it only gets the first answer again.",
    )


def _is_blank(value: object) -> bool:
    if isinstance(value, list):
        return all(map(_is_blank, value))
    return value is None or (isinstance(value, str) and value.strip() in _WORDS_FOR_NOTHING)
