"""The best trial may not tear or mix what the baseline keeps, on its own seed or on fresh ones."""

import numpy as np
import pytest

import sweepscope as ss
from sweepscope.embedding.methods import find_method
from sweepscope.tuning import search
from sweepscope.tuning.guard import Guard
from sweepscope.tuning.labels import clusters
from sweepscope.tuning.records import Proposal, Run

ANGLES = np.tile(np.linspace(0, 2 * np.pi, 80, endpoint=False), 3)
RINGS = np.repeat([0, 1, 2], 80)
ROWS = np.column_stack([np.cos(ANGLES) + 4 * RINGS, np.sin(ANGLES)])
DATA = ss.load(ROWS, label=RINGS, scale="none")

# Squashing the rings spoils distances and little else, so every map below beats the baseline.
SQUASHED = ROWS * [0.2, 1]
TORN = ROWS + np.outer((RINGS == 0) & (np.pi < ANGLES), [0, -1.5])
MIXED = ROWS + np.outer(RINGS == 0, [2.02, 0])
MILDER = ROWS * [0.7, 1]


def tuned(monkeypatch, *trials, **options):
    """Each trial is a map for the tuning's own seed and one for all others."""
    maps = [(SQUASHED, SQUASHED), *trials]

    def lay_out(reference, params, random, dimensions):
        fresh = random.bit_generator.seed_seq.entropy != 0
        return maps[params["n_neighbors"] - 10][fresh] + random.normal(0, 0.004, ROWS.shape)

    def propose(state):
        return Proposal("pacmap", {"n_neighbors": 10 + len(state.trials)}, "The next.")

    monkeypatch.setattr(find_method("pacmap"), "lay_out", lay_out)
    monkeypatch.setattr(search, "propose", propose)
    return ss.tune(DATA, "pacmap", goal={"stress": 1}, max_trials=len(maps), **options)


@pytest.mark.parametrize(("fault", "words"), [(TORN, "tears 1 label"), (MIXED, "label accuracy")])
def test_a_higher_score_does_not_excuse_a_tear_or_a_mix(monkeypatch, fault, words):
    tuning = tuned(monkeypatch, (fault, ROWS))
    assert tuning[1].score > tuning[0].score and words in tuning[1].set_aside
    assert tuning.final.index == tuning.confirmation.trial == 0


@pytest.mark.parametrize(("again", "words"), [(TORN, "tears 1 label"), (SQUASHED, "seeds alone")])
def test_a_winner_that_fails_on_fresh_seeds_yields_to_the_next(monkeypatch, tmp_path, again, words):
    tuned(monkeypatch, (ROWS, again), (MILDER, MILDER), out=tmp_path)
    (tuning,) = ss.open_study(tmp_path).rounds
    assert tuning[1].score > tuning[2].score
    assert tuning[1].set_aside.startswith("On fresh seeds") and words in tuning[1].set_aside
    assert tuning.final.index == tuning.confirmation.trial == 2 and tuning.confirmation.real
    assert tuning.trade["global layout"].index == 1


def test_without_the_guard_the_cost_stands_in_the_headline(monkeypatch):
    tuning = tuned(monkeypatch, (TORN, TORN), guard=False)
    assert tuning.final.index == 1
    assert "wholeness of 1 label" in tuning.confirmation.headline


def test_the_trade_names_the_best_trial_for_each_purpose(monkeypatch):
    apart = SQUASHED + np.outer(RINGS, [30, 0])
    tuning = tuned(monkeypatch, (apart, apart), (ROWS, ROWS))
    trade = {purpose: trial.index for purpose, trial in tuning.trade.items()}
    assert (trade["separation"], trade["global layout"]) == (1, 2)
    assert trade["local detail"] == tuning.metrics.neighbor_recall.idxmax()


def test_a_cut_ring_is_torn_though_few_links_cross_the_cut():
    findings = ss.diagnose(DATA, TORN).diagnosis.findings
    pieces = [(f.kind, f.labels) for f in findings if f.kind in ("fragmented", "split_in_data")]
    assert pieces == [("fragmented", ("0",))]


def test_a_stray_link_does_not_connect_two_groups():
    line = np.r_[np.linspace(0, 1, 40), 1.33, 1.66, np.linspace(1.99, 2.99, 40)]
    rows = np.column_stack([line, np.zeros_like(line)])
    rows = np.vstack([rows, rows + np.array([0, 50])])
    data = ss.load(rows, label=np.repeat([0, 1], len(line)), scale="none")
    drawn = rows + np.outer(rows[:, 0] > 1.5, [9, 0])
    kinds = {finding.kind for finding in ss.diagnose(data, drawn).diagnosis.findings}
    assert "split_in_data" in kinds and "fragmented" not in kinds


def test_outliers_do_not_use_up_the_derived_labels():
    values = np.random.default_rng(0).normal(size=(340, 30))
    values[:12] *= 15
    sizes = np.bincount(clusters(values, 10))
    assert len(sizes) >= 5 and sizes.min() >= 10 and sizes.max() < 170


def test_one_torn_map_of_the_baseline_excuses_one_map_but_not_a_habit():
    whole, torn = (Run(*[0.9] * 9, k=10, tears=(count, 0)) for count in (0, 1))
    guard = Guard((torn, *[whole] * 5))
    assert guard.breaches([torn]) == guard.breaches([torn, *[whole] * 4]) == ""
    assert guard.breaches([whole, *[torn] * 4]) == "tears 1 label"
