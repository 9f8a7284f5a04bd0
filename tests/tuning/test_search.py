from dataclasses import replace

import numpy as np
import pytest
from sklearn.datasets import make_blobs

from sweepscope.embedding.methods import find_method, method_names
from sweepscope.embedding.reference import Reference
from sweepscope.execution import using
from sweepscope.tuning.objective import Objective
from sweepscope.tuning.planner import SearchState
from sweepscope.tuning.records import FailedTrial, Labels, Proposal
from sweepscope.tuning.runner import TrialRunner
from sweepscope.tuning.search import priors, propose
from sweepscope.tuning.search.screening import stratified
from sweepscope.tuning.search.space import SearchSpace


def after(state, proposal):
    """The state once this proposal has been tried."""
    runner = TrialRunner(state.reference, state.labels, state.objective, 2, 0)
    trial = runner.attempt(len(state.trials), proposal, state.trials, [])
    return replace(state, trials=(*state.trials, trial), remaining=state.remaining - 1)


def begun(rows, methods=("pacmap",), goal="balanced", start=None, trials=8):
    values, codes = make_blobs(rows, 20, centers=6, cluster_std=6, random_state=5)
    labels = Labels(codes.astype(np.int32), tuple("abcdef"), "given")
    empty = SearchState(
        Reference(values), labels, Objective.of(goal), methods, 2, 0, (), (), trials, 0.02
    )
    return after(empty, Proposal(methods[0], start or {}, "The start."))


def finished(state):
    while state.remaining and (proposal := propose(state)):
        state = after(state, proposal)
    return state


def best_of(state):
    return max(state.trials, key=lambda trial: trial.composite)


@pytest.fixture(scope="module")
def screened():
    return finished(begun(700))


def test_it_gains_more_than_as_many_random_settings(screened):
    space = SearchSpace(find_method("pacmap"), screened.reference)
    blind = replace(screened, trials=screened.trials[:1])
    for position in space.scattered(7, np.random.default_rng(0)):
        blind = after(blind, Proposal("pacmap", space.setting(position), "At random."))
    assert best_of(screened).composite > best_of(blind).composite
    assert best_of(screened).composite > screened.trials[0].composite + 0.1


def test_settings_are_new_and_in_range(screened):
    assert len({str(trial.params) for trial in screened.trials}) == len(screened.trials)
    for parameter in find_method("pacmap").ranges(screened.reference):
        for trial in screened.trials:
            assert parameter.check(trial.params[parameter.name]) == trial.params[parameter.name]


def test_reasons_quote_what_was_measured(screened):
    baseline, first, second = screened.trials[:3]
    assert f"scores {baseline.composite:.2f}" in first.proposal.reason
    assert f"neighbour recall ({baseline.metrics.neighbor_recall:.3f})" in first.proposal.reason
    assert "12 PaCMAP settings on 300 rows" in first.proposal.reason
    assert f"trial 1 gained {first.composite - baseline.composite:.2f}" in second.proposal.reason
    assert all(change.rationale for change in first.proposal.changes)
    assert first.impacts[0].confirmed


def test_a_cold_start_on_one_core_plans_the_same(screened):
    cold = Reference(screened.reference.values)
    resumed = replace(screened, reference=cold, trials=screened.trials[:2], remaining=6)
    with using(1):
        assert propose(resumed) == screened.trials[2].proposal


def test_a_setting_that_failed_is_not_proposed_again():
    state = begun(150)
    proposal = propose(state)
    failed = replace(state, failed=(FailedTrial(1, proposal, "No memory."),))
    assert propose(failed).params != proposal.params


def test_it_stops_when_gains_stop_unless_told_to_go_on():
    done = finished(begun(150, trials=60))
    assert 3 <= len(done.trials) < 40
    assert propose(replace(done, insist=True)) is not None
    assert propose(replace(begun(50, ("pca",)), insist=True)) is None


def test_it_recovers_from_a_bad_start_even_without_priors(monkeypatch):
    monkeypatch.setattr(priors, "_learnt", dict)
    done = finished(begun(200, start={"n_pcs": 5, "n_neighbors": 40, "fp_ratio": 0.5}))
    assert best_of(done).composite > done.trials[0].composite + 0.5


@pytest.mark.parametrize(("goal", "linear"), [("local", False), ({"spearman": 1}, True)])
def test_the_method_follows_the_goal(goal, linear):
    state = begun(200, ("tsne", "pca", "pacmap"), goal, trials=4)
    flat = state.reference.values * 0.5 ** np.arange(20)
    state = replace(state, reference=Reference(flat), trials=(), remaining=4)
    done = finished(after(state, Proposal("tsne", {}, "The start.")))
    assert (best_of(done).method == "pca") == linear


def test_a_sample_keeps_proportions_and_reaches_the_rarest_label():
    labels = np.repeat([0, 1, 2, -1], [60_000, 30_000, 12, 10_000])
    rows = stratified(labels, 1_000, np.random.default_rng(0))
    assert len(set(rows)) == 1_000
    np.testing.assert_allclose(np.bincount(labels[rows] + 1), [100, 597, 298, 5], atol=2)


@pytest.mark.parametrize("name", [name for name in method_names() if name != "pca"])
def test_the_priors_cover_the_parameters_that_are_searched(name):
    space = SearchSpace(find_method(name), Reference(np.eye(20)))
    expected = priors.monomials(space.names, np.zeros((1, len(space.names))))
    assert list(priors._learnt()[name]) == list(expected)
