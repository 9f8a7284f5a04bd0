"""The ways in which servers differ: their names, what they refuse, and how they fail."""

import json
from dataclasses import replace

import pytest
from pydantic_ai.providers import infer_provider_class

from sweepscope.llm import Chat, Endpoint, ModelError, Usage, chat
from sweepscope.llm.endpoint import origin
from sweepscope.llm.providers import PROVIDERS, WITH_OWN_SDK
from sweepscope.tuning.report import Recommendation
from tests.llm.test_chat import BLUE, KEY, QUESTION, Colour, chat_with, each_provider
from tests.support.model_protocols import ROUTER_COST
from tests.support.model_server import MODELS, Failure, ModelServer, Raw, Text

TEXT_ONLY = replace(QUESTION, image=None)


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    asked = []
    monkeypatch.setattr(chat, "pause", lambda _title, seconds: asked.append(seconds))
    return asked


@pytest.mark.parametrize("name", [name for name in PROVIDERS if name not in WITH_OWN_SDK])
def test_each_provider_gets_its_own_key_and_nothing_of_openais(name, monkeypatch):
    known = PROVIDERS[name]
    monkeypatch.setenv(known.key_variables[0], KEY)
    monkeypatch.setenv("OPENAI_ORG_ID", "for-openai")
    if known.origin and not known.local:
        theirs = infer_provider_class(name)()
        assert origin(theirs.base_url) == known.origin
        assert Endpoint.of("any", theirs.base_url).model == f"{name}:any"
    with ModelServer(BLUE) as server:
        monkeypatch.setenv(known.url_variable or "UNUSED", f"{server.url}/v1")
        endpoint = replace(Endpoint.of(f"{name}:maker/any"), address=f"{server.url}/v1")
        assert Chat(endpoint).ask(TEXT_ONLY, Colour).reply.name == "blue"
    assert server.requests[0].key == KEY
    assert "for-openai" not in server.requests[0].raw


def test_a_known_address_still_takes_the_key_for_any_server(monkeypatch):
    monkeypatch.delenv("OPENROUTER_API_KEY", raising=False)
    monkeypatch.setenv("SWEEPSCOPE_API_KEY", KEY)
    assert Endpoint.of("openai:maker/any", "https://openrouter.ai/api/v1").key == KEY


def test_azure_gets_its_deployment_version_and_key(monkeypatch):
    monkeypatch.setenv("SWEEPSCOPE_API_KEY", KEY)
    with ModelServer(BLUE) as server:
        Chat(Endpoint.of("azure:mine", f"{server.url}?api-version=2024-10-21")).ask(
            QUESTION, Colour
        )
    (request,) = server.requests
    assert request.path == "/openai/deployments/mine/chat/completions?api-version=2024-10-21"
    assert f"api-key: {KEY}" in request.raw.lower()


@pytest.mark.parametrize(
    ("model", "native"),
    [
        ("deepseek:deepseek-flash", False),
        ("ollama:gpt-oss:120b-cloud", False),
        ("ollama:llama3.2:3b", True),
        ("vllm:any", True),
        ("unknown", True),
    ],
)
def test_a_server_that_may_not_show_the_schema_gets_it_in_words(model, native):
    with ModelServer(BLUE) as server:
        chat_with(server, model).ask(TEXT_ONLY, Colour)
    (request,) = server.requests
    assert '"required"' in request.instructions
    assert (request.schema is not None) == native


@pytest.mark.parametrize(
    ("provider", "words"),
    [
        ("openai", "This response_format type is unavailable now"),
        ("anthropic", "The compiled grammar is too large, which would cause performance issues."),
        ("google", "The specified schema produces a constraint that has too many states."),
    ],
)
def test_a_refused_schema_is_given_in_words_from_then_on(provider, words):
    with ModelServer(always=lambda sent: Failure(400, words) if sent.schema else BLUE) as server:
        talk = chat_with(server, MODELS[provider])
        for topic in ("first", "second"):
            assert talk.ask(replace(QUESTION, topic=topic), Colour).reply.name == "blue"
    assert [request.schema is None for request in server.requests] == [False, True, True]
    assert '"required"' in server.requests[1].instructions
    assert len(talk.calls) == 2


