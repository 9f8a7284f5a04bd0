"""Tunings by the built-in planner."""

import shutil
import socket

import numpy as np
import pandas as pd
import pytest

import sweepscope as ss
from sweepscope.embedding.methods import find_method
from sweepscope.execution import Cancelled
from sweepscope.tuning.runner import TrialRunner
from tests.support.tuning import cells, labelled

DATA = labelled()


@pytest.fixture(scope="module")
def tuning():
    return ss.tune(DATA, "pacmap", max_trials=4, seed=3)


def test_the_baseline_is_the_default_and_the_best_can_be_made_again(tuning):
    baseline, best = tuning.trials[0], tuning.best
    np.testing.assert_array_equal(baseline.embedding, ss.embed(DATA, "pacmap", seed=3))
    assert best.score == max(t.score for t in tuning if not t.set_aside)
    assert max(trial.score for trial in tuning) > baseline.score
    again = ss.embed(DATA, best.method, seed=best.seed, **best.params)
    np.testing.assert_array_equal(best.embedding, again)
    assert best.metrics == ss.score(DATA, again)
    assert list(best.metrics.rows.index) == list(DATA.ids)
    assert f"n_neighbors={best.params['n_neighbors']}" in tuning.snippet


def test_each_step_has_a_reason_and_is_what_the_report_before_it_recommended(tuning):
    for before, trial in zip(tuning.trials, tuning.trials[1:], strict=False):
        assert trial.proposal.reason and trial.proposal.changes
        assert len(trial.impacts) == len(trial.proposal.expectations)
        advised = {each.parameter for each in before.diagnosis.recommendations}
        assert advised == {name for name, v in trial.params.items() if v != before.params[name]}


def test_the_winner_is_confirmed_on_other_seeds(tuning):
    confirmation, best = tuning.confirmation, tuning.best
    assert confirmation.trial == best.index and best.seed not in confirmation.seeds
    again = ss.embed(DATA, "pacmap", seed=confirmation.seeds[0], **best.params)
    assert confirmation.best_scores[0] == pytest.approx(ss.diagnose(DATA, again).score)


def test_results_cannot_be_changed(tuning):
    tuning.best.params.clear()
    assert tuning.best.params
    with pytest.raises(ValueError, match="read-only"):
        tuning.best.embedding[0] = 0


def test_one_core_and_no_network_give_the_same_trials(tuning, monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("It used the network."))
    alone = ss.tune(DATA, "pacmap", max_trials=4, seed=3, n_jobs=1)
    pd.testing.assert_frame_equal(alone.metrics, tuning.metrics)


def test_an_interrupted_tuning_resumes_to_the_same_result(tuning, tmp_path, monkeypatch):
    attempt, made = TrialRunner.attempt, []

    def interrupted_once(runner, index, *rest):
        made.append(index)
        if made == [0, 1, 2]:
            raise Cancelled
        return attempt(runner, index, *rest)

    monkeypatch.setattr(TrialRunner, "attempt", interrupted_once)
    with pytest.raises(Cancelled):
        ss.tune(DATA, "pacmap", max_trials=4, seed=3, out=tmp_path)
    (partial,) = ss.open_study(tmp_path).rounds
    assert (partial.finished, len(partial.trials)) == (False, 2)
    resumed = ss.tune(DATA, "pacmap", max_trials=4, seed=3, out=tmp_path)
    assert (resumed.number, made) == (1, [0, 1, 2, 2, 3])
    (opened,) = ss.open_study(tmp_path).rounds
    pd.testing.assert_frame_equal(opened.metrics, tuning.metrics)
    assert opened.confirmation == tuning.confirmation
    assert [trial.diagnosis for trial in opened] == [trial.diagnosis for trial in tuning]


def test_a_failing_trial_is_recorded_and_the_rest_go_on(tuning, monkeypatch):
    method = find_method("pacmap")
    lay_out, doomed = method.lay_out, tuning[1].params

    def fragile(reference, params, *rest):
        if params == doomed and len(reference) == len(DATA):
            raise FloatingPointError("overflow")
        return lay_out(reference, params, *rest)

    monkeypatch.setattr(method, "lay_out", fragile)
    survived = ss.tune(DATA, "pacmap", max_trials=3, seed=3)
    assert survived.failed == {1: "FloatingPointError: overflow"}
    assert [trial.index for trial in survived] == [0, 2]


