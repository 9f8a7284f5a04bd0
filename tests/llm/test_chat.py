import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from pydantic import BaseModel

from sweepscope.llm import Chat, Endpoint, ModelError, Question, Usage, chat
from tests.support.model_protocols import INPUT_TOKENS, OUTPUT_TOKENS
from tests.support.model_server import (
    EMPTY,
    MODELS,
    REFUSAL,
    SILENCE,
    TRUNCATION,
    Failure,
    ModelServer,
    Text,
)

KEY = "sk-test-0123456789"
QUESTION = Question("colour", "Name a colour.", {"hint": "sky"}, b"\x89PNG\xfb\xff pixels")
BLUE = {"name": "blue"}
each_provider = pytest.mark.parametrize("model", MODELS.values())


class Colour(BaseModel):
    name: str


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(chat, "WAITS", (0.01, 0.01))


def chat_with(server, model=MODELS["openai"], **options):
    return Chat(Endpoint.of(model, server.url, **options))


@each_provider
def test_question_image_and_schema_arrive_and_the_reply_is_priced(model):
    with ModelServer(BLUE) as server:
        talk = chat_with(server, model)
        assert talk.ask(QUESTION, Colour).reply == Colour(name="blue")
    (request,) = server.requests
    assert "Name a colour." in request.instructions
    assert (request.evidence, request.image) == (QUESTION.evidence, QUESTION.image)
    assert request.schema["required"] == ["name"]
    assert "temperature" not in request.raw
    usage = Usage.of(talk.calls)
    assert (usage.input_tokens, usage.output_tokens) == (INPUT_TOKENS, OUTPUT_TOKENS)
    assert 0.001 < usage.cost < 0.02


@each_provider
@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (REFUSAL, "refused"),
        (TRUNCATION, "ran out of tokens"),
        (EMPTY, "empty"),
        ({"shade": 1}, "broke the schema"),
        (Failure(429), "rate limit"),
        (Failure(503), "HTTP 503"),
    ],
)
def test_a_failure_is_retried_and_then_reported(model, step, cause):
    with ModelServer(step, step, BLUE, always=step) as server:
        assert chat_with(server, model).ask(QUESTION, Colour).reply.name == "blue"
        with pytest.raises(ModelError, match=cause):
            chat_with(server, model).ask(QUESTION, Colour)
    assert len(server.requests) == 6


@each_provider
def test_a_time_out_is_retried_and_then_reported(model, monkeypatch):
    monkeypatch.setattr(chat, "WAITS", (0.01,))
    with ModelServer(BLUE, SILENCE, BLUE, always=SILENCE) as server:
        chat_with(server, model).ask(QUESTION, Colour)  # so that no import eats the time allowed
        assert chat_with(server, model, timeout=1).ask(QUESTION, Colour).reply.name == "blue"
        with pytest.raises(ModelError, match="did not answer within"):
            chat_with(server, model, timeout=0.05).ask(QUESTION, Colour)


@each_provider
def test_a_bad_key_is_not_retried_nor_repeated_in_the_error(model, monkeypatch):
    monkeypatch.setenv("SWEEPSCOPE_API_KEY", KEY + "\n")
    refusal = Failure(401, f"Incorrect API key provided: {KEY}")
    with ModelServer(always=refusal) as server, pytest.raises(ModelError) as raised:
        chat_with(server, model).ask(QUESTION, Colour)
    assert [request.key for request in server.requests] == [KEY]
    assert "did not accept the key" in str(raised.value)
    assert KEY not in str(raised.value)
    assert raised.value.__suppress_context__


@each_provider
def test_a_server_that_is_down_is_named(model):
    with ModelServer() as server:
        talk = chat_with(server, model)
    with pytest.raises(ModelError, match=f"could not be reached at {server.url}"):
        talk.ask(QUESTION, Colour)


def test_a_text_only_model_is_recognised_at_once():
    failure = Failure(500, "image input is not supported - hint: you may need the mmproj")
    with ModelServer(always=failure) as server, pytest.raises(ModelError, match="vision=False"):
        chat_with(server, "small:1b").ask(QUESTION, Colour)
    assert len(server.requests) == 1


def test_a_model_without_structured_output_is_given_the_schema_in_words():
    with ModelServer(Text(f"```json\n{json.dumps(BLUE)}\n```")) as server:
        talk = chat_with(server, "anthropic:some-other-model")
        assert talk.ask(QUESTION, Colour).reply.name == "blue"
    assert '"required"' in server.requests[0].instructions
    assert Usage.of(talk.calls).cost is None


def test_objections_are_sent_back_and_the_exchange_replays_without_the_model():
    def objections(colour):
        return [] if colour.name == "blue" else [f"The sky is not {colour.name}."]

    with ModelServer({"name": "red"}, REFUSAL, BLUE) as server:
        talk = chat_with(server)
        answer = talk.ask(QUESTION, Colour, objections)
    assert answer.sent_back == ("The sky is not red.",)
    assert "The sky is not red." in server.requests[2].prompt
    assert Chat(None, talk.calls).ask(QUESTION, Colour, objections) == answer


def test_stored_refusals_do_not_use_up_the_tries_of_a_later_run():
    with ModelServer(REFUSAL, REFUSAL, REFUSAL, BLUE) as server:
        first = chat_with(server)
        with pytest.raises(ModelError):
            first.ask(QUESTION, Colour)
        assert Chat(first.endpoint, first.calls).ask(QUESTION, Colour).reply.name == "blue"


def test_it_works_inside_a_running_event_loop():
    async def notebook_cell(server):
        return chat_with(server).ask(QUESTION, Colour)

    # Another thread, since a browser test may have left a loop running in this one.
    with ModelServer(BLUE) as server, ThreadPoolExecutor(1) as pool:
        assert pool.submit(asyncio.run, notebook_cell(server)).result().reply.name == "blue"
