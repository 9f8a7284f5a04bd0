"""Questions to a real model. docs/models.md says how to start one and opt in."""

import os

import pytest
from pydantic import BaseModel

import sweepscope as ss
from sweepscope.embedding import plot
from sweepscope.llm import Chat, Endpoint, Question, client
from sweepscope.tuning.agent import agent, briefing
from tests.support.tuning import labelled

SERVER = os.environ.get("SWEEPSCOPE_TEST_SERVER")
VISION = bool(os.environ.get("SWEEPSCOPE_TEST_VISION"))

pytestmark = pytest.mark.skipif(not SERVER, reason="SWEEPSCOPE_TEST_SERVER names no llama-server")


class Colour(BaseModel):
    name: str


@pytest.fixture(params=["native", "prompted"])
def mode(request, monkeypatch):
    """llama-server refuses neither, so each is made the only way."""
    route = client.Route("openai-chat", request.param == "prompted")
    monkeypatch.setattr(client, "Route", lambda *_: route)


def test_a_real_model_answers_in_the_schema(mode):
    chat = Chat(Endpoint.of("local", SERVER))
    question = Question("colour", "Name the colour of the thing.", {"thing": "sky"}, None, 1, 20)
    try:
        assert chat.ask(question, Colour).reply.name
    finally:
        print(*(call.reply for call in chat.calls), sep="\n")
    assert chat.calls[-1].output_tokens > 0


def test_a_real_model_drives_a_tuning(mode, monkeypatch, tmp_path):
    # A small model fills whatever room it is given, at a few tokens a second.
    monkeypatch.setattr(agent, "LONGEST_LIST", 1)
    monkeypatch.setattr(agent, "LONGEST_TEXT", 40)
    monkeypatch.setattr(briefing, "SAMPLE_ROWS", 10)
    monkeypatch.setattr(plot, "IMAGE_PIXELS", 512)
    tuning = ss.tune(
        labelled(),
        "umap",
        model="local",
        base_url=SERVER,
        max_trials=2,
        vision=VISION,
        timeout=3600,
        out=tmp_path / "local.study",
    )
    print(tuning.stopped, tuning.usage, tuning.metrics, sep="\n")
    assert tuning.finished and len(tuning.trials) == 2
    assert all(trial.diagnosis.author == "openai:local" for trial in tuning)
    assert all(0 <= trial.model_score <= 10 for trial in tuning)
    assert all((call.image is not None) == VISION for call in tuning.calls)
    assert tuning.usage.input_tokens > 1000
    assert tuning.replay().metrics.equals(tuning.metrics)
