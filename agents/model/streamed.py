"""An answer, put together from the chunks of a stream in each provider's dialect."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from agents.model.wire import Json

_MARK = re.compile(r"```|(?<!`)<(?P<closes>/)?(?:think|thinking|thought)>\s*")
# A tag in backticks, in a block of code or in the run of a sentence is being talked about.
_IN_A_SENTENCE = re.compile(r"(?<=[\w,] )</?\w+>(?: [a-z]|[,.;:)])|(?<=[\"“(])</?\w+>[\"”)]")
# Other providers' words for an answer that stopped early.
_FINISHES = {"model_length": "length", "content_filter": "length", "insufficient_system_resource": "error"}
_BAD_CALL = ("function_call_filter", "malformed_function_call")  # Gemini's, which may go on with a reason
_EMPTY_THOUGHT = len("<thinking>\n\n</thinking>\n\n")  # some templates write one when thinking is off


@dataclass
class StreamedCall:
    index: int | None = None
    id: str = ""
    name: str = ""
    arguments: str = ""
    fields: Json = field(default_factory=dict)


@dataclass
class Streamed:
    content: str = ""
    calls: list[StreamedCall] = field(default_factory=list)
    fields: Json = field(default_factory=dict)  # of the message, to be given back
    finish: str = ""
    tokens: int | None = None
    size: int = 0  # characters of text and arguments
    reasoned: int = 0  # characters of reasoning, and a count of the chunks that brought nothing
    reasons_apart: bool = False
    thoughts: str = ""  # the reasoning that came apart from the content, where it is plain text

    @property
    def is_empty(self) -> bool:
        """Whether not one chunk came."""
        return not (self.size or self.reasoned or self.calls)

    def take(self, chunk: Json) -> None:
        # The latest, not the sum: Gemini repeats it in every chunk.
        self.tokens = (chunk.get("usage") or {}).get("total_tokens") or self.tokens
        choice = (chunk.get("choices") or [{}])[0]
        delta, before = choice.get("delta") or {}, self.size + self.reasoned
        if finish := choice.get("finish_reason"):
            self.finish = "bad call" if finish.lower().startswith(_BAD_CALL) else _FINISHES.get(finish, finish)
        self._take_content(delta.get("content") or delta.get("refusal") or "")
        for part in delta.get("tool_calls") or ():
            self._take_call(part)
        self._take_reasoning(delta)
        self.reasoned += self.size + self.reasoned == before  # a stream of nothing must end too

    def _take_content(self, content: str | list[Json]) -> None:
        if isinstance(content, list):  # Mistral's parts, of which some are thinking
            self.reasoned += sum(len(str(part.get("thinking", ""))) for part in content)
            content = "".join(part["text"] for part in content if part.get("type") == "text")
        self.content += content
        self.size += len(content)

    def _take_call(self, part: Json) -> None:
        """Adds a chunk's part to the right call.

        Gemini gives no index, and some servers give every call the same one.
        """
        function, index, call_id = part.get("function") or {}, part.get("index"), part.get("id") or ""
        name, arguments = function.get("name") or "", function.get("arguments") or ""
        arguments = arguments if isinstance(arguments, str) else json.dumps(arguments)
        call = next((call for call in reversed(self.calls) if index in (None, call.index)), None)
        if call is None or (name and call.name and (call_id != call.id if call_id else index is None)):
            self.calls.append(call := StreamedCall(index))
        call.id, call.name = call.id or call_id, call.name or name
        call.arguments += arguments
        self.size += len(name) + len(arguments)
        if extra := part.get("extra_content"):
            call.fields["extra_content"] = extra

    def _take_reasoning(self, delta: Json) -> None:
        words, details = delta.get("reasoning_content"), delta.get("reasoning_details") or ()
        if isinstance(words, str):
            self.fields["reasoning_content"] = self.fields.get("reasoning_content", "") + words
        for detail in details:
            _add_detail(self.fields.setdefault("reasoning_details", []), detail)
        if (extra := delta.get("extra_content")) and self.calls:
            self.calls[0].fields.setdefault("extra_content", extra)
        if reasoning := words or delta.get("reasoning") or details:
            self.reasoned += len(str(reasoning))
            self.reasons_apart = True
            self.thoughts += reasoning if isinstance(reasoning, str) else ""

    @property
    def has_thought(self) -> bool:
        return self.reasons_apart or len(self.content) - len(self.words()[0]) > _EMPTY_THOUGHT

    def take_json_from_thoughts(self) -> None:
        """Moves JSON that came as reasoning into the content.

        LM Studio gives a thinking model's whole answer as reasoning when a schema holds it from the first token.
        """
        if self.thoughts.lstrip().startswith("{") and self.finish == "stop" and not (self.content or self.calls):
            self.content, self.thoughts, self.reasons_apart = self.thoughts, "", False

    def words(self) -> tuple[str, bool]:
        """The text without its thinking, and whether it began inside a block that the template had opened."""
        if "<" not in self.content:
            return self.content, False
        kept, start = list[str](), 0
        began_thinking = is_thinking = in_code = is_example = False
        for mark in _MARK.finditer(self.content):
            if is_thinking:
                if mark["closes"]:
                    is_thinking, start = False, mark.end()
            elif mark[0] == "```":
                in_code, is_example = not in_code, False
            elif in_code and (is_example or not mark["closes"]):
                is_example = True
            elif _IN_A_SENTENCE.match(self.content, mark.start()):
                continue
            elif mark["closes"]:
                kept, start, began_thinking, in_code = [], mark.end(), True, False
            else:
                kept.append(self.content[start : mark.start()])
                is_thinking = True
        words = "".join(kept) + ("" if is_thinking else self.content[start:])
        return words if words == self.content else words.lstrip(), began_thinking


def _add_detail(details: list[dict[str, Any]], piece: Json) -> None:
    """Joins a piece of reasoning to its block. OpenRouter streams a block in pieces, and wants it back whole."""
    key = {"reasoning.text": "text", "reasoning.summary": "summary"}.get(piece.get("type", ""))
    last = details[-1] if details else {}
    if key and all(last.get(name) == piece.get(name) for name in ("type", "index")):
        whole = (last.get(key) or "") + (piece.get(key) or "")
        last.update({name: value for name, value in piece.items() if value}, **{key: whole})
    else:
        details.append(dict(piece))
