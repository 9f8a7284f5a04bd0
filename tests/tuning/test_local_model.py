"""A whole tuning through a real model. docs/models.md says how to start one and opt in."""

import os

import pytest

import sweepscope as ss
from sweepscope.embedding import plot
from sweepscope.tuning.agent import agent, briefing
from tests.support.tuning import labelled

SERVER = os.environ.get("SWEEPSCOPE_TEST_SERVER")


@pytest.mark.skipif(not SERVER, reason="SWEEPSCOPE_TEST_SERVER names no llama-server")
def test_a_real_vision_model_drives_a_tuning(monkeypatch, tmp_path):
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
        timeout=3600,
        out=tmp_path / "local.study",
    )
    print(tuning.stopped, tuning.usage, tuning.metrics, sep="\n")
    assert tuning.finished and len(tuning.trials) == 2
    assert all(trial.diagnosis.author == "openai:local" for trial in tuning)
    assert all(0 <= trial.model_score <= 10 for trial in tuning)
    assert all(call.image.startswith(b"\x89PNG") for call in tuning.calls)
    assert tuning.usage.input_tokens > 1000
    assert tuning.replay().metrics.equals(tuning.metrics)
