"""What a verdict says around its choice."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_wine
from sklearn.metrics import adjusted_rand_score

import sweepscope as ss
from tests.support import planted


@pytest.fixture(scope="module")
def nested():
    return planted.nested(np.random.default_rng(0))[0]


def test_a_coarser_level_is_offered_and_a_needless_split_rejected(nested):
    verdict = ss.sweep(nested, "kmeans", k=range(2, 14)).verdict()
    assert verdict.setting == 9 and set(verdict.groups["trust"]) == {"highly stable"}
    assert [each.setting for each in verdict.alternatives] == [3]
    rejected = {each.setting: str(each) for each in verdict.rejected}
    assert "no clear gap" in rejected[10] and "merges" in rejected[8]


@pytest.mark.parametrize("method", ["kmeans", "dbscan", "hdbscan"])
def test_each_sentence_has_a_figure_and_points_to_what_exists(nested, method):
    sweep = ss.sweep(nested, method)
    verdict = sweep.verdict()
    others = [*verdict.alternatives, *verdict.rejected, verdict.next_round]
    for sentence in [*verdict.evidence, *verdict.against, *(each.why for each in others)]:
        assert re.search(r"\d", sentence.text) and "nan" not in sentence.text
        assert sentence.settings and set(sentence.settings) <= set(sweep.settings)
        assert set(sentence.groups) <= set(sweep[sentence.settings[0]].labels)
        assert sentence.quoted in sentence.text


def test_the_edge_of_the_range_is_told_and_the_next_round_gets_past_it(nested):
    verdict = ss.sweep(nested, "kmeans", k=range(2, 7)).verdict()
    assert any("may lie beyond" in doubt for doubt in verdict.doubts)
    proposal = verdict.next_round
    assert ss.sweep(nested, proposal.method, **proposal.options).verdict().setting == 9


def test_two_peaks_of_membership_are_flagged():
    rng = np.random.default_rng(0)
    rows = np.r_[rng.normal(0, 0.3, 300), rng.normal(5, 0.3, 100), rng.normal(12, 0.3, 300)]
    sweep = ss.sweep(rows[:, None], "kmeans", k=[2])
    flagged = sweep.verdict().groups["bimodal"]
    assert flagged[sweep[2].labels[[0, -1]]].tolist() == [True, False]


def test_the_verdict_is_the_same_on_any_cores_and_after_reopening(nested, tmp_path):
    one = ss.sweep(nested, "kmeans", k=range(2, 12), n_jobs=1).verdict(n_jobs=1)
    ss.sweep(nested, "kmeans", k=range(2, 12), out=tmp_path / "s").verdict()
    stored = ss.open_study(tmp_path / "s").rounds[0].verdict()
    assert repr(one) == repr(stored)
    pd.testing.assert_frame_equal(one.groups, stored.groups)
    np.testing.assert_array_equal(one.stability[0].consistency, stored.stability[0].consistency)


RANDOM = np.random.default_rng(0)


@pytest.mark.parametrize("method", ["kmeans", "dbscan", "hdbscan", "optics", "leiden"])
@pytest.mark.parametrize(
    "rows",
    [RANDOM.normal(size=shape) for shape in [(3, 2), (8, 300), (13, 2), (68, 249), (40, 1)]]
    + [np.ones((100, 3))],
    ids=lambda rows: str(rows.shape),
)
def test_tiny_wide_and_identical_rows_get_a_verdict(method, rows):
    verdict = ss.sweep(rows, method).verdict()
    assert verdict.separated is False and "nan" not in repr(verdict)


def test_a_sweep_that_is_all_noise_says_so(nested):
    verdict = ss.sweep(nested, "dbscan", eps=[1e-6, 2e-6], min_samples=5).verdict()
    assert verdict.groups.empty and "No setting" in verdict.headline
    assert max(verdict.next_round.options["eps"]) > 2e-6


def test_a_near_tie_goes_to_the_more_stable_setting():
    wines = load_wine(as_frame=True)
    sweep = ss.sweep(wines.data, "kmeans")
    assert sweep.verdict().setting == 3
    assert adjusted_rand_score(wines.target, sweep[3].labels) > 0.85