@pytest.mark.parametrize(("model", "status"), [("openai:gpt-5.2-pro", 404), ("azure:mine", 400)])
def test_a_model_that_has_only_the_responses_api_is_asked_there(model, status):
    def answer(request):
        return BLUE if "/responses" in request.path else Failure(status, "Not a chat model.")

    with ModelServer(always=answer) as server:
        talk = chat_with(server, model)
        assert talk.ask(QUESTION, Colour).reply.name == "blue"
    last = server.requests[-1]
    assert (last.image, last.schema["required"]) == (QUESTION.image, ["name"])
    assert '"store":false' in last.raw
    assert talk.calls[0].input_tokens > 0


@pytest.mark.parametrize("opening", ["", "<think>"])
def test_thinking_is_left_out(opening):
    text = f'{opening}Perhaps {{"name": "red"}}? No.</think>\n{json.dumps(BLUE)}'
    with ModelServer(Text(text)) as server:
        assert chat_with(server, "any").ask(QUESTION, Colour).reply.name == "blue"


def test_a_listed_word_counts_in_any_case_and_free_text_stays():
    reply = dict.fromkeys(Recommendation.model_fields, "As Written")
    changes = [{"metric": "Neighbor recall", "direction": "UP "}]
    with ModelServer(reply | {"priority": "High", "expected_changes": changes}) as server:
        read = chat_with(server).ask(QUESTION, Recommendation).reply
    assert (read.priority, read.rationale) == ("high", "As Written")
    assert dict(read.expected_changes[0]) == {"metric": "neighbor_recall", "direction": "up"}


@pytest.mark.parametrize("status", [500, 503])
def test_a_passing_error_that_mentions_an_image_is_waited_out(status):
    with ModelServer(Failure(status, "The image worker is restarting."), BLUE) as server:
        assert chat_with(server).ask(QUESTION, Colour).reply.name == "blue"


@pytest.mark.parametrize(
    ("status", "words", "cause"),
    [
        (400, "The image is too large.", "HTTP 400"),
        (400, "unknown variant `image_url`, expected `text`", "takes no images"),
        (404, "No endpoints found that support image input", "takes no images"),
    ],
)
def test_only_a_refusal_of_all_images_is_called_one(status, words, cause):
    with (
        ModelServer(always=Failure(status, words)) as server,
        pytest.raises(ModelError, match=cause),
    ):
        chat_with(server).ask(QUESTION, Colour)


def test_retry_after_can_only_lengthen_a_wait(waits):
    limits = [Failure(429, headers={"Retry-After": seconds}) for seconds in ("0.1", "20", "900")]
    with ModelServer(*limits, BLUE) as server:
        chat_with(server).ask(QUESTION, Colour)
    assert waits == [2, 20, 120]


@pytest.mark.parametrize("model", ["openrouter:maker/any", "any"])
def test_an_error_inside_a_200_has_its_own_status(model):
    busy, broke = (Raw({"error": {"code": code, "message": "Not now."}}) for code in (502, 402))
    with (
        ModelServer(busy, always=broke) as server,
        pytest.raises(ModelError, match="out of credit"),
    ):
        chat_with(server, model).ask(TEXT_ONLY, Colour)
    assert len(server.requests) == 2


def test_a_reported_cost_beats_the_list_price():
    with ModelServer(BLUE) as server:
        talk = chat_with(server, "openrouter:openai/gpt-5.2")
        talk.ask(QUESTION, Colour)
    assert Usage.of(talk.calls).cost == ROUTER_COST


@each_provider
def test_an_error_is_shown_as_its_sentence(model):
    with (
        ModelServer(always=Failure(400, "No such\nthing.")) as server,
        pytest.raises(ModelError) as raised,
    ):
        chat_with(server, model).ask(QUESTION, Colour)
    assert str(raised.value) == f"{model} answered with HTTP 400 (No such thing.)."


def test_a_missing_second_api_does_not_hide_the_first_ones_reason():
    def answer(request):
        return Failure(404, "No path.") if "/responses" in request.path else Failure(400, "Bad.")

    with ModelServer(always=answer) as server, pytest.raises(ModelError, match=r"400 \(Bad\.\)\.$"):
        chat_with(server).ask(QUESTION, Colour)