def test_a_tuning_goes_on_and_another_trial_can_be_the_final_one(tmp_path):
    first = ss.tune(DATA, "pacmap", max_trials=5, target=1, out=tmp_path / "s")
    assert len(first.trials) == 1 and "target" in first.stopped
    longer = ss.open_study(tmp_path / "s").rounds[0].extend(2)
    assert [trial.index for trial in longer] == [0, 1, 2] and len(first.trials) == 1
    assert longer.confirmation.trial == longer.best.index

    worst = min(longer, key=lambda trial: trial.score)
    longer.choose(worst.index, "It shows the gradient.")
    (opened,) = ss.open_study(tmp_path / "s").rounds
    assert opened.final.index == worst.index != opened.best.index
    exported = pd.read_parquet(opened.export(tmp_path / "rows.parquet"))
    np.testing.assert_array_equal(exported[["pacmap_1", "pacmap_2"]], worst.embedding)
    np.testing.assert_array_equal(exported["pacmap_reliability"], worst.metrics.rows.reliability)
    with pytest.raises(ss.InputError, match="no trial 9"):
        longer.choose(9)


def test_a_study_that_has_lost_a_trial_says_so(tmp_path):
    ss.tune(DATA, "pacmap", max_trials=2, out=tmp_path)
    shutil.rmtree(tmp_path / "rounds/1/trials/1")
    with pytest.raises(ss.InputError, match="damaged"):
        len(ss.open_study(tmp_path).rounds[0].trials)


def test_labels_to_colour_by_get_no_weight():
    bare = ss.load(cells().drop(columns="kind"), id="id")
    kinds = cells().set_index("id")["kind"].iloc[::-1]
    coloured = ss.tune(bare, "pacmap", max_trials=1, color_by=kinds)
    derived = ss.tune(bare, "pacmap", max_trials=1)
    assert coloured.best.score == derived.best.score
    assert coloured.best.metrics.silhouette == ss.score(DATA, coloured.best.embedding).silhouette
    assert any("derived" in note for note in derived.notes)


def test_a_given_start_and_three_dimensions():
    best = ss.tune(DATA, "umap", max_trials=1, start={"min_dist": 0.4}, dimensions=3).best
    expected = ss.embed(DATA, "umap", min_dist=0.4, dimensions=3)
    np.testing.assert_array_equal(best.embedding, expected)


@pytest.mark.parametrize(
    "rows",
    [
        np.random.default_rng(0).normal(size=(8, 300)),
        np.random.default_rng(0).normal(size=(7, 3))[np.arange(300) % 7],
        np.ones((20, 3)),
        np.arange(30.0)[:, None],
    ],
    ids=["8 x 300", "7 distinct rows", "1 distinct row", "1 column"],
)
def test_awkward_data_gives_finite_scores(rows):
    tuning = ss.tune(rows, "pacmap", max_trials=2)
    assert not tuning.failed
    assert all(np.isfinite(trial.embedding).all() and 0 <= trial.score <= 10 for trial in tuning)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "tnse"}, "Did you mean 'tsne'"),
        ({"start": {"perplexty": 5}}, "Did you mean 'perplexity'"),
        ({"max_trials": 10**9}, "at most 200"),
        ({"goal": "keep it in one piece"}, "needs a model"),
        ({"scoring": "implicit"}, "a model's own score"),
        ({"base_url": "http://127.0.0.1:1"}, "needs the name of a model"),
        ({"model": "anthropic:any"}, "ANTHROPIC_API_KEY"),
    ],
)
def test_mistakes_are_found_before_the_data_is_read(options, message, monkeypatch):
    monkeypatch.delenv("ANTHROPIC_API_KEY", raising=False)
    with pytest.raises(ss.InputError, match=message):
        ss.tune("no such file.csv", **{"method": "tsne"} | options)
