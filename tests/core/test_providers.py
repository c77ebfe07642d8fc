"""The agent against each provider's ways."""

import random
from types import SimpleNamespace

import pytest
from langchain_core.messages import AIMessage, HumanMessage, ToolMessage
from pydantic import BaseModel

from agents.function_schemas import function_schema
from agents.memory.tool_schemas import MEMORY_TOOLS
from agents.model import providers, request
from agents.model.exchange import _draft, exchange
from agents.model.streamed import Streamed
from agents.model.wire import Query
from agents.model_clients import ModelClients
from agents.tools.catalogue import TOOLS
from configuration import Settings
from tests.doubles import providers as ways
from tests.doubles.http import Reply
from tests.doubles.model import Model, calls, fails, says

SUM = ("calculator", {"expression": "17 * 3"})
DELETE = ("delete_file", {"path": "a.txt"})
DETAILS = [{"type": "reasoning.text", "index": 0, "text": "Let me see.", "signature": "c2ln"}]


@pytest.fixture
def waits(monkeypatch):
    asked = []

    async def sleep(seconds):
        asked.append(seconds)

    monkeypatch.setattr(request, "asyncio", SimpleNamespace(sleep=sleep))
    return asked


@pytest.mark.parametrize("shows_attempt", [True, False])
async def test_groq_gets_past_a_null_and_a_tool_that_was_only_named(bot, shows_attempt):
    bot.model.otherwise = ways.groq("ToDo", {"task": "Renew passport", "deadline": None}, shows_attempt=shows_attempt)
    assert (await bot.say("my passport is running out, I should see to it")).having("Undo")
    assert await bot.tasks() == ["Renew passport"] and len(bot.model.requests) == 2 - shows_attempt
    bot.model.otherwise = ways.groq("write_file", {"path": "a.txt", "content": "x"}, shows_attempt=shows_attempt)
    assert "a.txt" in (await bot.say("Put an x in a file.")).text
    assert '"null"' in str(bot.model.requests[-1]["tools"]).replace("'", '"')


@pytest.mark.parametrize(
    "limit",
    [
        fails(429, headers={"retry-after": "60"}),
        ways.events({"error": {"code": "rate_limit_exceeded", "message": "Please try again in 1m0.0s."}}),
        Reply([{"error": {"code": 429, "message": "Quota exceeded.", "details": [{"retryDelay": "60s"}]}}], 429),
    ],
)
async def test_a_minutes_wait_is_announced_and_waited_out(bot, waits, limit):
    notice, answer = await bot.say("tell me about otters", limit, says("They swim."))
    assert "about 60 seconds" in notice.text and answer.text == "They swim." and waits == [60]


@pytest.mark.parametrize(
    ("provider", "given_back"),
    [
        (ways.gemini, lambda message: message["tool_calls"][0]["extra_content"] == ways.SIGNATURE),
        (ways.deepseek, lambda message: message["reasoning_content"] == "Let me see."),
        (ways.openrouter, lambda message: message["reasoning_details"] == DETAILS),
    ],
)
async def test_a_providers_own_fields_go_back_after_an_approval_and_a_restart(bot, provider, given_back):
    await bot.say("Put an x in a file.", calls(("write_file", {"path": "a.txt", "content": "x"})))
    bot.model.otherwise = provider(DELETE)
    card = await bot.say("Get rid of that file.")
    await bot.restart()
    replies = await bot.tap(card, "Approve")
    assert "All right" in replies.text and "Let me" not in card.text + replies.text
    assert given_back(*ways.with_calls(bot.model.requests[-1]))


@pytest.mark.settings(daily_token_cap=300)
async def test_geminis_calls_without_an_index_stay_apart_and_its_usage_counts_once(bot):
    bot.model.otherwise = ways.gemini(SUM, ("calculator", {"expression": "2 + 2"}))
    assert (await bot.say("Work these out.")).text == "All right."
    assert [message["content"][-2:].strip() for message in bot.model.requests[-1]["messages"][-2:]] == ["51", "4"]
    assert (await bot.say("And then?", says("Nothing."))).text == "Nothing."


@pytest.mark.settings(fallback_model="other")
@pytest.mark.parametrize("fallback", [ways.gemini(SUM), ways.deepseek(SUM), ways.mistral])
async def test_a_fallback_takes_over_another_models_calls_without_its_fields(bot, fallback):
    first = ways.streams({"reasoning_details": DETAILS, "tool_calls": [ways.call(*SUM, id="call_1", index=0)]})
    bot.model.otherwise = lambda asked: fallback(asked) if asked["model"] == "other" else fails(503)
    assert (await bot.say("Work this out.", first)).text == "All right."
    assert "reasoning_details" not in str(bot.model.requests[-1])


@pytest.mark.parametrize(
    ("error", "said"),
    [
        (ways.events({"error": {"code": 402, "message": "Add credits."}}), "out of credit"),
        (ways.events({"choices": [{"delta": {}, "error": {"code": 401, "message": "No."}}]}), "refused the API key"),
        (Reply([{"error": {"code": 400, "message": "Please pass a valid API key"}}], 400), "refused the API key"),
        (ways.invalid("Your credit balance is too low to access the Anthropic API."), "out of credit"),
    ],
)
async def test_errors_are_classified_wherever_they_come(bot, error, said):
    assert said in (await bot.say("tell me about otters", error)).text and len(bot.model.requests) == 1


