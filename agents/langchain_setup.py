"""What LangChain is given in place of its own model client and its tracing."""

from typing import Any

import langsmith
from langchain_core.language_models import BaseChatModel
from langchain_core.outputs import ChatResult

# A shell that has LANGSMITH_TRACING set for other work must not send people's memories there.
langsmith.configure(enabled=False)


class UnaskedModel(BaseChatModel):
    """A stand-in for the model that LangChain insists on. Every real request is made by `agents.model`."""

    @property
    def _llm_type(self) -> str:
        return "keepword"

    def _generate(self, *_: Any, **__: Any) -> ChatResult:
        raise NotImplementedError("Requests are made by agents.model.")