@pytest.mark.settings(openai_model="gpt-6-sol", reasoning_effort="low", fallback_model="gpt-6-terra")
async def test_a_refused_effort_is_cured_and_remembered_for_each_model(bot):
    reasoner = bot.model.otherwise = ways.openai_reasoner("none", "low")
    for _ in range(2):
        assert (await bot.say("tell me about otters")).text == "All right."
    bot.model.otherwise = lambda asked: fails(503) if asked["model"] == "gpt-6-sol" else reasoner(asked)
    for _ in range(2):
        assert (await bot.say("tell me about otters")).text == "All right."
    efforts = [asked.get("reasoning_effort") for asked in bot.model.requests]
    assert efforts == ["low", "none", "none", "none", None, "none", "none", "none"]


@pytest.mark.settings(vision_model="gpt-6-terra")
async def test_the_vision_model_is_cured_and_not_taken_for_blind(bot):
    bot.model.otherwise = ways.openai_reasoner("none")
    for _ in range(2):
        assert (await bot.after(bot.telegram.upload, "a.jpg", b"\xff\xd8\xff\xe0", "photo")).text.startswith(
            "All right."
        )
    assert [asked.get("reasoning_effort") for asked in bot.model.requests] == [None, "none", "none"]


@pytest.mark.settings(openai_model="gpt-6-astra")
async def test_a_model_with_no_cure_is_given_up(bot):
    bot.model.otherwise = ways.openai_reasoner("low", "high")
    assert "refused the request" in (await bot.say("tell me about otters")).text and len(bot.model.requests) == 3


async def test_an_answer_at_the_output_limit_shows_that_it_was_cut(bot):
    assert (await bot.say("tell me about otters", says("They swim and", finish="length"))).text.endswith("[…]")


async def test_ollama_does_not_think_and_mistral_gets_its_order_of_roles(monkeypatch):
    clients = ModelClients()
    with Model() as server:
        monkeypatch.setattr(providers, "OLLAMA_PORT", int(server.url.rpartition(":")[2]))
        [model] = providers.chat_models(clients, Settings(openai_base_url=server.base_url, openai_model="m"))
        server.otherwise = ways.mistral
        called = AIMessage("", tool_calls=[{"id": "call_1", "name": "calculator", "args": {}}])
        messages = [HumanMessage("Hi"), called, ToolMessage("2", tool_call_id="call_1"), HumanMessage("Go on")]
        assert (await exchange(model, Query(messages), 10, None)).content == "All right."
        await clients.close()
    assert {"reasoning_effort": "none", "max_tokens": 2048, "temperature": 0}.items() <= server.requests[0].items()


@pytest.mark.parametrize(
    ("name", "content"),
    [("m", "<think>\nsecret\n</think>\n\n"), ("m", "<thought>secret</thought>"), ("MiniMax-M3", "secret\n</think>\n")],
)
def test_thinking_reaches_no_draft_however_the_stream_is_cut(name, content):
    model, answer = providers.ChatModel(None, name, None, None, None, set()), "It ends at `</think>`, as 1 < 2."
    for seed in range(50):
        streamed, drafts, rest, sizes = Streamed(), [], content + answer, random.Random(seed)
        while rest:
            size = sizes.randint(1, 9)
            streamed.take({"choices": [{"delta": {"content": rest[:size]}}]})
            _draft(model, streamed, drafts.append)
            rest = rest[size:]
        assert all(answer.startswith(draft) for draft in drafts) and drafts[-1] == streamed.words()[0] == answer


def test_every_field_of_every_tool_has_a_type():
    class Loose(BaseModel):
        anything: object
        things: list
        title: dict[str, object] | None = None

    schemas = [*MEMORY_TOOLS.values(), function_schema("loose", Loose), *(function_schema(t.name, t) for t in TOOLS)]
    assert not [schema for schema in schemas if ways.untyped(schema["function"]["parameters"])]


@pytest.mark.parametrize(
    ("finish", "shown"),
    [("content_filter", "Take 2 […]"), ("model_length", "Take 2 […]"), ("insufficient_system_resource", "Take 20.")],
)
async def test_half_an_answer_never_passes_for_a_whole_one(bot, waits, finish, shown):
    reply = await bot.say("How many?", ways.streams({"content": "Take 2"}, finish=finish), says("Take 20."))
    assert reply.text == shown


async def test_arguments_may_come_as_an_object(bot):
    call = {"index": 0, "id": "a", "function": {"name": "ToDo", "arguments": {"task": "Sand the bench"}}}
    await bot.say("The bench is rough.", ways.streams({"tool_calls": [call]}, finish="tool_calls"))
    assert await bot.tasks() == ["Sand the bench"]


@pytest.mark.parametrize("thinking", ["", "<think>a ``` secret</think>", "a ``` secret\n</think>\n"])
@pytest.mark.parametrize(
    "answer",
    [
        "The tag <think> opens a block. That is all.",
        "It ends with </think>, and then answers.",
        'Put it between "<thinking>" and "</thinking>".',
        "Try:\n```xml\n<thinking>\nsteps\n</thinking>\n```\nThat is all.",
    ],
)
def test_an_answer_about_the_tags_stays_whole(thinking, answer):
    assert Streamed(content=thinking + answer).words()[0] == answer
